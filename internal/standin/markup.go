package standin

import (
	"fmt"
	"strings"
)

// tag is an element of a page source.
type tag struct {
	name       string
	attributes [][2]string
	children   []*tag
	view       *View
}

func (t *tag) set(name string, value any) {
	t.attributes = append(t.attributes, [2]string{name, fmt.Sprint(value)})
}

func (t *tag) setIfAny(name, value string) {
	if value != "" {
		t.set(name, value)
	}
}

func (t *tag) get(name string) (string, bool) {
	for _, attribute := range t.attributes {
		if attribute[0] == name {
			return attribute[1], true
		}
	}
	return "", false
}

// flatten gives the tag and its descendants in the order of the document.
func (t *tag) flatten() []*tag {
	tags := []*tag{t}
	for _, child := range t.children {
		tags = append(tags, child.flatten()...)
	}
	return tags
}

// prune drops what lies more than depth levels below the tag.
func (t *tag) prune(depth int) *tag {
	if depth <= 0 {
		t.children = nil
	}
	for _, child := range t.children {
		child.prune(depth - 1)
	}
	return t
}

// dialect is a way of writing XML.
type dialect struct {
	header, newline, indent string
	substitute              rune // for a character that XML forbids
}

func (d dialect) document(root *tag) string {
	var out strings.Builder
	out.WriteString(d.header + d.newline)
	d.write(&out, root, "")
	return out.String()
}

func (d dialect) write(out *strings.Builder, t *tag, margin string) {
	out.WriteString(margin + "<" + t.name)
	for _, attribute := range t.attributes {
		out.WriteString(" " + attribute[0] + `="`)
		d.escape(out, attribute[1])
		out.WriteByte('"')
	}
	if len(t.children) == 0 {
		out.WriteString(" />" + d.newline)
		return
	}
	out.WriteString(">" + d.newline)
	for _, child := range t.children {
		d.write(out, child, margin+d.indent)
	}
	out.WriteString(margin + "</" + t.name + ">" + d.newline)
}

func (d dialect) escape(out *strings.Builder, text string) {
	for _, r := range text {
		switch {
		case strings.ContainsRune(`&<>"`, r):
			out.WriteString(map[rune]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;"}[r])
		case r == '\n', r == '\r', r == '\t':
			fmt.Fprintf(out, "&#%d;", r)
		case r < ' ', r == 0xfffe, r == 0xffff:
			out.WriteRune(d.substitute)
		default:
			out.WriteRune(r)
		}
	}
}
