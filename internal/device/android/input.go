package android

import (
	"context"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/devicelog"
)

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

// HideKeyboard closes the keyboard. A toast outlives that, since the engine hides the keyboard before it judges.
func (d *Device) HideKeyboard(ctx context.Context) error {
	return remote.HideAndroidKeyboard(ctx,
		func() (bool, error) { return d.shell.keyboardShown(ctx) },
		func() error { return d.agent.press(ctx, backKey) })
}

func (s shell) keyboardShown(ctx context.Context) (bool, error) {
	dump, err := s.read(ctx, "dumpsys", "input_method")
	shown, _ := devicelog.KeyboardShown(dump) // where it cannot be told, no Back is risked
	return shown, err
}
