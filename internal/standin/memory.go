package standin

import (
	"context"
	"image"
	"path"
	"slices"
	"sync"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

// Memory is an app of fixed screens, 390 by 844 points at three pixels to a point.
// A tap focuses a field, flips a toggle and calls OnTap. A link shows the screen that it ends in.
type Memory struct {
	first string
	fresh map[string]Frame

	mu      sync.Mutex
	frames  map[string]Frame
	history []string
	taps    []string
	toast   string
	toasts  int
	crash   string
}

// NewMemory gives an app that starts on the first screen.
func NewMemory(first string, frames map[string]Frame) *Memory {
	m := &Memory{first: first, fresh: frames}
	m.reset()
	return m
}

// Column stacks views as rows, 48 points high and 56 apart, from y = 100, on a full screen.
// It leaves the bounds of a view that has some.
func Column(views ...*View) *View {
	for i, row := range views {
		for view := range row.all() {
			if view.Bounds.Empty() {
				view.Bounds = screen.Box(16, 100+56*i, 374, 148+56*i)
			}
		}
	}
	return &View{Bounds: screen.Box(0, 0, 390, 844), Children: views}
}

// SampleApp has three screens. "sign-in" has the fields "username" and "password", the switch
// "Remember me" and the buttons "Sign in", "Save" (a toast), "Delete" (to "confirm") and "Crash".
// "home" says "Welcome". "confirm" is a dialog with "Cancel" and "OK".
func SampleApp() *Memory {
	button := func(id, text string, onTap func(*Memory)) *View {
		return &View{Role: screen.Button, ID: id, Text: text, OnTap: onTap}
	}
	show := func(name string) func(*Memory) { return func(m *Memory) { m.Show(name) } }
	form := Column(
		&View{Role: screen.Heading, Text: "Sample"},
		&View{Role: screen.Input, ID: "username", Hint: "Username"},
		&View{Role: screen.Input, ID: "password", Hint: "Password", Traits: screen.Password},
		&View{Role: screen.Switch, ID: "remember", Text: "Remember me"},
		button("sign_in", "Sign in", show("home")),
		button("save", "Save", func(m *Memory) { m.Toast("Saved") }),
		button("delete", "Delete", show("confirm")),
		button("crash", "Crash", func(m *Memory) { m.Crash("the sample app was told to crash") }),
	)
	dialog := Column(&View{Role: screen.Text, Text: "Delete it?"}, button("", "Cancel", show("sign-in")), button("", "OK", show("home")))
	dialog.Bounds = screen.Box(8, 90, 382, 270)
	return NewMemory("sign-in", map[string]Frame{
		"sign-in": {Root: form},
		"confirm": {Root: form, Dialog: dialog},
		"home":    {Root: Column(&View{Role: screen.Heading, Text: "Welcome"}, button("sign_out", "Sign out", show("sign-in")))},
	})
}

func (m *Memory) reset() {
	m.history, m.frames, m.toast = []string{m.first}, map[string]Frame{}, ""
	for name, frame := range m.fresh {
		m.frames[name] = Frame{Root: frame.Root.clone(), Dialog: frame.Dialog.clone(), Toast: frame.Toast}
	}
}

func (m *Memory) front() *View {
	frame := m.frames[m.history[len(m.history)-1]]
	if frame.Dialog != nil {
		return frame.Dialog
	}
	return frame.Root
}

// Show goes to a screen.
func (m *Memory) Show(name string) { locked(&m.mu, func() { m.history = append(m.history, name) }) }

// Toast shows a message in the next frame.
func (m *Memory) Toast(text string) { locked(&m.mu, func() { m.toast, m.toasts = text, m.toasts+1 }) }

// Crash throws an exception that nothing catches.
func (m *Memory) Crash(message string) { locked(&m.mu, func() { m.crash = message }) }

// Showing names the screen in front.
func (m *Memory) Showing() string {
	return read(&m.mu, func() string { return m.history[len(m.history)-1] })
}

// Taps names each view that a tap has reached, by its words or else its id.
func (m *Memory) Taps() []string { return read(&m.mu, func() []string { return slices.Clone(m.taps) }) }

// Text gives the true text of the view with that id on the screen in front.
func (m *Memory) Text(id string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if view := m.front().find(func(v *View) bool { return v.ID == id }); view != nil {
		return view.Text
	}
	return ""
}

// Display implements Screens.
func (m *Memory) Display() Display { return Display{Size: screen.Point{X: 390, Y: 844}, Scale: 3} }

// Start implements Screens.
func (m *Memory) Start(context.Context, bool) error {
	locked(&m.mu, m.reset)
	return nil
}

// Frame implements Screens.
func (m *Memory) Frame(context.Context) (*Frame, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	frame := m.frames[m.history[len(m.history)-1]]
	if m.toast != "" {
		frame.Toast, m.toast = m.toast, ""
	}
	return &Frame{Root: frame.Root.clone(), Dialog: frame.Dialog.clone(), Toast: frame.Toast, ToastKey: m.toasts}, nil
}

// Picture implements Screens.
func (m *Memory) Picture(context.Context) (image.Image, error) { return nil, nil }

// Touch implements Screens.
func (m *Memory) Touch(_ context.Context, gesture device.Gesture) error {
	if gesture.Kind != device.Tap {
		return nil
	}
	if view := read(&m.mu, func() *View { return m.tap(gesture.From) }); view != nil && view.OnTap != nil {
		view.OnTap(m)
	}
	return nil
}

func (m *Memory) tap(at screen.Point) *View {
	view := m.front().hit(at)
	if view == nil || view.is(screen.Disabled) {
		return nil
	}
	m.taps = append(m.taps, view.name())
	if view.Role == screen.Input {
		for other := range m.front().all() {
			other.Traits &^= screen.Focused
		}
		view.Traits |= screen.Focused
	}
	view.Traits ^= when(view.Role.IsToggle(), screen.Checked)
	return view
}

// SetText implements Screens.
func (m *Memory) SetText(_ context.Context, field *View, text string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if view := m.front().find(field.sameAs); view != nil {
		view.Text = text
	}
	return nil
}

// Press implements Screens.
func (m *Memory) Press(_ context.Context, key string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if key == "Back" && len(m.history) > 1 {
		m.history = m.history[:len(m.history)-1]
	}
	return nil
}

// Open implements Screens.
func (m *Memory) Open(_ context.Context, link string) error {
	if _, known := m.fresh[path.Base(link)]; known {
		m.Show(path.Base(link))
	}
	return nil
}

// Crashed implements Screens.
func (m *Memory) Crashed() (message string) {
	locked(&m.mu, func() { message, m.crash = m.crash, "" })
	return message
}

func locked(mu *sync.Mutex, do func()) {
	mu.Lock()
	defer mu.Unlock()
	do()
}

func read[T any](mu *sync.Mutex, get func() T) T {
	mu.Lock()
	defer mu.Unlock()
	return get()
}
