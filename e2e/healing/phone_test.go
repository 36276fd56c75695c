// Package healing tests heals, popups, picture checks and blame through whole cases. Most
// run on a small fake phone and a fake clock, so a timeout costs nothing and times are exact.
package healing

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"sync"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

// app has screens by name, and starts on "start". A screen is views with "|" between them, one
// to a line. A view is "[row>][role:]label[#id][→screen[@delay]]", a button unless it says
// otherwise. "dialog" alone puts the views after it in a dialog.
type app map[string]string

type view struct {
	node  *screen.Node
	name  string
	leads string
}

// phone shows an app. Like a real one, it cannot see the app's requests or timers.
type phone struct {
	app      app
	platform screen.Platform
	// lostAt names a screen on which the phone stops answering.
	lostAt string

	mu            sync.Mutex
	showing, next string
	nextAt        time.Time
	focus         string
	scrolled      int
	typed         map[string]string
	deeds         []string
}

var phoneSize = screen.Point{X: 240, Y: 480}

func (p *phone) build() (*screen.Tree, []view) {
	if p.next != "" && !time.Now().Before(p.nextAt) {
		p.showing, p.next, p.scrolled = p.next, "", 0
	}
	page := &screen.Node{Class: "page", Bounds: screen.Rect{Max: phoneSize}, Traits: screen.ScrollsY}
	tree := &screen.Tree{Platform: cmp.Or(p.platform, screen.Android), Size: phoneSize, Roots: []*screen.Node{page}}
	var views []view
	for i, text := range strings.Split(p.app[p.showing], "|") {
		top := 40 + 40*i - p.scrolled
		if top < 0 || top+30 > phoneSize.Y {
			continue // a phone's tree holds only what shows
		}
		if text == "dialog" {
			// A phone's tree holds only the window in front.
			page = &screen.Node{Role: screen.Dialog, Bounds: screen.Box(5, top, 235, 440), Traits: screen.Modal | screen.Opaque | screen.Solid}
			tree.Roots, views = []*screen.Node{page}, nil
			continue
		}
		text, leads, _ := strings.Cut(text, "→")
		row, inner, inRow := strings.Cut(text, ">")
		n := p.node(cmp.Or(inner, text), screen.Box(80, top, 230, top+30))
		v := view{n, cmp.Or(n.Text, n.Hint, n.ID), leads}
		if inRow {
			v.name = row + ">" + v.name
			name := &screen.Node{Text: row, Bounds: screen.Box(10, top, 70, top+30)}
			n = &screen.Node{Role: screen.Row, Bounds: screen.Box(5, top, 235, top+30), Children: []*screen.Node{name, n}}
		}
		views, page.Children = append(views, v), append(page.Children, n)
	}
	return tree, views
}

func (p *phone) node(text string, bounds screen.Rect) *screen.Node {
	n := &screen.Node{Role: screen.Button, Bounds: bounds}
	if role, rest, found := strings.Cut(text, ":"); found && role == strings.ToLower(role) {
		n.Role, text = screen.Role(role), rest
	}
	n.Class = string(n.Role)
	if n.Text, n.ID, _ = strings.Cut(text, "#"); n.Role.IsControl() {
		n.Traits = screen.Clickable | screen.Solid
	}
	if n.Class == "canvas" {
		n.Role, n.Traits, n.Bounds = screen.Image, screen.Drawn, screen.Rect{Max: phoneSize}
	}
	if n.Role == screen.Input {
		if n.Hint, n.Text, n.Value = n.Text, "", p.typed[n.Text]; p.focus == n.Hint {
			n.Traits |= screen.Focused
		}
	}
	return n
}

func (p *phone) Info() device.Info {
	return device.Info{Platform: cmp.Or(p.platform, screen.Android), Name: "fake"}
}

func (p *phone) Launch(context.Context, device.App) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.showing, p.next, p.typed = "start", "", map[string]string{}
	return nil
}

func (p *phone) Tree(context.Context) (*screen.Tree, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	tree, _ := p.build()
	if p.showing == p.lostAt {
		return nil, errLost
	}
	return tree, nil
}

func (p *phone) Screenshot(context.Context) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	canvas := image.NewGray(screen.Rect{Max: phoneSize})
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	_, views := p.build()
	for _, v := range views {
		at := v.node.Bounds.Min
		pen := font.Drawer{Dst: canvas, Src: image.NewUniform(color.Black), Face: basicfont.Face7x13, Dot: fixed.P(at.X+4, at.Y+20)}
		pen.DrawString(v.node.Text)
	}
	var picture bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&picture, canvas)
	return picture.Bytes(), err
}

func (p *phone) Touch(_ context.Context, gesture device.Gesture) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, views := p.build()
	if gesture.Kind == device.Drag {
		end := 80 + 40*strings.Count(p.app[p.showing], "|") - phoneSize.Y
		p.scrolled = max(0, min(p.scrolled+gesture.From.Y-gesture.To.Y, end))
	}
	for _, v := range views {
		switch {
		case gesture.Kind != device.Tap || !gesture.From.In(v.node.Bounds):
		case v.node.Role == screen.Input:
			p.focus = v.name
		default:
			next, after, _ := strings.Cut(v.leads, "@")
			delay, _ := time.ParseDuration(after) // none is at once
			p.deeds, p.next, p.nextAt = append(p.deeds, v.name), next, time.Now().Add(delay)
		}
	}
	return nil
}

func (p *phone) Type(_ context.Context, typing device.Typing) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.typed[p.focus], p.deeds = typing.Text, append(p.deeds, p.focus+"="+typing.Text)
	return nil
}

func (*phone) Press(context.Context, string) error                  { return device.ErrUnsupported }
func (*phone) Open(context.Context, string) error                   { return device.ErrUnsupported }
func (*phone) Events(context.Context, bool) ([]device.Event, error) { return nil, nil }
func (*phone) Close() error                                         { return nil }
