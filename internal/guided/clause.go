package guided

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
)

// clause is one stage of a case: one thing to do, or to check.
type clause struct {
	sentence string
	tokens   []token
	number   int // from 1, in its sentence
	isCheck  bool
	denied   bool // the check is for an absence, or for the opposite state
	borrows  bool // its predicate is a neighbour's, as in "A and B are shown"
	// recaps is set for "after saving", which may only recall the stage before it.
	recaps bool
	// leadsIn is set for the words before a check's "should", which may ask for a step and may only name its subject.
	leadsIn bool
	// glosses is set for a check in general words that the next one puts exactly.
	glosses bool
	// remarks are the statements before it that ask for nothing, such as "The app is in Chinese".
	remarks []string
}

func (c *clause) has(wanted sense) bool { return senses(c.tokens).has(wanted) }
func (c *clause) end() int              { return c.tokens[len(c.tokens)-1].end }
func (c *clause) String() string        { return c.between(c.tokens[0].start, c.end()) }

// onlyLeads reports whether the clause asks for nothing but to go to things or touch them.
func (c *clause) onlyLeads() bool {
	return c.has(leads) && !slices.ContainsFunc(c.tokens, func(t token) bool { return t.is(verb) && !t.is(leads) })
}

// span is the sentence's own text for a run of its tokens.
func (c *clause) span(run []token) string {
	switch len(run) {
	case 0:
		return ""
	case 1:
		return run[0].text
	}
	return c.between(run[0].start, run[len(run)-1].end)
}

// between gives a part of the sentence, with the partners of its brackets where they stand
// at its edge. Brackets are no tokens, so "Cart (2)" would otherwise end at the 2.
func (c *clause) between(start, end int) string {
	for _, pair := range [][2]string{{"(", ")"}, {"（", "）"}} {
		opening, closing := pair[0], pair[1]
		unopened, unclosed := 0, 0
		for _, r := range c.sentence[start:end] {
			switch {
			case string(r) == opening:
				unclosed++
			case string(r) == closing && unclosed > 0:
				unclosed--
			case string(r) == closing:
				unopened++
			}
		}
		for ; unopened > 0 && strings.HasSuffix(strings.TrimRight(c.sentence[:start], " "), opening); unopened-- {
			start = strings.LastIndex(c.sentence[:start], opening)
		}
		for ; unclosed > 0 && strings.HasPrefix(strings.TrimLeft(c.sentence[end:], " "), closing); unclosed-- {
			end += strings.Index(c.sentence[end:], closing) + len(closing)
		}
	}
	return c.sentence[start:end]
}

// segments parts the clause at its commas and its "and"s.
func (c *clause) segments() (all [][]token) {
	for rest := c.tokens; len(rest) > 0; {
		end := slices.IndexFunc(rest, having(joint))
		if end < 0 {
			end = len(rest)
		}
		all, rest = append(all, rest[:end]), rest[min(end+1, len(rest)):]
	}
	return all
}

// state gives the state that the words ask for, or "" when they ask for none or for both.
func state(tokens []token) string {
	switch senses(tokens) & (turnsOn | turnsOff) {
	case turnsOn:
		return flow.On
	case turnsOff:
		return flow.Off
	}
	return ""
}

// shareDenial lets "A and B are not shown" and "should not see A and B" deny both.
func shareDenial(clauses []*clause) {
	for i, c := range clauses {
		if !c.isCheck || c.has(links|turnsOn|turnsOff|compares) {
			continue
		}
		for _, way := range []int{-1, 1} {
			if other := sayingMore(clauses, i, way); other != nil && (way > 0 || !c.has(checks)) {
				c.denied, c.borrows = other.denied, true
				for _, t := range only(other.tokens, having(links|turnsOn|turnsOff|persists)) {
					c.tokens = append(slices.Clip(c.tokens), token{t.meaning, t.text, c.end(), c.end()})
				}
				break
			}
		}
	}
}

// sayingMore gives the nearest check, one way from a bare name, that says something of its subject.
// A check that comes first lends its words only when they stand before its subject.
func sayingMore(clauses []*clause, from, way int) *clause {
	for i := from + way; i >= 0 && i < len(clauses) && clauses[i].isCheck; i += way {
		if other := clauses[i]; other.has(links) {
			if way < 0 && other.tokens[len(other.tokens)-1].is(links) && sayingMore(clauses, from, 1) != nil {
				return nil
			}
			return other
		}
	}
	return nil
}
