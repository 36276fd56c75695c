package guided

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/words"
)

const (
	longestSentence = 2000 // in characters
	quoteMarks      = "\"“”„「」『』«»＂`"
)

// token is a word, a phrase of the lexicon, a Chinese character or a quotation.
type token struct {
	meaning
	text       string // as written, without quotes
	start, end int    // in the sentence
}

// clause is one thing that a sentence asks for: to act, or to check.
type clause struct {
	sentence string
	tokens   []token
	isCheck  bool
	denied   bool // the check is for an absence, or for the opposite state
}

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	const letter = `[^\s\p{Z}\p{Han}.,;:!?()。，；：！？、（）` + quoteMarks + `]`
	return regexp.MustCompile("`([^`]*)`|" + `"([^"]*)"|[“”„]([^“”]*)[“”]|＂([^＂]*)＂|«([^»]*)»|「([^」]*)」|『([^』]*)』|‘([^’]*)’|'([^']*)'|` +
		letter + `+(?:[.:?]` + letter + `+|,\d` + letter + `*)*|[\p{Han}.,;!?。，；！？、` + quoteMarks + `]`)
})

func tokenize(sentence string) ([]token, error) {
	var tokens []token
	for _, at := range tokenPattern().FindAllStringSubmatchIndex(sentence, -1) {
		t := token{text: sentence[at[0]:at[1]], start: at[0], end: at[1]}
		inner := slices.IndexFunc(at[2:], func(offset int) bool { return offset >= 0 })
		switch {
		case inner >= 0:
			t.text, t.sense = sentence[at[2+inner]:at[3+inner]], quoted|literal
		case strings.Contains(quoteMarks, t.text):
			return nil, errors.New("the sentence has a quotation mark with no partner")
		case strings.Trim(t.text, ".;!?。；！？") == "":
			t.sense = filler | sequel
		case strings.Trim(t.text, ",，、") == "":
			t.sense = filler | joint
		case strings.Contains(t.text, "${") || strings.ContainsFunc(t.text, unicode.IsDigit):
			t.sense = literal
		}
		tokens = append(tokens, t)
	}
	return lookUp(sentence, tokens), nil
}

// lookUp gives words their senses, the longest phrase first.
func lookUp(sentence string, tokens []token) []token {
	var merged []token
	for len(tokens) > 0 {
		t, length := tokens[0], 1
		for n := 1; n <= min(longestPhrase, len(tokens)) && tokens[n-1].sense == 0; n++ {
			text := sentence[tokens[0].start:tokens[n-1].end]
			if known, ok := lexicon()[phraseKey(text)]; ok {
				t, length = token{known, text, tokens[0].start, tokens[n-1].end}, n
			}
		}
		// A capital inside a sentence starts a label, such as "No results" or "List".
		capital := t.text != strings.ToLower(t.text) && t.text != strings.ToUpper(t.text)
		inside := len(merged) > 0 && !merged[len(merged)-1].sense.has(sequel)
		if capital && inside && (t.sense.has(kind|describes) || t.text == "No" || t.text == "Not") {
			t.sense = 0
		}
		merged, tokens = append(merged, t), tokens[length:]
	}
	return merged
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
		c := &clause{sentence: sentence, tokens: tokens[:clauseLength(tokens, checkOnly)]}
		tokens = tokens[min(len(c.tokens)+1, len(tokens)):]
		if !slices.ContainsFunc(c.tokens, func(t token) bool { return !t.sense.has(filler) || t.sense.has(verb) }) {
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

// clauseLength ends a clause at a sequel, and at a joint that leads to a verb or parts two checks.
func clauseLength(tokens []token, checkOnly bool) int {
	for i, t := range tokens {
		if t.sense.has(sequel) {
			return i
		}
		if !t.sense.has(joint) {
			continue
		}
		next := tokens[i+1:]
		if end := slices.IndexFunc(next, func(t token) bool { return t.sense.has(joint | sequel) }); end >= 0 {
			next = next[:end]
		}
		if len(next) == 0 || checkOnly || statesFact(tokens[:i]) || statesFact(next) || startsAction(next) {
			return i
		}
	}
	return len(tokens)
}

// startsAction reports whether the words lead with a verb. In Chinese its object may come first.
func startsAction(tokens []token) bool {
	for _, t := range tokens {
		if t.sense.has(verb) || t.sense.has(checks|links) || !t.sense.has(filler|literal) && !words.HasHan(t.text) {
			return t.sense.has(verb)
		}
	}
	return false
}

func statesFact(tokens []token) bool {
	all := senses(tokens)
	ticksBox := len(tokens) > 1 && words.Same(tokens[0].text, "check") && !all.has(links) &&
		holdsAny(tokens[len(tokens)-1].text, "box", "checkbox")
	confirms := len(tokens) > 0 && holdsAny(tokens[0].text, "confirm", "确认") && (all.has(links) || all.has(turnsOn|turnsOff))
	return all.has(checks) && !ticksBox || confirms || all.has(links) && !startsAction(tokens) && !leadsWithDenial(tokens)
}

// leadsWithDenial finds "do not tap Save", which states no fact.
func leadsWithDenial(tokens []token) bool {
	at := slices.IndexFunc(tokens, func(t token) bool { return t.sense.has(denies) })
	return at >= 0 && at+1 < len(tokens) && tokens[at+1].sense.has(verb) && senses(tokens[:at+1]).has(links) && at <= 1
}

func senses(tokens []token) (all sense) {
	for _, t := range tokens {
		all |= t.sense
	}
	return all
}

func (c *clause) classify(checkOnly, afterCheck bool) error {
	c.isCheck = checkOnly || statesFact(c.tokens) || afterCheck && !startsAction(c.tokens)
	if c.isCheck && startsAction(c.tokens) && !checkOnly && !holdsAny(c.tokens[0].text, "confirm", "确认") {
		return fmt.Errorf("%q both acts and checks: part the two with \"then\"", c)
	}
	for i := range c.tokens {
		t := &c.tokens[i]
		switch {
		case words.Same(t.text, "on") && (i == len(c.tokens)-1 || c.tokens[i+1].sense.has(joint)):
			t.sense = turnsOn
		case t.sense.has(checks) && !c.isCheck:
			t.sense = verb | turnsOn
		case i == 0 && c.isCheck && holdsAny(t.text, "confirm", "确认"):
			t.sense = checks
		case c.isCheck && (t.text == "是否" || i == 1 && c.tokens[0].sense.has(checks) && holdsAny(t.text, "if", "whether")):
			t.sense = filler
		case c.isCheck && t.sense.has(verb) && !t.sense.has(kind) && !c.has(place):
			t.sense &^= filler // "is open" says more than "is shown".
		case !c.isCheck && i > 0 && holdsAny(c.tokens[0].text, "tap", "click", "open", "visit", "点击", "打开", "进入"):
			t.sense &^= types | submits // "Open search history" types nothing.
		}
		if t.sense.has(hedges) || t.sense.has(denies) && (!c.isCheck || c.denied) {
			return fmt.Errorf("%q cannot become fixed steps, because of %q: say what to do, use `when` for a condition, or put a label in quotes",
				c, t.text)
		}
		c.denied = c.denied || t.sense.has(denies)
	}
	if c.has(turnsOn) && c.has(turnsOff) && !c.has(place) {
		return fmt.Errorf("%q says both on and off: part the two with \"then\"", c)
	}
	return nil
}

// shareDenial lets "A and B are not shown" and "should not see A and B" deny both.
func shareDenial(clauses []*clause) {
	for i, c := range clauses {
		if !c.isCheck || c.has(links|turnsOn|turnsOff) {
			continue
		}
		for _, way := range []int{-1, 1} {
			if other := sayingMore(clauses, i, way); other != nil && (way > 0 || !c.has(checks)) {
				c.denied = other.denied
				for _, t := range other.tokens {
					if t.sense.has(links | turnsOn | turnsOff) {
						c.tokens = append(slices.Clip(c.tokens), token{t.meaning, "", c.end(), c.end()})
					}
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
			if way < 0 && other.tokens[len(other.tokens)-1].sense.has(links) && sayingMore(clauses, from, 1) != nil {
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

// runs gives the unbroken runs of tokens that belong. A quotation is always a run of its own.
func runs(tokens []token, belongs func(token) bool) [][]token {
	var found [][]token
	start := 0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && belongs(tokens[i]) && !tokens[i].sense.has(quoted) {
			continue
		}
		if i > start {
			found = append(found, tokens[start:i])
		}
		if i < len(tokens) && belongs(tokens[i]) {
			found = append(found, tokens[i:i+1])
		}
		start = i + 1
	}
	return found
}
