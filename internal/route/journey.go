package route

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const mostHops, mostBacks = 20, 4

// noWay is why the map cannot take a case where it is to go. Something else may.
type noWay string

func (n noWay) Error() string { return string(n) }

func noWayf(format string, args ...any) error { return noWay(fmt.Sprintf(format, args...)) }

// journey is one sentence on its way to a screen.
type journey struct {
	*Atlas
	terrain runner.Terrain
	whole   *appmap.Graph
	graph   *appmap.Graph // its own, which loses each route that has been tried
	to      destination

	before, now *screen.Snapshot
	backs       int
	setback     string // why the last route was given up
}

// travel goes where a sentence says, and ends with a check that it is there.
func (a *Atlas) travel(ctx context.Context, sentence string, terrain runner.Terrain) error {
	j := &journey{Atlas: a, terrain: terrain}
	if err := j.look(ctx); err != nil {
		return err
	}
	app := appmap.AppOf(j.now)
	known := slices.IndexFunc(a.known(), func(g *appmap.Graph) bool { return g.App == app })
	if known < 0 {
		return noWayf("there is no map of %s", app.Name)
	}
	j.whole = a.known()[known]
	j.graph = walkable(j.whole)
	switch j.to = a.destinationOf(j.graph, sentence); len(j.to.titles()) {
	case 0:
		return noWay("the map knows no such screen")
	case 1:
	default:
		return noWayf("%q could be any of these screens in the map: %s", j.to.name, strings.Join(j.to.titles(), ", "))
	}
	for range mostHops {
		if j.hasArrived() {
			return j.checkArrival(ctx)
		}
		if err := j.advance(ctx); err != nil {
			return err
		}
		if appmap.AppOf(j.now) != app {
			return fmt.Errorf("the way to %q led out of the app", j.to.name)
		}
	}
	return noWayf("%q was not reached in %d hops", j.to.name, mostHops)
}

func (j *journey) look(ctx context.Context) (err error) {
	j.now, err = j.terrain.Look(ctx)
	return err
}

// hasArrived also takes a screen that the map does not have, if it bears the very title.
func (j *journey) hasArrived() bool {
	if here := j.graph.At(j.now); here != nil {
		return slices.Contains(j.to.screens, here)
	}
	return words.Same(appmap.NameOf(j.now), j.to.titles()[0])
}

// advance makes the first hop of the shortest way. With no way from here, it goes back.
func (j *journey) advance(ctx context.Context) error {
	here := j.graph.At(j.now)
	if path := j.pathFrom(here); path != nil {
		return j.hop(ctx, path[0])
	}
	isReachable := slices.ContainsFunc(j.graph.Routes, func(r appmap.Route) bool {
		return slices.Contains(j.to.screens, j.graph.Screen(r.To)) && j.graph.Hazard(r) == nil
	})
	if j.backs++; !isReachable || j.backs > mostBacks || !j.terrain.HasActed() || here != nil && here.Start {
		return noWayf("the map has no safe way from %q to %q%s", appmap.NameOf(j.now), j.to.name, j.setback)
	}
	return j.do(ctx, flow.Step{Action: flow.Back})
}

func (j *journey) pathFrom(here *appmap.Screen) (shortest []appmap.Route) {
	if here == nil {
		return nil
	}
	for _, to := range j.to.screens {
		if path, found := j.graph.Path(here.ID, to.ID); found && (shortest == nil || len(path) < len(shortest)) {
			shortest = path
		}
	}
	return shortest
}

func (j *journey) do(ctx context.Context, step flow.Step) error {
	j.before, step.Reason = j.now, "a known route to "+j.to.name
	if _, err := j.terrain.Do(ctx, step); err != nil {
		return err
	}
	return j.look(ctx)
}

// hop takes a route as far as the live screen bears it out, and corrects the map where it does not.
func (j *journey) hop(ctx context.Context, r appmap.Route) error {
	j.graph.Routes = slices.DeleteFunc(j.graph.Routes, func(other appmap.Route) bool { return &other.Steps[0] == &r.Steps[0] })
	for _, step := range r.Steps {
		step, err := j.onLiveScreen(ctx, r, step)
		if why, refused := errors.AsType[noWay](err); refused {
			j.setback = " (" + string(why) + ")"
			return nil
		}
		if err == nil {
			err = j.do(ctx, step)
		}
		if err != nil {
			return err
		}
	}
	landed := j.graph.At(j.now)
	if landed != nil && landed.ID == r.To || appmap.AppOf(j.now) != j.graph.App {
		return nil
	}
	j.setback = fmt.Sprintf(" (%s now leads to %q)", r.Steps[len(r.Steps)-1], appmap.NameOf(j.now))
	if landed != nil && landed.ID == r.From {
		j.fail(r)
		return nil
	}
	seen := appmap.ScreenOf(j.now)
	if landed != nil {
		seen = appmap.Screen{ID: landed.ID, Name: landed.Name}
	}
	r.To = seen.ID
	j.Add(j.graph.App, appmap.Addition{Screens: []appmap.Screen{seen}, Routes: []appmap.Route{r}})
	return nil
}

func (j *journey) fail(r appmap.Route) {
	app := j.graph.App
	j.later(func(store *appmap.Store) error { return store.Map(app).Fail(r) })
}

// onLiveScreen gives a step of a route as it is to be run, or a noWay if it must not be.
func (j *journey) onLiveScreen(ctx context.Context, r appmap.Route, step flow.Step) (flow.Step, error) {
	if step.Target == nil {
		return step, nil
	}
	literal, err := step.Expand(func(string) (string, bool) { return "", false })
	if err != nil {
		return step, noWay("a route needs a variable")
	}
	target := *literal.Target
	if len(j.Finder.Find(j.now, target, locate.Touch).Matches) == 0 && !j.now.Whole {
		j.terrain.ScrollFor(ctx, target)
		if err := j.look(ctx); err != nil {
			return step, err
		}
	}
	m, one := j.Finder.Find(j.now, target, locate.Touch).One()
	if !one || !j.now.Present(m.Element) || !m.Element.Enabled() || m.Element.Inside(screen.Heading) != nil && m.Element.Owner == nil {
		j.fail(r)
		return step, noWayf("%s is no longer on %q", locate.Name(target), appmap.NameOf(j.now))
	}
	if why := j.refusal(r, m.Element.Control()); why != "" && step.Action == flow.Tap {
		return step, noWayf("%s %s", locate.Name(target), why)
	}
	// A lock keeps a label that may be data as a digest, and a description as it is.
	if again, one := j.Finder.Find(j.now, flow.Target{Label: target.Description}, locate.Touch).One(); target.Description != "" && one && again.Element == m.Element {
		step.Said, step.Target = step.String(), &flow.Target{Label: step.Target.Description}
	}
	return step, nil
}

func (j *journey) refusal(r appmap.Route, e *screen.Element) string {
	switch {
	case j.Veto(j.now, e) != "":
		return "is left alone: " + strings.TrimSuffix(j.Veto(j.now, e), ".")
	case e.Role.IsToggle():
		return "is a switch"
	case j.IsData(e) && !words.Within(e.Label(), j.to.name) && !isMenuEntry(j.whole, r, e):
		return "is a row of data that the sentence does not name"
	}
	return ""
}

// isMenuEntry tells an entry with a second line from a row of data: it bears the name of the
// screen that it leads to, and nothing beside it leads there too.
func isMenuEntry(g *appmap.Graph, r appmap.Route, e *screen.Element) bool {
	title := titleOf(g.Screen(r.To))
	return slices.ContainsFunc(e.Labels(), func(label screen.Label) bool { return words.Same(label.Text, title) }) &&
		!slices.ContainsFunc(g.Routes, func(other appmap.Route) bool {
			return other.From == r.From && other.To == r.To && other.Control != r.Control
		})
}
