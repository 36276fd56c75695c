package android

import (
	"context"
	"errors"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/devicelog"
)

const keyboardTime = 3 * time.Second

// The keys of android.view.KeyEvent that the driver presses of its own accord.
const backKey, deleteKey, forwardDeleteKey, wakeKey = 4, 67, 112, 224

// Touch performs one gesture.
func (d *Device) Touch(ctx context.Context, gesture device.Gesture) error {
	d.agent.beforeAction(ctx)
	return d.agent.touch(ctx, gesture)
}

// Type makes the focused field hold the text.
func (d *Device) Type(ctx context.Context, typing device.Typing) error {
	d.agent.beforeAction(ctx)
	return d.agent.enter(ctx, typing)
}

// Press sends one key.
func (d *Device) Press(ctx context.Context, key string) error {
	keycode, err := remote.AndroidKeycode(key)
	if err != nil {
		return err
	}
	d.agent.beforeAction(ctx)
	return d.agent.press(ctx, keycode)
}

// HideKeyboard presses Back, which a keyboard takes for itself, if the device says just now
// that one is shown. It waits until that has gone, so that a second call presses nothing.
// A toast outlives it, since the engine hides the keyboard before it judges.
func (d *Device) HideKeyboard(ctx context.Context) error {
	if shown, err := d.shell.keyboardShown(ctx); err != nil || !shown {
		return err
	}
	if err := d.agent.press(ctx, backKey); err != nil {
		return err
	}
	gone, err := await(ctx, keyboardTime, func() (bool, error) {
		shown, err := d.shell.keyboardShown(ctx)
		return !shown, err
	})
	if err == nil && !gone {
		return errors.New("the keyboard did not close")
	}
	return err
}

func (s shell) keyboardShown(ctx context.Context) (bool, error) {
	dump, err := s.read(ctx, "dumpsys", "input_method")
	shown, _ := devicelog.KeyboardShown(dump) // where it cannot be told, no Back is risked
	return shown, err
}
