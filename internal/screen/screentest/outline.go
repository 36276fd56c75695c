// Package screentest builds screens for tests from outlines. An outline has one view a
// line, indented with two spaces under its parent, on a screen of 400 by 800:
//
//	LinearLayout 0,100,400,60 clickable #row
//	  TextView 10,110,200,40 "Pears" content-desc="Fruit"
//
// A line is a class, then left, top, width and height, then any of a quoted text, an
// id, flags that are true, and attributes.
package screentest

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
)

var size = screen.Point{X: 400, Y: 800}

// view is one line of an outline. Its text and id are the attributes "text" and "id".
type view struct {
	class      string
	bounds     screen.Rect
	attributes map[string]string
	children   []*view
}

func parse(t testing.TB, outline string) []*view {
	t.Helper()
	token := regexp.MustCompile(`([\w-]+=)?("(?:[^"\\]|\\.)*"|\S+)`)
	root := &view{}
	parents := []*view{root}
	for line := range strings.Lines(strings.ReplaceAll(outline, "\t", "")) {
		tokens := token.FindAllStringSubmatch(line, -1)
		if len(tokens) == 0 {
			continue
		}
		var left, top, width, height int
		v := &view{attributes: map[string]string{}}
		if _, err := fmt.Sscanf(line, "%s %d,%d,%d,%d", &v.class, &left, &top, &width, &height); err != nil {
			t.Fatalf("outline %q: %v", line, err)
		}
		v.bounds = screen.Box(left, top, left+width, top+height)
		for _, parts := range tokens[2:] {
			v.set(strings.TrimSuffix(parts[1], "="), parts[2])
		}
		depth := (len(line) - len(strings.TrimLeft(line, " "))) / 2
		parents[depth].children = append(parents[depth].children, v)
		parents = append(parents[:depth+1], v)
	}
	return root.children
}

func (v *view) set(name, value string) {
	switch text, err := strconv.Unquote(value); {
	case err == nil:
		v.attributes[cmp.Or(name, "text")] = text
	case name != "":
		v.attributes[name] = value
	case value[0] == '#':
		v.attributes["id"] = value[1:]
	default:
		v.attributes[value] = "true"
	}
}

// Android reads an outline of android.widget classes as the dump of one window.
func Android(t testing.TB, outline string) *screen.Snapshot {
	t.Helper()
	window := &view{class: "FrameLayout", bounds: screen.Rect{Max: size}, children: parse(t, outline)}
	open := func(v *view) (tag, attributes string) {
		return "node", fmt.Sprintf(`class="android.widget.%s" bounds=%q`, v.class, screen.FormatBounds(v.bounds))
	}
	return read(t, "<hierarchy>"+window.xml(open, map[string]string{"id": "resource-id"})+"</hierarchy>")
}

// IOS reads an outline of XCUITest types as the source of an application with one window.
func IOS(t testing.TB, outline string) *screen.Snapshot {
	t.Helper()
	window := &view{class: "Window", bounds: screen.Rect{Max: size}, children: parse(t, outline)}
	app := &view{class: "Application", bounds: window.bounds, children: []*view{window}}
	open := func(v *view) (tag, attributes string) {
		tag, r := "XCUIElementType"+v.class, v.bounds
		return tag, fmt.Sprintf(`type=%q x="%d" y="%d" width="%d" height="%d"`, tag, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	}
	return read(t, "<AppiumAUT>"+app.xml(open, map[string]string{"id": "name", "text": "label"})+"</AppiumAUT>")
}

func (v *view) xml(open func(*view) (tag, attributes string), renamed map[string]string) string {
	var out strings.Builder
	tag, attributes := open(v)
	fmt.Fprintf(&out, "<%s %s", tag, attributes)
	for name, value := range v.attributes {
		fmt.Fprintf(&out, ` %s="%s"`, cmp.Or(renamed[name], name), strings.ReplaceAll(html.EscapeString(value), "\n", "&#10;"))
	}
	out.WriteString(">")
	for _, child := range v.children {
		out.WriteString(child.xml(open, renamed))
	}
	return out.String() + "</" + tag + ">"
}

func read(t testing.TB, source string) *screen.Snapshot {
	t.Helper()
	tree, err := hierarchy.Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return screen.New(tree)
}

// Whole reads an outline as a page that also holds what is scrolled away. Its classes are
// roles, or "div" and "span" for none, and its flags are traits.
func Whole(t testing.TB, outline string) *screen.Snapshot {
	t.Helper()
	body := &screen.Node{Class: "body", Bounds: screen.Rect{Max: size}, Traits: screen.ScrollsY, Children: nodes(parse(t, outline))}
	return screen.New(&screen.Tree{Platform: screen.Web, Size: size, Whole: true, Roots: []*screen.Node{body}})
}

var traits = map[string]screen.Traits{
	"clickable": screen.Clickable | screen.Solid, "checked": screen.Checked, "selected": screen.Selected,
	"disabled": screen.Disabled, "hidden": screen.Hidden, "opaque": screen.Opaque | screen.Solid,
	"tinted": screen.Tinted | screen.Solid, "pinned": screen.Pinned, "fragment": screen.Fragment, "spinning": screen.Spinning,
}

func nodes(views []*view) []*screen.Node {
	var all []*screen.Node
	for _, v := range views {
		a := v.attributes
		n := &screen.Node{
			Class: v.class, Bounds: v.bounds, Children: nodes(v.children),
			ID: a["id"], Text: a["text"], Description: a["label"], Hint: a["hint"], Value: a["value"],
		}
		if v.class != "div" && v.class != "span" {
			n.Role = screen.Role(v.class)
		}
		for name := range a {
			n.Traits |= traits[name]
		}
		all = append(all, n)
	}
	return all
}
