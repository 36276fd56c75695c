package engine

import (
	"cmp"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/lock"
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
	recorded := cmp.Or(last.recorded, &lock.Entry{})
	var ignored []int64
	var running []time.Duration
	switch c {
	case brisk:
		ignored = recorded.IdleTimers
	case searching:
		ignored = slices.Concat(recorded.IdleTimers, recorded.LeftTimers)
	default: // a first run had waited for these before it went on
		running = slices.DeleteFunc(slices.Clone(s.Activity.Earlier), func(timer time.Duration) bool { return timer > shortTimer })
	}
	running = slices.DeleteFunc(append(running, s.Activity.Timers...), func(timer time.Duration) bool {
		return timer > longest || slices.Contains(ignored, timer.Milliseconds())
	})
	idle := last.allIdleTimers()
	allIdle := !slices.ContainsFunc(running, func(timer time.Duration) bool { return !slices.Contains(idle, timer.Milliseconds()) })
	if allIdle && s.Activity.Requests == 0 && !s.Activity.Opening && !s.Activity.Moving {
		last.toHurry = running
	}
	return len(running) > 0
}

// allIdleTimers gives those of this action and of the ones before it.
func (last *action) allIdleTimers() []int64 {
	if last.recorded == nil {
		return last.idleBefore
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(last.idleBefore, last.recorded.IdleTimers))))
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
