package remote

import (
	"errors"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
)

// AndroidKeycode gives the code that android.view.KeyEvent has for one of flow.Keys.
func AndroidKeycode(key string) (code int, known bool) {
	code, known = map[string]int{
		"Home": 3, "Back": 4, "Up": 19, "Down": 20, "Left": 21, "Right": 22,
		"Tab": 61, "Space": 62, "Enter": 66, "Backspace": 67, "Escape": 111,
	}[key]
	return code, known
}

// AndroidReader turns the UiAutomator2 server's sources, of all windows, into trees.
type AndroidReader struct {
	DepthLimit int
	toasts     toasts
}

// Acted notes that an action is being sent, which makes the toasts so far old.
func (r *AndroidReader) Acted() { r.toasts.act() }

// Parse reads a source that was asked for at the given time and has just arrived.
func (r *AndroidReader) Parse(source []byte, began time.Time) (*screen.Tree, error) {
	tree, err := hierarchy.Android(source, hierarchy.Options{DepthLimit: r.DepthLimit, Strict: true})
	if err != nil {
		return nil, Unreadable(err)
	}
	r.toasts.sift(tree, began, time.Now())
	content := false
	for _, window := range tree.Roots {
		if isSystemBar(window, tree) {
			if window.Role != screen.Bar { // the launcher draws it, and may have been taken for the app in front
				tree.App = ""
			}
			// It still covers what lies beneath, but its Back, Home and clock are no part of the app.
			*window = screen.Node{Class: window.Class, Role: screen.Bar, Bounds: window.Bounds, Layer: window.Layer, Traits: screen.Opaque | screen.Solid}
		} else if window.Role != screen.Keyboard && window.Role != screen.Bar && !window.Bounds.Empty() {
			content = true
		}
	}
	if !content { // the server skips a window whose app does not answer
		return nil, NotReady(errors.New("no app has a window"))
	}
	return tree, nil
}

// barIDs are found in the system's bars, also where the launcher draws them.
var barIDs = []string{"status_bar", "status_bar_container", "navigation_bar_frame", "navigation_inflater",
	"home_handle", "recent_apps", "taskbar_container", "navbuttons_view"}

// isSystemBar reports whether a window is a thin strip of the system's along one edge of the screen.
func isSystemBar(window *screen.Node, tree *screen.Tree) bool {
	b, size := window.Bounds, tree.Size
	thin := max(size.X, size.Y) / 10
	across := b.Dy() <= thin && b.Dx()*2 > size.X && (b.Min.Y <= 0 || b.Max.Y >= size.Y)
	upright := b.Dx() <= thin && b.Dy()*2 > size.Y && (b.Min.X <= 0 || b.Max.X >= size.X)
	if !across && !upright {
		return false
	}
	system := window.Role == screen.Bar
	walk(window.Children, func(n *screen.Node) { system = system || slices.Contains(barIDs, n.ID) })
	return system || slices.Contains(barIDs, window.ID)
}

func walk(nodes []*screen.Node, visit func(*screen.Node)) {
	for _, n := range nodes {
		visit(n)
		walk(n.Children, visit)
	}
}

// toastLife is how long the server goes on reporting the latest toast.
const toastLife = 3500 * time.Millisecond

// toasts tells the toasts that were shown since the last action from one that the server still remembers.
type toasts struct {
	held    []string  // what the server reported last
	expires time.Time // when it will have forgotten that, unless it is shown again
	stale   bool      // whether that is older than the last action
	since   []string
}

func (t *toasts) act() { t.stale, t.since = true, nil }

// sift replaces the tree's toasts, which were read between the two times, with all those since the last action.
func (t *toasts) sift(tree *screen.Tree, began, ended time.Time) {
	if !slices.Equal(tree.Passing, t.held) || began.After(t.expires) {
		t.held, t.expires, t.stale = tree.Passing, ended.Add(toastLife), false
	}
	for _, text := range t.held {
		if !t.stale && !slices.Contains(t.since, text) {
			t.since = append(t.since, text)
		}
	}
	tree.Passing = slices.Clone(t.since)
	// Until the old toast is forgotten it would hide a new one with the same words.
	tree.CutOff = tree.CutOff || t.stale && len(t.held) > 0
}
