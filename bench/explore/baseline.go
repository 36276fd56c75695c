package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/words"
)

// policy picks the next step. With none, the app is launched again.
type policy func(*screen.Snapshot) *flow.Step

// Neither baseline taps what is plainly harmful or leads away, which would only cost it screens.
func controls(s *screen.Snapshot, among []*screen.Element) []*screen.Element {
	return slices.DeleteFunc(slices.Clone(among), func(e *screen.Element) bool {
		leaves := e.Link != "" && !strings.HasPrefix(e.Link, s.App+"/")
		return !e.IsControl() || !e.Enabled() || leaves || words.Harm(e.Label()) != words.None
	})
}

func tapOn(s *screen.Snapshot, e *screen.Element) *flow.Step {
	target := locate.Describe(s, e)
	target.Label, target.In = flow.Literal(target.Label), flow.Literal(target.In)
	return &flow.Step{Action: flow.Tap, Target: &target}
}

// leaveForm answers the browser's question about a form, as the explorer does. It gives nil when there is none.
func leaveForm(s *screen.Snapshot) *flow.Step {
	for _, e := range s.Listed() {
		if e.Class == "alert" && e.Label() == "Leave" {
			return tapOn(s, e)
		}
	}
	return nil
}

// randomTapper taps any control that shows, and now and then scrolls or goes back.
func randomTapper(dice *rand.Rand) policy {
	return func(s *screen.Snapshot) *flow.Step {
		switch all, roll := controls(s, s.Listed()), dice.IntN(100); {
		case roll == 0:
			return nil
		case roll < 12 || len(all) == 0:
			return &flow.Step{Action: flow.Back}
		case roll < 22:
			return &flow.Step{Action: flow.Scroll, Arg: flow.Down}
		default:
			return tapOn(s, all[dice.IntN(len(all))])
		}
	}
}

// depthFirst taps an untried control of the screen. With none left it scrolls once, then goes
// back, and when that leads nowhere launches the app again. A finished screen is left by any control.
func depthFirst(dice *rand.Rand) policy {
	tried, last, stuck := map[string]bool{}, "", 0
	return func(s *screen.Snapshot) *flow.Step {
		here, all := s.Fingerprint(), controls(s, s.Contents())
		if here != last {
			last, stuck = here, 0
		}
		for _, i := range dice.Perm(len(all)) {
			if key := fmt.Sprint(here, all[i].Role, all[i].Label(), all[i].ID); !tried[key] {
				tried[key] = true
				return tapOn(s, all[i])
			}
		}
		if !s.Whole && !tried[here] {
			tried[here] = true
			return &flow.Step{Action: flow.Scroll, Arg: flow.Down}
		}
		switch stuck++; {
		case stuck == 1:
			return &flow.Step{Action: flow.Back}
		case stuck%4 != 0 && len(all) > 0:
			return tapOn(s, all[dice.IntN(len(all))])
		}
		return nil
	}
}

// runBaseline counts actions as the explorer does, until the context ends.
func runBaseline(ctx context.Context, s *subject, next policy, acted func(string)) error {
	start := &flow.Flow{File: "start"}
	if s.setUp != "" {
		flows, err := project.Load([]string{s.setUp})
		if err != nil {
			return err
		}
		start = flows[0]
	}
	session, err := suite.OpenSession(s.options)
	if err != nil {
		return err
	}
	for err == nil && ctx.Err() == nil {
		if err = playOnce(ctx, session, start, next, acted); ctx.Err() == nil {
			acted("launch")
		}
	}
	if ctx.Err() != nil {
		err = nil
	}
	_, closeErr := session.Close()
	return errors.Join(err, closeErr)
}

func playOnce(ctx context.Context, session *suite.Session, start *flow.Flow, next policy, acted func(string)) error {
	live, err := session.Start(ctx, start)
	if live != nil {
		defer live.Close()
	}
	if err != nil {
		return err
	}
	done := live.Probe(ctx, engine.Probe{})
	for home := done.After; done.After != nil && done.After.App == home.App && ctx.Err() == nil; {
		step := leaveForm(done.After)
		if step == nil {
			step = next(done.After)
		}
		if step == nil {
			break
		}
		// They judge nothing, so they need not wait for loading that never ends.
		if done = live.Probe(ctx, engine.Probe{Step: *step, Loads: len(done.After.Loading()) > 0}); done.Acted {
			acted(step.String())
		}
	}
	return nil
}
