package web

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/screen"
)

const (
	moveInterval = 16 * time.Millisecond
	// A finger that rests this long before it lifts flings nothing.
	restBeforeLift = 120 * time.Millisecond
)

// act runs an action on the tab in front. An alert or a new tab that comes of it is its
// answer, not a failure.
func (d *Device) act(ctx context.Context, onAlert func(*tab, *alert) error, onPage func(context.Context, *tab) error) error {
	t, err := d.front()
	if err != nil {
		return err
	}
	t.awaitShutter(ctx)
	t.requests.beginAction()
	if open := t.openAlert(); open != nil {
		return d.browser.explain(onAlert(t, open))
	}
	ctx, done := t.attend(ctx)
	defer done()
	if err := onPage(ctx, t); err != nil && !errors.Is(context.Cause(ctx), errInterrupted) {
		return d.browser.explain(err)
	}
	return nil
}

// Touch performs a gesture with real touch events.
func (d *Device) Touch(ctx context.Context, gesture device.Gesture) error {
	if t, err := d.front(); err == nil {
		t.shutter = nil // the browser itself holds a touch back until the next frame
	}
	return d.act(ctx,
		func(t *tab, open *alert) error { return t.touchAlert(ctx, open, gesture.From) },
		func(ctx context.Context, t *tab) error { return t.perform(ctx, gesture) })
}

func (t *tab) perform(ctx context.Context, gesture device.Gesture) error {
	down := func() devtools.Waiter { return t.finger(input.DispatchTouchEventTypeTouchStart, gesture.From) }
	up := func() devtools.Waiter { return t.finger(input.DispatchTouchEventTypeTouchEnd) }
	if gesture.Kind == device.Swipe {
		defer func() { t.flungAt = time.Now() }()
	} else if err := t.awaitFling(ctx); err != nil {
		return err
	}
	switch gesture.Kind {
	case device.Tap:
		return devtools.All(ctx, down(), up())
	case device.DoubleTap:
		if err := errors.Join(devtools.All(ctx, down(), up()), sleep(ctx, 60*time.Millisecond)); err != nil {
			return err
		}
		return devtools.All(ctx, down(), up())
	case device.LongPress:
		return errors.Join(down().Done(ctx), sleep(ctx, gesture.Duration), up().Done(ctx))
	}
	err := errors.Join(down().Done(ctx), t.slide(ctx, gesture))
	if err == nil && gesture.Kind == device.Drag {
		err = sleep(ctx, restBeforeLift)
	}
	return errors.Join(err, up().Done(ctx))
}

// The browser keeps a swipe's fling going for up to this long, even where nothing scrolls.
const longestFling = 1200 * time.Millisecond

// awaitFling waits for that, since a tap that stops a fling does nothing else.
func (t *tab) awaitFling(ctx context.Context) error {
	if left := longestFling - time.Since(t.flungAt); left > 0 {
		return sleep(ctx, left)
	}
	return nil
}

func (t *tab) slide(ctx context.Context, gesture device.Gesture) error {
	steps := max(4, int(gesture.Duration/moveInterval))
	for i := 1; i <= steps; i++ {
		at := gesture.From.Add(gesture.To.Sub(gesture.From).Mul(i).Div(steps))
		// The browser answers a move at its next frame, which paces the finger.
		if err := t.finger(input.DispatchTouchEventTypeTouchMove, at).Done(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (t *tab) finger(kind input.DispatchTouchEventType, at ...screen.Point) devtools.Waiter {
	points := []*input.TouchPoint{}
	for _, p := range at {
		points = append(points, &input.TouchPoint{X: float64(p.X), Y: float64(p.Y)})
	}
	return devtools.Start(t.session, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

// ScrollBy moves a container at once.
func (d *Device) ScrollBy(ctx context.Context, container *screen.Node, by screen.Point) (screen.Point, error) {
	t, err := d.front()
	if err != nil {
		return screen.Point{}, err
	}
	f, handle, err := t.locate(container)
	if err != nil {
		return screen.Point{}, err
	}
	t.awaitShutter(ctx)
	t.requests.beginScroll()
	moved, err := call[[2]int](ctx, t, f.context, "scrollBy", handle, by.X, by.Y)
	if errors.Is(err, errInterrupted) {
		err = device.ErrNotReady
	}
	return screen.Point{X: moved[0], Y: moved[1]}, err
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
