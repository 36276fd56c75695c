package device

import (
	"context"
	"errors"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

// ErrUnsupported is wrapped by the error of a driver that cannot do what was asked.
var ErrUnsupported = errors.ErrUnsupported

// ErrNotReady is wrapped by the error of a read that may succeed if tried again,
// as when a screen is changing or the app has no window yet.
var ErrNotReady = errors.New("the screen cannot be read just now")

// KeyboardHider is a device with an on-screen keyboard.
type KeyboardHider interface {
	// HideKeyboard closes the keyboard, and sends nothing when none is shown.
	HideKeyboard(ctx context.Context) error
}

// Watcher is a device that can tell when its screen changes, and so need not be polled.
type Watcher interface {
	// AwaitChange returns once the screen may differ from the last tree, or after limit.
	AwaitChange(ctx context.Context, limit time.Duration) error
}

// Hurrier is a device that can make an app's timers run out early.
type Hurrier interface {
	// Hurry skips the time until the next one does, if it can and that is within the limit.
	Hurry(ctx context.Context, limit time.Duration) (skipped time.Duration)
}

// Scroller is a device that can move a container by an exact distance with no gesture.
type Scroller interface {
	// ScrollBy brings content that lies by away into view, and gives the distance it moved.
	ScrollBy(ctx context.Context, container *screen.Node, by screen.Point) (screen.Point, error)
}

// HitTester is a device that can say what a touch would hit without making it.
type HitTester interface {
	// HitTest gives the Handle of the node at the point now, and of each of its ancestors.
	HitTest(ctx context.Context, at screen.Point) ([]int, error)
}

// ValueSetter is a device that can set a slider or a wheel with no gesture.
type ValueSetter interface {
	// SetValue wraps ErrUnsupported, and does nothing, for a node that must be set by touch.
	SetValue(ctx context.Context, node *screen.Node, value string) error
}

// Network is a state of a device's connection.
type Network string

// The states.
const (
	NetworkNormal  Network = "normal"
	NetworkSlow    Network = "slow"
	NetworkOffline Network = "offline"
)

// NetworkShaper is a device whose connection can be slowed or cut. Close puts it back.
type NetworkShaper interface {
	ShapeNetwork(ctx context.Context, state Network) error
}

// Rotator is a device that can be turned. Close puts it back.
type Rotator interface {
	Rotate(ctx context.Context, landscape bool) error
}

// Advisor is a device that works with limits which a person should know of.
type Advisor interface {
	// Advice says what it cannot do and how to lift that, or "".
	Advice() string
}

// Snapper is a device whose actions are so quick that one could overtake a picture.
type Snapper interface {
	// Snap starts a picture that nothing done after it will show in, and does not wait.
	// The function that it gives does, and may be called on any goroutine.
	Snap() func(context.Context) ([]byte, error)
}

// StateKeeper is a device that can copy an app's data, so that each case starts from the same.
type StateKeeper interface {
	// KeepState copies the data of the app that is running.
	KeepState(ctx context.Context) error
	// RestoreState gives the app a fresh copy for its next launch. It fails when none is kept.
	RestoreState(ctx context.Context, app App) error
}
