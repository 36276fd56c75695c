package guided

import (
	"maps"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// menu lists the moves that fit. When one of them would finish the clause, or set a switch or
// fill a field that it names, those that have nothing to do with the clause are left out.
func (e *errand) menu(v *view) *menu {
	m := &menu{view: v}
	e.offerFields(m)
	fills := len(m.moves) > 0 && v.clause.has(types|submits)
	e.offerTouches(m)
	rest := func(each move) int { return len(v.after(e.open, each, e.filled())) }
	finishes := len(e.open) > 0 && slices.ContainsFunc(m.moves, func(each move) bool { return rest(each) == 0 })
	sets := slices.ContainsFunc(m.moves, func(each move) bool { return each.action == flow.Set && each.text == "" })
	if finishes || sets || fills && e.namesField(v) {
		m.moves = slices.DeleteFunc(m.moves, func(each move) bool { return rest(each) == len(e.open) })
		return m
	}
	if !v.clause.asksFor(flow.Scroll) && slices.ContainsFunc(v.Elements, func(e *screen.Element) bool { return e.Traits.Has(screen.ScrollsY) }) {
		m.offer(move{action: flow.Scroll})
	}
	if len(e.made) > 0 && !e.confirming {
		m.offer(move{action: done})
	}
	m.offer(move{action: stuck})
	return m
}

// namesField reports whether a field on the screen, or its form, goes by a word of the clause.
func (e *errand) namesField(v *view) bool {
	return slices.ContainsFunc(needsOf(v.clause), func(need []token) bool {
		return v.titled(need) || slices.ContainsFunc(v.numbered, func(field *screen.Element) bool {
			return field.Role == screen.Input && v.covers(v.labels(field), need[:1])
		})
	})
}

// offerFields offers each value to the fields that may take it. No field is filled twice.
func (e *errand) offerFields(m *menu) {
	fields := slices.DeleteFunc(slices.Clone(m.numbered), func(f *screen.Element) bool {
		return !f.Role.IsField() || f.Role.IsToggle() || !f.Enabled()
	})
	values := m.values(fields)
	pairs := m.pair(fields, values)
	for i, value := range values {
		text := m.clause.span(value)
		for _, field := range fields {
			own, named := pairs[field]
			mayBeSecret := strings.Contains(text, "${")
			if !named && field.Traits.Has(screen.Password) && !mayBeSecret {
				continue
			}
			if named && own != i || !named && slices.Contains(slices.Collect(maps.Values(pairs)), i) {
				continue
			}
			if slices.ContainsFunc(e.made, func(old move) bool {
				return old.text != "" && (old.element.Label() == field.Label() && field.Value != "" || old.text == text && !named)
			}) {
				continue
			}
			action := flow.Set
			if field.Role == screen.Input {
				action = flow.Input
			}
			m.offer(move{action, slices.Index(m.numbered, field) + 1, field, text})
		}
	}
}

func (e *errand) offerTouches(m *menu) {
	c := m.clause
	for i, element := range m.numbered {
		touch := func(action flow.Action) { m.offer(move{action: action, number: i + 1, element: element}) }
		named := slices.ContainsFunc(e.open, func(need []token) bool { return m.covers(m.labels(element), need) })
		switch {
		case c.asksFor(flow.Scroll) && named:
			touch(flow.ScrollTo)
		case !element.Enabled() || !element.IsControl() && (!named || element.Role == screen.Heading):
		case c.asksFor(flow.LongPress):
			touch(flow.LongPress)
		case c.asksFor(flow.DoubleTap):
			touch(flow.DoubleTap)
		case element.Role.IsToggle() && c.has(turnsOn|turnsOff):
			if slices.ContainsFunc(e.open, func(need []token) bool { return m.covers(append(m.labels(element), element.RowName()), need) }) {
				touch(flow.Set)
			}
		case !element.Role.IsField() || named && !c.has(types|submits):
			touch(flow.Tap)
		}
	}
	for _, action := range []flow.Action{flow.Back, flow.Scroll, flow.Swipe, flow.HideKeyboard, flow.Press} {
		if c.asksFor(action) || action == flow.Press && e.filled() != nil && c.has(submits) {
			m.offer(move{action: action})
		}
	}
}
