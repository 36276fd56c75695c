package guided

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// about reports whether the clause is about an element: it names it, or refers to one that the case touched.
func (k *Case) about(c *clause, e *screen.Element) bool {
	own := append(labels(e), e.RowName())
	if k.shares(own, only(c.tokens, token.names)) {
		return true
	}
	return !slices.ContainsFunc(c.tokens, func(t token) bool { return t.names() && !t.is(compares) }) &&
		slices.ContainsFunc(k.stages, func(p *progress) bool {
			return slices.ContainsFunc(p.deeds, func(d *deed) bool {
				return d.element != nil && (d.Action == flow.Set || d.Action == flow.Input || samePage(d.seen, d.after)) &&
					k.shares(own, wordsOf(d.element.Label()))
			})
		})
}

func (k *Case) readState(c *clause, cl claim) (reading, error) {
	e := cl.element
	if e == nil || !e.IsControl() || !k.about(c, e) {
		return reading{}, refuse("%s needs the control that the stage names", cl.kind)
	}
	wanted := cl.kind != flow.Off && cl.kind != claimDisabled
	if state(c.tokens) == "" || wanted != (state(c.tokens) == flow.On != c.denied) {
		return reading{}, refuse("the stage does not say %s", cl.kind)
	}
	names := only(c.tokens, token.names)
	fit := func(e *screen.Element) int { return len(k.said(append(labels(e), e.RowName()), names)) }
	if len(names) > 0 && slices.ContainsFunc(cl.numbered, func(other *screen.Element) bool {
		return other != e && other.Role == e.Role && (fit(other) > fit(e) || fit(other) == fit(e) && !k.spells(c.String(), e.Label()))
	}) {
		return reading{}, refuse("another %s fits the stage as well as %q; use the whole label", e.Role, k.safe(e.Label()))
	}
	target := cl.target(e, flow.Tap, k.tokens())
	switch speaksOfUse := holdsAny(c.String(), "enabled", "disabled", "启用", "禁用", "可用"); {
	case e.Role.IsToggle():
		target.Checked = &wanted
	case speaksOfUse && e.Role != screen.Link:
		target.Enabled = &wanted
	case cl.kind == claimSelected:
		target.Selected = &wanted
	default:
		return reading{}, refuse("%q is neither on nor off", k.safe(e.Label()))
	}
	return reading{see(*target), append(labels(e), e.RowName()), turnsOn | turnsOff | denies}, nil
}

// readChange names the element as it was, since its label may be the very thing that changed.
func (k *Case) readChange(c *clause, cl claim) (reading, error) {
	e := cl.element
	if !holdsAny(c.String(), "changed", "changes", "different", "变了", "变化", "改变") || c.denied {
		return reading{}, refuse("the stage does not say that something changed")
	}
	if e == nil || e.ChangesByItself() || !k.about(c, e) {
		return reading{}, refuse("changed needs the element that the stage names")
	}
	for _, p := range slices.Backward(k.stages) {
		for _, d := range slices.Backward(p.deeds) {
			if was := d.seen.Twin(e); !p.isCheck && was != nil && was.Visible() && samePage(d.seen, cl.Snapshot) {
				target := (&view{Snapshot: d.seen, wording: k.wording}).target(was, flow.Tap, k.tokens())
				step := flow.Step{Action: flow.Assert, Condition: &flow.Condition{Test: flow.Changed, Target: target}}
				return reading{step, labels(e), compares}, nil
			}
		}
	}
	return reading{}, refuse("%q was not seen before a step, so there is nothing to compare it with", k.safe(e.Label()))
}

// readOrder reads "A is above B", in which A must come first.
func (k *Case) readOrder(c *clause, cl claim, r reading) (reading, error) {
	saysAbove, saysBelow := holdsAny(c.String(), "above", "before", "上方", "上面", "前面", "之前"), holdsAny(c.String(), "below", "after", "under", "下方", "下面", "后面")
	if cl.element == nil || !k.spells(c.String(), cl.element.Label()) || saysAbove == saysBelow || c.denied {
		return r, refuse("%s needs a text and an element that the stage puts in that order", cl.kind)
	}
	said := words.Fold(k.expand(c.String()))
	textFirst := strings.Index(said, words.Fold(r.texts[0])) < strings.Index(said, words.Fold(cl.element.Label()))
	if cl.kind == claimAbove != (saysAbove == textFirst) {
		return r, refuse("the stage says the opposite of %s", cl.kind)
	}
	anchor := &flow.Target{Label: cl.templated(cl.element.Label(), k.tokens())}
	if cl.kind == claimAbove {
		r.Target.Above = anchor
	} else {
		r.Target.Below = anchor
	}
	return reading{r.Step, append(r.texts, cl.element.Label()), compares}, nil
}
