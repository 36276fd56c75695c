package align

import (
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/words"
)

// class is the part that a term plays in a label. The lists in wordlists.go explain each.
type class int

const (
	unlisted class = iota
	filler
	generic
	thing
	action
	forward
	backward
	scope
	negation
	manner
	joiner
	direction
	alternative
)

// term is a word or a set phrase. Synonyms are the same term.
type term struct {
	word  string
	class class
}

type lexicon struct {
	terms     map[string]term // by their words, with nothing between them
	starts    map[string]bool // the first words of longer terms, likewise
	opposites map[[2]string]bool
	byHash    map[string]string // everyday labels, which a lock may have kept only as hashes
}

var vocabulary = sync.OnceValue(func() *lexicon {
	l := &lexicon{terms: map[string]term{}, starts: map[string]bool{}, opposites: map[[2]string]bool{}, byHash: map[string]string{}}
	for class, list := range wordLists {
		for group := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ';' || r == '\n' }) {
			first, _, _ := strings.Cut(group, ",")
			for text := range strings.SplitSeq(group, ",") {
				l.add(strings.TrimSpace(text), term{words.Key(first), class})
			}
		}
	}
	for two := range strings.FieldsSeq(opposites) {
		a, b, _ := strings.Cut(two, "/")
		a, b = l.term(a).word, l.term(b).word
		l.opposites[[2]string{a, b}], l.opposites[[2]string{b, a}] = true, true
	}
	return l
})

func (l *lexicon) add(text string, t term) {
	joined := ""
	for _, part := range words.Split(text) {
		l.starts[joined] = true
		joined += part
	}
	l.terms[joined], l.byHash[words.Digest(text)] = t, text
}

// term gives the term for a word, in the singular.
func (l *lexicon) term(word string) term {
	if t, listed := l.terms[word]; listed {
		return t
	}
	switch {
	case len(word) > 4 && strings.HasSuffix(word, "ies"):
		word = word[:len(word)-3] + "y"
	case len(word) > 3 && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss"):
		word = word[:len(word)-1]
	}
	if t, listed := l.terms[word]; listed {
		return t
	}
	return term{word: word}
}

// longest gives the longest term with which some words begin, and how many it takes.
func (l *lexicon) longest(parts []string) (t term, length int) {
	t, length = l.term(parts[0]), 1
	for i, joined := 1, parts[0]; i < len(parts) && l.starts[joined]; i++ {
		if parts[i] == "-" {
			continue
		}
		joined += parts[i]
		if longer := l.term(joined); longer.class != unlisted {
			t, length = longer, i+1
		}
	}
	return t, length
}
