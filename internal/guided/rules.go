package guided

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// directMove reads a stage as a direct form. Its target must be on the screen, unless the
// form is beyond doubt and nothing else is left to try.
func (k *Case) directMove(p *progress, lastResort bool) (move, bool) {
	step := flow.ParseSentence(p.String())
	sure := step.Action != flow.Sentence || step.StandsAlone()
	if !sure && len(step.Body) == 0 || len(p.deeds) > 0 || p.has(refers) {
		return move{}, false
	}
	if step.Action == flow.Sentence {
		step = step.Body[0]
	}
	m := move{Step: step, origin: byForm, stage: p.number, last: true, seen: k.now, element: k.find(k.now, step)}
	switch e := m.element; {
	case step.Action == flow.Input && step.Target == nil:
		return m, sure && (k.now.Focused() != nil || lastResort)
	case sure && (step.Target == nil || e != nil || lastResort || k.Model == nil):
		return m, true
	case sure:
		return m, scrolls(k.now) && (step.Action == flow.ScrollTo || p.has(quoted) && step.Action == flow.Tap)
	case e == nil || !e.Control().IsControl():
		return m, false
	case step.Action == flow.Set:
		return m, e.Control().Role.IsToggle()
	case e.Control().Role.IsToggle():
		// "Select M" and 打开推送 mean on, where a tap might turn it off. "Open Wi-Fi" is no switch's business.
		m.Action, m.Arg = flow.Set, flow.On
		return m, step.Action == flow.Tap && !words.Same(p.tokens[0].text, "open")
	}
	return m, true
}

// needsNoStep reports whether a stage only recalls the one before it, or only names the subject of its check.
func (k *Case) needsNoStep(p *progress) bool {
	if n := len(k.stages); p.recaps && n > 1 {
		before := k.stages[n-2]
		open := slices.DeleteFunc(k.unmet(p.clause, before.deeds), func(n need) bool {
			isOffered := slices.ContainsFunc(k.now.Contents(), func(e *screen.Element) bool { return e.Role == screen.Button && k.covers(labels(e), n) })
			return n[0].is(verb) && !n[0].is(gesture) && k.sendsForm(before.deeds) && !isOffered
		})
		if !before.isCheck && len(before.deeds) > 0 && len(open) == 0 && len(needsOf(p.clause)) > 0 && !p.has(leads) {
			return true
		}
	}
	if !p.leadsIn || p.tokens[0].is(leads|gesture) {
		return false
	}
	check := k.clauses[p.number]
	expected := only(check.tokens, func(t token) bool { return t.is(quoted) })
	if len(expected) > 0 && !check.denied && !slices.ContainsFunc(expected, func(t token) bool { return !k.traces(k.now, t.text) }) {
		return true
	}
	// "Order 7 should say…" may mean its own page, when the order is a row of a list.
	name := p.span(only(p.tokens, token.names))
	return !p.recaps && (check.denied || !slices.ContainsFunc(k.now.Contents(), func(e *screen.Element) bool {
		isRow := e.Role != screen.Button || !words.Same(e.Label(), k.expand(name)) // on a phone, a button that says more
		return e.IsControl() && e.Repeated && !e.Role.IsField() && isRow && k.isCalled(e, name)
	}))
}

// isCalled reports whether a name is one of an element's whole labels.
func (k *Case) isCalled(e *screen.Element, name string) bool {
	return slices.ContainsFunc(labels(e), func(label string) bool { return words.Same(label, k.expand(name)) })
}

// soleMove gives the one touch that would finish the stage, where the case's own words name it.
func (k *Case) soleMove(p *progress) (move, bool) {
	if p.leadsIn || p.ruledOut || p.has(counts|ordinal) || len(p.refusals) > 0 || len(needsOf(p.clause)) == 0 {
		return move{}, false
	}
	confirming := k.awaitsConfirmation(p)
	if !confirming && (p.has(submits) || p.has(types) && hasEmptyField(k.now) || len(p.deeds) > 0 && len(k.unmet(p.clause, p.deeds)) == 0) {
		return move{}, false
	}
	v := newView(k.now, k.wording, p.tokens)
	var fitting []move
	for _, e := range v.numbered {
		m := move{Step: flow.Step{Action: flow.Tap}, origin: byRule, stage: p.number, last: true, seen: k.now, element: e}
		if e.Role.IsToggle() {
			m.Action, m.Arg = flow.Set, k.wantedState(p.clause, e)
		}
		if confirming && confirms(e, p.latest().harm) || !confirming && k.finishes(p, m) {
			fitting = append(fitting, m)
		}
	}
	if len(fitting) != 1 {
		return move{}, false
	}
	m := fitting[0]
	m.Target = v.target(m.element, m.Action, k.tokens())
	return m, k.refuseMove(p, &m) == nil
}

func (k *Case) finishes(p *progress, m move) bool {
	e := m.element
	if !e.IsControl() || !e.Enabled() || !k.shares(m.labels(), p.tokens) {
		return false
	}
	if m.Action == flow.Set && m.Arg == "" || m.Action == flow.Tap && (e.Role.IsField() || !k.spells(p.String(), e.Label())) {
		return false
	}
	// The element must add something, and not only stand on a screen whose title the clause names.
	with := append(slices.Clip(p.deeds), &deed{move: m, harm: harmOf(m)})
	return len(k.unmet(p.clause, with)) == 0 && (m.Action == flow.Set || !slices.ContainsFunc(k.now.Titles(), func(title string) bool {
		return words.Same(title, e.Label())
	}))
}

// awaitsConfirmation reports whether the last step brought up a dialog that asks whether it was meant.
func (k *Case) awaitsConfirmation(p *progress) bool {
	last := p.latest()
	if last == nil || last.harm == words.None || last.seen.Dialog != nil || k.now.Dialog == nil {
		return false
	}
	return slices.ContainsFunc(k.now.Listed(), func(e *screen.Element) bool { return confirms(e, last.harm) })
}

func confirms(button *screen.Element, harm words.HarmKind) bool {
	return button.IsControl() && button.Inside(screen.Dialog) != nil &&
		(agrees(button.Label()) || words.Harm(button.Label()) == harm && !reverses(button.Label(), ""))
}

// answeredLater reports whether the next stage speaks of the dialog in front.
func (k *Case) answeredLater(p *progress) bool {
	if p.number == len(k.clauses) {
		return false
	}
	next := k.clauses[p.number]
	if !next.isCheck {
		return holdsAny(next.String(), "confirm", "accept", "agree", "dismiss", "close", "cancel", "dialog", "确认", "确定", "取消", "关闭") ||
			slices.ContainsFunc(k.now.Listed(), func(e *screen.Element) bool { return e.IsControl() && k.shares(labels(e), next.tokens) })
	}
	return !next.denied && slices.ContainsFunc(only(next.tokens, having(quoted)), func(t token) bool { return k.traces(k.now, t.text) })
}
