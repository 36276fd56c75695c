package engine

import (
	"slices"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

// awaitsTimer reports whether a timer of up to this length is running that matters.
//
// One that changed nothing when the step was recorded does not hold up an action. No verdict
// is given before it has run, since on this build it may be what shows an error. When such
// timers are all that is left to wait for, the next pause hurries them.
func (last *action) awaitsTimer(s *screen.Snapshot, c care, longest time.Duration) bool {
	if s.Activity == nil {
		return false
	}
	var idle, ignored []int64
	if last.recorded != nil {
		switch idle = last.recorded.IdleTimers; c {
		case brisk:
			ignored = idle
		case searching:
			ignored = slices.Concat(idle, last.recorded.LeftTimers)
		}
	}
	running := slices.DeleteFunc(slices.Clone(s.Activity.Timers), func(timer time.Duration) bool {
		return timer > longest || slices.Contains(ignored, timer.Milliseconds())
	})
	allIdle := !slices.ContainsFunc(running, func(timer time.Duration) bool { return !slices.Contains(idle, timer.Milliseconds()) })
	if allIdle && s.Activity.Requests == 0 && !s.Activity.Opening && !s.Activity.Moving {
		last.toHurry = running
	}
	return len(running) > 0
}

// leftTimers gives the long timers that are still running.
func leftTimers(s *screen.Snapshot) []int64 {
	if s.Activity == nil {
		return nil
	}
	return inMilliseconds(s.Activity.Timers, func(timer time.Duration) bool { return shortTimer < timer && timer <= longTimer })
}

// idleTimers gives the timers that ran out, and that were running after the screen last changed.
func (last *action) idleTimers(end *screen.Snapshot) []int64 {
	if end.Activity == nil {
		return nil
	}
	return inMilliseconds(last.timers, func(timer time.Duration) bool { return slices.Contains(end.Activity.RanOut, timer) })
}

// inMilliseconds gives the timers that pass a test as a lock has them.
func inMilliseconds(timers []time.Duration, keep func(time.Duration) bool) (kept []int64) {
	for _, timer := range timers {
		if keep(timer) {
			kept = append(kept, timer.Milliseconds())
		}
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}
