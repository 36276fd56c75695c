package explore

import (
	"cmp"
	"context"
	"slices"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// make makes a move that the present view offers, and learns from where it leads. It is
// expected to lead to a view when it is only a way there. It gives the faults that it met.
func (c *crawler) make(ctx context.Context, index, expected int) []*finding {
	m, from, before := c.Moves[index], c.at, c.page
	steps := slices.DeleteFunc(c.offered[index].steps(), func(step flow.Step) bool { return c.omitted[step.String()] })
	isTry := expected == nowhere && !c.proving
	if isTry || m.Tries == 0 {
		m.Tries++
	}
	done, steps := c.send(ctx, m, steps)
	done, answers := c.leaveForm(ctx, done)
	c.guard.opening = c.guard.opening && !done.Acted
	if ctx.Err() != nil {
		return nil
	}
	if len(steps) > 0 {
		m.Steps, m.Runs, m.Answered = steps, m.Runs+1, m.Answered || done.Answered
		m.MostRuns, m.Flips = max(m.MostRuns, m.Runs), max(m.Flips, c.flips())
	} else {
		m.MostRuns, m = mostRuns, nil // nothing was done, so whatever has changed did so by itself
	}
	if c.silence++; done.Answered {
		c.silence = 0
	}
	places := len(c.Places)
	novel := false
	switch {
	case c.isWrecked(done):
		c.live, c.at, c.page = nil, nowhere, nil
	case m != nil && c.isSignedOut(done.After, before):
		m.Barred, c.live, c.at, c.page = m.To == nowhere, nil, nowhere, nil
		if m.Kind != goingBack {
			c.note("The app showed its sign-in screen after %s on %q, so the set-up was run again.", steps[len(steps)-1], c.Places[m.Place].Name)
		}
	default:
		novel = c.arrive(ctx, done.After, cmp.Or(m, &move{Place: c.placeOf(from), To: nowhere}))
	}
	if len(steps) == 0 {
		c.Views[from].Led[index] = from
		return c.notice(ctx, done, from, nil)
	}
	c.history = append(c.history, hop{index, from, c.at, slices.Concat(steps, answers)})
	faults := c.notice(ctx, done, from, before)
	if m.Opened = m.Opened || len(c.Places) > places; isTry {
		c.score(m, novel, len(c.Places) > places)
	}
	c.learnWay(index, from, expected, done.Answered)
	if c.live != nil && c.at == nowhere {
		c.comeBack(ctx, m, done.After, from)
	}
	return faults
}

// send takes the steps of a move, and gives what came of them and those that reached the app.
func (c *crawler) send(ctx context.Context, m *move, steps []flow.Step) (done engine.Probed, sent []flow.Step) {
	done.After = c.page.Snapshot
	answered := false
	for i, step := range steps {
		if !c.proving && c.Actions >= c.options.Actions {
			break
		}
		failed := done.FailedRequests
		done = c.live.Probe(ctx, engine.Probe{Step: step, Veto: c.veto, Within: c.confinement(), Loads: c.group(m.Group).Loads && !c.proving})
		done.FailedRequests = append(failed, done.FailedRequests...)
		if answered = answered || done.Answered; done.Acted || step.Action == flow.ScrollTo && done.Verdict.Green() {
			sent = append(sent, step)
			c.count(step.String())
		}
		// A field that takes no text, or will not keep it, does not keep the rest from being filled.
		if done.After == nil || done.Fault != "" || i > 0 && step.Action != flow.Input && !done.Acted || c.isOutside(done.After) {
			break
		}
		if i < len(steps)-1 && !done.Acted && step.Action == flow.Input && steps[i+1].Action == flow.Press {
			break // Enter would go to some other field
		}
	}
	done.Answered = answered
	return done, sent
}

// leaveForm goes on with a move that the browser has asked about, which is no screen of the app's.
func (c *crawler) leaveForm(ctx context.Context, done engine.Probed) (engine.Probed, []flow.Step) {
	if done.After == nil || done.Fault != "" || !slices.ContainsFunc(done.After.Listed(), leavesForm) || !c.proving && c.Actions >= c.options.Actions {
		return done, nil
	}
	step := flow.Step{Action: flow.Tap, Target: &flow.Target{Description: "Leave"}}
	c.count(step.String())
	return c.live.Probe(ctx, engine.Probe{Step: step, Veto: c.veto, Within: c.confinement()}), []flow.Step{step}
}

// confinement is the app that a device is to keep to. A borrowed case may have to leave it later.
func (c *crawler) confinement() string {
	if c.seeking || c.guard.allows(leave) {
		return ""
	}
	return c.Home
}

func (c *crawler) veto(s *screen.Snapshot, e *screen.Element) string {
	if c.isOutside(s) && !c.guard.allows(leave) {
		return "It is outside the app."
	}
	return c.guard.judge(s, e).why
}

// isWrecked reports whether the app must be launched again.
func (c *crawler) isWrecked(done engine.Probed) bool {
	if done.Blame == trace.Environment {
		c.isLost = true
		c.lost++
		c.note("The device was lost. %s", done.Message)
	}
	return done.After == nil || done.Fault == trace.Crash || done.Fault == trace.Hang
}

func (c *crawler) isSignedOut(s *screen.Snapshot, before *page) bool {
	return c.options.SignsIn && !c.isOutside(s) && asksToSignIn(readPage(s)) && !asksToSignIn(before)
}

func asksToSignIn(p *page) bool {
	passwords := slices.DeleteFunc(slices.Clone(p.fields), func(e *screen.Element) bool { return !e.Traits.Has(screen.Password) })
	return len(passwords) == 1 && slices.ContainsFunc(p.controls, func(e *screen.Element) bool {
		return e.Role == screen.Button && signsIn.Start(words.Spell(e.Label()))
	})
}

// comeBack returns from outside the app, and keeps the move that led there from being made again.
func (c *crawler) comeBack(ctx context.Context, m *move, outside *screen.Snapshot, from int) {
	live := c.live
	if c.live = nil; !c.isOutside(outside) || m.Kind == goingBack {
		return
	}
	m.Barred = true
	where, why := c.Places[m.Place], holdFor(leave, "as its one try showed").why
	c.Held = append(c.Held, &held{Key: m.Key, Place: m.Place, HeldBack: trace.HeldBack{Screen: where.ID, Control: m.Name, Why: why, Allow: leave}})
	c.learned.Hazards = append(c.learned.Hazards, appmap.Hazard{Screen: where.ID, Control: m.Control, Kind: leave, Message: why, Harm: true})
	if c.Actions >= c.options.Actions && !c.proving {
		return
	}
	back := flow.Step{Action: flow.Back}
	c.count(back.String())
	if done := live.Probe(ctx, engine.Probe{Step: back}); done.After != nil && !c.isOutside(done.After) {
		c.live, c.history = live, c.history[:len(c.history)-1]
		if c.arrive(ctx, done.After, nil); c.placeOf(c.at) != c.placeOf(from) {
			c.trail = nil
		}
	}
}

// score learns from a try what its like are worth.
func (c *crawler) score(m *move, novel, opened bool) {
	if m.Tries > 1 {
		return
	}
	isProven := c.group(m.Group).Found > 0
	for _, key := range []string{m.Group, m.Style, m.Sort, m.Family, m.Echo} {
		if key == m.Sort && isProven {
			continue
		}
		g := c.group(key)
		if g.Tries, g.Barren = g.Tries+1, g.Barren+1; novel {
			g.Found, g.Barren = g.Found+1, 0
		}
		if to := c.placeOf(c.at); to != m.Place {
			g.Place = to
		}
	}
	where := c.Places[m.Place]
	if where.Barren++; novel {
		where.Barren = 0
	}
	area := c.Places[where.Area]
	if area.Spent++; opened && c.here().Area != where.Area {
		area.Spent = 0
	}
}
