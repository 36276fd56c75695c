package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// awaitsTimer reports whether a timer of up to this length is running that matters.
//
// One that changed nothing when the step was recorded does not hold up an action. No verdict
// is given before it has run, since on this build it may be what shows an error.
func (a *attempt) awaitsTimer(s *screen.Snapshot, c care, longest time.Duration) bool {
	last := a.last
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
	if len(running) == 0 {
		return false
	}
	idle := last.allIdleTimers()
	isUnknown := func(timer time.Duration) bool { return !slices.Contains(idle, timer.Milliseconds()) }
	if slices.ContainsFunc(running, isUnknown) {
		a.allowSkip(s)
	} else if onlyTimersRun(s) {
		last.skip = skip{upTo: longest, idle: true}
	}
	return true
}

// A timeout is this many times as long as all that may be skipped of it.
const timeoutPerSkip = 8

// skip is how much of the wait for a timer the next pause may leave out.
type skip struct {
	upTo time.Duration
	idle bool // the timers did nothing when recorded, so the step is not charged for them
}

// allowSkip lets a short timer be hurried whose work the step is waiting for. A longer one may be
// the app's limit on something, and a first run skips none.
func (a *attempt) allowSkip(s *screen.Snapshot) {
	last := a.last
	if onlyTimersRun(s) && !s.Activity.Paced && (last.recorded != nil || a.probe != nil) && !last.skip.idle {
		last.skip.upTo = min(shortTimer, a.timeout/timeoutPerSkip-last.skipped)
	}
}

func onlyTimersRun(s *screen.Snapshot) bool {
	doing := s.Activity
	return doing != nil && doing.Requests == 0 && !doing.Opening && !doing.Moving && !doing.Working
}

// hurry skips the wait for the next timer. The step is charged for it, so that it meets no
// timeout that it would have missed.
func (a *attempt) hurry() {
	hurrier, ok := a.device.(device.Hurrier)
	if !ok || a.last.skip.upTo <= 0 {
		return
	}
	ctx, cancel := context.WithTimeout(a.ctx, shortestRead)
	defer cancel()
	if skipped := hurrier.Hurry(ctx, a.last.skip.upTo); !a.last.skip.idle {
		a.deadline, a.last.skipped = a.deadline.Add(-skipped), a.last.skipped+skipped
	}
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
