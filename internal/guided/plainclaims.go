package guided

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// plainClaims gives the one reading of a check that needs no model, or none. They are judged as a model's are.
func (k *Case) plainClaims(p *progress) []claim {
	v := newView(k.now, k.wording, p.tokens)
	names := only(p.tokens, token.names)
	literals := only(p.tokens, func(t token) bool { return t.is(literal) && !k.isWhere(p.clause, t) })
	subject := only(names, func(t token) bool { return !t.is(literal) })
	one := func(kind string, text string, elements []*screen.Element) []claim {
		if len(elements) != 1 {
			return nil
		}
		return []claim{{v, p.number, kind, elements[0], text}}
	}
	called := func(name []token, fits func(*screen.Element) bool) []*screen.Element {
		return slices.DeleteFunc(slices.Clone(v.numbered), func(e *screen.Element) bool {
			return len(name) == 0 || !fits(e) || !k.covers(labels(e), name)
		})
	}
	switch wanted := state(p.tokens); {
	case p.has(compares|counts|ordinal) || p.has(refers) && !p.has(quoted):
		return nil
	case wanted != "":
		if p.denied {
			wanted = map[string]string{flow.On: flow.Off, flow.Off: flow.On}[wanted]
		}
		return one(wanted, "", called(names, func(e *screen.Element) bool { return e.Role.IsToggle() }))
	case p.has(place) && len(literals) == 0 && len(runs(p.tokens, token.names)) == 1 && !p.denied:
		return []claim{{v, p.number, claimScreen, nil, p.span(names)}}
	case len(literals) == 0 && len(runs(p.tokens, token.names)) == 1 && p.denied:
		return []claim{{v, p.number, claimNotSee, nil, p.span(names)}}
	case len(literals) != 1:
		return nil
	}
	text := literals[0].text
	fields := called(subject, func(e *screen.Element) bool { return e.Role.IsField() && !e.Role.IsToggle() })
	switch captions := k.captions(v, p.clause); {
	case p.denied:
		return []claim{{v, p.number, claimNotSee, nil, text}}
	case len(fields) > 0:
		return one(claimValue, text, fields)
	case len(captions) > 0 && (!words.HasLetter(k.expand(text)) || !p.has(shows)):
		return one(claimValue, text, captions)
	case !literals[0].is(quoted) || slices.ContainsFunc(v.numbered, func(e *screen.Element) bool {
		return e.Repeated && k.covers([]string{e.RowName()}, subject) && len(subject) > 0
	}):
		return nil // it may be about one row
	case k.held(k.now, see(flow.Target{Label: text})) || !k.traces(k.now, text):
		return []claim{{v, p.number, claimSee, nil, text}}
	case p.has(contains):
		return []claim{{v, p.number, claimContains, nil, text}}
	}
	return nil
}

// isWhere reports whether a value only names the screen that a quotation should be on.
func (k *Case) isWhere(c *clause, t token) bool {
	return t.is(literal) && !t.is(quoted) && c.has(quoted) && k.covers(k.now.Titles(), need{t})
}

// captions gives the plain texts that a clause names, beside which its value should stand.
func (k *Case) captions(v *view, c *clause) []*screen.Element {
	subject := only(c.tokens, func(t token) bool { return t.names() && !t.is(literal) })
	if len(subject) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.numbered), func(e *screen.Element) bool {
		return e.Role != screen.Text || !words.HasLetter(e.Label()) || words.HasDigit(e.Label()) || !k.spells(c.span(subject), e.Label())
	})
}
