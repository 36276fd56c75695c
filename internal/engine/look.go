package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	// A snapshot older than this is read again before anything relies on it.
	freshFor = 300 * time.Millisecond
	// pollEvery is the longest pause between two looks.
	pollEvery = 50 * time.Millisecond
	// A read that is under way at the deadline gets at least this long in all.
	shortestRead = 2 * time.Second
	firstRead    = 30 * time.Second
)

// eyes is what the engine has seen of the screen.
type eyes struct {
	now     *screen.Snapshot
	readAt  time.Time
	stale   bool // something was sent to the device since now was read
	slowest time.Duration
	// before is the snapshot before now, if a pause and nothing else lies between them.
	before *screen.Snapshot
	paused bool
}

// await looks until the test stops answering notYet, or the deadline has passed.
// It starts with the snapshot that ended the step before, so that read is not made twice.
func (a *attempt) await(test func(*screen.Snapshot) error) error {
	var pending *notYet
	for reuse := a.now != nil && !a.stale && time.Since(a.readAt) < freshFor; ; reuse = false {
		var err error
		if !reuse {
			err = a.look()
		}
		if err == nil {
			err = test(a.now)
		}
		again, wait := errors.AsType[*notYet](err)
		switch {
		case wait:
			if pending = again; again.onApp && a.before != nil {
				a.allowSkip(a.now)
			}
		case errors.Is(err, device.ErrNotReady):
			cause := err
			again = waiting("the screen to be readable", func() *failure { return unreachable("%s", words.Sentence(cause.Error())) })
			// The last good look explains a timeout better, unless it is long past.
			if pending == nil || time.Since(a.readAt) > time.Second {
				pending = again
			}
		default:
			return err
		}
		a.calls.add(again.Error())
		// A move of the engine's own deserves a look, even when it used up the time.
		if late := time.Since(a.deadline); late > 0 && !reuse && (!again.atOnce || late > time.Second) {
			return pending.explain()
		}
		if !again.atOnce {
			if err := a.pause(); err != nil {
				return err
			}
		}
	}
}

func (a *attempt) pause() error {
	a.paused = true
	a.hurry()
	if watcher, ok := a.device.(device.Watcher); ok {
		limit := cmp.Or(a.last.calmIn, min(pollEvery, a.calmFor(a.now)))
		if a.before == nil {
			limit = 0 // one frame, to learn whether things are still
		}
		return watcher.AwaitChange(a.ctx, limit)
	}
	select {
	case <-time.After(pollEvery - time.Since(a.readAt)):
		return nil
	case <-a.ctx.Done():
		return a.ctx.Err()
	}
}

// look reads the screen, and fails if anything has befallen the app.
func (a *attempt) look() error {
	began := time.Now()
	allowed := max(time.Until(a.deadline), shortestRead, 3*a.slowest)
	if a.slowest == 0 {
		allowed = max(allowed, firstRead)
	} else if !a.health.acted { // an app that is starting may be busy, and has not hung
		allowed = max(allowed, DefaultTimeout)
	}
	ctx, cancel := context.WithTimeout(a.ctx, allowed)
	defer cancel()
	tree, err := a.device.Tree(ctx)
	if err == nil {
		a.slowest = max(a.slowest, time.Since(began), 1)
		a.saw(screen.New(tree), began)
		a.noteErrorDialog(a.now)
	}
	if fault := a.checkHealth(err != nil && !errors.Is(err, device.ErrNotReady)); fault != nil {
		return fault
	}
	if errors.Is(err, context.DeadlineExceeded) && a.ctx.Err() == nil {
		return unreachable("The device did not answer within %s.", allowed.Round(100*time.Millisecond))
	}
	return err
}

func (e *Engine) saw(s *screen.Snapshot, readBegan time.Time) {
	previous := e.now
	if e.before = nil; e.paused && !e.stale {
		e.before = previous
	}
	e.now, e.readAt, e.stale, e.paused = s, time.Now(), false, false
	e.last.skip, e.last.calmIn = skip{}, 0
	e.last.follow(previous, s)
	e.camera.saw(s, readBegan)
}

// send makes one call that changes something on the device. It is never made again.
func (a *attempt) send(what string, call func(context.Context) error) error {
	a.calls.add(what)
	a.stale = true
	ctx, cancel := context.WithTimeout(a.ctx, max(a.timeout, shortestRead, 3*a.slowest))
	defer cancel()
	err := call(ctx)
	if err == nil || errors.Is(err, device.ErrUnsupported) || a.ctx.Err() != nil {
		return err
	}
	if fault := a.checkHealth(true); fault != nil {
		return fault
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("the device did not answer in time")
	}
	// Not wrapped: an action that may have arrived must not look like a read worth repeating.
	return unreachable("Could not %s: %s.", what, err.Error())
}
