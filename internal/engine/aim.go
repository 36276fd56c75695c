package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
)

// A screen whose content has not changed for this long, and that runs no animation, is still.
const stillFor = 40 * time.Millisecond

// aimed is an element that is ready for a touch, and where to make it.
type aimed struct {
	locate.Match
	point screen.Point
}

// aim waits until the target is one element that is visible, enabled, still and what a
// touch would hit, scrolling to it if need be.
func (a *attempt) aim(target flow.Target, purpose locate.Purpose) (at aimed, err error) {
	if target == (flow.Target{Point: target.Point}) {
		return a.aimAtScreen(target.Point)
	}
	search := &search{attempt: a}
	err = a.await(func(s *screen.Snapshot) error {
		m, err := search.reach(s, target, purpose)
		if err != nil {
			return err
		}
		at.Match = m
		at.point, err = search.guard(s, m, target)
		return err
	})
	if err == nil {
		search.record(at.Match, target)
	}
	return at, err
}

func (a *attempt) aimAtScreen(point string) (aimed, error) {
	if err := a.awaitRest(thorough); err != nil {
		return aimed{}, err
	}
	at, err := pointIn(a.now.Bounds(), point)
	return aimed{point: at}, err
}

func pointIn(r screen.Rect, point string) (screen.Point, error) {
	x, y, err := flow.ParsePoint(point, r.Dx(), r.Dy())
	return r.Min.Add(screen.Point{X: x, Y: y}), err
}

// reach gives the one match for a target once the app is at rest and the match is in view.
func (f *search) reach(s *screen.Snapshot, target flow.Target, purpose locate.Purpose) (locate.Match, error) {
	if err := f.whenRested(s, brisk); err != nil {
		return locate.Match{}, err
	}
	if fault := f.unexcusedError(); fault != nil && f.task.Action != flow.Read {
		return locate.Match{}, fault
	}
	result := f.find(s, target, purpose)
	m, one := result.One()
	if len(result.Matches) == 0 {
		var err error
		if m, err = f.recover(s, target, purpose); err != nil {
			return m, err
		}
		result.Matches, one = []locate.Match{m}, true
	}
	switch {
	case f.seen.snapshot != nil:
		return m, nil
	case !one && s.Present(result.Matches[0].Aim):
		return m, f.tie(s, target, result.Matches)
	case !one, m.Sight() != screen.Visible:
		return m, f.uncover(s, result.Matches[0], target)
	case purpose == locate.Touch && m.Element.Owner == nil:
		// Plain text may be only the heading of a control that is still to come.
		if err := f.whenRested(s, thorough); err != nil && !f.recordedAsText() {
			return m, err
		}
	}
	return m, nil
}

// find takes a listed synonym only when the app has finished and nothing has the words themselves.
func (f *search) find(s *screen.Snapshot, target flow.Target, purpose locate.Purpose) locate.Result {
	result := f.finder.Find(s, target, purpose)
	if recorded := f.recordedElement(target); recorded != nil && recorded.Type.IsControl() {
		// A control that has gone is not the heading or the sentence that shares its words.
		result.Matches = slices.DeleteFunc(result.Matches, func(m locate.Match) bool { return m.Element.Inside(screen.Heading) != nil && m.Element.Owner == nil })
	}
	if f.synonym, f.healing, f.seen = "", nil, (seen{}); len(result.Matches) > 0 || f.task.Exact {
		return result
	}
	if accepted := f.findAccepted(s, target, purpose); accepted != nil {
		return locate.Result{Matches: []locate.Match{{Element: accepted, Aim: accepted}}}
	}
	synonym := f.finder.FindSynonym(s, target, purpose)
	m, one := synonym.One()
	if !one {
		return result
	}
	if recorded := f.recordedElement(target); recorded != nil {
		one = recorded.Name() == f.veil.Mark(m.Element).Name()
	} else {
		one = f.unrest(s, exhaustive) == "" && (s.Whole || f.searched)
	}
	if !one {
		return result
	}
	f.synonym = synonym.Synonym
	return synonym
}

func (f *search) tie(s *screen.Snapshot, target flow.Target, matches []locate.Match) error {
	explain := func() *failure {
		return failed("%s matches %d elements.", locate.Name(target), len(matches)).
			with(locate.List(s, matches)...).with("Say which with `in`, `below`, `index` or `id`.")
	}
	// A tie between an outgoing screen and an incoming one ends by itself; one at rest does not.
	if f.tiedAt.IsZero() {
		f.tiedAt = time.Now()
	}
	if time.Since(f.tiedAt) > f.settings.Quiet && f.unrest(s, exhaustive) == "" {
		tie := explain()
		tie.binding = true // an optional step may find nothing, but may not guess
		return tie
	}
	return waiting("one match of several", explain)
}

// missing waits for a target that is not there. An optional step waits only until the app has finished.
func (a *attempt) missing(s *screen.Snapshot, target flow.Target, purpose locate.Purpose) error {
	if locate.Undecided(s, target) {
		return unjudged("The pattern in %s takes too long to match. Make it simpler.", locate.Name(target))
	}
	return a.unlessOptional(s, waiting(locate.Name(target), func() *failure {
		reason, candidates := a.finder.Miss(s, target, purpose)
		f := failed("%s", reason)
		if signs := a.last.newLoadingSigns(s); len(signs) > 0 {
			f = f.with(fmt.Sprintf("The screen is still loading: it shows the %s.", signs[0]))
		} else if s.IsBlank() {
			f = f.with("The screen is blank.")
		}
		if len(candidates) > 0 {
			return f.with("Nearest:").with(candidates...)
		}
		return f
	}))
}

func (a *attempt) unlessOptional(s *screen.Snapshot, wait *notYet) error {
	if a.task.Optional && a.task.Timeout == 0 && !a.out.Acted && time.Since(a.last.at) >= a.settings.Patience && a.unrest(s, exhaustive) == "" {
		return wait.explain()
	}
	return wait.forApp()
}

// guard gives the point to touch, once nothing speaks against touching it.
func (f *search) guard(s *screen.Snapshot, m locate.Match, target flow.Target) (screen.Point, error) {
	name := locate.Name(target)
	if fault := f.vetoed(s, m.Element); fault != nil {
		return screen.Point{}, fault
	}
	if f.seen.snapshot != nil {
		return f.guardSeen(m, name)
	}
	if fault := f.turnedHarmful(m.Element, target); fault != nil {
		return screen.Point{}, fault
	}
	if !m.Element.Enabled() {
		return screen.Point{}, f.unlessOptional(s, waitingf(name+" to be enabled", "%s is disabled.", name))
	}
	points, _ := s.Reach(m.Aim)
	if len(points) == 0 {
		return screen.Point{}, f.uncover(s, m, target)
	}
	if !f.isStill(s, m, target) {
		return screen.Point{}, waitingf(name+" to be still", "%s does not stop moving.", name)
	}
	if target.Point != "" {
		at, err := pointIn(m.Element.Bounds, target.Point)
		if err != nil {
			return at, err
		}
		points = []screen.Point{at}
	}
	if !f.out.Acted {
		f.camera.of(s) // first, so that nothing comes between the last check and the touch
	}
	return f.confirmHit(s, m, f.apartFromLastProbe(points), name)
}

// isStill needs no second look when the element is where it was before the last action,
// or where it was when recorded.
func (f *search) isStill(s *screen.Snapshot, m locate.Match, target flow.Target) bool {
	twinIn := func(earlier *screen.Snapshot) (found, unmoved bool) {
		if earlier == nil {
			return false, false
		}
		twin := earlier.Twin(m.Aim)
		found = twin != nil && twin.Label() == m.Aim.Label() && twin.Sight != screen.Unseen
		return found, found && twin.Bounds == m.Aim.Bounds
	}
	seenBefore, unmoved := twinIn(f.before)
	if unmoved || f.moved || s.Activity != nil && s.Activity.Moving {
		return unmoved
	}
	if s.Activity != nil && s.Activity.Quiet >= stillFor {
		return true
	}
	recorded := f.recordedElement(target)
	_, asBeforeAction := twinIn(f.last.before)
	asRecorded := recorded != nil && recorded.Bounds == screen.FormatBounds(m.Element.Bounds)
	return (asRecorded || asBeforeAction && !seenBefore) && f.showsRecordedEffect(s)
}

// confirmHit asks a device that can tell what a touch would hit at this very moment.
func (a *attempt) confirmHit(s *screen.Snapshot, m locate.Match, points []screen.Point, name string) (screen.Point, error) {
	tester, ok := a.device.(device.HitTester)
	if !ok {
		return points[0], nil
	}
	ctx, cancel := context.WithTimeout(a.ctx, max(time.Until(a.deadline), shortestRead))
	defer cancel()
	var blocker *screen.Element
	for _, point := range points {
		chain, err := tester.HitTest(ctx, point)
		if err != nil || chain == nil {
			return point, err
		}
		hit := slices.IndexFunc(s.Elements, func(e *screen.Element) bool { return e.Handle == chain[0] && e.Handle != 0 })
		if hit >= 0 && s.Works(s.Elements[hit], m.Aim) {
			return point, nil
		} else if hit >= 0 && blocker == nil {
			blocker = s.Elements[hit]
		}
	}
	return screen.Point{}, waiting(name+" to take a touch", func() *failure {
		if blocker == nil || blocker.Holds(m.Aim) {
			return failed("%s takes no touches.", name)
		}
		return failed("%s is covered by %s.", name, locate.Blocker(s, blocker))
	})
}
