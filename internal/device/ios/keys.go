package ios

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	edgeSwipeTime = 400 * time.Millisecond
	// accessoryHeight is how far above the keys their toolbar may lie, past the row of suggestions.
	accessoryHeight = 110
	tabletWidth     = 700
	nudge           = 40
)

// Press sends one of flow.Keys.
func (c *Controls) Press(ctx context.Context, key string) error {
	switch key {
	case "Back":
		return c.back(ctx)
	case "Home":
		return c.agent.PressHome(ctx)
	}
	typed, ok := map[string]string{"Enter": "\n", "Backspace": "\b", "Tab": "\t", "Space": " "}[key]
	if !ok {
		return remote.Unsupported("the iOS keyboard has no %s key; tap the control instead", key)
	}
	return c.pressKey(ctx, typed)
}

// back taps the navigation bar's back button, or else swipes in from the edge. A bar's
// first button is as often Edit or Delete, so it is tapped only when it says what it is.
func (c *Controls) back(ctx context.Context) error {
	now, err := c.snapshot(ctx)
	if err != nil {
		return err
	}
	if at, ok := reachable(now, isBackButton); ok {
		return c.tap(ctx, at)
	}
	y := now.Size.Y * 2 / 5 // above any keyboard
	return c.Touch(ctx, device.Gesture{
		Kind: device.Swipe, Duration: edgeSwipeTime,
		From: screen.Point{X: c.origin.X + 1, Y: y}, To: screen.Point{X: now.Size.X * 4 / 5, Y: y},
	})
}

func isBackButton(e *screen.Element) bool {
	bar := e.Inside(screen.Bar)
	return e.Role == screen.Button && bar != nil && strings.HasSuffix(bar.Class, "NavigationBar") &&
		(e.ID == "BackButton" || says(e, "Back", "Go back", "返回"))
}

// HideKeyboard tries in turn the ways in which a person closes the keyboard. It never
// presses the return key, whatever that is called, since that may submit the form.
func (c *Controls) HideKeyboard(ctx context.Context) error {
	now, err := c.snapshot(ctx)
	ways := []func(context.Context, *screen.Snapshot) (bool, error){c.tapHideKey, c.tapDone, c.tapHeading, c.nudgeContent}
	for _, way := range ways {
		if err != nil || now.Keyboard == nil {
			break
		}
		var tried bool
		if tried, err = way(ctx, now); tried && err == nil {
			now, err = c.awaitNoKeyboard(ctx)
		}
	}
	if err == nil && now.Keyboard != nil {
		return remote.Unsupported(`this screen's keyboard does not close by itself; add "press: Enter", or a tap on what closes it`)
	}
	return err
}

func (c *Controls) awaitNoKeyboard(ctx context.Context) (now *screen.Snapshot, err error) {
	_, err = remote.Poll(ctx, remote.Moment, func() (bool, error) {
		now, err = c.snapshot(ctx)
		return err == nil && now.Keyboard == nil, err
	})
	return now, err
}

// tapHideKey uses the key that an iPad's keyboard has for this.
func (c *Controls) tapHideKey(ctx context.Context, now *screen.Snapshot) (bool, error) {
	if min(now.Size.X, now.Size.Y) < tabletWidth {
		return false, nil
	}
	keys, err := c.elements(ctx, c.agent.PredicateStrategy(), `label IN {"Hide keyboard", "隐藏键盘"}`)
	if err != nil || len(keys) == 0 {
		return false, err
	}
	return true, c.tap(ctx, screen.Centre(keys[0].bounds))
}

// tapDone uses the toolbar that rests on the keyboard, as in a web view.
func (c *Controls) tapDone(ctx context.Context, now *screen.Snapshot) (bool, error) {
	return c.tapAny(ctx, now, func(e *screen.Element) bool {
		bar := e.Inside(screen.Bar)
		return e.Role == screen.Button && bar != nil && strings.HasSuffix(bar.Class, "Toolbar") &&
			screen.Gap(bar.Bounds, now.Keyboard.Bounds) <= accessoryHeight && says(e, "Done", "完成")
	})
}

// tapHeading taps outside the field, on the one kind of text that is known to do nothing.
func (c *Controls) tapHeading(ctx context.Context, now *screen.Snapshot) (bool, error) {
	return c.tapAny(ctx, now, func(e *screen.Element) bool { return e.Role == screen.Heading && e.Owner == nil })
}

// nudgeContent serves the lists and forms that close the keyboard when they are dragged.
func (c *Controls) nudgeContent(ctx context.Context, now *screen.Snapshot) (bool, error) {
	for _, e := range now.Elements {
		open := e.Shown.Intersect(screen.Box(0, 0, now.Size.X, now.Keyboard.Bounds.Min.Y-accessoryHeight))
		if e.Traits.Has(screen.ScrollsY) && now.Present(e) && open.Dy() > 4*nudge {
			from := screen.Point{X: open.Max.X - 4, Y: screen.Centre(open).Y} // in the margin, clear of the controls
			return true, c.Touch(ctx, device.Gesture{Kind: device.Drag, From: from, To: from.Sub(screen.Point{Y: nudge})})
		}
	}
	return false, nil
}

func (c *Controls) tapAny(ctx context.Context, now *screen.Snapshot, matches func(*screen.Element) bool) (bool, error) {
	at, ok := reachable(now, matches)
	if !ok {
		return false, nil
	}
	return true, c.tap(ctx, at)
}

// reachable gives a point at which to touch the first matching element that nothing covers.
func reachable(now *screen.Snapshot, matches func(*screen.Element) bool) (screen.Point, bool) {
	for _, e := range now.Elements {
		if matches(e) && e.Visible() && e.Enabled() {
			if points, _ := now.Reach(e); len(points) > 0 {
				return points[0], true
			}
		}
	}
	return screen.Point{}, false
}

func says(e *screen.Element, labels ...string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return words.Same(e.Label(), label) })
}
