package guided

import (
	"errors"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// token is a word, a phrase of the lexicon, a Chinese character or a quotation.
type token struct {
	meaning
	text       string // as written, without quotes
	start, end int    // in the sentence
}

func (t token) is(wanted sense) bool { return t.sense.has(wanted) }

// names reports whether the token stands for something in the app, and is no part of the sentence's frame.
func (t token) names() bool {
	return !t.is(filler | precedes | verb | checks | links | turnsOn | turnsOff | counts | ordinal)
}

const letter = `[^\s\p{Z}\p{Han}.,;:!?()。，；：！？、（）]`

var wordPattern = words.Regexp(letter + `+(?:[.:?]` + letter + `+|,\d` + letter + `*)*|[\p{Han}.,:;!?。，：；！？、\n]`)

var startsAnew = words.Regexp(`^\s+\p{Lu}`)

func tokenize(sentence string) ([]token, error) {
	quotations, balanced := flow.Quotations(sentence)
	if !balanced {
		return nil, errors.New("the sentence has a quotation mark with no partner")
	}
	var tokens []token
	from := 0
	for _, q := range quotations {
		tokens = append(tokens, bareTokens(sentence, from, q.Start)...)
		tokens = append(tokens, token{meaning{sense: quoted | literal}, q.Text, q.Start, q.End})
		// A quotation's own full stop may end the sentence too.
		if from = q.End; strings.HasSuffix(q.Text, ".") && startsAnew().MatchString(sentence[from:]) {
			tokens = append(tokens, token{meaning{sense: filler | sequel}, ".", from, from})
		}
	}
	return lookUp(sentence, append(tokens, bareTokens(sentence, from, len(sentence))...)), nil
}

// wordsOf gives the tokens of a label, in which quotes mean nothing.
func wordsOf(label string) []token { return lookUp(label, bareTokens(label, 0, len(label))) }

func bareTokens(sentence string, from, to int) []token {
	var tokens []token
	for _, at := range wordPattern().FindAllStringIndex(sentence[from:to], -1) {
		t := token{text: sentence[from+at[0] : from+at[1]], start: from + at[0], end: from + at[1]}
		switch {
		case strings.Trim(t.text, ".;!?。；！？\n") == "":
			t.sense = filler | sequel
		case strings.Trim(t.text, ",，、:：") == "":
			t.sense = filler | joint
		case strings.Contains(t.text, "${") || words.HasDigit(t.text):
			t.sense = literal
		case !words.HasLetter(t.text):
			t.sense = filler
		}
		tokens = append(tokens, t)
	}
	return tokens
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
		inside := len(merged) > 0 && !merged[len(merged)-1].is(sequel|joint)
		if capital && inside && t.is(kind|describes|denies|leads|types|gesture|compares|counts) {
			t.meaning = meaning{}
		}
		if inside && t.is(verb) && holdsAny(merged[len(merged)-1].text, "the", "a", "an", "my", "its") && !t.is(filler) {
			t.meaning = meaning{} // the Save button, a search
		}
		merged, tokens = append(merged, t), tokens[length:]
	}
	return merged
}

func senses(tokens []token) (all sense) {
	for _, t := range tokens {
		all |= t.sense
	}
	return all
}

// spoken gives the tokens' words, with spaces between them.
func spoken(tokens []token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}

func only(tokens []token, belongs func(token) bool) (kept []token) {
	for _, t := range tokens {
		if belongs(t) {
			kept = append(kept, t)
		}
	}
	return kept
}

func having(wanted sense) func(token) bool { return func(t token) bool { return t.is(wanted) } }

// runs gives the unbroken runs of tokens that belong. A literal is always a run of its own.
func runs(tokens []token, belongs func(token) bool) [][]token {
	var found [][]token
	start := 0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && belongs(tokens[i]) && !tokens[i].is(literal) {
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
