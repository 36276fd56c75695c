package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/sight"
)

const (
	tapInterval = 100 * time.Millisecond
	glideTime   = 400 * time.Millisecond
	// The screen is still when neither its tree nor its picture has changed for this long.
	stillTime = 300 * time.Millisecond
	// That takes this many more looks, since a busy device may draw nothing between two.
	stillLooks = 3
)

// repeated makes a gesture as often as the step says, at the same spot.
func (a *attempt) repeated(gesture device.Gesture) func(context.Context) error {
	interval := cmp.Or(a.task.Duration, tapInterval)
	if a.task.Times > 1 {
		a.timeout += time.Duration(a.task.Times) * (interval + time.Second)
	}
	return func(ctx context.Context) error {
		for range a.task.Times - 1 {
			if err := a.device.Touch(ctx, gesture); err != nil {
				return err
			}
			if err := idle(ctx, interval); err != nil {
				return err
			}
		}
		return a.device.Touch(ctx, gesture)
	}
}

func (a *attempt) swipeTo() error {
	from, err := a.aim(*a.task.Target, locate.Touch)
	if err != nil {
		return err
	}
	to, err := pointIn(a.now.Bounds(), a.task.Arg)
	if err != nil {
		return unjudged("Cannot swipe there: %s.", err)
	}
	gesture := device.Gesture{Kind: device.Swipe, From: from.point, To: to, Duration: cmp.Or(a.task.Duration, glideTime)}
	a.timeout += gesture.Duration
	return a.actAndLook("swipe to "+a.task.Arg, a.gesture(gesture))
}

// centre scrolls a match to the middle if the step asks for that, or if it is for a Maestro
// selector and may be cut off, since a phone's tree gives only the part that shows.
func (a *attempt) centre(m locate.Match) error {
	scroller := m.Aim.Scroller(screen.ScrollsX | screen.ScrollsY)
	if scroller == nil {
		return nil
	}
	bounds, window := m.Aim.Bounds, scroller.Shown
	atEdge := bounds.Min.Y <= window.Min.Y || bounds.Max.Y >= window.Max.Y || m.Aim.Shown != bounds
	if !a.task.Centre && (a.task.Target.Maestro == nil || !atEdge) {
		return nil
	}
	search := &search{attempt: a}
	if moved, err := search.move(a.now, scroller, distanceToShow(bounds, scroller, 50, true)); err != nil || !moved {
		return err
	}
	a.extend()
	_, err := a.bringIntoView(*a.task.Target, "")
	return err
}

// stillness is the screen as it was when it last moved.
type stillness struct {
	since    time.Time
	snapshot *screen.Snapshot
	picture  []byte
	looks    int // since then
}

// isMotionless gives nil once nothing on the screen has moved for a while.
func (a *attempt) isMotionless(s *screen.Snapshot) error {
	then, now := a.stillness, stillness{since: time.Now(), snapshot: s, picture: a.picture(a.ctx)}
	moved := then.snapshot == nil || !looksSame(then.snapshot, s) || s.Activity != nil && (s.Activity.Moving || s.Activity.Opening)
	if !moved && then.picture != nil && now.picture != nil {
		differs, err := sight.Differs(then.picture, now.picture, screen.Rect{}, s.Size)
		moved = differs || err != nil
	}
	if moved {
		a.stillness = now
	} else if a.stillness.looks++; a.stillness.looks >= stillLooks && now.since.Sub(then.since) >= stillTime {
		return a.whenRested(s, thorough)
	}
	return waitingf("the screen to be still", "The screen is still moving after %s.", a.timeout)
}

// isTrue judges a value that has already been worked out, so there is nothing to wait for.
func isTrue(value string) error {
	if !flow.IsTrue(value) {
		return failed("The condition is not true: it gives %q.", value)
	}
	return nil
}
