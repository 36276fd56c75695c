package guided

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// The kinds of claim, besides flow.On and flow.Off.
const (
	claimSee      = "see"
	claimNotSee   = "notSee"
	claimContains = "contains"
	claimValue    = "value"
	claimEnabled  = "enabled"
	claimDisabled = "disabled"
	claimSelected = "selected"
	claimAbove    = "above"
	claimBelow    = "below"
	claimScreen   = "screen"
	claimChanged  = "changed"
)

func claimKinds() []string {
	return []string{
		claimSee, claimNotSee, claimContains, claimValue, flow.On, flow.Off, claimEnabled, claimDisabled, claimSelected,
		claimAbove, claimBelow, claimScreen, claimChanged,
	}
}

// claim is a proposed reading of a check.
type claim struct {
	*view
	stage   int
	kind    string
	element *screen.Element
	text    string
}

// reading is a claim as a step, with what it accounts for.
type reading struct {
	flow.Step
	texts  []string // the words that it tests, and those of its element
	frames sense    // the parts of the clause's frame that its kind stands for
}

// judge turns claims into steps, and refuses them unless they test the whole of the clause,
// with its own values, and say something of the steps before them.
func (k *Case) judge(p *progress, claims []claim) ([]flow.Step, error) {
	if len(claims) == 0 {
		return nil, refuse("there is no check for %q", p.clause)
	}
	var steps []flow.Step
	var texts []string
	var frames sense
	for _, c := range claims {
		r, err := k.read(p.clause, c)
		if err != nil {
			return nil, err
		}
		steps, texts, frames = append(steps, r.Step), append(texts, r.texts...), frames|r.frames
	}
	var untested []string
	for _, t := range essential(p.clause, frames) {
		if !t.is(frames) && !k.isWhere(p.clause, t) && !k.covers(texts, need{t}) {
			untested = append(untested, t.text)
		}
	}
	if len(untested) > 0 {
		return nil, refuse("the check does not test %s", quoteAll(untested))
	}
	if !p.has(literal) && !k.proves(p, steps) {
		return nil, refuse("%s held before the steps that should bring it about", k.safe(steps[0].String()))
	}
	return steps, nil
}

// essential gives the words of a check that must be tested: its values and its frame, and
// what it says of its subject. The subject itself counts where nothing else is said.
func essential(c *clause, frames sense) []token {
	found := only(c.tokens, having(literal|denies|turnsOn|turnsOff|compares|counts))
	link := -1
	for i, t := range c.tokens {
		if t.is(links) && t.start < t.end {
			link = i
		}
	}
	var subject, predicate []token
	inSetting := false
	for i, t := range c.tokens {
		inSetting = t.is(setting) && i > link && !words.HasHan(t.text) && !c.has(place) || inSetting
		switch {
		case !t.names() || t.is(literal) || inSetting:
		case i > link:
			predicate = append(predicate, t)
		default:
			subject = append(subject, t)
		}
	}
	switch {
	case c.has(literal) && (link < 0 || c.tokens[link].is(shows|denies) || c.tokens[link].start < only(c.tokens, having(literal))[0].start):
		return found
	case len(predicate) > 0 && !frames.has(compares) || c.has(literal) || frames.has(turnsOn|turnsOff|compares):
		return append(found, only(predicate, func(token) bool { return !frames.has(compares) })...)
	}
	return append(found, subject...)
}

func (k *Case) read(c *clause, cl claim) (reading, error) {
	switch cl.kind {
	case flow.On, flow.Off, claimEnabled, claimDisabled, claimSelected:
		return k.readState(c, cl)
	case claimChanged:
		return k.readChange(c, cl)
	}
	text := cl.templated(cl.text, k.tokens())
	if variableUse().MatchString(cl.text) {
		text = cl.text
	}
	if !k.expects(c, text) {
		return reading{}, refuse("the case does not give %q as what to expect", k.safe(cl.text))
	}
	r := reading{Step: see(flow.Target{Label: text}), texts: []string{k.expand(text)}}
	switch cl.kind {
	case claimNotSee:
		return k.readAbsence(c, text)
	case claimValue:
		return k.readValue(c, cl, text)
	case claimScreen:
		if !c.has(place) && !holdsAny(c.String(), "on", "title", "heading", "opens", "open", "标题", "进入", "在") {
			return r, refuse("the stage speaks of no screen")
		}
		r.Step = flow.Step{Action: flow.Assert, Condition: &flow.Condition{Test: flow.OnScreen, Args: []string{text}}}
	case claimContains:
		if len(words.Split(text)) < 2 && !c.has(contains) || !words.HasLetter(text) {
			return r, refuse("%q is too short to look for inside a longer text", k.safe(text))
		}
		r.Target = &flow.Target{Contains: text}
	case claimAbove, claimBelow:
		return k.readOrder(c, cl, r)
	default:
		return k.readSight(c, cl, r)
	}
	return r, nil
}

// expects reports whether a text comes from the clause, or is a value from earlier in the case that the clause speaks of.
func (k *Case) expects(c *clause, text string) bool {
	value := k.expand(text)
	for _, use := range variableUse().FindAllString(text, -1) {
		if !strings.Contains(k.text(), use) {
			return false
		}
	}
	if strings.TrimSpace(text) == "" || k.spells(c.String(), value) {
		return strings.TrimSpace(text) != ""
	}
	if slices.ContainsFunc(c.tokens, func(t token) bool {
		return t.is(literal) && words.HasDigit(t.text) && k.says(value, t) && !words.HasLetter(value)
	}) {
		return true // $12.00 for $12
	}
	return c.has(refers) && !c.has(literal) && slices.ContainsFunc(k.clauses[:c.number-1], func(earlier *clause) bool {
		return !earlier.isCheck && words.Within(k.expand(earlier.String()), value) && slices.ContainsFunc(wordsOf(value), token.names)
	})
}

func (k *Case) readSight(c *clause, cl claim, r reading) (reading, error) {
	text := r.Target.Label
	if captions := k.captions(cl.view, c); !words.HasLetter(k.expand(text)) && len(captions) == 1 {
		cl.element = captions[0]
		return k.readValue(c, cl, text)
	}
	isLiteral := slices.ContainsFunc(c.tokens, func(t token) bool { return t.is(quoted) && words.Same(t.text, text) })
	shown := k.find(cl.Snapshot, flow.Step{Action: flow.Tap, Target: r.Target})
	switch {
	case !isLiteral && shown != nil && shown.Role == screen.Button && !c.has(kind|shows):
		return r, refuse("%q is a button, and seeing it does not show what the stage says", k.safe(text))
	case !words.HasLetter(k.expand(text)) && cl.element == nil && !isLiteral && len(only(c.tokens, token.names)) > 1:
		return r, refuse("a number needs the element that it belongs to")
	case cl.element != nil && k.shares([]string{cl.element.RowName()}, c.tokens) && !words.Same(cl.element.RowName(), k.expand(text)):
		r.Target.In = cl.templated(cl.element.RowName(), k.tokens())
		r.texts = append(r.texts, cl.element.RowName())
	}
	return r, nil
}

// readAbsence wants a text that the case spells out or that a screen has shown, since the
// absence of any other words proves nothing.
func (k *Case) readAbsence(c *clause, text string) (reading, error) {
	isLiteral := slices.ContainsFunc(c.tokens, func(t token) bool { return t.is(literal) && words.Same(t.text, text) })
	wasThere := k.traces(k.now, text) || slices.ContainsFunc(k.stages, func(p *progress) bool {
		return slices.ContainsFunc(p.deeds, func(d *deed) bool { return k.traces(d.seen, text) })
	})
	switch {
	case !c.denied && !holdsAny(c.String(), "removed", "deleted", "已删除", "已移除"):
		return reading{}, refuse("the stage does not say that %q is absent", k.safe(text))
	case !isLiteral && !wasThere:
		return reading{}, refuse("no screen has shown %q, so its absence proves nothing", k.safe(text))
	}
	step := flow.Step{Action: flow.NotSee, Target: &flow.Target{Label: text}}
	return reading{step, []string{k.expand(text), "removed deleted 删除 移除"}, denies}, nil
}
