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
	"github.com/artemis/artemis/internal/screen"
)

const swipeTime, dragTime = 150 * time.Millisecond, 200 * time.Millisecond

func unit(direction string) screen.Point {
	return map[string]screen.Point{flow.Up: {Y: -1}, flow.Down: {Y: 1}, flow.Left: {X: -1}, flow.Right: {X: 1}}[direction]
}

// mainScroller gives the largest visible container that scrolls along a way, or else one
// whose content overflows it, since a script may scroll that.
func mainScroller(s *screen.Snapshot, way screen.Point) *screen.Element {
	axis := screen.ScrollsY
	if way.X != 0 {
		axis = screen.ScrollsX
	}
	var main *screen.Element
	for _, e := range s.Elements {
		inFront := s.Dialog == nil || s.Dialog.Holds(e)
		scrolls := e.Traits.Has(axis) || axis == screen.ScrollsY && e.Traits.Has(screen.Confines) && overflows(s, e)
		// Of two that fill much the same space, the inner one takes the finger.
		if scrolls && inFront && e.Visible() && (main == nil || screen.Area(e.Shown)*10 > screen.Area(main.Shown)*7) {
			main = e
		}
	}
	return main
}

// stripOf gives a thin sideways list of tabs or chips, whose far end a phone's tree lacks. A pager
// or a row of a list is none, since a drag would turn the one and may delete the other.
func stripOf(s *screen.Snapshot) *screen.Element {
	isTab := func(e *screen.Element) bool { return e.Role == screen.Tab }
	for _, e := range s.Elements {
		if s.Whole || !e.Traits.Has(screen.ScrollsX) || !e.Visible() || e.Bounds.Dy()*7 > s.Size.Y || s.Dialog != nil && !s.Dialog.Holds(e) {
			continue
		}
		if !e.Repeated && e.Scroller(screen.ScrollsY) == nil || slices.ContainsFunc(e.Subtree(), isTab) {
			return e
		}
	}
	return nil
}

func overflows(s *screen.Snapshot, e *screen.Element) bool {
	if e.Shown.Dy()*2 < s.Size.Y {
		return false
	}
	for _, sayer := range e.Sayers() {
		if sayer.Sight == screen.Clipped && sayer.Scroller(screen.ScrollsY) == e.Scroller(screen.ScrollsY) && sayer.IsPinned() == e.IsPinned() &&
			screen.Centre(sayer.Bounds).X > e.Bounds.Min.X && screen.Centre(sayer.Bounds).X < e.Bounds.Max.X {
			return true
		}
	}
	return false
}

// across gives a movement through the middle of r that keeps clear of its edges, where
// a phone has gestures of its own.
func across(r screen.Rect, by screen.Point) (from, to screen.Point) {
	limit := func(distance, room int) int { return max(-room*6/10, min(distance, room*6/10)) }
	by = screen.Point{X: limit(by.X, r.Dx()), Y: limit(by.Y, r.Dy())}
	from = screen.Centre(r).Sub(by.Div(2))
	return from, from.Add(by)
}

// dragWithin gives the drag that scrolls a container, unless it would be so short as to be a tap.
func dragWithin(s *screen.Snapshot, scroller *screen.Element, by screen.Point) (device.Gesture, bool) {
	window := scroller.Shown
	if s.Keyboard != nil {
		window.Max.Y = min(window.Max.Y, s.Keyboard.Shown.Min.Y)
	}
	from, to := across(window, by.Mul(-1))
	distance := to.Sub(from)
	long := max(distance.X, -distance.X, distance.Y, -distance.Y) > s.Size.X/16
	return device.Gesture{Kind: device.Drag, From: from, To: to, Duration: dragTime}, long && !window.Empty()
}

// surface gives the element that a swipe or scroll names, or nil for the screen.
func (a *attempt) surface() (*screen.Element, error) {
	if a.task.Target == nil {
		return nil, a.await(a.whenClear)
	}
	m, err := a.bringIntoView(*a.task.Target, "")
	return m.Element, err
}

func (a *attempt) bringIntoView(target flow.Target, direction string) (m locate.Match, err error) {
	search := &search{attempt: a, direction: direction}
	err = a.await(func(s *screen.Snapshot) (err error) {
		if a.task.Action == flow.ScrollTo {
			// Any one of several is enough to scroll to.
			if matches := a.finder.Find(s, target, locate.Check).Matches; len(matches) > 0 && a.unrest(s, brisk) == "" {
				if m = matches[0]; m.Sight() == screen.Visible {
					return nil
				}
				return search.uncover(s, m, target)
			}
		}
		m, err = search.reach(s, target, locate.Read)
		return err
	})
	if err == nil {
		search.record(m, target)
	}
	return m, err
}

func (a *attempt) scrollTo() error {
	m, err := a.bringIntoView(*a.task.Target, a.task.Arg)
	if err == nil {
		err = a.centre(m)
	}
	if err == nil {
		a.out.After = a.camera.of(a.now)
	}
	return err
}

func (a *attempt) swipe() error {
	on, err := a.surface()
	if err != nil {
		return err
	}
	area := a.now.Bounds()
	if on != nil {
		// A row or a card is named by its text, and swiped over its whole width.
		area = on.Control().Shown
		for holder := range on.Ancestors() {
			if area.Dx()*2 >= a.now.Size.X {
				break
			}
			area.Min.X, area.Max.X = holder.Shown.Min.X, holder.Shown.Max.X
		}
	}
	way := unit(a.task.Arg)
	from, to := across(area, screen.Point{X: way.X * area.Dx(), Y: way.Y * area.Dy()})
	if way.Y != 0 && area.Dy()*4 < a.now.Size.Y {
		from = screen.Centre(area)
		to = screen.Point{X: from.X, Y: max(1, min(from.Y+way.Y*a.now.Size.Y/3, a.now.Size.Y-1))}
	}
	a.out.Harmful = on != nil && way.X != 0 // which deletes a row, or confirms on a slider
	return a.actAndLook("swipe "+a.task.Arg, a.gesture(device.Gesture{Kind: device.Swipe, From: from, To: to, Duration: cmp.Or(a.task.Duration, swipeTime)}))
}

func (a *attempt) scroll() error {
	scroller, err := a.surface()
	if err != nil {
		return err
	}
	s, direction := a.now, cmp.Or(a.task.Arg, flow.Down)
	way, axis := unit(direction), screen.ScrollsY
	if way.X != 0 {
		axis = screen.ScrollsX
	}
	if scroller != nil && !scroller.Traits.Has(axis) {
		scroller = cmp.Or(scroller.Scroller(axis), scroller)
	}
	if len(s.Elements) == 0 {
		return failed("The screen has nothing to scroll.")
	}
	scroller = cmp.Or(scroller, mainScroller(s, way), s.Elements[0])
	by := screen.Point{X: way.X * scroller.Shown.Dx() * 6 / 10, Y: way.Y * scroller.Shown.Dy() * 6 / 10}
	err = a.actAndLook("scroll "+direction, func(ctx context.Context) error {
		if exact, ok := a.device.(device.Scroller); ok && scroller.Traits.Has(axis) {
			_, err := exact.ScrollBy(ctx, scroller.Node, by)
			return err
		}
		if gesture, ok := dragWithin(s, scroller, by); ok {
			return a.device.Touch(ctx, gesture)
		}
		return errors.New("there is too little room to drag in")
	})
	a.last.recorded = nil // scrolling has no recorded effect to tell that it has ended
	return err
}
