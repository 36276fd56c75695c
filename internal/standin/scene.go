package standin

import (
	"cmp"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

type windowKind int

const (
	homeWindow windowKind = iota
	appWindow
	dialogWindow
	systemWindow
	keyboardWindow
	statusWindow
)

type window struct {
	kind windowKind
	root *View
}

// closeApp is the button of a system dialog that ends the app.
const closeApp = "Close app"

// overlay is a dialog of the system's.
type overlay struct {
	title, message string
	buttons        []string
}

// scene is the whole screen at one moment, in the display's units.
type scene struct {
	Display
	landscape bool
	windows   []window // from back to front
	focus     *View    // the field that takes keys
	field     *View    // the same, as the app laid it out
	pan       int      // how far the app has slid up to keep that field above the keyboard
	toast     string
	stranger  string // as in Frame
}

func (s *scene) size() screen.Point {
	if s.landscape {
		return screen.Point{X: s.Size.Y, Y: s.Size.X}
	}
	return s.Size
}

func (s *scene) bounds() screen.Rect { return screen.Rect{Max: s.size()} }

func (s *scene) pixels(r screen.Rect) screen.Rect {
	return screen.Rect{Min: r.Min.Mul(s.Scale), Max: r.Max.Mul(s.Scale)}
}

func stretch(at, from, to screen.Point) screen.Point {
	return screen.Point{X: at.X * to.X / from.X, Y: at.Y * to.Y / from.Y}
}

func (s *scene) toScreen(r screen.Rect) screen.Rect {
	return screen.Rect{Min: stretch(r.Min, s.Size, s.size()), Max: stretch(r.Max, s.Size, s.size())}.Sub(screen.Point{Y: s.pan})
}

func (s *scene) toApp(at screen.Point) screen.Point {
	return stretch(at.Add(screen.Point{Y: s.pan}), s.size(), s.Size)
}

func (s *scene) window(kind windowKind) *View {
	if i := slices.IndexFunc(s.windows, func(w window) bool { return w.kind == kind }); i >= 0 {
		return s.windows[i].root
	}
	return nil
}

// active gives the window that has the input focus.
func (s *scene) active() (front window) {
	for _, w := range s.windows {
		if w.kind <= systemWindow {
			front = w
		}
	}
	return front
}

// blank gives the screen with no windows.
func (p *Phone) blank() *scene { return &scene{Display: p.screens.Display(), landscape: p.Landscape()} }

func (p *Phone) look() (*scene, error) {
	p.ui.Lock()
	defer p.ui.Unlock()
	return p.compose()
}

// compose lays the system's windows around the app's. The caller holds p.ui.
func (p *Phone) compose() (*scene, error) {
	s, frame := p.blank(), &Frame{}
	if p.now().inFront {
		var err error
		if frame, err = p.screens.Frame(p.life); err != nil {
			return nil, err
		}
		p.noticeCrash()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if frame.Toast != "" && (frame.Toast != p.toast || frame.ToastKey != p.toastKey || !p.toastShowing) {
		p.toast, p.toastKey, p.toastSeen = frame.Toast, frame.ToastKey, time.Now()
		p.toasts++
	}
	p.toastShowing, s.toast, s.stranger = frame.Toast != "", frame.Toast, frame.Stranger
	if p.inFront && frame.Root != nil {
		p.addApp(s, frame)
	} else {
		s.windows = append(s.windows, window{homeWindow, homeScreen(s.bounds())})
	}
	if p.overlay != nil {
		s.windows = append(s.windows, window{systemWindow, p.overlay.view(s.size())})
	}
	bar := screen.Box(0, 0, s.size().X, s.statusBar())
	clock := &View{Role: screen.Text, ID: "clock", Text: time.Now().Format("15:04"), Bounds: screen.Box(bar.Dy(), 0, 3*bar.Dy(), bar.Dy())}
	s.windows = append(s.windows, window{statusWindow, &View{ID: "status_bar", Bounds: bar, Children: []*View{clock}}})
	return s, nil
}

func (p *Phone) addApp(s *scene, frame *Frame) {
	focus := cmp.Or(frame.Dialog, frame.Root).find(func(v *View) bool { return v.Role == screen.Input && v.is(screen.Focused) })
	if focus == nil || p.focus == nil || !focus.sameAs(p.focus) {
		p.keyboardDismissed, p.allSelected = false, false
	}
	p.focus = focus.clone()
	if p.overlay == nil {
		s.focus, s.field = focus, p.focus
	}
	keyboard := screen.Box(0, s.size().Y*2/3, s.size().X, s.size().Y)
	typing := s.focus != nil && !p.keyboardDismissed
	if typing {
		s.pan = max(0, s.toScreen(focus.Bounds).Max.Y-keyboard.Min.Y)
	}
	s.windows = append(s.windows, window{appWindow, s.place(frame.Root)})
	frame.Root.Bounds = s.bounds()
	if frame.Dialog != nil {
		s.windows = append(s.windows, window{dialogWindow, s.place(frame.Dialog)})
	}
	if typing {
		s.windows = append(s.windows, window{keyboardWindow, keyboardView(keyboard)})
	}
}

// place moves a view to where it shows, and drops what is then off the screen.
func (s *scene) place(v *View) *View {
	v.Bounds = s.toScreen(v.Bounds).Intersect(s.bounds())
	v.Children = slices.DeleteFunc(v.Children, func(child *View) bool { return s.place(child).Bounds.Empty() })
	return v
}

func homeScreen(bounds screen.Rect) *View {
	icon := &View{Role: screen.Text, Text: "Settings", Description: "Settings", Traits: screen.Clickable, Bounds: screen.Rect{Min: bounds.Max.Div(8), Max: bounds.Max.Div(4)}}
	return &View{ID: "workspace", Bounds: bounds, Children: []*View{icon}}
}

func (o *overlay) view(size screen.Point) *View {
	row := func(i int) screen.Rect {
		top, height := size.Y/3, size.Y/16
		return screen.Box(size.X/8, top+i*height, size.X*7/8, top+(i+1)*height)
	}
	root := &View{Bounds: row(0).Union(row(len(o.buttons))), Children: []*View{{Role: screen.Text, Text: o.message, Bounds: row(0)}}}
	for i, label := range o.buttons {
		root.Children = append(root.Children, &View{Role: screen.Button, Text: label, Bounds: row(i + 1)})
	}
	return root
}

const spaceKey, returnKey, deleteKey = "space", "Done", "delete"

func keyboardView(bounds screen.Rect) *View {
	root := &View{Role: screen.Keyboard, Bounds: bounds}
	rows := [][]string{
		{"q", "w", "e", "r", "t", "y", "u", "i", "o", "p"}, {"a", "s", "d", "f", "g", "h", "j", "k", "l"},
		{"z", "x", "c", "v", "b", "n", "m", deleteKey}, {",", spaceKey, ".", returnKey},
	}
	for y, row := range rows {
		size := screen.Point{X: bounds.Dx() / len(row), Y: bounds.Dy() / len(rows)}
		for x, key := range row {
			corner := bounds.Min.Add(screen.Point{X: x * size.X, Y: y * size.Y})
			root.Children = append(root.Children, &View{Description: key, Traits: screen.Clickable, Bounds: screen.Rect{Min: corner, Max: corner.Add(size)}})
		}
	}
	return root
}
