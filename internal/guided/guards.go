package guided

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// judge refuses a move that does unasked harm, goes round in a circle, or passes over a better one.
func (e *errand) judge(m *menu, picked move) error {
	name, harm := m.spell(picked), m.harm(picked)
	if !m.clause.allows(harm) {
		return refuse("%s would %s, and the sentence does not ask for that", name, harm)
	}
	if e.confirming && (picked.element == nil || harm == words.None || !confirms(picked.element, harm)) {
		return refuse("%s does not confirm what the dialog asks", name)
	}
	rest := m.after(e.open, picked, e.filled())
	if harm != words.None && slices.ContainsFunc(rest, func(need []token) bool {
		return !senses(need).has(doing) && (senses(need).has(literal) || picked.element.Repeated)
	}) {
		return refuse("%s would %s, and is not tied to %s", name, harm, rest.text(m.clause))
	}
	if len(rest) == 0 && m.clause.has(submits) && m.lacksPassword() && picked.action != flow.Input {
		return refuse("%s would send the form with no password; give one in the sentence", name)
	}
	if err := e.rival(m, picked, rest); err != nil {
		return err
	}
	key := m.Fingerprint() + name + picked.text
	if picked.action == flow.Scroll { // A fingerprint leaves the scroll position out.
		key += m.String()
	}
	if e.tried[key] {
		return refuse("%s was tried on this screen already", name)
	}
	e.tried[key] = true
	return nil
}

// rival refuses a move when another element fits the clause better, or as well.
func (e *errand) rival(m *menu, picked move, rest needs) error {
	name := m.spell(picked)
	for _, other := range m.moves {
		if picked.element == nil || other.element == nil || other.element == picked.element || other.action != picked.action {
			continue
		}
		left := len(m.after(e.open, other, e.filled()))
		twin := slices.Contains(m.twins(picked.element), other.element)
		if twin && left < len(rest) || left == 0 && len(rest) == 0 && m.exact(other.element) && !m.exact(picked.element) {
			return refuse("%s fits the task better than %s", m.spell(other), name)
		}
		if left == 0 && len(rest) == 0 && len(e.open) > 0 && !twin && !m.exact(picked.element) && picked.text == "" &&
			picked.element.Role == other.element.Role {
			return refuse("%s and %s fit the task equally; use the whole label", name, m.spell(other))
		}
		if twin && left == 0 && len(rest) == 0 && len(e.open) > 0 && other.element.RowName() != picked.element.RowName() {
			return refuse("%s and %s fit the task equally; say which row is meant", name, m.spell(other))
		}
	}
	return nil
}

func (v *view) lacksPassword() bool {
	return slices.ContainsFunc(v.numbered, func(e *screen.Element) bool { return e.Traits.Has(screen.Password) && e.Value == "" })
}

// exact reports whether the clause holds an element's whole label.
func (v *view) exact(e *screen.Element) bool {
	return words.Within(v.expand(v.clause.String()), e.Label())
}

// harm is what a move would do. Saying yes to a dialog does what the dialog asks about.
func (v *view) harm(m move) words.HarmKind {
	if m.element == nil || m.element.Role.IsField() || m.action == flow.ScrollTo {
		return words.None
	}
	texts := []string{m.element.Control().Label(), m.element.ID}
	for _, label := range m.element.Labels() {
		texts = append(texts, label.Text)
	}
	if dialog := m.element.Inside(screen.Dialog); dialog != nil && agrees(m.element.Label()) {
		for _, sayer := range dialog.Sayers() {
			texts = append(texts, sayer.Label())
		}
	}
	return words.Harm(strings.Join(texts, " , "))
}

// allows reports whether the sentence, up to the end of this clause, asks for the harm.
// Text to be typed asks for nothing.
func (c *clause) allows(harm words.HarmKind) bool {
	asked := c.sentence[:c.end()]
	for _, t := range c.tokens {
		if t.sense.has(quoted) && c.has(types|submits) {
			asked = strings.Replace(asked, c.sentence[t.start:t.end], " , ", 1)
		}
	}
	return harm == words.None || slices.Contains(words.Harms(asked), harm)
}
