package standin

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"image"
	"image/draw"
	"image/jpeg"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/screen"
)

// pageTop is where the page begins, below the status bar.
const pageTop = 24

// Web is a web app in Chromium, shown as native views. A link of any scheme opens its host and path in the app.
type Web struct {
	browser *web.Device
	url     string
	nodes   map[int]*screen.Node // of the last frame, by key
}

// NewWeb starts a browser for the app at the URL. Close it afterwards.
func NewWeb(url string) (*Web, error) {
	browser, err := web.Start(web.Options{Browser: os.Getenv(web.BrowserVariable)})
	if err != nil {
		return nil, err
	}
	return &Web{browser: browser, url: url}, nil
}

// StartWeb starts a browser for the length of a test, which it skips when there is none.
func StartWeb(t testing.TB, url string) *Web {
	t.Helper()
	if _, err := web.FindBrowser(os.Getenv(web.BrowserVariable)); err != nil {
		t.Skipf("skipped: %v", err)
	}
	w, err := NewWeb(url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	return w
}

// Close ends the browser.
func (w *Web) Close() error { return w.browser.Close() }

// Display implements Screens.
func (w *Web) Display() Display {
	return Display{Size: screen.Point{X: 390, Y: pageTop + 844}, Scale: 3}
}

// Start implements Screens.
func (w *Web) Start(ctx context.Context, fresh bool) error {
	return w.browser.Launch(ctx, device.App{Ref: w.url, Clear: &fresh})
}

// Frame implements Screens.
func (w *Web) Frame(ctx context.Context) (*Frame, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	tree, err := w.browser.Tree(ctx)
	// A native screen shows no control before its code is there, as a page that is opening may.
	for (errors.Is(err, device.ErrNotReady) || err == nil && tree.Activity != nil && tree.Activity.Opening) && ctx.Err() == nil {
		pause(ctx, 10*time.Millisecond)
		tree, err = w.browser.Tree(ctx)
	}
	if err != nil {
		return nil, err
	}
	r := newRenderer(tree)
	frame := r.render(tree)
	w.nodes = r.nodes
	frame.Root.Bounds = screen.Rect{Max: w.Display().Size}
	return frame, nil
}

// Picture implements Screens.
func (w *Web) Picture(ctx context.Context) (image.Image, error) {
	data, err := w.browser.Screenshot(ctx)
	if err != nil {
		return nil, err
	}
	page, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	offset := screen.Point{Y: pageTop * page.Bounds().Dx() / w.Display().Size.X}
	whole := image.NewRGBA(screen.Rect{Max: page.Bounds().Max.Add(offset)})
	draw.Draw(whole, page.Bounds().Add(offset), page, screen.Point{}, draw.Src)
	return whole, nil
}

// Touch implements Screens.
func (w *Web) Touch(ctx context.Context, gesture device.Gesture) error {
	gesture.From.Y -= pageTop
	gesture.To.Y -= pageTop
	return w.browser.Touch(ctx, gesture)
}

// SetText implements Screens.
func (w *Web) SetText(ctx context.Context, field *View, text string) error {
	node := w.nodes[field.Key]
	if node == nil {
		return errors.New("the view has gone")
	}
	if field.Role == screen.Input && !field.is(screen.Focused) { // a page takes text only where its focus is
		if err := w.Touch(ctx, device.Gesture{Kind: device.Tap, From: screen.Centre(field.Bounds)}); err != nil {
			return err
		}
	}
	return w.browser.Type(ctx, device.Typing{Field: node, Text: text})
}

// Press implements Screens. Back closes a dialog, as it does on a phone.
func (w *Web) Press(ctx context.Context, key string) error {
	if frame, err := w.Frame(ctx); err == nil && frame.Dialog != nil && key == "Back" {
		key = "Escape"
	}
	return w.browser.Press(ctx, key)
}

// Open implements Screens.
func (w *Web) Open(ctx context.Context, link string) error {
	address, err := url.Parse(link)
	if err != nil {
		return err
	}
	if !strings.HasPrefix(address.Scheme, "http") && address.Host != "" {
		address.Path = "/" + address.Host + address.Path
	}
	address.Scheme, address.Host = "", ""
	return w.browser.Open(ctx, address.String())
}

// Crashed implements Screens.
func (w *Web) Crashed() string {
	events, _ := w.browser.Events(context.Background(), false) // it asks nothing, so cannot fail
	for _, event := range events {
		if event.Kind == device.Exception || event.Kind == device.Crash {
			return event.Message
		}
	}
	return ""
}

// renderer turns one read of a page into native views.
type renderer struct {
	frame    Frame
	elements map[*screen.Node]*screen.Element
	nodes    map[int]*screen.Node
	page     screen.Rect
	between  screen.Rect // the part of the page that no bar covers, to which a native app confines what scrolls
}

func newRenderer(tree *screen.Tree) *renderer {
	page := screen.Rect{Max: tree.Size}
	r := &renderer{elements: map[*screen.Node]*screen.Element{}, nodes: map[int]*screen.Node{}, page: page, between: page}
	for _, e := range screen.New(tree).Elements {
		r.elements[e.Node] = e
		b := e.Bounds
		if !e.Traits.Has(screen.Pinned) || !e.Traits.Has(screen.Opaque) || e.Traits.Has(screen.Hidden|screen.Modal) || b.Dx() < page.Dx() || b.Dy() > page.Dy()/3 {
			continue
		}
		if screen.Centre(b).Y < screen.Centre(page).Y && b.Min.Y <= r.between.Min.Y {
			r.between.Min.Y = max(r.between.Min.Y, b.Max.Y)
		} else if b.Max.Y >= r.between.Max.Y {
			r.between.Max.Y = min(r.between.Max.Y, b.Min.Y)
		}
	}
	return r
}

func (r *renderer) render(tree *screen.Tree) *Frame {
	r.frame.Root = &View{}
	for _, root := range tree.Roots {
		r.frame.Root.Children = append(r.frame.Root.Children, r.views(root, false)...)
	}
	return &r.frame
}

// views gives what stands for a node: one view, or those of its children, or none.
func (r *renderer) views(n *screen.Node, pinned bool) []*View {
	role := n.Role
	if e := r.elements[n]; e != nil && (e.Role == screen.Spinner || e.Role == screen.Toast) {
		role = e.Role
	}
	dialog := role == screen.Dialog || n.Traits.Has(screen.Modal)
	pinned = pinned || dialog || n.Traits.Has(screen.Pinned)
	bounds := n.Bounds.Intersect(cmp.Or(when(pinned, r.page), r.between)).Intersect(*cmp.Or(n.Clip, &r.page))
	var children []*View
	for _, child := range when(n.Text == "" && role != screen.Spinner && role != screen.Input || hasControl(n.Children), n.Children) {
		children = append(children, r.views(child, pinned)...)
	}
	if n.Traits.Has(screen.Hidden) || bounds.Dx() < 2 || bounds.Dy() < 2 {
		return children
	}
	v := r.view(n, role, bounds.Add(screen.Point{Y: pageTop}), children)
	switch {
	case role == screen.Toast:
		r.frame.Toast, r.frame.ToastKey = v.name(), v.Key
		return nil
	case dialog:
		v.Role, r.frame.Dialog = "", v
		return nil
	}
	return []*View{wrap(v)}
}

func hasControl(nodes []*screen.Node) bool {
	for _, n := range nodes {
		if n.Role.IsControl() || hasControl(n.Children) {
			return true
		}
	}
	return false
}

func (r *renderer) view(n *screen.Node, role screen.Role, bounds screen.Rect, children []*View) *View {
	const native = screen.Clickable | screen.Checkable | screen.Checked | screen.Selected | screen.Focused | screen.Disabled |
		screen.Password | screen.ReadOnly | screen.ScrollsX | screen.ScrollsY
	v := &View{
		Role: role, Key: n.Handle, Bounds: bounds, Traits: n.Traits & native, MaxLength: max(0, n.MaxLength), Children: children,
		Text: strings.Join(strings.Fields(n.Text), " "), Description: cmp.Or(n.Description, when(role.IsToggle() && len(children) == 0, n.Caption), n.Title), Hint: n.Hint,
	}
	// Native apps leave many views without an id, though seldom a field.
	if role.IsField() || crc32.ChecksumIEEE([]byte(n.ID))%2 == 0 {
		v.ID = strings.ReplaceAll(n.ID, "-", "_")
	}
	if role == screen.Input || role == screen.Slider || role == screen.Progress || role == screen.Picker && n.Value != "" {
		v.Text, v.Children = n.Value, nil
	}
	if role == screen.Heading && len(children) == 1 && len(children[0].Children) == 0 {
		v.Text, v.Children = children[0].Text, nil
	}
	if role == screen.Spinner || role == screen.Image {
		v.Children = nil
	}
	r.nodes[v.Key] = n
	return v
}

// wrap puts the needless layouts around a control or a list that native toolkits do.
func wrap(v *View) *View {
	for range when(v.takesTaps() || v.Role == screen.List, 2) {
		v = &View{Class: "android.widget.FrameLayout", Bounds: v.Bounds, Children: []*View{v}}
	}
	return v
}
