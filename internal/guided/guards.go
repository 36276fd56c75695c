package guided

import (
	"context"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// guard passes a move, refuses it, or puts it to the person.
func (k *Case) guard(ctx context.Context, p *progress, m *move) error {
	if err := k.refuseMove(p, m); err != nil {
		return err
	}
	e := m.element
	isSetting := e != nil && (e.Role == screen.Switch || e.Role == screen.Checkbox)
	if !isSetting || m.origin != byModel || k.shares(append(m.labels(), e.RowName()), k.tokens()) || e.Content() == m.Arg {
		return nil
	}
	return k.approve(ctx, "The case does not name this switch. Is the step right for "+quoteAll([]string{p.String()})+"?", k.told(*m))
}

// refuseMove refuses a move that does unasked harm, leaves the app, goes round in a circle,
// types what it must not, or passes over a better one.
func (k *Case) refuseMove(p *progress, m *move) error {
	name, harm, e := k.told(*m), harmOf(*m), m.element
	switch {
	case !k.allows(p, *m, harm):
		return refuse("%s would %s, and the case does not ask for that", name, harm)
	case p.leadsIn && !k.shares(m.labels(), p.tokens) && harm == words.None && m.Action != flow.Scroll && !p.has(gesture|leads|precedes):
		return refuse("the stage does not ask for %s", name)
	case m.touches() && leavesApp(m.labels()) && !leavesApp([]string{p.String()}):
		return refuse("%s would leave the app", name)
	case m.touches() && e != nil && e.Role.IsToggle() && !p.has(gesture) && m.origin == byModel:
		return refuse("%s is a switch: use set", name)
	case e != nil && !e.Enabled():
		return refuse("%s is disabled", name)
	case k.skipsPassword(p, *m):
		return refuse("%s would send the form with no password", name)
	case m.Action == flow.Set && e != nil && e.Role.IsToggle() && !slices.Contains([]string{"", m.Arg}, k.wantedState(p.clause, e)):
		return refuse("%s is the opposite of what the stage says", name)
	case k.circles(p, *m):
		return refuse("%s was tried on this screen already", name)
	case m.Action == flow.Input || m.Action == flow.Set:
		if err := k.refuseText(p, m); err != nil {
			return err
		}
	}
	return k.refuseGuess(p, *m)
}

// harmOf is what a move would do. Saying yes to a dialog does what the dialog asks about.
func harmOf(m move) words.HarmKind {
	e := m.element
	if !m.touches() || e != nil && e.Role.IsField() {
		return words.None
	}
	texts := m.labels()
	if e == nil {
		return words.Harm(strings.Join(append(texts, m.Target.Label), " , "))
	}
	texts = append(texts, e.Control().Label(), e.ID)
	if dialog := e.Inside(screen.Dialog); dialog != nil && agrees(e.Label()) {
		for _, sayer := range dialog.Sayers() {
			texts = append(texts, sayer.Label())
		}
	}
	return words.Harm(strings.Join(texts, " , "))
}

// allows reports whether the stage asks for a harm, or confirms one that the stage before it
// asked for. Text to be typed asks for nothing.
func (k *Case) allows(p *progress, m move, harm words.HarmKind) bool {
	if harm == words.None {
		return true
	}
	asking := []*progress{p}
	if m.seen.Dialog != nil {
		asking = k.stages[max(0, len(k.stages)-3):]
	}
	for _, d := range k.doubts {
		if len(d.owed) > 0 {
			asking = append(slices.Clip(asking), d.progress)
		}
	}
	return slices.ContainsFunc(asking, func(stage *progress) bool { return k.asksFor(stage, m, harm) })
}

func (k *Case) asksFor(p *progress, m move, harm words.HarmKind) bool {
	if p.isCheck || p.leadsIn && !p.recaps {
		return false
	}
	asked := spoken(only(p.tokens, func(t token) bool { return !t.is(quoted) || !p.has(types|submits) }))
	if slices.Contains(words.Harms(asked), harm) || harm == words.Send && holdsAny(asked, "submit", "提交") {
		return true
	}
	if at := slices.Index(k.stages, p); p.has(refers) && at > 0 && k.shares(m.labels(), only(p.tokens, having(verb))) {
		asked += " " + spoken(only(k.stages[at-1].tokens, token.names)) // "cancel it", of an order
	}
	spelt := slices.ContainsFunc(m.labels(), func(label string) bool { return words.Harm(label) == harm && k.spells(asked, label) })
	return spelt || m.seen.Dialog != nil && slices.ContainsFunc(p.deeds, func(d *deed) bool {
		return d.harm != words.None && d.after.Dialog != nil && samePage(d.after, m.seen)
	})
}

func leavesApp(texts []string) bool {
	return holdsAny(strings.Join(texts, " , "), "open in browser", "open in safari", "open in chrome", "system settings", "device settings",
		"phone settings", "app store", "play store", "google play", "浏览器打开", "浏览器中打开", "系统设置", "应用商店", "应用市场")
}

// skipsPassword reports whether a move would sign in with no password, where the case does not mean that.
func (k *Case) skipsPassword(p *progress, m move) bool {
	isButton := m.touches() && m.element != nil && m.element.Control().Role == screen.Button
	return isButton && lacksPassword(k.now) && k.shares(m.labels(), only(p.tokens, having(submits))) &&
		!holdsAny(p.String(), "without", "empty", "blank", "no", "空", "不")
}

func lacksPassword(s *screen.Snapshot) bool {
	return slices.ContainsFunc(s.Listed(), func(e *screen.Element) bool { return e.Traits.Has(screen.Password) && e.Value == "" })
}

// wantedState gives the state that a clause asks of a toggle, or "".
func (k *Case) wantedState(c *clause, toggle *screen.Element) string {
	if wanted := state(c.tokens); wanted != "" {
		if len(c.segments()) == 1 && !k.shares(append(labels(toggle), toggle.RowName()), c.tokens) && c.has(leads) {
			return "" // 打开 means "open" here
		}
		return wanted
	}
	for _, segment := range c.segments() {
		if k.spells(c.span(segment), toggle.Label()) {
			return state(segment)
		}
	}
	return ""
}

// circles reports whether a move was made on the same screen before, more often than the stage says.
func (k *Case) circles(p *progress, m move) bool {
	allowed := 1
	for _, t := range only(p.tokens, having(counts)) {
		allowed = max(allowed, t.number)
	}
	here := slices.DeleteFunc(slices.Clone(p.deeds), func(d *deed) bool {
		scrolled := m.Action == flow.Scroll && d.seen.Text() != k.now.Text()
		return scrolled || !screen.Compare(d.seen, k.now).Without((*screen.Element).ChangesByItself).Empty()
	})
	return repeats(here, m) >= allowed
}

// refuseGuess refuses a move when another element fits the stage better, or as well.
func (k *Case) refuseGuess(p *progress, m move) error {
	e := m.element
	if e == nil || m.Action == flow.Input || m.Action == flow.ScrollTo || m.origin != byModel && m.origin != byRule {
		return nil
	}
	openAfter := func(element *screen.Element) int {
		other := m
		other.element = element
		return len(k.unmet(p.clause, append(slices.Clip(p.deeds), &deed{move: other, harm: harmOf(other)})))
	}
	open, before, exact := openAfter(e), len(k.unmet(p.clause, p.deeds)), k.spells(p.String(), e.Label())
	if e.Repeated && harmOf(m) != words.None && e.RowName() != "" && !k.namesRow(p, e) && slices.ContainsFunc(p.tokens, token.names) && open > 0 {
		return refuse("%s would %s in the row %q, which the case does not name", k.told(m), harmOf(m), k.safe(e.RowName()))
	}
	for _, other := range newView(k.now, k.wording, p.tokens).numbered {
		if other == e || other.Role != e.Role || !other.IsControl() {
			continue
		}
		twin, left := other.Label() == e.Label(), openAfter(other)
		isNamed := left == 0 && before > 0 && (p.onlyLeads() || m.Action == flow.Set) && k.spells(p.String(), other.Label())
		switch {
		case twin && left < open, isNamed && (open == 0 && !exact || open > 0 && m.last):
			return refuse("%q fits the stage better than %s", k.safe(words.Tidy(other.Label()+" "+other.RowName())), k.told(m))
		case twin && e.Role == screen.Button && e.Repeated && other.RowName() != e.RowName() && !k.namesRow(p, e) && !isPlace(p, e):
			return refuse("the case does not say which row's %q is meant", k.safe(e.Label()))
		case !twin && left == 0 && open == 0 && before > 0 && !exact && m.Action == flow.Set:
			return refuse("%s and %q fit the stage equally; use the whole label", k.told(m), k.safe(other.Label()))
		}
	}
	return nil
}

// isPlace reports whether an element is called by a name such as qa01/shop that the stage gives.
// All that have it lead to the same place, though a phone shows links as buttons.
func isPlace(p *progress, e *screen.Element) bool {
	return slices.ContainsFunc(p.tokens, func(t token) bool {
		return t.is(literal) && !t.is(quoted) && words.HasLetter(t.text) && words.Same(t.text, e.Label())
	})
}

// namesRow reports whether the case says which row is meant: by a word of it, by its place, or as one of all.
func (k *Case) namesRow(p *progress, e *screen.Element) bool {
	about := p.tokens
	if p.has(refers) {
		about = k.tokens()
	}
	names := runs(about, token.names)
	isWhole := func(e *screen.Element) bool {
		return slices.ContainsFunc(names, func(name []token) bool { return k.covers([]string{e.RowName()}, name) })
	}
	isPartly := k.shares([]string{e.RowName()}, about) && !slices.ContainsFunc(k.now.Contents(), func(other *screen.Element) bool {
		return other.Label() == e.Label() && isWhole(other)
	})
	return isWhole(e) || isPartly || holdsAny(p.String(), "last", "any", "all", "every", "each", "both", "最后", "任意", "所有", "全部", "每个") ||
		slices.ContainsFunc(p.tokens, func(t token) bool { return t.is(ordinal) && t.number == rowNumber(e) })
}
