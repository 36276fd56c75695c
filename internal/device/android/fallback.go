package android

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
)

const fallbackLimits = "Artemis is using `uiautomator dump` and `input` instead, which take a second or more for each look, " +
	"see only the front window, read toasts only from Android 11, cannot read a screen that never rests, " +
	"may take a placeholder for its field's text, cannot double-tap, and type only ASCII"

const dumpFile = "/data/local/tmp/artemis-window.xml"

// fallback is the agent that installs nothing.
type fallback struct {
	shell  shell
	toasts *toastQueue // nil until an app is launched
}

func (f *fallback) follow(ctx context.Context, app string) {
	if f.toasts != nil {
		f.toasts.stop()
	}
	f.toasts = watchToasts(f.shell, app)
	f.toasts.read(ctx)
	f.toasts.forget()
}

func (f *fallback) beforeAction(context.Context) {
	if f.toasts != nil {
		f.toasts.forget()
	}
}

func (f *fallback) tree(ctx context.Context) (*screen.Tree, error) {
	source, err := f.dump(ctx)
	if err != nil {
		return nil, err
	}
	// A dump holds one window, which may be a dialog, and so does not tell the screen's size.
	size, err := f.shell.naturalSize(ctx)
	if err != nil {
		return nil, err
	}
	if capture(`<hierarchy[^>]* rotation="[13]"`, source) != "" {
		size.X, size.Y = size.Y, size.X
	}
	tree, err := remote.ParseAndroid([]byte(source), hierarchy.Options{Size: size})
	if err != nil {
		return nil, err
	}
	if f.toasts != nil {
		f.toasts.addTo(ctx, tree)
	}
	shown, err := f.shell.keyboardShown(ctx)
	if shown {
		addKeyboard(tree)
	}
	return tree, err
}

// dump deletes its file first, since a dump that fails exits with 0 and leaves the old one.
func (f *fallback) dump(ctx context.Context) (string, error) {
	if _, err := f.shell.read(ctx, "rm", "-f", dumpFile); err != nil {
		return "", err
	}
	result, err := f.shell.query(ctx, "uiautomator", "dump", dumpFile)
	const killed = 137
	switch said := result.Text(); {
	case err != nil:
		return "", err
	case strings.Contains(said, "already registered") || result.Code == killed:
		return "", errOtherClient
	case !strings.Contains(said, "dumped to"):
		return "", fmt.Errorf("%w: `uiautomator dump` said: %s", device.ErrNotReady, reason(said))
	}
	source, err := f.shell.read(ctx, "cat", dumpFile)
	if isRefusal(err) {
		return "", errors.New("`uiautomator dump` could not write its file; free some space on the device")
	}
	return source, err
}

// addKeyboard stands in for the keyboard's window, which a dump leaves out. It errs on the tall
// side, so that no tap lands on a key, and stops at the focused field, which Android keeps in view.
func addKeyboard(tree *screen.Tree) {
	top := tree.Size.Y * 45 / 100
	if tree.Size.X > tree.Size.Y {
		top = tree.Size.Y * 25 / 100
	}
	layer := 0
	walk(tree.Roots, func(n *screen.Node) {
		layer = max(layer, n.Layer)
		if n.Role == screen.Input && n.Traits.Has(screen.Focused) {
			top = max(top, min(n.Bounds.Max.Y, tree.Size.Y*3/4))
		}
	})
	tree.Roots = append(tree.Roots, &screen.Node{Role: screen.Keyboard, Layer: layer + 1,
		Bounds: screen.Box(0, top, tree.Size.X, tree.Size.Y), Traits: screen.Opaque | screen.Solid})
}

func (f *fallback) touch(ctx context.Context, g device.Gesture) error {
	stroke := func(to screen.Point, length time.Duration) error {
		return f.shell.input(ctx, "swipe", g.From.X, g.From.Y, to.X, to.Y, int(length.Milliseconds()))
	}
	switch g.Kind {
	case device.Tap:
		return f.shell.input(ctx, "tap", g.From.X, g.From.Y)
	case device.LongPress:
		return stroke(g.From, cmp.Or(g.Duration, time.Second))
	case device.Swipe:
		return stroke(g.To, cmp.Or(g.Duration, 300*time.Millisecond))
	case device.Drag: // `input` cannot rest before it lifts, so it moves too slowly to fling far
		way := g.To.Sub(g.From)
		return stroke(g.To, max(g.Duration, time.Duration(math.Hypot(float64(way.X), float64(way.Y)))*2*time.Millisecond))
	}
	return remote.Unsupported("a %s needs the UiAutomator2 server; run `artemis doctor` to see why it is not in use", g.Kind)
}

func (f *fallback) press(ctx context.Context, keycode int) error {
	return f.shell.input(ctx, "keyevent", keycode)
}

func (f *fallback) enter(ctx context.Context, typing device.Typing) error {
	if !remote.Typeable(typing.Text) {
		return remote.Unsupported("only ASCII text can be typed without the UiAutomator2 server; run `artemis doctor` to see why it is not in use")
	}
	return f.shell.retype(ctx, typing)
}

func (f *fallback) stop(ctx context.Context) error {
	if f.toasts != nil {
		f.toasts.stop()
	}
	_, err := f.shell.read(ctx, "rm", "-f", dumpFile)
	return err
}
