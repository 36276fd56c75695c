package webdriver

import (
	"context"
	"errors"
	"slices"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

// android is a session with Appium's UiAutomator2 driver. Its coordinates are pixels.
type android struct {
	session mobile
	reader  remote.AndroidReader
}

func newAndroid(ctx context.Context, session mobile) (phone, error) {
	depth, err := remote.ConfigureAndroid(ctx, session.Client)
	return &android{session, remote.AndroidReader{Session: session.Client, DepthLimit: depth}}, err
}

func (a *android) Tree(ctx context.Context) (*screen.Tree, error) { return a.reader.Tree(ctx) }

func (a *android) Touch(ctx context.Context, gesture device.Gesture) error {
	a.reader.BeforeAction(ctx)
	return a.session.Touch(ctx, gesture)
}

func (a *android) Press(ctx context.Context, key string) error {
	a.reader.BeforeAction(ctx)
	return a.press(ctx, key)
}

func (a *android) press(ctx context.Context, key string) error {
	code, err := remote.AndroidKeycode(key)
	if err != nil {
		return err
	}
	return a.session.act(ctx, "pressKey", map[string]any{"keycode": code})
}

// Type sets as much of the text as it may at once, and sends the rest as keys.
func (a *android) Type(ctx context.Context, typing device.Typing) error {
	set, keys := remote.HoldBackEnter(typing.Text)
	if typing.ByKey && remote.Typeable(typing.Text) {
		set, keys = "", typing.Text
	}
	a.reader.BeforeAction(ctx)
	if err := a.setText(ctx, set); err != nil || keys == "" {
		return err
	}
	return a.session.Enter(ctx, "/actions", keyActions(keys))
}

func (a *android) setText(ctx context.Context, text string) error {
	var field w3c.Element
	replace := func() error {
		return a.session.Enter(ctx, executePath, command("replaceElementValue", map[string]any{"elementId": field, "text": text}))
	}
	err := a.session.Get(ctx, "/element/active", &field)
	if err == nil {
		err = replace()
	}
	if w3c.HasCode(err, w3c.InvalidElementState) { // nothing was changed
		if err = a.session.Query(ctx, "/element", map[string]string{"using": "xpath", "value": remote.FocusedField}, &field); err == nil {
			err = replace()
		}
	}
	if w3c.HasCode(err, w3c.NoSuchElement) {
		return errors.New("no field has the focus, so nothing was typed")
	}
	return err
}

func keyActions(keys string) map[string]any {
	var steps []map[string]any
	for _, key := range keys {
		steps = append(steps, map[string]any{"type": "keyDown", "value": string(key)}, map[string]any{"type": "keyUp", "value": string(key)})
	}
	return map[string]any{"actions": []any{map[string]any{"type": "key", "id": "keyboard", "actions": steps}}}
}

// HideKeyboard does without Appium's own command, whose Escape and Back may both reach the app.
func (a *android) HideKeyboard(ctx context.Context) error {
	return remote.HideAndroidKeyboard(ctx,
		func() (bool, error) { return a.keyboardShown(ctx) },
		func() error { return a.press(ctx, "Back") })
}

// keyboardShown wants the keyboard's window too. Appium tells only that one was asked for,
// which also holds with a hardware keyboard, as on many emulators.
func (a *android) keyboardShown(ctx context.Context) (bool, error) {
	var asked bool
	if err := a.session.query(ctx, "isKeyboardShown", &asked); err != nil || !asked {
		return false, err
	}
	tree, err := a.Tree(ctx)
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(tree.Roots, func(window *screen.Node) bool { return window.Role == screen.Keyboard }), nil
}

func (a *android) SetValue(context.Context, *screen.Node, string) error {
	return remote.Unsupported("this control must be set by touch")
}
