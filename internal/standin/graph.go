package standin

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

// Graph is a real app as DroidBot recorded it. An action that was not recorded changes nothing, and is counted.
type Graph struct {
	App string // its package

	size   screen.Point
	states map[string]*View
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

// LoadGraph reads a folder with DroidBot's "states" and "events". The app is the one with the most states.
func LoadGraph(folder string) (*Graph, error) {
	g := &Graph{states: map[string]*View{}, edges: map[string][]edge{}, visited: map[string]bool{}}
	counts, firsts := map[string]int{}, map[string]string{}
	err := eachJSON(filepath.Join(folder, "states"), func(state gjson.Result) {
		views, id := state.Get("views").Array(), state.Get("state_str").String()
		if len(views) == 0 {
			return
		}
		g.states[id] = recordedView(views, 0)
		corner := g.states[id].Bounds.Max
		g.size = screen.Point{X: max(g.size.X, min(corner.X, corner.Y)), Y: max(g.size.Y, corner.Y)}
		pkg := views[0].Get("package").String()
		firsts[pkg] = cmp.Or(firsts[pkg], id)
		if counts[pkg]++; counts[pkg] > counts[g.App] && !strings.Contains(pkg, "launcher") {
			g.App = pkg
		}
	})
	if g.first = firsts[g.App]; err != nil || g.first == "" {
		return nil, cmp.Or(err, fmt.Errorf("%s holds no recorded state of an app", folder))
	}
	return g, eachJSON(filepath.Join(folder, "events"), g.addEdge)
}

func eachJSON(folder string, use func(gjson.Result)) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		use(gjson.ParseBytes(data))
	}
	return err
}

func recordedBounds(view gjson.Result) screen.Rect {
	bounds := view.Get("bounds")
	return screen.Rect{Min: pointOf(bounds, "0.0", "0.1"), Max: pointOf(bounds, "1.0", "1.1")}
}

func recordedView(views []gjson.Result, index int) *View {
	fields := views[index].Map()
	v := &View{
		Class: cmp.Or(fields["class"].String(), "android.view.View"), ID: fields["resource_id"].String(), Text: fields["text"].String(),
		Description: fields["content_description"].String(), Bounds: recordedBounds(views[index]),
		Role: when(fields["editable"].Bool(), screen.Input), Traits: when(!fields["enabled"].Bool(), screen.Disabled),
	}
	for name, trait := range map[string]screen.Traits{
		"clickable": screen.Clickable, "long_clickable": screen.LongClickable, "checkable": screen.Checkable, "checked": screen.Checked,
		"selected": screen.Selected, "is_password": screen.Password, "scrollable": screen.ScrollsY,
	} {
		v.Traits |= when(fields[name].Bool(), trait)
	}
	for _, child := range fields["children"].Array() {
		if n := int(child.Int()); n > index && n < len(views) && views[n].Get("visible").Bool() {
			v.Children = append(v.Children, recordedView(views, n))
		}
	}
	return v
}

func (g *Graph) addEdge(record gjson.Result) {
	event, from, to := record.Get("event"), record.Get("start_state").String(), record.Get("stop_state").String()
	if g.states[to] != nil {
		action := strings.TrimSpace(event.Get("event_type").String() + " " + event.Get("direction").String() + event.Get("name").String())
		g.edges[from] = append(g.edges[from], edge{action, recordedBounds(event.Get("view")), to})
	}
}

// Counts gives how many actions followed a recorded edge, and how many had none.
func (g *Graph) Counts() (recorded, unrecorded int) {
	locked(&g.mu, func() { recorded, unrecorded = g.recorded, g.unrecorded })
	return recorded, unrecorded
}

// Coverage gives how many states have been shown, and how many there are.
func (g *Graph) Coverage() (visited, all int) {
	return read(&g.mu, func() int { return len(g.visited) }), len(g.states)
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
	if root.Bounds.Dx() < g.size.X {
		return &Frame{Root: &View{}, Dialog: root}, nil
	}
	return &Frame{Root: root}, nil
}

// Picture implements Screens.
func (g *Graph) Picture(context.Context) (image.Image, error) { return nil, nil }

// Touch implements Screens. A tap follows an edge whose view is worked by the same control.
func (g *Graph) Touch(_ context.Context, gesture device.Gesture) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	root := g.states[g.at]
	hit := root.hit(gesture.From)
	sameControl := func(bounds screen.Rect) bool {
		return root.hit(screen.Centre(bounds)) == hit && (hit != nil || gesture.From.In(bounds))
	}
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

// SetText implements Screens. The text stays until the state changes.
func (g *Graph) SetText(_ context.Context, field *View, text string) error {
	locked(&g.mu, func() { g.typed[field.Bounds] = text })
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
