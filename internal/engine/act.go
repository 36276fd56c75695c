package engine

import (
	"context"
	"fmt"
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
	if fault := a.unexcusedError(); fault != nil {
		return fault
	}
	a.out.Strayed = a.strayed()
	a.conclude()
	if a.now != nil {
		a.out.Before = a.camera.of(a.now)
		a.remember()
	}
	a.out.Acted, a.out.After = true, a.camera.next()
	if a.task.Recorded == nil && a.out.Learned == nil && a.healing == nil {
		a.out.Learned = &lock.Entry{}
	}
	a.last = &action{before: a.now, recorded: a.task.Recorded, learned: a.out.Learned, idleBefore: a.last.allIdleTimers()}
	if a.healing != nil {
		a.last.recorded, a.last.learned = a.healing.recorded, a.out.Healed
	}
	a.health.acted, a.popups.checked = true, false
	return nil
}

func (a *attempt) touch() error {
	at, err := a.aim(*a.task.Target, locate.Touch)
	if err != nil {
		return err
	}
	a.out.Harmful = mayHarm(at.Element)
	gesture := device.Gesture{Kind: device.GestureKind(a.task.Action), From: at.point}
	if gesture.Kind == device.LongPress {
		gesture.Duration = longPressTime
	}
	a.touched = at.Element
	return a.actAndVerify(fmt.Sprintf("%s at %d,%d", a.task.Action, at.point.X, at.point.Y), a.repeated(gesture))
}

func (a *attempt) gesture(gesture device.Gesture) func(context.Context) error {
	return func(ctx context.Context) error { return a.device.Touch(ctx, gesture) }
}

func (a *attempt) tap(at screen.Point) error {
	return a.act(fmt.Sprintf("tap at %d,%d", at.X, at.Y), a.gesture(device.Gesture{Kind: device.Tap, From: at}))
}

func (a *attempt) press() error {
	if err := a.await(a.whenClear); err != nil {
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
	a.out.Harmful = key == "Enter"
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
	if a.stopped {
		return a.launch()
	}
	if err := a.awaitRest(brisk); err != nil {
		return err
	}
	return a.actAndVerify("open the link", func(ctx context.Context) error { return a.device.Open(ctx, a.task.Arg) })
}

func (a *attempt) launch() error {
	app := a.namedApp()
	if a.task.Arg != "" {
		app.Clear = new(flow.Reset(a.task.Arg) == flow.ResetClear)
	}
	if err := a.leaveApp(); err != nil {
		return err
	}
	stepTime := a.timeout
	a.timeout = max(a.timeout, launchTime)
	err := a.act("launch the app", func(ctx context.Context) error { return a.startApp(ctx, app) })
	a.timeout, a.last.before, a.last.at, a.health = max(stepTime, DefaultTimeout), nil, time.Now(), health{wasShaped: a.shaped}
	if err != nil {
		return err
	}
	if advisor, ok := a.device.(device.Advisor); ok && advisor.Advice() != "" {
		a.note("%s", advisor.Advice())
	}
	a.extend()
	return a.await(func(s *screen.Snapshot) error {
		if s.Activity != nil && s.Activity.Opening && s.IsBlank() {
			return waiting("the app to open", func() *failure { return unreachable("The app did not open within %s.", a.timeout) })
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

func (a *attempt) network() error {
	shaper, ok := a.device.(device.NetworkShaper)
	if !ok {
		return fmt.Errorf("this device's connection cannot be changed: %w", device.ErrUnsupported)
	}
	if err := a.awaitRest(thorough); err != nil {
		return err
	}
	state := device.Network(a.task.Arg)
	if a.task.Arg == flow.Toggle {
		state = map[bool]device.Network{false: device.NetworkOffline, true: device.NetworkNormal}[a.shaped]
	}
	a.shaped, a.health.wasShaped = true, true
	err := a.send("make the network "+a.task.Arg, func(ctx context.Context) error { return shaper.ShapeNetwork(ctx, state) })
	if err == nil && state == device.NetworkNormal {
		// What failed while it was cut is dropped; from here on failures count again.
		err = a.checkHealth(false)
		a.shaped, a.health.wasShaped = false, false
	}
	return err
}
