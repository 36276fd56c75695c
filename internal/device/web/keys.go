package web

import (
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/input"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/screen"
)

type key struct {
	name, code, text string
	number           int64
}

// composing is the key that a phone's keyboard reports for whatever is typed on it.
var composing = key{name: "Unidentified", number: 229}

func keyNamed(name string) (key, bool) {
	switch name {
	case "Enter":
		return key{"Enter", "Enter", "\r", 13}, true
	case "Space":
		return key{" ", "Space", " ", 32}, true
	}
	number, known := map[string]int64{"Backspace": 8, "Tab": 9, "Escape": 27, "Left": 37, "Up": 38, "Right": 39, "Down": 40}[name]
	if number >= 37 {
		name = "Arrow" + name
	}
	return key{name: name, code: name, number: number}, known
}

// stroke presses a key, and inserts any text while it is down.
func (t *tab) stroke(ctx context.Context, k key, inserted string) error {
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: k.name, Code: k.code, Text: k.text, WindowsVirtualKeyCode: k.number}
	commands := []devtools.Waiter{devtools.Start(t.session, input.DispatchKeyEvent, event)}
	if inserted != "" {
		if err := commands[0].Done(ctx); err != nil {
			return err
		}
		commands[0] = devtools.Start(t.session, input.InsertText, input.InsertTextParams{Text: inserted})
	}
	event.Type, event.Text = input.DispatchKeyEventTypeKeyUp, ""
	return devtools.All(ctx, append(commands, devtools.Start(t.session, input.DispatchKeyEvent, event))...)
}

// Press sends a key. "Back" goes back in the tab's history.
func (d *Device) Press(ctx context.Context, name string) error {
	k, known := keyNamed(name)
	if !known && name != "Back" {
		return fmt.Errorf("a browser has no %s key: %w", name, device.ErrUnsupported)
	}
	return d.act(ctx, func(t *tab, open *alert) error {
		if name != "Enter" && name != "Escape" && name != "Back" {
			return nil
		}
		return t.closeAlert(ctx, open, name == "Enter")
	}, func(attended context.Context, t *tab) error {
		if name == "Back" {
			return d.back(attended, t)
		}
		return t.stroke(attended, k, "")
	})
}

// Type replaces the text of the focused field, as a phone's keyboard would.
func (d *Device) Type(ctx context.Context, typing device.Typing) error {
	return d.act(ctx, func(_ *tab, open *alert) error {
		open.answer = typing.Text
		return nil
	}, func(ctx context.Context, t *tab) error {
		if err := t.setValue(ctx, typing.Field, typing.Text); !errors.Is(err, device.ErrUnsupported) {
			return err
		}
		return t.replaceText(ctx, typing)
	})
}

func (t *tab) replaceText(ctx context.Context, typing device.Typing) error {
	f, handle, err := t.locate(typing.Field)
	if err != nil {
		return err
	}
	if focused, err := call[bool](ctx, t, f.context, "selectAll", handle); err != nil {
		return err
	} else if !focused {
		return fmt.Errorf("%w: the field has lost the focus", device.ErrNotReady)
	}
	if !typing.ByKey && typing.Text != "" {
		return t.stroke(ctx, composing, typing.Text)
	}
	backspace, _ := keyNamed("Backspace")
	if typing.Field.Value != "" {
		err = t.stroke(ctx, backspace, "")
	}
	for _, r := range typing.Text {
		if err == nil {
			err = t.stroke(ctx, key{name: string(r), text: string(r)}, "")
		}
	}
	return err
}

// SetValue sets a slider, or a date or time field.
func (d *Device) SetValue(ctx context.Context, node *screen.Node, value string) error {
	return d.act(ctx,
		func(*tab, *alert) error { return device.ErrUnsupported },
		func(ctx context.Context, t *tab) error { return t.setValue(ctx, node, value) })
}

func (t *tab) setValue(ctx context.Context, node *screen.Node, value string) error {
	f, handle, err := t.locate(node)
	if err != nil {
		return err
	}
	set, err := call[bool](ctx, t, f.context, "setValue", handle, value)
	if err == nil && !set {
		return device.ErrUnsupported
	}
	return err
}
