package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

const (
	longPressTime = 800 * time.Millisecond
	// Installing and starting an app may take much longer than a step.
	launchTime = 3 * time.Minute
)

// act does something to the app, once. What the step sends after its first call is part
// of the same action.
func (a *attempt) act(what string, call func(context.Context) error) error {
	if !a.out.Acted {
		if err := a.beginAction(); err != nil {
			return err
		}
	}
	a.last.at, a.last.rested, a.last.settled, a.last.changes, a.last.looks = time.Now(), 0, nil, nil, 0
	err := a.send(what, call)
	a.extend()
	return err
}

func (a *attempt) beginAction() error {
	if fault := a.checkHealth(false); fault != nil {
		return fault
	}
	a.conclude()
	if a.now != nil {
		a.out.Before = a.camera.of(a.now)
	}
	a.out.Acted, a.out.After = true, a.camera.next()
	if a.task.Recorded == nil && a.out.Learned == nil {
		a.out.Learned = &lock.Entry{}
	}
	a.last = &action{before: a.now, recorded: a.task.Recorded, learned: a.out.Learned}
	a.health.acted = true
	return nil
}

// conclude learns the effect of the last action, now that the flow is going on from it.
func (e *Engine) conclude() {
	last := e.last
	if last.before != nil && e.now != nil {
		e.health.noteLoading(last.newLoadingSigns(e.now))
	}
	if last.learned == nil || e.now == nil {
		return
	}
	end := e.now
	last.learned.IdleTimers = last.idleTimers(end)
	if last.before == nil {
		last.learned.Effect = e.veil.Opening(end)
		return
	}
	if last.settled != nil && time.Since(last.at) > longestLoading {
		end = last.settled // what came much later came of waiting, and a replay must not demand it
	}
	effect := e.veil.Effect(last.before, end, last.change(end))
	passed := slices.ContainsFunc(last.sighted, func(seen *screen.Element) bool {
		twin := e.now.Twin(seen)
		return seen.Inside(screen.Toast) == nil && (twin == nil || !twin.Visible() || twin.Label() != seen.Label())
	})
	if effect != nil {
		effect.Brief = passed || end != e.now || len(last.newLoadingSigns(end)) > 0
	}
	last.learned.Effect, last.learned = effect, nil
}

// actAndVerify is act for a step that must do what it did when it was recorded.
func (a *attempt) actAndVerify(what string, call func(context.Context) error) error {
	if err := a.act(what, call); err != nil {
		return err
	}
	return a.await(a.hadEffect)
}

// hadEffect gives nil once the action has done something, if it did when it was recorded.
func (a *attempt) hadEffect(s *screen.Snapshot) error {
	last := a.last
	if last.recorded == nil || last.recorded.Effect == nil || last.before == nil || a.task.AnyEffect {
		return nil
	}
	effect, change := last.recorded.Effect, last.change(s)
	now, then := a.veil.Census(s), a.veil.Census(last.before)
	came, went := effect.Shown(now)
	cameBefore, wentBefore := effect.Shown(then)
	switch {
	case came > cameBefore, went > wentBefore, len(effect.Came)+len(effect.Went) > 0 && effect.Reached(now):
		return nil
	case effect.Brief && len(last.newLoadingSigns(s)) > 0:
		return nil
	case change.Empty() && len(s.Passing) == 0:
	case len(effect.Came)+len(effect.Went) == 0, effect.Brief, a.unrest(s, brisk) == "":
		return nil
	}
	return waiting("the step's effect", func() *failure {
		f := failed("The step had no effect, and it had one when it was recorded.")
		return f.with(effect.Describe()...).with("If that is as it should be, add `effect: any` to the step, or run with --record.")
	})
}

func (a *attempt) touch() error {
	at, err := a.aim(*a.task.Target, locate.Touch)
	if err != nil {
		return err
	}
	gesture := device.Gesture{Kind: device.GestureKind(a.task.Action), From: at.point}
	if gesture.Kind == device.LongPress {
		gesture.Duration = longPressTime
	}
	return a.actAndVerify(fmt.Sprintf("%s at %d,%d", a.task.Action, at.point.X, at.point.Y), a.gesture(gesture))
}

func (a *attempt) gesture(gesture device.Gesture) func(context.Context) error {
	return func(ctx context.Context) error { return a.device.Touch(ctx, gesture) }
}

func (a *attempt) tap(at screen.Point) error {
	return a.act(fmt.Sprintf("tap at %d,%d", at.X, at.Y), a.gesture(device.Gesture{Kind: device.Tap, From: at}))
}

func (a *attempt) press() error {
	if err := a.awaitRest(brisk); err != nil {
		return err
	}
	key := a.task.Arg
	if a.task.Action == flow.Back {
		// On a phone, Back would only close the keyboard.
		if err := a.await(a.withoutKeyboard); err != nil {
			return err
		}
		key = "Back"
	}
	press := func(ctx context.Context) error { return a.device.Press(ctx, key) }
	if a.task.Action == flow.Back {
		return a.actAndVerify("go back", press)
	}
	return a.actAndLook("press "+key, press)
}

// actAndLook is act for a step whose effect is not demanded. The look catches a crash.
func (a *attempt) actAndLook(what string, call func(context.Context) error) error {
	if err := a.act(what, call); err != nil {
		return err
	}
	return a.await(func(*screen.Snapshot) error { return nil })
}

func (a *attempt) hideKeyboard() error {
	if err := a.awaitRest(brisk); err != nil {
		return err
	}
	return a.await(a.withoutKeyboard)
}

// withoutKeyboard gives nil when no keyboard shows, and asks once for one that does to be hidden.
func (a *attempt) withoutKeyboard(s *screen.Snapshot) error {
	if s.Keyboard == nil {
		return nil
	}
	again := waitingf("the keyboard to go", "The keyboard could not be hidden.")
	if hider, ok := a.device.(device.KeyboardHider); ok && !a.hidKeyboard {
		a.hidKeyboard, again.atOnce = true, true
		if err := a.send("hide the keyboard", hider.HideKeyboard); err != nil {
			return err
		}
	}
	return again
}

func (a *attempt) open() error {
	if err := a.awaitRest(brisk); err != nil {
		return err
	}
	return a.actAndVerify("open the link", func(ctx context.Context) error { return a.device.Open(ctx, a.task.Arg) })
}

func (a *attempt) launch() error {
	app := a.app
	if a.task.Arg != "" {
		app.Clear = new(flow.Reset(a.task.Arg) == flow.ResetClear)
	}
	if a.now != nil {
		// What the last action started must end, or fail, before the app is stopped.
		if err := a.awaitRest(thorough); err != nil {
			return err
		}
	}
	stepTime := a.timeout
	a.timeout = max(a.timeout, launchTime)
	err := a.act("launch the app", func(ctx context.Context) error { return a.device.Launch(ctx, app) })
	a.timeout, a.last.before, a.last.at, a.health = max(stepTime, DefaultTimeout), nil, time.Now(), health{}
	if err != nil {
		return err
	}
	if advisor, ok := a.device.(device.Advisor); ok && advisor.Advice() != "" {
		a.note("%s", advisor.Advice())
	}
	a.extend()
	return a.await(func(s *screen.Snapshot) error {
		if s.Activity != nil && s.Activity.Opening && s.IsBlank() {
			return waiting("the app to open", func() *failure { return unjudged("The app did not open within %s.", a.timeout) })
		}
		return nil
	})
}

func (a *attempt) screenshot() error {
	if err := a.awaitRest(thorough); err != nil {
		return err
	}
	path, err := a.camera.named(a.task.Arg, a.now)
	if err != nil {
		return fmt.Errorf("the picture could not be taken: %w", err)
	}
	a.out.After, a.stale = path, true
	return nil
}
