package engine

import (
	"strconv"

	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/sight"
)

// matchReference waits until the screen, or the target's part of it, is enough like the
// picture that a Maestro flow names.
func (a *attempt) matchReference() error {
	threshold, _ := strconv.ParseFloat(a.task.Threshold, 64)
	return a.await(func(s *screen.Snapshot) error {
		if err := a.whenRested(s, thorough); err != nil {
			return err
		}
		reference, err := a.task.Baseline(s.Size)
		if err != nil {
			return unjudged("The reference picture cannot be read: %s.", err)
		}
		part := s.Bounds()
		if target := a.task.Target; target != nil {
			sighting, _ := a.finder.Seen(s, *target)
			if sighting.Element == nil {
				return a.missing(s, *target, locate.Check)
			}
			part = sighting.Element.Shown
		}
		actual, err := sight.Cut(a.picture(a.ctx), part, s.Size)
		if err != nil {
			return waiting("a picture", func() *failure { return unreachable("No picture of the screen could be taken.") })
		}
		difference, err := sight.Compare(reference, actual, nil, part.Size())
		if err != nil {
			return unjudged("The reference picture cannot be compared: %s.", err)
		}
		same := (1 - difference.Share) * 100
		if difference.Same || same >= threshold && difference.Share < 1 {
			a.out.After = a.camera.of(s)
			return nil
		}
		return a.unlessOptional(s, waitingf("the screen to look as it should", "%.2f%% of the picture is as in %s, and %s%% must be.", same, a.task.Arg, a.task.Threshold))
	})
}
