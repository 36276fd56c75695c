package route

import (
	"context"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// checkArrival ends the sentence with a check, which a replay makes too. It prefers one that
// did not hold before the last hop.
func (j *journey) checkArrival(ctx context.Context) error {
	here := j.graph.At(j.now)
	if here == nil {
		here = j.to.screens[0]
	}
	signs := slices.Concat([]flow.Condition{titled(j.to.name)}, ownControls(j.graph, here), []flow.Condition{titled(titleOf(here)), titled(appmap.NameOf(j.now))})
	signs = slices.DeleteFunc(signs, func(c flow.Condition) bool { return !j.holds(j.now, c) || j.Secrets.In(checkOf(c).String()) })
	if len(signs) == 0 {
		return noWayf("nothing on the screen shows that it is %q", j.to.name)
	}
	fresh := slices.IndexFunc(signs, func(c flow.Condition) bool { return j.before == nil || !j.holds(j.before, c) })
	_, err := j.terrain.Do(ctx, checkOf(signs[max(0, fresh)]))
	return err
}

func (j *journey) holds(s *screen.Snapshot, c flow.Condition) bool {
	if c.Test == flow.OnScreen {
		return j.Finder.OnScreen(s, c.Args[0])
	}
	_, seen := j.Finder.Seen(s, *c.Target)
	return seen
}

func titled(title string) flow.Condition {
	return flow.Condition{Test: flow.OnScreen, Args: []string{flow.Literal(title)}}
}

func checkOf(c flow.Condition) flow.Step {
	if c.Test == flow.Visible {
		return flow.Step{Action: flow.See, Target: c.Target}
	}
	return flow.Step{Action: flow.Assert, Condition: &c}
}

// ownControls gives a check for each control of a screen that is no data and that no other screen has.
func ownControls(g *appmap.Graph, s *appmap.Screen) (checks []flow.Condition) {
	for _, c := range s.Controls {
		elsewhere := slices.ContainsFunc(g.Screens, func(other *appmap.Screen) bool {
			return titleOf(other) != titleOf(s) && slices.ContainsFunc(other.Controls, func(theirs appmap.Control) bool { return theirs.Label == c.Label })
		})
		if !c.InList && words.HasLetter(c.Label) && !words.HasDigit(c.Label) && !strings.ContainsAny(c.Label, "…@•*") && !elsewhere {
			checks = append(checks, flow.Condition{Test: flow.Visible, Target: &flow.Target{Label: flow.Literal(c.Label)}})
		}
	}
	return checks
}
