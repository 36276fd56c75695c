package engine

import (
	"fmt"

	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/sight"
	"github.com/artemis/artemis/internal/trace"
)

// A phone's status bar, with its clock and battery, is at most this part of the screen's height.
const statusBarShare = 16

// looksLike waits until the screen matches its baseline. With no baseline it asks for a
// person, and never makes one by itself.
func (a *attempt) looksLike() error {
	return a.await(func(s *screen.Snapshot) error {
		if err := a.whenClear(s); err != nil {
			return err
		}
		if err := a.whenRested(s, exhaustive); err != nil {
			return err
		}
		baseline, err := a.task.Baseline(s.Size)
		if err != nil {
			return unjudged("The baseline cannot be read: %s.", err)
		}
		actual, err := trace.AsJPEG(a.picture(a.ctx), a.camera.secretPlaces(s), s.Size)
		if err != nil {
			return waiting("a picture", func() *failure { return unreachable("No picture of the screen could be taken.") })
		}
		offer := func() { a.out.After, a.out.Candidate = a.camera.keep(a.task.Arg, actual, s.Size), s.Size }
		if baseline == nil {
			offer()
			return &failure{verdict: trace.Review, message: fmt.Sprintf("There is no baseline %q for this device yet.", a.task.Arg),
				details: []string{"Look at the picture in the report. If it is right, `artemis accept` makes it the baseline."}}
		}
		difference, err := sight.Compare(baseline, actual, a.masks(s), s.Size)
		switch {
		case err != nil:
			return unjudged("The baseline cannot be compared: %s.", err)
		case difference.Same:
			a.out.After = a.camera.of(s)
			return nil
		}
		return waiting("the screen to look as it should", func() *failure {
			offer()
			a.out.Expected, a.out.Difference = a.camera.keep("", baseline, s.Size), a.camera.keep("", difference.Picture, s.Size)
			return failed("The screen differs from the baseline %q in %.2g%% of its area.", a.task.Arg, difference.Share*100).
				with("If the new look is right, accept it by its place: `artemis accept FLOW:LINE`.")
		})
	})
}

// masks gives what a comparison leaves out: the step's own masks, secrets, what changes by
// itself, and a phone's status bar.
func (a *attempt) masks(s *screen.Snapshot) []screen.Rect {
	masks := a.camera.secretPlaces(s)
	add := func(e *screen.Element) {
		// A text may have been longer in the baseline, so it is masked to the edges of what holds it.
		area := e.Bounds
		if e.Role == screen.Text && e.Parent != nil {
			area.Min.X, area.Max.X = min(area.Min.X, e.Parent.Bounds.Min.X), max(area.Max.X, e.Parent.Bounds.Max.X)
		}
		masks = append(masks, area.Inset(-2))
	}
	for _, target := range a.task.Masks {
		for _, m := range a.finder.Find(s, target, locate.Check).Matches {
			add(m.Element)
		}
	}
	for _, e := range s.Listed() {
		if e.ChangesByItself() {
			add(e)
		}
	}
	if s.Platform != screen.Web {
		bar := s.Size.Y / statusBarShare
		for _, e := range s.Listed() {
			if e.Shown.Max.Y > s.Size.Y/statusBarShare {
				bar = min(bar, max(e.Shown.Min.Y, s.Size.Y/40))
			}
		}
		masks = append(masks, screen.Box(0, 0, s.Size.X, bar))
	}
	return masks
}
