package web

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

func roleOf(b *box) screen.Role {
	a := b.Attributes
	declared, _, _ := strings.Cut(a["role"], " ")
	switch {
	case b.Tag == "input" && declared != "switch":
		return inputRole(b)
	case b.Tag == "textarea", b.Editable:
		return screen.Input
	case declared == "progressbar" && a["aria-valuenow"] == "", b.Tag == "progress" && b.Value == "":
		return screen.Spinner
	case a["aria-haspopup"] == "listbox":
		return screen.Picker
	case a["aria-haspopup"] != "" && a["aria-haspopup"] != "false" && declared == "" && b.Tag != "a", declared == "menu" && opensMenu(b):
		return screen.Button
	}
	if role := ariaRole(declared); role != "" {
		return role
	}
	if href, linked := a["href"]; b.Tag == "a" && linked {
		if href == "#" || strings.HasPrefix(href, "javascript:") || hasClass(b, "btn", "button") {
			return screen.Button
		}
		return screen.Link
	}
	if role := tagRole(b.Tag); role != "" {
		return role
	}
	// A page about toasts may have that class too.
	if hasClass(b, "toast", "snackbar") && !b.Clickable && b.Box != nil && b.Box[3]-b.Box[1] < screenHeight/2 {
		return screen.Toast
	}
	if b.Pictured && len(b.Children) == 0 {
		return screen.Image
	}
	return ""
}

// opensMenu tells a control that wraps its menu, and is marked as that, from the menu itself.
func opensMenu(b *box) bool {
	isItem := func(child *box) bool {
		return child.Tag == "li" || strings.HasPrefix(child.Attributes["role"], "menuitem")
	}
	return b.Clickable && !slices.ContainsFunc(b.Children, isItem)
}

func inputRole(b *box) screen.Role {
	switch strings.ToLower(b.Attributes["type"]) {
	case "checkbox":
		if hasClass(b, "switch", "toggle") {
			return screen.Switch
		}
		return screen.Checkbox
	case "radio":
		return screen.Radio
	case "range":
		return screen.Slider
	case "button", "submit", "reset", "image", "file", "color":
		return screen.Button
	}
	return screen.Input
}

func ariaRole(role string) screen.Role {
	switch role {
	case "button", "link", "switch", "checkbox", "radio", "slider", "tab", "heading", "row", "list", "dialog":
		return screen.Role(role)
	case "menuitem", "option", "treeitem":
		return screen.Button
	case "menuitemcheckbox":
		return screen.Checkbox
	case "menuitemradio":
		return screen.Radio
	case "combobox":
		return screen.Picker
	case "alertdialog":
		return screen.Dialog
	case "listitem":
		return screen.Row
	case "listbox", "menu", "grid", "table", "feed":
		return screen.List
	case "toolbar", "tablist":
		return screen.Bar
	case "progressbar", "meter":
		return screen.Progress
	case "img", "image":
		return screen.Image
	}
	return ""
}

func tagRole(tag string) screen.Role {
	switch tag {
	case "button", "summary":
		return screen.Button
	case "select":
		return screen.Picker
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return screen.Heading
	case "img", "svg", "canvas", "video":
		return screen.Image
	case "ul", "ol", "table":
		return screen.List
	case "li", "tr":
		return screen.Row
	case "dialog":
		return screen.Dialog
	case "progress", "meter":
		return screen.Progress
	}
	return ""
}

// hasClass reports whether a class name is one of the words, or ends in one, as "weui-switch" does.
func hasClass(b *box, wanted ...string) bool {
	for class := range strings.FieldsSeq(b.Attributes["class"]) {
		last := class[strings.LastIndexAny(class, "-_")+1:]
		if slices.ContainsFunc(wanted, func(word string) bool { return strings.EqualFold(last, word) }) {
			return true
		}
	}
	return false
}

// isMarkedCurrent knows "active" and "tab--active", but not "cell_active", which only styles a press.
func isMarkedCurrent(b *box) bool {
	for class := range strings.FieldsSeq(b.Attributes["class"]) {
		if last := class[strings.LastIndex(class, "-")+1:]; last == "active" || last == "selected" {
			return true
		}
	}
	return false
}

func when(condition bool, traits screen.Traits) screen.Traits {
	if condition {
		return traits
	}
	return 0
}

func surfaceTraits(b *box) screen.Traits {
	return when(b.Solid, screen.Solid) | when(b.Cover >= 0.85, screen.Opaque) | when(b.Cover >= 0.05 && b.Cover < 0.85, screen.Tinted) |
		when(b.Pinned, screen.Pinned) | when(b.Confines, screen.Confines) |
		when(b.ScrollsX, screen.ScrollsX) | when(b.ScrollsY, screen.ScrollsY)
}

func stateTraits(b *box, role screen.Role) screen.Traits {
	a := b.Attributes
	is := func(name string) bool { return a[name] == "true" }
	_, readOnly := a["readonly"]
	current := a["aria-current"] != "" && a["aria-current"] != "false"
	inTabs := role == screen.Tab || role == screen.Link || role == screen.Row || role == screen.Button || b.Clickable
	listens := b.Clickable && b.Tag != "html" && b.Tag != "body" && b.Tag != "label" && b.Tag != "form"
	return when(listens, screen.Clickable) |
		when(a["aria-pressed"] != "" || a["aria-checked"] != "", screen.Checkable) |
		when(b.Checked || is("aria-checked") || is("aria-pressed"), screen.Checked) |
		when(is("aria-selected") || current || a["aria-selected"] == "" && inTabs && isMarkedCurrent(b), screen.Selected) |
		when(b.Disabled || is("aria-disabled") || role.IsControl() && hasClass(b, "disabled"), screen.Disabled) |
		when(b.Focused, screen.Focused) |
		when(role == screen.Input && (b.Masked || strings.HasSuffix(a["autocomplete"], "-password")), screen.Password) |
		when(readOnly, screen.ReadOnly) |
		when(b.Modal || is("aria-modal"), screen.Modal) |
		when(b.Spinning, screen.Spinning) | when(b.Restless, screen.Restless) |
		when(is("aria-busy"), screen.Busy) |
		when(b.Tag == "canvas", screen.Drawn)
}
