package standin

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

// Graph is a real app as DroidBot recorded it. An action that was not recorded changes nothing, and is counted.
type Graph struct {
	App string // its package

	size   screen.Point
	states map[string]*View
	owners map[string]string // the package of each state
	edges  map[string][]edge
	first  string

	mu         sync.Mutex
	at         string
	typed      map[screen.Rect]string
	focus      screen.Rect
	visited    map[string]bool
	recorded   int
	unrecorded int
}

// edge is a recorded action, such as "touch", "scroll DOWN" or "key BACK", on the view with those bounds.
type edge struct {
	action string
	bounds screen.Rect
	to     string
}

// Counts gives how many actions followed a recorded edge, and how many had none.
func (g *Graph) Counts() (recorded, unrecorded int) {
	locked(&g.mu, func() { recorded, unrecorded = g.recorded, g.unrecorded })
	return recorded, unrecorded
}

func (g *Graph) enter(state string) {
	if state != g.at {
		g.typed, g.focus = map[screen.Rect]string{}, screen.Rect{}
	}
	g.at, g.visited[state] = state, true
}

// follow takes the first edge of that action that fits. The caller holds g.mu.
func (g *Graph) follow(action string, fits func(screen.Rect) bool) {
	i := slices.IndexFunc(g.edges[g.at], func(e edge) bool { return e.action == action && fits(e.bounds) })
	if i < 0 {
		g.unrecorded++
		return
	}
	g.recorded++
	g.enter(g.edges[g.at][i].to)
}

// Display implements Screens.
func (g *Graph) Display() Display { return Display{Size: g.size, Scale: 1} }

// Start implements Screens.
func (g *Graph) Start(context.Context, bool) error {
	locked(&g.mu, func() {
		g.at = ""
		g.enter(g.first)
	})
	return nil
}

// Frame implements Screens. A state that is narrower than the screen is a dialog.
func (g *Graph) Frame(context.Context) (*Frame, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	root := g.states[g.at].clone()
	for v := range root.all() {
		if text, typed := g.typed[v.Bounds]; typed && v.Role == screen.Input {
			v.Text = text
		}
		v.Traits |= when(v.Role == screen.Input && v.Bounds == g.focus, screen.Focused)
	}
	frame := &Frame{Root: root, Stranger: when(g.owners[g.at] != g.App, g.owners[g.at])}
	if root.Bounds.Dx() < g.size.X {
		frame.Root, frame.Dialog = &View{}, root
	}
	return frame, nil
}

// Picture implements Screens.
func (g *Graph) Picture(context.Context) (image.Image, error) { return nil, nil }

// Touch implements Screens. A tap follows an edge whose view is worked by the same control.
func (g *Graph) Touch(_ context.Context, gesture device.Gesture) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	hit, sameControl := g.states[g.at].hit(gesture.From), g.states[g.at].worksAs(gesture.From)
	switch moved := gesture.To.Sub(gesture.From); {
	case gesture.Kind == device.Tap && hit != nil && hit.Role == screen.Input:
		g.focus = hit.Bounds
	case gesture.Kind == device.Tap, gesture.Kind == device.DoubleTap:
		g.follow("touch", sameControl)
	case gesture.Kind == device.LongPress:
		g.follow("long_touch", sameControl)
	case moved.Y*moved.Y >= moved.X*moved.X:
		g.follow("scroll "+cmp.Or(when(moved.Y < 0, "DOWN"), "UP"), gesture.From.In)
	default:
		g.follow("scroll "+cmp.Or(when(moved.X < 0, "RIGHT"), "LEFT"), gesture.From.In)
	}
	return nil
}

// worksAs gives a test of whether a view with some bounds is worked by the control that a touch hits.
func (v *View) worksAs(touch screen.Point) func(screen.Rect) bool {
	hit := v.hit(touch)
	return func(bounds screen.Rect) bool {
		return v.hit(screen.Centre(bounds)) == hit && (hit != nil || touch.In(bounds))
	}
}

// SetText implements Screens. Any text has the effect of the recorded one, and stays until the state next changes.
func (g *Graph) SetText(_ context.Context, field *View, text string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if text != "" { // a driver may empty the field first
		focus := g.focus
		g.follow("set_text", screen.Centre(field.Bounds).In)
		g.focus = focus
	}
	g.typed[field.Bounds] = text
	return nil
}

// Press implements Screens.
func (g *Graph) Press(_ context.Context, key string) error {
	locked(&g.mu, func() { g.follow("key "+strings.ToUpper(key), screen.Rect.Empty) })
	return nil
}

// Open implements Screens. No link was recorded.
func (g *Graph) Open(context.Context, string) error {
	locked(&g.mu, func() { g.unrecorded++ })
	return nil
}

// Crashed implements Screens.
func (g *Graph) Crashed() string { return "" }
