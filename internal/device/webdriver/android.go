package webdriver

import (
	"context"
	"errors"
	"strings"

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
	var field w3c.Element
	if err := a.session.Get(ctx, "/element/active", &field); w3c.HasCode(err, w3c.NoSuchElement) {
		return errors.New("no field has the focus, so nothing was typed")
	} else if err != nil {
		return err
	}
	set, keys := remote.HoldBackEnter(typing.Text)
	if typing.ByKey && !strings.ContainsFunc(typing.Text, func(r rune) bool { return r < ' ' || r > '~' }) { // only ASCII has keys
		set, keys = "", typing.Text
	}
	a.reader.BeforeAction(ctx)
	err := a.session.Enter(ctx, executePath, command("replaceElementValue", map[string]any{"elementId": field, "text": set}))
	if err != nil || keys == "" {
		return err
	}
	return a.session.Enter(ctx, "/actions", keyActions(keys))
}

func keyActions(keys string) map[string]any {
	var steps []map[string]any
	for _, key := range keys {
		steps = append(steps, map[string]any{"type": "keyDown", "value": string(key)}, map[string]any{"type": "keyUp", "value": string(key)})
	}
	return map[string]any{"actions": []any{map[string]any{"type": "key", "id": "keyboard", "actions": steps}}}
}

// HideKeyboard presses Back once, if a keyboard is there to take it. Appium's own command
// presses Escape and then Back, either of which may reach the app.
func (a *android) HideKeyboard(ctx context.Context) error {
	hidden := func() (bool, error) {
		var shown bool
		err := a.session.query(ctx, "isKeyboardShown", &shown)
		return !shown, err
	}
	if gone, err := hidden(); gone || err != nil {
		return err
	}
	if err := a.press(ctx, "Back"); err != nil {
		return err
	}
	gone, err := remote.Poll(ctx, hidden)
	if err == nil && !gone {
		return errors.New("the keyboard did not close")
	}
	return err
}

func (a *android) SetValue(context.Context, *screen.Node, string) error {
	return remote.Unsupported("this control must be set by touch")
}
