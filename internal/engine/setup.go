package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// On a journey the device is moved on this often.
const strideTime = 500 * time.Millisecond

// setup is what a case has changed about its device and its app's life.
type setup struct {
	stopped bool
	inFront string // the app that was last launched
	place   *device.Place
	// undo puts back each setting, as the first step to change it found it.
	undo map[flow.Action]func(context.Context) error
}

// ability gives the device as one that can do a thing.
func ability[T any](a *attempt, thing string) (T, error) {
	able, ok := a.device.(T)
	if !ok {
		return able, fmt.Errorf("this device cannot %s: %w", thing, device.ErrUnsupported)
	}
	return able, nil
}

// alter changes the device under the app, which may not have been launched yet.
func (a *attempt) alter(what string, call, undo func(context.Context) error) error {
	if a.undo == nil {
		a.undo = map[flow.Action]func(context.Context) error{}
	}
	if a.undo[a.task.Action] == nil && undo != nil {
		a.undo[a.task.Action] = undo
	}
	if !a.isRunning() {
		return a.send(what, call)
	}
	if err := a.awaitRest(thorough); err != nil {
		return err
	}
	err := a.actAndLook(what, call)
	a.last.recorded = nil // what the lock has of it cannot tell that it has ended
	return err
}

// putBack undoes the case's settings. It works after an interruption too.
func (e *Engine) putBack() {
	ctx, cancel := context.WithTimeout(context.Background(), DefaultTimeout)
	defer cancel()
	for _, undo := range e.undo {
		_ = undo(ctx) // the verdict stands, whatever became of the device
	}
}

func (a *attempt) rotate() error {
	rotator, err := ability[device.Rotator](a, "be turned")
	if err != nil {
		return err
	}
	wasLandscape := a.now != nil && a.now.Size.X > a.now.Size.Y
	return a.alter("turn to "+a.task.Arg,
		func(ctx context.Context) error { return rotator.Rotate(ctx, a.task.Arg == flow.Landscape) },
		func(ctx context.Context) error { return rotator.Rotate(ctx, wasLandscape) })
}

func (a *attempt) isDark() (themer device.Themer, dark bool, err error) {
	if themer, err = ability[device.Themer](a, "tell or change its dark mode"); err != nil {
		return nil, false, err
	}
	ctx, cancel := context.WithTimeout(a.ctx, max(a.timeout, shortestRead))
	defer cancel()
	dark, err = themer.IsDark(ctx)
	return themer, dark, err
}

func (a *attempt) theme() error {
	themer, was, err := a.isDark()
	if err != nil {
		return err
	}
	dark := a.task.Arg == flow.Dark || a.task.Arg == flow.Toggle && !was
	return a.alter("set the dark mode",
		func(ctx context.Context) error { return themer.SetDark(ctx, dark) },
		func(ctx context.Context) error { return themer.SetDark(ctx, was) })
}

func (a *attempt) hasTheme(wanted string) error {
	_, dark, err := a.isDark()
	if err == nil && dark != (wanted == flow.Dark) {
		return failed("The device is not in %s mode.", wanted)
	}
	return err
}

func (a *attempt) location() error {
	mover, err := ability[device.Mover](a, "be given a location")
	if err != nil {
		return err
	}
	var to device.Place
	if to.Latitude, to.Longitude, err = flow.ParsePlace(a.task.Arg); err != nil {
		return unjudged("%s.", err)
	}
	from := a.place
	a.place, a.timeout = &to, a.timeout+a.task.Duration
	return a.alter("set the location",
		func(ctx context.Context) error { return travel(ctx, mover, from, to, a.task.Duration) },
		func(ctx context.Context) error { return mover.MoveTo(ctx, nil) })
}

// travel moves a device along a straight line in the given time, or at once from nowhere.
func travel(ctx context.Context, mover device.Mover, from *device.Place, to device.Place, duration time.Duration) error {
	for began := time.Now(); from != nil && time.Since(began) < duration; {
		done := float64(time.Since(began)) / float64(duration)
		between := device.Place{
			Latitude: from.Latitude + (to.Latitude-from.Latitude)*done, Longitude: from.Longitude + (to.Longitude-from.Longitude)*done,
		}
		if err := mover.MoveTo(ctx, &between); err != nil {
			return err
		}
		if err := idle(ctx, min(strideTime, duration-time.Since(began))); err != nil {
			return err
		}
	}
	return mover.MoveTo(ctx, &to)
}

// idle lets a time pass that a step itself asks for.
func idle(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (a *attempt) addMedia() error {
	gallery, err := ability[device.Gallery](a, "be given pictures or videos")
	if err != nil {
		return err
	}
	a.timeout = max(a.timeout, launchTime)
	return a.send("add the file to the gallery", func(ctx context.Context) error { return gallery.AddMedia(ctx, a.task.Arg) })
}

func (a *attempt) clearKeychain() error {
	if platform := a.device.Info().Platform; platform != screen.IOS {
		a.note("There is no keychain on %s.", platform)
		return nil
	}
	owner, err := ability[device.KeychainOwner](a, "have its keychain cleared")
	if err != nil {
		return err
	}
	return a.send("clear the keychain", owner.ClearKeychain)
}
