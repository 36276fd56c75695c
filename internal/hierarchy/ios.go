package hierarchy

import (
	"cmp"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

const iosPrefix = "XCUIElementType"

// setIOS takes one attribute, by its name in XML or in JSON.
func (v *view) setIOS(name, value string) {
	on := value == "true" || value == "1"
	switch name {
	case "type":
		v.Class = value
	case "name":
		v.ID = value
	case "label":
		v.Description = value
	case "value":
		v.Value = value
	case "placeholderValue":
		v.Hint = value
	case "traits":
		v.iosTraits = value
	case "bundleId":
		v.app = value
	case "x":
		v.Bounds = v.Bounds.Add(screen.Point{X: number(value) - v.Bounds.Min.X})
	case "y":
		v.Bounds = v.Bounds.Add(screen.Point{Y: number(value) - v.Bounds.Min.Y})
	case "width":
		v.Bounds.Max.X = v.Bounds.Min.X + number(value)
	case "height":
		v.Bounds.Max.Y = v.Bounds.Min.Y + number(value)
	case "enabled", "isEnabled":
		v.set(screen.Disabled, !on)
	case "visible", "isVisible":
		v.set(screen.Hidden, !on)
	case "selected", "isSelected":
		v.set(screen.Selected, on)
	case "focused", "isFocused":
		v.set(screen.Focused, on)
	}
}

func (v *view) iosType() string { return strings.TrimPrefix(v.Class, iosPrefix) }

func (v *view) hasIOSTrait(name string) bool {
	for trait := range strings.SplitSeq(v.iosTraits, ",") {
		if strings.TrimSpace(trait) == name {
			return true
		}
	}
	return false
}

func interpretIOS(doc *document, tree *screen.Tree) {
	for _, root := range doc.roots {
		tree.App = cmp.Or(root.app, tree.App)
		interpretIOSView(root, screen.Rect{Max: tree.Size}, false)
	}
}

// interpretIOSView works from the leaves up. inMessage is set within an alert or a button.
func interpretIOSView(v *view, whole screen.Rect, inMessage bool) {
	v.Role = iosRole(v)
	for _, kid := range v.kids {
		interpretIOSView(kid, whole, inMessage || v.Role == screen.Dialog || v.Role == screen.Button)
	}
	if v.ID == v.Description { // the name is the identifier or, failing that, the label
		v.ID = ""
	}
	if v.iosType() == "TextView" && isReadOnly(v, inMessage) {
		v.Role, v.Description = screen.Text, cmp.Or(v.Value, v.Description)
	}
	if v.hasIOSTrait("Selected") {
		v.Traits |= screen.Selected
	}
	separateIOSValue(v)
	shapeIOSContainer(v)
	switch {
	case v.iosType() == "StatusBar":
		dropStatus(v, whole)
	case isScrollBar(v):
		v.Description, v.Traits = "", v.Traits|screen.Hidden
	case v.Role == screen.Button && len(v.kids) > 0 && fills(v.Bounds, whole, scrimShare):
		v.Role = "" // the backdrop of a popup
	}
}

// isReadOnly reports whether a text view is known to be a passage, and no field.
func isReadOnly(v *view, inMessage bool) bool {
	if v.Traits.Has(screen.Focused) || v.Hint != "" {
		return false
	}
	return v.hasIOSTrait("StaticText") || v.Value != "" && (inMessage || v.Value == v.Description) ||
		v.find(func(d *view) bool { return d.Role == screen.Link }) != nil
}

func separateIOSValue(v *view) {
	switch v.Role {
	case screen.Text, screen.Heading:
		v.Text, v.Description = cmp.Or(v.Description, v.Value), ""
		if v.Role == screen.Text && v.Value != "" && v.Value != v.Text && len(v.Value) > 1 {
			v.Text, v.Description = v.Value, v.Text // a label with an accessibility label of its own
		}
		v.Value = ""
	case screen.Input:
		v.set(screen.Password, v.iosType() == "SecureTextField")
		if v.Traits.Has(screen.Password) && v.Hint == "" && !strings.ContainsAny(v.Value, "•●*") {
			v.Hint = v.Value // what is typed there is always masked
		}
		if v.Value == v.Hint {
			v.Value = ""
		}
	case screen.Switch, screen.Checkbox, screen.Radio:
		v.Traits |= screen.Checkable
		v.set(screen.Checked, v.Value == "1" || v.Value == "true")
		v.Value = ""
	case screen.Button, screen.Tab:
		if v.Value == "1" && (v.iosTraits == "" || v.Traits.Has(screen.Selected)) {
			v.Traits |= screen.Selected
			v.Value = ""
		}
	case screen.Row:
		if (v.Value == "0" || v.Value == "1") && v.find(func(d *view) bool { return d.Role.IsToggle() }) != nil {
			v.Value = "" // an echo of its switch
		}
	case screen.Spinner:
		if v.Value == "0" { // stopped
			v.Role = screen.Image
		}
		v.Value = ""
	}
	if v.Role.IsControl() || v.Role == screen.Row {
		v.Traits |= screen.Clickable
	}
}

func shapeIOSContainer(v *view) {
	switch v.iosType() {
	case "Application":
		v.ID, v.Description = "", "" // the app's name, which is not drawn
	case "ScrollView", "CollectionView":
		v.Traits |= v.scrollAxis()
	case "Table":
		v.Traits |= screen.ScrollsY
	case "WebView":
		v.Traits |= screen.ScrollsY
		v.set(screen.Drawn, isBlank(v))
	case "Map":
		v.Traits |= screen.Drawn
	case "NavigationBar":
		markNavigationTitle(v)
	case "TabBar", "SegmentedControl":
		v.walk(func(d *view) bool {
			if d.Role == screen.Button {
				d.Role = screen.Tab
			}
			return d.Role != screen.Tab
		})
	case "Switch":
		unwrapSwitch(v)
	}
	switch v.Role {
	case screen.Bar:
		v.lift = bar // listed before the content that scrolls beneath it
	case screen.Keyboard:
		makeKeyboard(v)
	case screen.Dialog:
		makeDialog(v)
		if title := v.find(func(d *view) bool { return d.Role == screen.Text && d.Text == v.Description }); title != nil {
			title.Role = screen.Heading
		}
	}
}

// markNavigationTitle allows for the systems that give the title as a plain view with a label.
func markNavigationTitle(bar *view) {
	for _, kid := range bar.kids {
		if kid.Role == "" && len(kid.kids) == 0 && kid.Description != "" {
			kid.Text, kid.Description = kid.Description, ""
		}
	}
	markBarTitle(bar)
}

// unwrapSwitch handles SwiftUI's toggle: a labelled switch as wide as its row, of which only an inner switch reacts.
func unwrapSwitch(outer *view) {
	for _, inner := range outer.kids {
		if inner.Role == screen.Switch {
			inner.ID, inner.Description = cmp.Or(inner.ID, outer.ID), cmp.Or(outer.Description, inner.Description)
			outer.Role, outer.ID, outer.Description = "", "", ""
			outer.Traits &^= screen.Clickable | screen.Checkable | screen.Checked
		}
	}
}
