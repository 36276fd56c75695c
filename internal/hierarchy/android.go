package hierarchy

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// setAndroid takes one attribute of either dialect.
func (v *view) setAndroid(name, value []byte) {
	on := string(value) == "true"
	switch string(name) {
	case "class":
		v.Class = decode(value)
	case "package":
		v.app = decode(value)
	case "resource-id":
		v.ID = decode(value)
		if _, short, found := strings.Cut(v.ID, ":id/"); found {
			v.ID = short
		}
	case "text":
		v.Text = decode(value)
	case "content-desc":
		v.Description = decode(value)
	case "hint":
		v.Hint = decode(value)
	case "tooltip-text":
		v.Title = decode(value)
	case "error":
		v.problem = decode(value)
	case "bounds":
		v.Bounds = bounds(value)
	case "max-text-length":
		v.MaxLength = max(0, number(value))
	case "drawing-order":
		v.order = number(value)
	case "window-id":
		v.window = number(value)
	default:
		v.setAndroidFlag(name, on)
	}
}

func (v *view) setAndroidFlag(name []byte, on bool) {
	switch string(name) {
	case "clickable":
		v.set(screen.Clickable, on)
	case "long-clickable":
		v.set(screen.LongClickable, on)
	case "checkable":
		v.set(screen.Checkable, on)
	case "checked":
		v.set(screen.Checked, on)
	case "selected":
		v.set(screen.Selected, on)
	case "focused":
		v.set(screen.Focused, on)
	case "password":
		v.set(screen.Password, on)
	case "enabled":
		v.set(screen.Disabled, !on)
	case "displayed", "visible-to-user":
		v.set(screen.Hidden, !on)
	case "scrollable":
		v.scrolls = on
	case "heading":
		v.heading = on
	case "showing-hint":
		v.hintState = no
		if on {
			v.hintState = yes
		}
	}
}

func interpretAndroid(doc *document, tree *screen.Tree, bareBars bool) {
	doc.roots = slices.DeleteFunc(doc.roots, func(v *view) bool {
		isToast := v.Class == "android.widget.Toast" && v.Bounds.Empty()
		if isToast && v.Text != "" {
			tree.Passing = append(tree.Passing, v.Text)
		}
		return isToast
	})
	a := android{whole: screen.Rect{Max: tree.Size}, classes: map[string]class{}, bareBars: bareBars}
	for _, root := range doc.roots {
		a.interpret(root)
	}
	tree.App = a.arrangeWindows(doc.roots)
}

// android gives meaning to the views of one screen.
type android struct {
	whole    screen.Rect
	classes  map[string]class
	bareBars bool
}

// interpret works from the leaves up, since a container is known by what it holds.
func (a android) interpret(v *view) {
	for _, kid := range v.kids {
		a.interpret(kid)
	}
	c, known := a.classes[v.Class]
	if !known {
		c = androidClass(v.Class)
		a.classes[v.Class] = c
	}
	v.Role = c.role
	adoptComposeRole(v)
	refineRole(v)
	separateValue(v)
	markScrolling(v, c)
	v.set(screen.Drawn, c.kind == surface && len(v.kids) == 0 || c.kind == webView && isBlank(v))
	if c.kind == webView {
		v.Traits &^= screen.Clickable
		v.Text, v.Description = "", "" // the page's title, which is not drawn
	}
	a.recognisePatterns(v, c)
	showErrors(v)
}

// refineRole corrects the role of a class by what the view says of itself.
func refineRole(v *view) {
	plain := v.Role == "" || v.Role == screen.Image
	switch {
	case v.Traits.Has(screen.Password) && v.Role == "":
		v.Role = screen.Input
	case v.ID == "design_menu_item_text": // a navigation item, checked while its page is open
		v.set(screen.Selected, v.Traits.Has(screen.Checked))
		v.Traits &^= screen.Checkable | screen.Checked
	case v.Traits.Has(screen.Checkable) && (plain || v.Role == screen.Button):
		v.Role = screen.Checkbox
	case v.Role == screen.Progress && v.Text == "" && squarish(v.Bounds):
		v.Role = screen.Spinner
	case v.Role == screen.Image && v.Traits.Has(screen.Clickable):
		v.Role = screen.Button
	case plain && !v.Traits.Has(screen.Clickable) && (v.heading || isDialogTitle(v)):
		v.Role = screen.Heading
	}
	if (plain || v.Role == screen.Button) && isFlutterTab(v.Description) {
		v.Role = screen.Tab
	}
	if v.Role.IsToggle() {
		v.Traits |= screen.Checkable
	}
}

// separateValue moves what Android calls text to where it belongs.
func separateValue(v *view) {
	switch v.Role {
	case screen.Input:
		v.Value, v.Text = v.Text, ""
		if v.hintState == yes || v.hintState == unstated && v.Value == v.Hint {
			if v.Hint == "" {
				v.Hint = v.Value
			}
			v.Value = ""
		}
	case screen.Slider, screen.Progress:
		v.Value, v.Text = v.Text, ""
	case screen.Picker:
		if chosen := v.find(func(d *view) bool { return d.Role == screen.Input }); chosen != nil {
			v.Value = chosen.Value
		} else if chosen := v.find((*view).showsText); chosen != nil {
			v.Value, chosen.Text = chosen.Text, ""
		}
	case screen.Switch:
		v.Text = withoutState(v.Text, v.Traits.Has(screen.Checked))
	}
}

// withoutState drops the word for its state that a switch gives as its text, or after its label.
func withoutState(text string, checked bool) string {
	states := []string{"OFF", "0", "关闭", "关", "已关闭"}
	if checked {
		states = []string{"ON", "1", "开启", "开", "打开", "已开启"}
	}
	if slices.Contains(states, strings.ToUpper(text)) || text == "ON" || text == "OFF" {
		return ""
	}
	return strings.TrimSuffix(text, " "+states[0])
}

func markScrolling(v *view, c class) {
	switch {
	case v.Role.IsControl(): // a long field or a picker is no container to search
	case !v.scrolls:
		v.set(screen.Confines, c.kind.scrolls())
	case c.kind == sideways:
		v.Traits |= screen.ScrollsX
	case c.kind == upright || c.kind == webView:
		v.Traits |= screen.ScrollsY
	default:
		v.Traits |= v.scrollAxis()
	}
}

// showErrors gives the error of each field among the children a text of its own. It lies at
// the far end of the field, as Android draws it, and so is not taken for the caption.
func showErrors(parent *view) {
	if !slices.ContainsFunc(parent.kids, func(v *view) bool { return v.problem != "" }) {
		return
	}
	var kids []*view
	for _, kid := range parent.kids {
		kids = append(kids, kid)
		if kid.problem != "" {
			text := screen.Node{Role: screen.Text, Text: kid.problem, Bounds: kid.Bounds, Traits: kid.Traits & screen.Hidden}
			text.Bounds.Min.X = screen.Centre(kid.Bounds).X
			kids = append(kids, &view{Node: text, order: kid.order})
		}
	}
	parent.kids = kids
}

// isBlank reports whether the tree tells nothing of what a web view shows.
func isBlank(web *view) bool {
	return web.find(func(v *view) bool {
		return v != web && (v.Text != "" || v.Description != "" || v.takesTouches())
	}) == nil
}
