package guided

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

const longestSentence = 4000 // in characters

// clause is one stage of a case: one thing to do, or to check.
type clause struct {
	sentence string
	tokens   []token
	number   int // from 1, in its sentence
	isCheck  bool
	denied   bool // the check is for an absence, or for the opposite state
	borrows  bool // its predicate is a neighbour's, as in "A and B are shown"
}

// split parts a sentence into its clauses. It refuses what a fixed list of steps cannot mean.
func split(sentence string, checkOnly bool) ([]*clause, error) {
	if utf8.RuneCountInString(sentence) > longestSentence {
		return nil, fmt.Errorf("the sentence is longer than %d characters: write it as several steps", longestSentence)
	}
	tokens, err := tokenize(sentence)
	if err != nil {
		return nil, err
	}
	var clauses []*clause
	for len(tokens) > 0 {
		c := &clause{sentence: sentence, tokens: tokens[:clauseLength(tokens, checkOnly)], number: len(clauses) + 1}
		tokens = tokens[min(len(c.tokens)+1, len(tokens)):]
		if c.isEmpty(tokens) {
			continue
		}
		afterCheck := len(clauses) > 0 && clauses[len(clauses)-1].isCheck
		if err := c.classify(checkOnly, afterCheck); err != nil {
			return nil, err
		}
		clauses = append(clauses, c)
	}
	if len(clauses) == 0 {
		return nil, errors.New("the sentence asks for nothing")
	}
	shareDenial(clauses)
	return clauses, nil
}

// isEmpty reports whether the clause is only small words, or the number of an item in a list.
func (c *clause) isEmpty(rest []token) bool {
	if len(c.tokens) == 1 && len(rest) > 0 && strings.Trim(c.String(), "0123456789") == "" {
		before := strings.TrimRight(c.sentence[:c.tokens[0].start], " \t")
		return before == "" || strings.HasSuffix(before, "\n")
	}
	return !slices.ContainsFunc(c.tokens, func(t token) bool { return !t.is(filler) || t.is(verb) })
}

// clauseLength ends a clause at a sequel, and at a joint that leads to a verb or parts two checks.
func clauseLength(tokens []token, checkOnly bool) int {
	for i, t := range tokens {
		if t.is(sequel) {
			return i
		}
		if !t.is(joint) {
			continue
		}
		next := tokens[i+1:]
		if end := slices.IndexFunc(next, having(joint|sequel)); end >= 0 {
			next = next[:end]
		}
		if len(next) == 0 || checkOnly || statesFact(tokens[:i]) && !givesValue(tokens[:i]) {
			return i
		}
		// "On the cart page, tap Pay" is one clause.
		if onlySetting := i > 0 && tokens[0].is(setting) && !startsAction(tokens[:i]); !onlySetting &&
			(statesFact(next) && !givesValue(next) || startsAction(next)) {
			return i
		}
	}
	return len(tokens)
}

// startsAction reports whether the words lead with a verb. A place may come first, and in Chinese an object.
func startsAction(tokens []token) bool {
	for _, t := range tokens {
		isName := !t.is(filler|literal) && !words.HasHan(t.text) && !words.HasHan(tokens[0].text) && !tokens[0].is(setting)
		if t.is(verb|checks|links) || isName {
			return t.is(verb)
		}
	}
	return false
}

func statesFact(tokens []token) bool {
	all := senses(tokens)
	ticksBox := len(tokens) > 1 && words.Same(tokens[0].text, "check") && !all.has(links) &&
		holdsAny(tokens[len(tokens)-1].text, "box", "checkbox")
	confirms := len(tokens) > 0 && holdsAny(tokens[0].text, "confirm", "确认") && all.has(links|turnsOn|turnsOff)
	return all.has(checks) && !ticksBox || confirms || all.has(links) && !startsAction(tokens) && !leadsWithDenial(tokens)
}

// givesValue finds the 标题为“x” of 新建工单，标题为“x”, which checks nothing.
func givesValue(tokens []token) bool {
	linking := only(tokens, having(links))
	return !senses(tokens).has(checks) && tokens[0].text != "确认" && len(linking) == 1 && holdsAny(linking[0].text, "为", "是")
}

// leadsWithDenial finds "do not tap Save", which states no fact.
func leadsWithDenial(tokens []token) bool {
	at := slices.IndexFunc(tokens, having(denies))
	return at >= 0 && at <= 1 && at+1 < len(tokens) && tokens[at+1].is(verb)
}

func (c *clause) classify(checkOnly, afterCheck bool) error {
	confirms := holdsAny(c.tokens[0].text, "confirm", "确认")
	isBareName := !startsAction(c.tokens) && (c.has(quoted) || len(runs(c.tokens, token.names)) <= 1)
	c.isCheck = checkOnly || statesFact(c.tokens) || afterCheck && isBareName
	if c.isCheck && startsAction(c.tokens) && !checkOnly && !confirms && !words.HasHan(c.String()) {
		return fmt.Errorf("%q both acts and checks: part the two with \"then\"", c)
	}
	for i := range c.tokens {
		t := &c.tokens[i]
		switch {
		case words.Same(t.text, "on") && (i == len(c.tokens)-1 || c.tokens[i+1].is(joint) || words.Same(c.tokens[i+1].text, "again")):
			t.sense = turnsOn
		case t.is(checks) && !c.isCheck:
			t.sense = verb | turnsOn
		case i == 0 && c.isCheck && confirms:
			t.sense = checks
		case c.isCheck && (t.text == "是否" || i == 1 && c.tokens[0].is(checks) && t.is(branches)):
			t.sense = filler
		case c.isCheck && t.is(verb) && !t.is(kind) && !(t.is(leads) && c.has(place)):
			t.sense &= turnsOn | turnsOff // "is open" says more than "is shown".
		case !c.isCheck && i > 0 && c.tokens[0].is(leads) && t.is(verb) && !t.is(filler|gesture):
			t.meaning = meaning{} // "Open search history" searches for nothing.
		}
		if t.is(branches) || t.is(denies) && (c.isCheck && c.denied || !c.isCheck && leadsWithDenial(c.tokens)) {
			return fmt.Errorf("%q cannot become fixed steps, because of %q: say what to do, use `when` for a condition, or put a label in quotes",
				c, t.text)
		}
		c.denied = c.denied || c.isCheck && t.is(denies)
	}
	return nil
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

func (c *clause) has(wanted sense) bool { return senses(c.tokens).has(wanted) }
func (c *clause) end() int              { return c.tokens[len(c.tokens)-1].end }
func (c *clause) String() string        { return c.sentence[c.tokens[0].start:c.end()] }

// span is the sentence's own text for a run of its tokens.
func (c *clause) span(run []token) string {
	if len(run) == 1 {
		return run[0].text
	}
	return c.sentence[run[0].start:run[len(run)-1].end]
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
