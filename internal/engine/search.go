package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// search is one hunt for a target: what has been scrolled and tried so far.
type search struct {
	*attempt
	direction string // the one way to look, if the step names one

	scrolled screen.Point
	moved    bool // by a gesture, after which the content may still glide
	nudges   int
	tiedAt   time.Time
	missedAt time.Time
	synonym  string

	sweep    []screen.Point   // the ways still to be tried, as unit steps
	sweptAt  *screen.Snapshot // what showed before the last sweep
	calmAt   time.Time        // when the app last loaded before the sweeps; zero once one has moved something
	searched bool
}

// recordedElement is what the lock has for a target, if that is the step's own.
func (a *attempt) recordedElement(target flow.Target) *lock.Mark {
	if a.task.Recorded == nil || a.task.Target == nil || *a.task.Target != target {
		return nil
	}
	return a.task.Recorded.Element
}

func (a *attempt) recordedAsText() bool {
	return a.task.Recorded != nil && a.task.Recorded.Element != nil && !a.task.Recorded.Element.Type.IsControl()
}

// record puts the match in the trace and, on a first run, in the lock.
func (f *search) record(m locate.Match, target flow.Target) {
	if f.task.Target == nil || *f.task.Target != target {
		return
	}
	f.used(f.now, m.Element)
	if f.synonym != "" {
		f.note("Took %q, a listed synonym, for %s.", f.synonym, locate.Name(target))
	}
	if f.out.Acted || f.task.Recorded != nil && f.healing == nil {
		return
	}
	entry := f.veil.Record(cmp.Or(f.seen.snapshot, f.now), m.Element)
	entry.Scrolled, entry.Picture = f.scrolled.Y*100/f.now.Size.Y, f.pictureOf(m.Element)
	f.keep(entry, m.Element)
}

// Where in its scroller an element is put, in percent, when something still covers it.
var nudgePlaces = []int{50, 25, 75}

// uncover brings into view a match that is off screen, or under a bar or the keyboard.
func (f *search) uncover(s *screen.Snapshot, m locate.Match, target flow.Target) error {
	name := locate.Name(target)
	wait := waiting(name+" to be in reach", func() *failure { return failed("%s is %s.", name, locate.Obstacle(s, m)) })
	_, blocker := s.Reach(m.Aim)
	if s.Keyboard != nil && !f.hidKeyboard && (blocker == nil || blocker.Inside(screen.Keyboard) != nil) {
		return f.withoutKeyboard(s)
	}
	if blocker != nil && (!s.Present(m.Aim) || !blocker.Stays(m.Aim) || f.nudges == len(nudgePlaces)) {
		if err := f.closePopup(s, blocker); err != nil {
			return err
		}
	}
	underBar := blocker != nil && s.Present(m.Aim) && blocker.Stays(m.Aim) && f.nudges < len(nudgePlaces)
	// To Maestro, an optional target that is off screen is not there.
	leftAlone := f.task.Optional && target.Maestro != nil && f.task.Action != flow.ScrollTo
	if (m.Sight() != screen.Offscreen || leftAlone) && !underBar {
		return f.unlessOptional(s, wait)
	}
	place := 50
	if underBar {
		place = nudgePlaces[f.nudges]
		f.nudges++
	}
	for scroller := m.Aim.Scroller(screen.ScrollsX | screen.ScrollsY); scroller != nil; scroller = scroller.Scroller(screen.ScrollsX | screen.ScrollsY) {
		if by := distanceToShow(m.Aim.Bounds, scroller, place, underBar); by != (screen.Point{}) {
			if moved, err := f.move(s, scroller, by); err != nil {
				return err
			} else if moved {
				wait.atOnce = true
				return wait
			}
		}
	}
	return f.unlessOptional(s, wait)
}

// distanceToShow is how far a scroller must move to put bounds at a place in its window.
func distanceToShow(bounds screen.Rect, scroller *screen.Element, place int, always bool) (by screen.Point) {
	window, middle := scroller.Bounds, screen.Centre(bounds)
	if scroller.Traits.Has(screen.ScrollsY) && (always || bounds.Min.Y < window.Min.Y || bounds.Max.Y > window.Max.Y) {
		by.Y = middle.Y - window.Min.Y - window.Dy()*place/100
	}
	if scroller.Traits.Has(screen.ScrollsX) && (bounds.Min.X < window.Min.X || bounds.Max.X > window.Max.X) {
		by.X = middle.X - screen.Centre(window).X
	}
	return by
}

// move scrolls a container, and reports whether it may have moved.
func (f *search) move(s *screen.Snapshot, scroller *screen.Element, by screen.Point) (bool, error) {
	if exact, ok := f.device.(device.Scroller); ok && scroller.Traits.Has(screen.ScrollsX|screen.ScrollsY) {
		ctx, cancel := context.WithTimeout(f.ctx, max(time.Until(f.deadline), shortestRead))
		defer cancel()
		moved, err := exact.ScrollBy(ctx, scroller.Node, by)
		if err != nil || moved == (screen.Point{}) {
			return false, err
		}
		f.calls.add("scroll")
		f.scrolled, f.stale = f.scrolled.Add(moved), true
		return true, nil
	}
	gesture, ok := dragWithin(s, scroller, by)
	if !ok {
		return false, nil
	}
	f.scrolled, f.moved = f.scrolled.Add(gesture.From.Sub(gesture.To)), true
	return true, f.send("scroll", f.gesture(gesture))
}

// lookFurther scrolls through content that the tree does not hold until it shows: down to
// the end, up to the start, and then along a strip of tabs.
func (f *search) lookFurther(s *screen.Snapshot, target flow.Target, purpose locate.Purpose) error {
	wait := f.missing(s, target, purpose)
	again, patient := errors.AsType[*notYet](wait)
	if f.searched || !f.worthSearching(s, target) || f.task.Action == flow.ScrollTo && time.Now().After(f.deadline) {
		return wait
	}
	if !patient {
		again = waiting(locate.Name(target), func() *failure { return failed("%s", wait.Error()) })
	}
	if s.Keyboard != nil && !f.hidKeyboard {
		return f.withoutKeyboard(s)
	}
	if f.sweep == nil {
		f.sweep, f.calmAt = f.ways(), f.last.loadingAt
	}
	if f.sweptAt != nil && samePlace(f.sweptAt, s) {
		f.sweep, f.sweptAt = f.sweep[1:], nil
	} else if f.sweptAt != nil {
		f.calmAt = time.Time{}
	}
	for ; len(f.sweep) > 0; f.sweep, f.sweptAt = f.sweep[1:], nil {
		way := f.sweep[0]
		scroller := mainScroller(s, way)
		if way.X != 0 && f.direction == "" {
			scroller = stripOf(s)
		}
		if scroller == nil {
			continue
		}
		page := screen.Point{X: way.X * scroller.Shown.Dx() * 7 / 10, Y: way.Y * scroller.Shown.Dy() * 7 / 10}
		if moved, err := f.move(s, scroller, page); err != nil {
			return err
		} else if moved {
			// What scrolling makes the app load deserves the same wait as an action's effect.
			f.sweptAt, f.last.rested, f.last.swept = s, 0, true
			f.last.loadingAt = time.Now()
			again.atOnce = true
			return again
		}
	}
	if f.searched = true; !f.calmAt.IsZero() {
		f.last.loadingAt = f.calmAt // drags that moved nothing set nothing loading
	}
	if err := f.scrollBack(s); err != nil {
		return err
	}
	again.atOnce = patient
	return wait
}

// worthSearching waits for the app first, unless the target had to be scrolled to when it was recorded.
func (f *search) worthSearching(s *screen.Snapshot, target flow.Target) bool {
	if f.sweep != nil || f.task.Action == flow.ScrollTo || f.recordedElement(target) != nil && f.task.Recorded.Scrolled != 0 {
		return true
	}
	return !f.task.Optional && f.unrest(s, searching) == ""
}

func (f *search) ways() []screen.Point {
	if f.direction != "" {
		return []screen.Point{unit(f.direction)}
	}
	if f.task.Recorded != nil && f.task.Recorded.Scrolled < 0 {
		return []screen.Point{unit(flow.Up), unit(flow.Down), unit(flow.Right), unit(flow.Left)}
	}
	return []screen.Point{unit(flow.Down), unit(flow.Up), unit(flow.Right), unit(flow.Left)}
}

// scrollBack undoes a search that found nothing, where that can be done exactly.
func (f *search) scrollBack(s *screen.Snapshot) error {
	scroller := mainScroller(s, unit(flow.Down))
	if scroller == nil || f.moved || f.scrolled == (screen.Point{}) {
		return nil
	}
	_, err := f.move(s, scroller, f.scrolled.Mul(-1))
	return err
}

// samePlace reports whether a scroll moved nothing.
func samePlace(before, after *screen.Snapshot) bool {
	steady := func(s *screen.Snapshot) []*screen.Element {
		return slices.DeleteFunc(slices.Clone(s.Listed()), (*screen.Element).ChangesByItself)
	}
	return slices.EqualFunc(steady(before), steady(after), func(a, b *screen.Element) bool {
		return a.Bounds.Min == b.Bounds.Min && (!a.Repeated || a.Label() == b.Label())
	}) && (len(before.Listed()) > 0 || !before.Whole)
}
