package standin

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

const typePrefix = "XCUIElementType"

func (i *IOS) handleReading() {
	a := i.agent
	i.both("GET /source", TreeCall, i.alive(i.source))
	i.both("GET /screenshot", PictureCall, func(request) (any, error) { return i.picture() })
	i.both("GET /window/size", OtherCall, i.alive(func(request) (any, error) { return sizeObject(i.blank().size()), nil }))
	a.handle("GET S/window/rect", OtherCall, i.alive(func(request) (any, error) { return rectObject(i.blank().bounds()), nil }))
	i.both("GET /wda/screen", OtherCall, func(request) (any, error) {
		s := i.blank()
		return object{"scale": s.Scale, "screenSize": sizeObject(s.size()), "statusBarSize": sizeObject(screen.Point{X: s.size().X, Y: s.statusBar()})}, nil
	})
	i.both("GET /orientation", OtherCall, i.orientation)
	a.handleFinding(i.find)
	a.handle("GET S/element/active", OtherCall, i.alive(a.activeElement))
	a.handle("GET S/element/{element}/rect", OtherCall, a.onElement(func(_ request, _ *scene, v *View) (any, error) { return rectObject(v.Bounds), nil }))
	a.handle("GET S/element/{element}/displayed", OtherCall, a.onElement(func(request, *scene, *View) (any, error) { return true, nil }))
	a.handle("GET S/element/{element}/enabled", OtherCall, a.onElement(func(_ request, _ *scene, v *View) (any, error) { return !v.is(screen.Disabled), nil }))
	a.handle("GET S/element/{element}/text", OtherCall, a.onElement(func(_ request, _ *scene, v *View) (any, error) {
		label, value := iosWords(v)
		return cmp.Or(value, label), nil
	}))
	a.handle("GET S/element/{element}/attribute/{name}", OtherCall, a.onElement(func(r request, _ *scene, v *View) (any, error) {
		value, has := iosTag(v, iosType(v), 0, func(screen.Rect) bool { return true }).get(r.PathValue("name"))
		return when[any](has, value), nil
	}))
}

func iosType(v *View) string {
	switch {
	case v.is(screen.Password):
		return "SecureTextField"
	case v.Role == screen.List:
		return "Table"
	case v.is(screen.ScrollsX | screen.ScrollsY):
		return "ScrollView"
	}
	return cmp.Or(map[screen.Role]string{
		screen.Button: "Button", screen.Tab: "Button", screen.Picker: "Button", screen.Radio: "Button", screen.Link: "Link",
		screen.Input: "TextField", screen.Switch: "Switch", screen.Checkbox: "Switch", screen.Slider: "Slider", screen.Image: "Image",
		screen.Row: "Cell", screen.Progress: "ProgressIndicator", screen.Spinner: "ActivityIndicator", screen.Keyboard: "Keyboard",
	}[v.Role], when(v.Text != "", "StaticText"), when(v.takesTaps(), "Button"), "Other")
}

// iosWords gives a view's label and value. A button's label joins the texts within it.
func iosWords(v *View) (label, value string) {
	switch kind := iosType(v); {
	case v.Role == screen.Input, v.Role == screen.Slider, v.Role == screen.Progress, v.Role == screen.Picker:
		return v.Description, v.shownText()
	case kind == "StaticText":
		return cmp.Or(v.Description, v.Text), v.Text
	case kind == "ActivityIndicator":
		return "In progress", "1"
	case kind == "Button", kind == "Link", kind == "Switch":
		var texts []string
		for view := range v.all() {
			texts = append(texts, when(view.Text != "", []string{view.Text})...)
		}
		return cmp.Or(v.Description, strings.Join(texts, ", ")), cmp.Or(when(v.is(screen.Checked|screen.Selected), "1"), when(kind == "Switch", "0"))
	}
	return v.Description, ""
}

func iosTag(v *View, kind string, index int, visible func(screen.Rect) bool) *tag {
	t := &tag{name: typePrefix + kind, view: v}
	label, value := iosWords(v)
	t.set("type", t.name)
	t.setIfAny("value", value)
	t.setIfAny("name", cmp.Or(v.ID, label))
	t.setIfAny("label", label)
	t.set("enabled", !v.is(screen.Disabled))
	t.set("visible", visible(v.Bounds))
	t.set("accessible", v.takesTaps() && kind != "Cell" || kind == "StaticText")
	t.set("x", v.Bounds.Min.X)
	t.set("y", v.Bounds.Min.Y)
	t.set("width", v.Bounds.Dx())
	t.set("height", v.Bounds.Dy())
	t.set("index", index)
	t.setIfAny("placeholderValue", v.Hint)
	t.set("traits", strings.Join(slices.Concat(
		when(v.is(screen.Selected) || v.Role == screen.Radio && v.is(screen.Checked), []string{"Selected"}),
		when(slices.Contains([]string{"Button", "Link", "Image", "StaticText"}, kind), []string{kind}),
		when(v.Role == screen.Heading, []string{"Header"}), when(v.is(screen.Disabled), []string{"NotEnabled"}),
	), ", "))
	for n, child := range v.Children {
		childKind := iosType(child)
		if v.Role == screen.Keyboard && child.Description != returnKey {
			childKind = "Key"
		}
		t.children = append(t.children, iosTag(child, childKind, n, visible))
	}
	return t
}

// hierarchy gives the active app's windows. A system alert belongs to SpringBoard, and is not among another app's.
func (i *IOS) hierarchy() (*tag, error) {
	s, err := i.look()
	if err != nil {
		return nil, err
	}
	bundle, pid := i.activeApp()
	name := cmp.Or(when(bundle == springBoard, " "), "Shop")
	root := iosTag(&View{Description: name, Bounds: s.bounds()}, "Application", 0, func(screen.Rect) bool { return true })
	root.set("processId", pid)
	root.set("bundleId", bundle)
	for n, w := range s.windows {
		if w.kind == statusWindow || (w.kind == homeWindow || w.kind == systemWindow) != (bundle == springBoard) {
			continue
		}
		visible := func(r screen.Rect) bool {
			return !slices.ContainsFunc(s.windows[n+1:], func(above window) bool {
				return above.kind == dialogWindow || above.kind == keyboardWindow && r.In(above.root.Bounds)
			})
		}
		root.children = append(root.children, s.iosWindow(w, len(root.children), visible))
	}
	return root.prune(int(i.agent.number("snapshotMaxDepth"))), nil
}

func (s *scene) iosWindow(w window, index int, visible func(screen.Rect) bool) *tag {
	content := []*tag{iosTag(w.root, iosType(w.root), 0, visible)}
	if w.kind == dialogWindow || w.kind == systemWindow {
		w.root.Description = w.root.name()
		content[0] = iosTag(w.root, "Alert", 0, visible)
	}
	if w.kind == appWindow && s.toast != "" { // iOS has no toast of its own, so apps draw one
		size := s.size()
		toast := &View{Text: s.toast, Bounds: screen.Box(size.X/5, size.Y*3/5, size.X*4/5, size.Y*3/5+32)}
		content = append(content, iosTag(toast, "StaticText", 1, visible))
	}
	for _, kind := range []string{"Other", "Other", "Window"} {
		wrapper := iosTag(&View{Bounds: s.bounds()}, kind, when(kind == "Window", index), visible)
		wrapper.children, content = content, []*tag{wrapper}
	}
	return content[0]
}

func (i *IOS) source(r request) (any, error) {
	query := r.URL.Query()
	format, excluded := strings.ToLower(cmp.Or(query.Get("format"), "xml")), query.Get("excluded_attributes")
	if format != "xml" && format != "json" {
		return nil, invalidArgument("Unknown source format '%s'. Only [xml, json, description] source formats are supported.", format)
	}
	if format == "xml" {
		i.coolOff("animationCoolOffTimeout")
		excluded = strings.ToLower(excluded)
	}
	root, err := i.hierarchy()
	if err != nil {
		return nil, err
	}
	for _, t := range root.flatten() {
		t.attributes = slices.DeleteFunc(t.attributes, func(attribute [2]string) bool {
			return slices.Contains(strings.Split(excluded, ","), cmp.Or(when(format == "xml", strings.ToLower(attribute[0])), attribute[0]))
		})
	}
	if format == "json" {
		return jsonSource(root, !slices.Contains(strings.Split(excluded, ","), "focused")), nil
	}
	if scope := query.Get("scope"); scope != "" {
		root = &tag{name: scope, children: []*tag{root}}
	}
	return dialect{header: `<?xml version="1.0" encoding="UTF-8"?>`, newline: "\n", indent: "  ", substitute: '\ufffd'}.document(root), nil
}

func jsonSource(t *tag, withFocus bool) object {
	bit := func(on bool) string { return strconv.Itoa(when(on, 1)) }
	node := object{"type": strings.TrimPrefix(t.name, typePrefix), "rect": rectObject(t.view.Bounds), "rawIdentifier": when[any](t.view.ID != "", t.view.ID)}
	for _, name := range []string{"name", "label", "value"} {
		value, has := t.get(name)
		node[name] = when[any](has, value)
	}
	for name, key := range map[string]string{"enabled": "isEnabled", "visible": "isVisible", "accessible": "isAccessible"} {
		if value, has := t.get(name); has {
			node[key] = bit(value == "true")
		}
	}
	for _, name := range []string{"placeholderValue", "traits"} {
		if value, has := t.get(name); has {
			node[name] = value
		}
	}
	if withFocus { // this is the focus of a remote control, not the keyboard's
		node["isFocused"] = bit(false)
	}
	var children []object
	for _, child := range t.children {
		children = append(children, jsonSource(child, withFocus))
	}
	if children != nil {
		node["children"] = children
	}
	return node
}

func (i *IOS) find(r request) ([]*tag, error) {
	if _, err := i.alive(constant(nil))(r); err != nil {
		return nil, err
	}
	root, err := i.hierarchy()
	if err != nil {
		return nil, err
	}
	switch strategy, selector := r.body.Get("using").String(), r.body.Get("value").String(); strategy {
	case "id", "name", "accessibility id":
		return root.where("name", selector), nil
	case "class name":
		return root.where("type", selector), nil
	case "xpath":
		return root.xpath(selector)
	case "predicate string":
		if parts := regexp.MustCompile(`^(name|label|value|type) ==? ['"]([^'"\\]*)['"]$`).FindStringSubmatch(selector); parts != nil {
			return root.where(parts[1], parts[2]), nil
		}
		return nil, i.agent.unknownStrategy(strategy + " " + selector)
	case "":
		return nil, refuse(http.StatusBadRequest, "invalid selector", "Invalid locator requested: (null)")
	default:
		return nil, i.agent.unknownStrategy(strategy)
	}
}
