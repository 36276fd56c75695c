package web

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// A page cuts a sentence into pieces wherever its style changes, while a native text view
// keeps it whole. This file puts the pieces together again.

// piece is one stretch of text in a line.
type piece struct {
	node    *screen.Node
	text    string
	bare    bool // not wrapped in any element of the line
	control bool // the text of a link or button
}

func (c *converter) children(boxes []*box) []*screen.Node {
	var nodes []*screen.Node
	for len(boxes) > 0 {
		length := slices.IndexFunc(boxes, func(b *box) bool { return !b.flowsInLine() })
		switch length {
		case 0:
			nodes, boxes = append(nodes, c.node(boxes[0])), boxes[1:]
			continue
		case -1:
			length = len(boxes)
		}
		nodes, boxes = append(nodes, c.line(boxes[:length])...), boxes[length:]
	}
	return nodes
}

func (b *box) flowsInLine() bool {
	if b.Tag == "" {
		return b.Inline
	}
	switch b.Tag {
	case "br", "input", "textarea", "select", "button", "iframe", "label":
		return false
	}
	return b.Inline && !b.Editable && !slices.ContainsFunc(b.Children, func(child *box) bool { return !child.flowsInLine() })
}

// line gives the nodes of a run of inline boxes, within one text node when they make one text.
func (c *converter) line(boxes []*box) []*screen.Node {
	var pieces []piece
	nodes := c.inline(boxes, &pieces, true, false)
	worded := slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return p.node == nil })
	if len(worded) < 2 || !slices.ContainsFunc(worded, func(p piece) bool { return !p.control }) {
		return nodes
	}
	markFragments(pieces)
	first := worded[0].node
	whole := &screen.Node{Class: "#text", Role: screen.Text, Clip: first.Clip, Layer: first.Layer, Children: nodes}
	for _, p := range pieces {
		whole.Text += p.text
		if p.node != nil {
			whole.Bounds, whole.Layer = whole.Bounds.Union(p.node.Bounds), max(whole.Layer, p.node.Layer)
		}
	}
	return []*screen.Node{whole}
}

func (c *converter) inline(boxes []*box, pieces *[]piece, bare, control bool) []*screen.Node {
	var nodes []*screen.Node
	for _, b := range boxes {
		if b.Box == nil {
			*pieces = append(*pieces, piece{text: b.Text})
			continue
		}
		shallow := *b
		shallow.Children = nil
		n := c.node(&shallow)
		if b.Tag == "" && !b.Hidden && c.shows(b) {
			*pieces = append(*pieces, piece{node: n, text: b.Text, bare: bare, control: control})
		}
		n.Children = c.inline(b.Children, pieces, false, control || n.Role.IsControl())
		c.nameSpoken(b, n)
		nodes = append(nodes, n)
	}
	return nodes
}

// markFragments marks the pieces that mean something else without their neighbours,
// as "paid" does in "Not <b>paid</b>".
func markFragments(pieces []piece) {
	var previous *piece
	spaced := false
	for i := range pieces {
		p := &pieces[i]
		if p.node == nil {
			spaced = spaced || p.text != ""
			continue
		}
		if previous != nil && joined(previous, p, spaced) {
			previous.node.Traits |= when(!previous.control, screen.Fragment)
			p.node.Traits |= when(!p.control, screen.Fragment)
		}
		previous, spaced = p, false
	}
}

func joined(a, b *piece, spaced bool) bool {
	left, right := strings.TrimSpace(a.text), strings.TrimSpace(b.text)
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	level := screen.SameLine(a.node.Bounds, b.node.Bounds)
	spaced = spaced || !strings.HasSuffix(a.text, left) || !strings.HasPrefix(b.text, right) || level && screen.Gap(a.node.Bounds, b.node.Bounds) > 2
	switch {
	case words.Negates(left):
		return true
	case unicode.IsLetter(last) && unicode.IsLetter(first):
		return a.bare || b.bare || !spaced
	case unicode.IsDigit(first):
		return !spaced && !unicode.IsLetter(last) && !strings.ContainsRune(":：(（", last)
	}
	return !spaced && unicode.IsDigit(last) && strings.ContainsRune(".,", first) && len(right) > 1
}
