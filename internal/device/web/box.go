package web

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// box is an element or a run of text, as page/read.js reports it.
type box struct {
	Tag        string            `json:"tag"` // "" for text
	Handle     int               `json:"handle"`
	Box        *[4]int           `json:"box"` // nil for white space
	Clip       *[4]int           `json:"clip"`
	Layer      int               `json:"layer"`
	Attributes map[string]string `json:"attributes"`
	Children   []*box            `json:"children"`

	Text       string `json:"text"`
	Value      string `json:"value"`
	Caption    string `json:"caption"`
	LabelledBy string `json:"labelledBy"`
	Link       string `json:"link"`

	Cover      float64 `json:"cover"` // how much of what is beneath it hides, from 0 to 1
	Inline     bool    `json:"inline"`
	Hidden     bool    `json:"hidden"`
	SeeThrough bool    `json:"seeThrough"` // hidden only by its own opacity
	Speck      bool    `json:"speck"`      // clipped to nothing
	Solid      bool    `json:"solid"`
	Pinned     bool    `json:"pinned"`
	Confines   bool    `json:"confines"`
	ScrollsX   bool    `json:"scrollsX"`
	ScrollsY   bool    `json:"scrollsY"`
	Spinning   bool    `json:"spinning"`
	Restless   bool    `json:"restless"`
	Pictured   bool    `json:"pictured"`
	Clickable  bool    `json:"clickable"`
	Editable   bool    `json:"editable"`
	Masked     bool    `json:"masked"`
	Checked    bool    `json:"checked"`
	Disabled   bool    `json:"disabled"`
	Focused    bool    `json:"focused"`
	Modal      bool    `json:"modal"`

	Toggle     *box    `json:"toggle"`  // the checkbox or radio button that a label works
	FrameAt    *[2]int `json:"frameAt"` // where an iframe's content starts
	FrameScale float64 `json:"frameScale"`
}

// placement is where a document lies in the screen.
type placement struct {
	frame  int
	origin screen.Point
	scale  float64
	clip   *screen.Rect
	layer  int // of its iframe
	shift  int // of the layers within it, which all lie between their iframe's and the next
}

// frameOwner is an iframe element whose content is still to be read.
type frameOwner struct {
	node *screen.Node
	placement
}

const outerLayerShift, innerLayerBits = 40, 14

type converter struct {
	placement
	owners  []frameOwner
	toggles map[int]*box // the checkboxes and radio buttons, by handle
	spoken  map[int]bool // those for which their label stands
}

// convert turns one document into the common tree.
func convert(root *box, at placement) (*screen.Node, []frameOwner) {
	c := &converter{placement: at, toggles: map[int]*box{}, spoken: map[int]bool{}}
	var labels []*box
	root.walk(func(b *box) {
		if b.Toggle != nil {
			labels = append(labels, b)
		} else if b.Tag == "input" {
			c.toggles[b.Handle] = b
		}
	})
	for _, label := range labels {
		c.letLabelStandIn(label)
	}
	return c.node(root), c.owners
}

func (b *box) walk(visit func(*box)) {
	visit(b)
	for _, child := range b.Children {
		child.walk(visit)
	}
}

// letLabelStandIn makes a label the control when its checkbox is hidden and drawn anew.
func (c *converter) letLabelStandIn(label *box) {
	toggle := label.Toggle
	input := c.toggles[toggle.Handle]
	if c.spoken[toggle.Handle] || input != nil && !input.Hidden && c.shows(input) {
		return
	}
	c.spoken[toggle.Handle] = true
	attributes := toggle.Attributes
	for name, value := range label.Attributes {
		attributes[name] = cmp.Or(attributes[name], value)
	}
	attributes["class"] += " " + label.Attributes["class"]
	label.Tag, label.Attributes, label.Checked, label.Disabled, label.Inline = "input", attributes, toggle.Checked, toggle.Disabled, false
}

// shows reports whether a box is more than the speck to which pages shrink what is only for screen readers.
func (c *converter) shows(b *box) bool {
	bounds := c.rect(b.Box)
	return !b.Speck && bounds.Dx() > 3 && bounds.Dy() > 3 && bounds.Max.X > -5000
}

func (c *converter) rect(edges *[4]int) screen.Rect {
	return screen.Rect{Min: c.point(edges[0], edges[1]), Max: c.point(edges[2], edges[3])}.Canon()
}

func (p placement) point(x, y int) screen.Point {
	return p.origin.Add(screen.Point{X: int(float64(x) * p.scale), Y: int(float64(y) * p.scale)})
}

func (c *converter) node(b *box) *screen.Node {
	n := &screen.Node{Text: b.Text, Class: "#text", Bounds: c.rect(b.Box), Layer: c.layer + b.Layer<<c.shift, Clip: &everywhere}
	if b.Clip != nil {
		n.Clip = new(c.rect(b.Clip))
	}
	if c.clip != nil {
		n.Clip = new(n.Clip.Intersect(*c.clip))
	}
	if b.Tag != "" {
		c.describe(b, n)
	}
	if b.Hidden && (!b.SeeThrough || !standsForDrawing(n.Role) || !c.shows(b)) {
		n.Traits |= screen.Hidden
	}
	if b.FrameAt != nil && !n.Traits.Has(screen.Hidden) && !n.Bounds.Empty() {
		c.owners = append(c.owners, frameOwner{n, placement{
			origin: c.point(b.FrameAt[0], b.FrameAt[1]), scale: c.scale * b.FrameScale, clip: new(n.Clip.Intersect(n.Bounds)),
			layer: n.Layer, shift: max(0, c.shift-innerLayerBits),
		}})
	}
	n.Children = c.children(b.Children)
	c.nameSpoken(b, n)
	return n
}

var everywhere = screen.Box(-1<<30, -1<<30, 1<<30, 1<<30)

// standsForDrawing reports whether pages lay a clear control of this role over their own drawing of it.
func standsForDrawing(role screen.Role) bool { return role.IsField() && role != screen.Input }

// nameSpoken names a control that shows no words by those that it keeps for screen readers.
func (c *converter) nameSpoken(control *box, n *screen.Node) {
	if !n.Role.IsControl() || n.Description != "" {
		return
	}
	var spoken []string
	shown := false
	control.walk(func(b *box) {
		if b.Tag == "" && b.Box != nil && !b.Hidden {
			spoken, shown = append(spoken, b.Text), shown || c.shows(b)
		}
	})
	if !shown {
		n.Description = strings.Join(spoken, " ")
	}
}

func (c *converter) describe(b *box, n *screen.Node) {
	a := b.Attributes
	firstClass, _, _ := strings.Cut(strings.TrimSpace(a["class"]), " ")
	n.Class, n.Handle = strings.TrimSuffix(b.Tag+"."+firstClass, "."), c.frame<<handleBits|b.Handle
	n.ID = cmp.Or(a["data-testid"], a["data-test-id"], a["data-test"], a["data-cy"], a["data-qa"], a["id"])
	if n.ID != a["id"] {
		n.Alias = a["id"]
	}
	n.Traits = surfaceTraits(b)
	if c.spoken[b.Handle] {
		n.ID, n.Alias = "", ""
		return
	}
	n.Role, n.Link, n.Tags = roleOf(b), b.Link, a["class"]
	n.Traits |= stateTraits(b, n.Role)
	n.Description = cmp.Or(a["aria-label"], a["alt"])
	n.Title = cmp.Or(a["title"], a["data-tooltip-content"])
	n.Hint = cmp.Or(a["placeholder"], a["aria-placeholder"], a["data-placeholder"])
	if n.Role.IsField() {
		n.Caption = cmp.Or(b.LabelledBy, b.Caption)
		limit, _ := strconv.Atoi(a["maxlength"])
		n.MaxLength, n.Accepts = cmp.Or(limit, -1), cmp.Or(a["inputmode"], strings.ToLower(a["type"]))
		if b.Tag == "textarea" || b.Editable {
			n.Accepts = "prose"
		}
	} else if n.Role.IsControl() || n.Role == screen.Image {
		n.Description = cmp.Or(n.Description, b.LabelledBy)
	}
	switch {
	case b.Tag == "input" && n.Role == screen.Button:
		n.Text = cmp.Or(b.Value, map[string]string{"submit": "Submit", "reset": "Reset"}[a["type"]])
	case !n.Role.IsToggle():
		n.Value = cmp.Or(b.Value, a["aria-valuetext"], a["aria-valuenow"])
	}
}
