package standin

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/antchfx/xmlquery"

	"github.com/artemis/artemis/internal/screen"
)

const elementKey = "element-6066-11e4-a52e-4f735466cecf"

func noSuchElement() error {
	return refuse(http.StatusNotFound, "no such element", "An element could not be located on the page using the given search parameters")
}

// reference gives a view an id by which later calls name it.
func (a *agent) reference(view *View) object {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.elements = append(a.elements, view)
	id := fmt.Sprintf("00000000-0000-0000-0000-%012d", len(a.elements))
	reference := object{"ELEMENT": id, elementKey: id}
	wanted, _ := a.settings["elementResponseAttributes"].(string)
	if a.describes && a.settings["shouldUseCompactResponses"] == false && slices.Contains(strings.Split(wanted, ","), "rect") {
		reference["rect"] = rectObject(view.Bounds)
	}
	return reference
}

// element gives the view that an id names, as it is now.
func (a *agent) element(id string) (*scene, *View, error) {
	n, _ := strconv.Atoi(id[strings.LastIndex(id, "-")+1:])
	known := read(&a.mu, func() []*View { return a.elements })
	if n < 1 || n > len(known) {
		return nil, nil, noSuchElement()
	}
	s, err := a.phone.look()
	if err != nil {
		return nil, nil, err
	}
	for _, w := range s.windows {
		if view := w.root.find(known[n-1].sameAs); view != nil {
			return s, view, nil
		}
	}
	return nil, nil, refuse(http.StatusNotFound, "stale element reference", "The element '%s' does not exist in DOM anymore", id)
}

// onElement makes a handler for a route that names an element.
func (a *agent) onElement(serve func(request, *scene, *View) (any, error)) handler {
	return func(r request) (any, error) {
		s, view, err := a.element(r.PathValue("element"))
		if err != nil {
			return nil, err
		}
		return serve(r, s, view)
	}
}

func (a *agent) activeElement(request) (any, error) {
	s, err := a.phone.look()
	if err != nil {
		return nil, err
	}
	if s.focus == nil {
		return nil, noSuchElement()
	}
	return a.reference(s.focus), nil
}

// handleFinding adds the routes that find one element and many.
func (a *agent) handleFinding(find func(request) ([]*tag, error)) {
	all := func(r request) ([]object, error) {
		tags, err := find(r)
		found := []object{}
		for _, t := range tags {
			if t.view != nil {
				found = append(found, a.reference(t.view))
			}
		}
		return found, err
	}
	a.handle("POST S/elements", OtherCall, func(r request) (any, error) { return all(r) })
	a.handle("POST S/element", OtherCall, func(r request) (any, error) {
		found, err := all(r)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, noSuchElement()
		}
		return found[0], nil
	})
}

func (t *tag) where(attribute, value string) (found []*tag) {
	for _, candidate := range t.flatten() {
		if has, ok := candidate.get(attribute); ok && has == value {
			found = append(found, candidate)
		}
	}
	return found
}

func (t *tag) xpath(expression string) ([]*tag, error) {
	document, err := xmlquery.Parse(strings.NewReader(dialect{substitute: '?'}.document(t)))
	if err != nil {
		return nil, err
	}
	nodes, err := xmlquery.QueryAll(document, expression)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "invalid selector", "%v", err)
	}
	tags := map[*xmlquery.Node]*tag{}
	var pair func(*xmlquery.Node, *tag)
	pair = func(node *xmlquery.Node, t *tag) {
		tags[node], node = t, node.FirstChild
		for _, child := range t.children {
			pair(node, child)
			node = node.NextSibling
		}
	}
	pair(document.LastChild, t)
	var found []*tag
	for _, node := range nodes {
		if tags[node] != nil {
			found = append(found, tags[node])
		}
	}
	return found, nil
}

func (a *agent) unknownStrategy(strategy string) error {
	a.phone.noteUnknown("locator strategy " + strategy)
	return refuse(http.StatusBadRequest, "invalid selector", "Locator strategy '%s' is not supported", strategy)
}

func rectObject(r screen.Rect) object {
	return object{"x": r.Min.X, "y": r.Min.Y, "width": r.Dx(), "height": r.Dy()}
}

func sizeObject(size screen.Point) object { return object{"width": size.X, "height": size.Y} }

func tapAt(at screen.Point) stroke { return stroke{from: at, to: at} }

// shownText is what a view shows: a field's hint while it is empty, and dots for a password.
func (v *View) shownText() string {
	switch {
	case v.Role == screen.Input && v.Text == "":
		return v.Hint
	case v.is(screen.Password):
		return strings.Repeat("•", len([]rune(v.Text)))
	}
	return v.Text
}
