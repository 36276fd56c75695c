package main

import (
	"cmp"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
)

// DroidTask has no bounds, so each element gets a row of its own on a tall screen.
const (
	screenWidth, screenHeight = 720, 3200
	contentTop, contentBottom = 100, 2400 // between the status bar and the keyboard
	tallestRow                = 96
)

// layout is a recorded screen as native views.
type layout struct {
	root *standin.View
	rows []*standin.View          // the views that have a text or take a touch, from the top
	ids  map[*standin.View]string // as the recording numbers them
}

// The files are not XML: texts and attributes are not escaped.
var (
	tagPattern       = regexp.MustCompile(`<([\w$]+) id='(\d+)'((?: \w+='.*?')*)>|</[\w$]+>`)
	attributePattern = regexp.MustCompile(`(\w+)='(.*?)'(?: |$)`)
)

func layOut(state string) *layout {
	l := &layout{root: &standin.View{}, ids: map[*standin.View]string{}}
	open := []*standin.View{l.root}
	tags := tagPattern.FindAllStringSubmatchIndex(state, -1)
	for i, at := range tags {
		if at[2] < 0 || i == len(tags)-1 {
			open = open[:max(len(open)-1, 1)]
			continue
		}
		view := newView(state[at[2]:at[3]], state[at[6]:at[7]], strings.TrimSpace(state[at[1]:tags[i+1][0]]))
		parent := open[len(open)-1]
		for j := len(open) - 2; isRow(parent); j-- { // what a row holds goes below it, so that each can be touched
			parent = open[j]
		}
		parent.Children, open, l.ids[view] = append(parent.Children, view), append(open, view), state[at[4]:at[5]]
		if isRow(view) {
			l.rows = append(l.rows, view)
		}
	}
	height := min(tallestRow, (contentBottom-contentTop)/max(len(l.rows), 1))
	for i, row := range l.rows {
		row.Bounds = screen.Box(0, contentTop+i*height, screenWidth, contentTop+(i+1)*height)
	}
	enclose(l.root)
	l.root.Bounds = screen.Box(0, 0, screenWidth, screenHeight)
	return l
}

func isRow(view *standin.View) bool { return view.Role != "" && view.Role != screen.List }

func newView(tag, attributeText, text string) *standin.View {
	attributes := map[string]string{}
	for _, pair := range attributePattern.FindAllStringSubmatch(attributeText, -1) {
		attributes[pair[1]] = pair[2]
	}
	view := &standin.View{ID: attributes["resource_id"], Description: attributes["alt"], Text: text}
	isSelected := attributes["status"] == "selected"
	switch tag {
	case "button":
		view.Role, view.Traits = screen.Button, screen.Clickable
	case "checkbox":
		view.Role, view.Traits = screen.Checkbox, screen.Clickable
	case "input":
		// Its key outlasts the screen, so that what was typed can be read back on the next.
		view.Role, view.Hint, view.Text, view.Key = screen.Input, text, "", int(crc32.ChecksumIEEE([]byte(view.ID)))
	case "scrollbar":
		view.Role, view.Traits = screen.List, screen.ScrollsY
	default:
		if text != "" || view.Description != "" {
			view.Role = screen.Text
		}
	}
	if isSelected && tag == "checkbox" {
		view.Traits |= screen.Checked
	} else if isSelected {
		view.Traits |= screen.Selected
	}
	return view
}

// enclose gives containers the bounds of what they hold, and drops those that hold nothing.
func enclose(view *standin.View) {
	for _, child := range view.Children {
		enclose(child)
		view.Bounds = view.Bounds.Union(child.Bounds)
	}
	view.Children = slices.DeleteFunc(view.Children, func(child *standin.View) bool { return child.Bounds.Empty() })
}

// at gives the row at a point, or nil.
func (l *layout) at(point screen.Point) *standin.View {
	for _, row := range l.rows {
		if point.In(row.Bounds) {
			return row
		}
	}
	return nil
}

// targetOf names an element by its label and its place among those that have the same.
func targetOf(l *layout, id string) *flow.Target {
	labelOf := func(v *standin.View) string { return cmp.Or(v.Text, v.Description, v.Hint, v.ID) }
	before := map[string]int{}
	for _, row := range l.rows {
		kind := string(row.Role) + labelOf(row)
		if l.ids[row] == id {
			return &flow.Target{Label: labelOf(row), Index: new(before[kind])}
		}
		before[kind]++
	}
	return &flow.Target{Label: "element " + id}
}
