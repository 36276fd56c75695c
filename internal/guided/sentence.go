package guided

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/words"
)

const longestSentence = 4000 // in characters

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
	var remarks []string
	for len(tokens) > 0 {
		length := clauseLength(tokens, checkOnly)
		c, after := &clause{sentence: sentence, tokens: tokens[:length]}, tokens[length:]
		if tokens = after[min(1, len(after)):]; c.isEmpty(tokens) {
			continue
		}
		if !checkOnly && c.isRemark(len(clauses) == 0, after) {
			remarks = append(remarks, c.String())
			continue
		}
		afterCheck := len(clauses) > 0 && clauses[len(clauses)-1].isCheck
		c.isCheck = checkOnly || statesFact(c.tokens) || afterCheck && c.isBareName()
		c.recaps, c.glosses = len(after) > 0 && after[0].is(precedes) || c.tokens[0].is(precedes), c.isGloss(after)
		parts := []*clause{c}
		if c.isCheck && !checkOnly {
			parts = c.withLeadIn()
		}
		parts[0].remarks, remarks = remarks, nil
		for _, part := range parts {
			if err := part.readSenses(); err != nil {
				return nil, err
			}
			part.number, clauses = len(clauses)+1, append(clauses, part)
		}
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

// isRemark finds a statement that expects nothing: a premise before the first step, or a reason.
func (c *clause) isRemark(first bool, after []token) bool {
	if len(after) < 2 || c.has(checks|literal|turnsOn|turnsOff|shows|leads|types|gesture|joint) || startsAction(c.tokens) {
		return false
	}
	if c.has(verb) && !words.HasHan(c.String()) {
		return false
	}
	isReason := c.tokens[0].is(explains) && !holdsAny(c.tokens[0].text, "so", "therefore", "所以", "因此")
	return isReason || statesFact(c.tokens) && (first && slices.ContainsFunc(after, having(verb)) || after[1].is(explains))
}

func (c *clause) isBareName() bool {
	return !startsAction(c.tokens) && (c.has(quoted) || len(runs(c.tokens, token.names)) <= 1)
}

// isGloss finds the first half of `nothing should be lost: "Parcel" is still there`.
func (c *clause) isGloss(after []token) bool {
	if !c.isCheck || c.has(literal|turnsOn|turnsOff) || len(after) < 2 || !strings.ContainsAny(after[0].text, "，：:") {
		return false
	}
	next := after[1 : 1+clauseLength(after[1:], false)]
	return senses(next).has(quoted) && statesFact(next)
}

// withLeadIn gives a check, after the words before its "should" as a stage of their own.
func (c *clause) withLeadIn() []*clause {
	at := slices.IndexFunc(c.tokens, having(checks))
	if at <= 0 || !slices.ContainsFunc(c.tokens[:at], func(t token) bool { return !t.is(filler) || t.is(verb) }) {
		return []*clause{c}
	}
	before := &clause{sentence: c.sentence, tokens: slices.Clone(c.tokens[:at]), leadsIn: true}
	if before.has(branches|denies) || !c.has(shows|quoted) && !c.tokens[0].is(leads|gesture|precedes) {
		return []*clause{c}
	}
	if c.tokens[0].is(leads | gesture | precedes) {
		c.tokens, before.recaps, c.recaps = c.tokens[at:], c.recaps, false
	}
	return []*clause{before, c}
}

// clauseLength ends a clause at a sequel, and at a joint that leads to a verb or parts two checks.
func clauseLength(tokens []token, checkOnly bool) int {
	for i, t := range tokens {
		if t.is(sequel) && (i == 0 || !tokens[i-1].is(checks) || !words.HasLetter(t.text)) { // but not "should then be"
			return i
		}
		if !t.is(joint) {
			continue
		}
		before, next := tokens[:i], tokens[i+1:]
		if end := slices.IndexFunc(next, having(joint|sequel)); end >= 0 {
			next = next[:end]
		}
		switch {
		case len(next) == 0 || i == 0:
			return i
		case len(only(before, having(filler|checks))) == i && senses(before).has(checks): // Expected: "Saved"
		case checkOnly || statesFact(before) && !givesValue(before):
			return i
		case statesFact(next) && !givesValue(next):
			if !before[0].is(setting) || senses(before).has(verb) {
				return i
			}
		case startsAction(next) && !isPreamble(before), senses(before).has(verb) && startsUnknownAction(t, next):
			return i
		}
	}
	return len(tokens)
}

// startsUnknownAction finds an action after a comma whose verb the lexicon lacks, as in ", star the album".
func startsUnknownAction(comma token, next []token) bool {
	if comma.text == "，" {
		return !senses(next).has(literal)
	}
	isWord := len(next) > 2 && next[0].sense == 0 && next[0].text == strings.ToLower(next[0].text) && !strings.HasSuffix(next[0].text, "ing")
	return isWord && holdsAny(next[1].text, "the", "a", "an", "my", "it")
}

// isPreamble finds the words before a clause's verb, as in "On the cart page, tap Pay". An
// account with its password is a stage by itself, and an unknown first word may be a verb.
func isPreamble(tokens []token) bool {
	isAccount := len(only(tokens, having(literal))) > 1 && strings.Contains(tokens[len(tokens)-1].text, "${")
	return !senses(tokens).has(verb) && !isAccount && tokens[0].is(filler|compares)
}

// startsAction reports whether the words lead with a verb. A place may come first, and in Chinese an object.
func startsAction(tokens []token) bool {
	verbFirst := len(tokens) > 0 && !tokens[0].is(setting) && !slices.ContainsFunc(tokens, func(t token) bool { return words.HasHan(t.text) && t.sense != 0 && !t.is(quoted) })
	for _, t := range tokens {
		if t.is(verb|checks|links) || verbFirst && !t.is(filler|literal) {
			return t.is(verb) || onlyLooks(tokens)
		}
	}
	return false
}

// onlyLooks finds "check its versions" and "check the Terms box", which expect nothing.
func onlyLooks(tokens []token) bool {
	return len(tokens) > 2 && words.Same(tokens[0].text, "check") && !senses(tokens).has(links|literal|compares|turnsOn|turnsOff) &&
		(holdsAny(tokens[1].text, "its", "their", "my") || holdsAny(tokens[len(tokens)-1].text, "box", "checkbox"))
}

func statesFact(tokens []token) bool {
	all := senses(tokens)
	if all.has(checks) {
		return !onlyLooks(tokens)
	}
	if len(tokens) > 0 && holdsAny(tokens[0].text, "confirm", "确认") && all.has(links|turnsOn|turnsOff) {
		return true
	}
	// What stands in "a visitor who is not signed in" is said of the visitor.
	if at := slices.IndexFunc(tokens, having(relates)); at > 0 && !all.has(quoted) {
		all = senses(tokens[:at])
	}
	return all.has(links) && !startsAction(tokens) && !leadsWithDenial(tokens)
}

// givesValue finds the 标题为“x” of 新建工单，标题为“x”, which checks nothing.
func givesValue(tokens []token) bool {
	linking := only(tokens, having(links))
	return senses(tokens).has(literal) && !senses(tokens).has(checks) && tokens[0].text != "确认" && len(linking) == 1 && holdsAny(linking[0].text, "为", "是")
}

// leadsWithDenial finds "do not tap Save", which states no fact.
func leadsWithDenial(tokens []token) bool {
	at := slices.IndexFunc(tokens, having(denies))
	return at >= 0 && at <= 1 && at+1 < len(tokens) && tokens[at+1].is(verb)
}

// readSenses settles the words whose sense depends on whether the clause acts or checks.
func (c *clause) readSenses() error {
	first := c.tokens[0]
	for i := range c.tokens {
		t := &c.tokens[i]
		switch {
		case words.Same(t.text, "on") && (i == len(c.tokens)-1 || c.tokens[i+1].is(joint) || words.Same(c.tokens[i+1].text, "again")) &&
			(c.isCheck || holdsAny(first.text, "turn", "switch", "toggle", "set")):
			t.sense = turnsOn
		case t.is(checks) && !c.isCheck && c.has(kind):
			t.sense = verb | turnsOn
		case t.is(checks) && !c.isCheck:
			t.sense = filler | verb | leads
		case i == 0 && c.isCheck && holdsAny(t.text, "confirm", "确认"):
			t.sense = checks
		case c.isCheck && (t.text == "是否" || i == 1 && first.is(checks) && t.is(branches)):
			t.sense = filler
		case c.isCheck && t.is(verb) && !t.is(kind) && (!t.is(leads) || !c.has(place)):
			t.sense &= turnsOn | turnsOff // "is open" says more than "is shown".
		case !c.isCheck && i > 0 && first.is(leads) && t.is(verb) && !t.is(filler|gesture):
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
