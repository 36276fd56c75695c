// Package standin is a strict imitation of a phone, for tests and benchmarks only. It answers
// as adbd, Android's shell, the UiAutomator2 server and WebDriverAgent do, refuses what they
// refuse, and records what it does not know so that a test can fail on it.
//
// Choose a source of Screens (SampleApp, NewMemory, NewWeb or LoadGraph), put it on a phone
// (StartAndroid or StartIOS), and steer the test through the methods of Phone.
package standin

import (
	"cmp"
	"context"
	"image"
	"iter"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

// Screens is the app on a phone: what it shows and how it reacts. Display, Picture and
// Crashed may be called at any time; the rest are called one at a time.
type Screens interface {
	Display() Display
	// Start begins a new process, with its data wiped if fresh is set.
	Start(ctx context.Context, fresh bool) error
	// Frame gives what is on screen now. The caller may change it.
	Frame(ctx context.Context) (*Frame, error)
	// Picture gives the screen at any scale, or nil to have the views drawn as boxes.
	Picture(ctx context.Context) (image.Image, error)
	Touch(ctx context.Context, gesture device.Gesture) error
	// SetText replaces the value of a field or slider of the last frame.
	SetText(ctx context.Context, field *View, text string) error
	// Press takes "Back", "Enter", "Tab", "Escape" or a direction.
	Press(ctx context.Context, key string) error
	Open(ctx context.Context, link string) error
	// Crashed gives the uncaught exception since the last call, or "".
	Crashed() string
}

// Display is the size of an upright screen in the units of its views, and the pixels to a unit.
type Display struct {
	Size  screen.Point
	Scale int
}

// statusBar is the height of the system's bar, which lies over the top of every app.
func (d Display) statusBar() int { return 72 / d.Scale }

// Frame is what an app shows at one moment.
type Frame struct {
	Root   *View
	Dialog *View  // a modal window in front of Root, or nil
	Toast  string // the one that is showing
	// ToastKey tells a toast from an earlier one with the same words.
	ToastKey int
	// Stranger is the package of another app that shows Root, as a browser or a file picker does. Only Android tells of it.
	Stranger string
}

// View is one native view. Its role decides its class on each platform.
type View struct {
	Role  screen.Role // "" is a plain container
	Class string      // an Android class to report in place of the role's
	// Key tells it from others across frames. When 0, its role, id and bounds do.
	Key int

	ID, Text, Description, Hint string // Text is also the value of a field, slider or gauge
	Bounds                      screen.Rect
	// Traits may be Clickable, LongClickable, Checked, Selected, Focused, Disabled, Password, ScrollsX and ScrollsY.
	Traits    screen.Traits
	MaxLength int
	Children  []*View

	// OnTap is what a tap does in a Memory.
	OnTap func(*Memory)
}

// all gives the view and its descendants, from back to front.
func (v *View) all() iter.Seq[*View] {
	return func(yield func(*View) bool) { v.walk(yield) }
}

func (v *View) walk(yield func(*View) bool) bool {
	if v == nil {
		return true
	}
	if !yield(v) {
		return false
	}
	for _, child := range v.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// find gives the frontmost view that matches, or nil.
func (v *View) find(matches func(*View) bool) (found *View) {
	for view := range v.all() {
		if matches(view) {
			found = view
		}
	}
	return found
}

func (v *View) clone() *View {
	if v == nil {
		return nil
	}
	copied := *v
	copied.Children = nil
	for _, child := range v.Children {
		copied.Children = append(copied.Children, child.clone())
	}
	return &copied
}

func (v *View) is(traits screen.Traits) bool { return v.Traits.Has(traits) }

func (v *View) takesTaps() bool {
	return v.is(screen.Clickable) || v.Role.IsControl() || v.OnTap != nil
}

// hit gives the view that takes a tap at the point, or nil.
func (v *View) hit(at screen.Point) *View {
	return v.find(func(view *View) bool { return view.takesTaps() && at.In(view.Bounds) })
}

// name gives the words by which a person would call the view, or else its id.
func (v *View) name() string {
	for view := range v.all() {
		if view.Role == screen.Input {
			break
		}
		if words := cmp.Or(view.Text, view.Description); words != "" {
			return words
		}
	}
	return cmp.Or(v.Hint, v.Description, v.ID)
}

func (v *View) sameAs(other *View) bool {
	return v.Key == other.Key && v.Role == other.Role && v.ID == other.ID && (v.Key != 0 || v.Bounds == other.Bounds)
}

func when[T any](condition bool, value T) (otherwise T) {
	if condition {
		return value
	}
	return otherwise
}
