package align

import (
	"slices"
	"strings"
	"unicode"

	"github.com/artemis/artemis/internal/words"
)

// likeness is how close a label is to the one that it replaced.
type likeness int

const (
	unrelated   likeness = iota
	overlapping          // some words in common, and some replaced
	kindred              // other words to the same end, as "Done" and "Save"
	extended             // words added or dropped
	synonymous
	unchanged
)

// The ways in which a label rules an element out. Each completes "it …".
const (
	opposite       = "has the opposite meaning"
	anotherScope   = "has a wider or narrower meaning"
	anotherNumber  = "has another number"
	anotherMeaning = "has another meaning"
)

// phrase is what a label says.
type phrase struct {
	text    string
	terms   []term // in order, each once, less the fillers
	numbers string
}

func parse(text string) phrase {
	p := phrase{text: text}
	parts := words.Split(text)
	if len(parts) == 1 && signs[parts[0]] != "" {
		parts[0] = signs[parts[0]]
	}
	for i := 0; i < len(parts); {
		t, length := vocabulary().longest(parts[i:])
		switch first := []rune(parts[i])[0]; {
		case unicode.IsDigit(first):
			p.numbers += parts[i] + " "
		case t.class == filler, t.class == unlisted && !unicode.IsLetter(first):
		case !slices.Contains(p.terms, t):
			p.terms = append(p.terms, t)
		case t.class == negation, t.class == scope:
			p.terms = append(p.terms, term{t.word + t.word, t.class}) // said twice, it counts twice
		}
		i += length
	}
	return p
}

func (p phrase) without(other phrase) []term {
	var rest []term
	for _, t := range p.terms {
		if !slices.Contains(other.terms, t) {
			rest = append(rest, t)
		}
	}
	return rest
}

func having(terms []term, classes ...class) bool {
	return slices.ContainsFunc(terms, func(t term) bool { return slices.Contains(classes, t.class) })
}

func less(terms []term, classes ...class) []term {
	return slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return slices.Contains(classes, t.class) })
}

// compare gives how close two labels are or, when the second means something else, why.
// Across languages only what the vocabulary knows on both sides can tell against them.
func compare(was, is phrase, translated bool) (likeness, string) {
	lost, gained := was.without(is), is.without(was)
	shared := len(was.terms) - len(lost)
	switch {
	case was.numbers != "" && was.numbers != is.numbers:
		return unrelated, anotherNumber
	case len(was.terms) == 0 && was.numbers != "" && having(gained, negation, scope, action, backward):
		return unrelated, anotherMeaning
	case len(was.terms) == 0 || len(is.terms) == 0:
		return unrelated, ""
	case opposed(lost, gained):
		return unrelated, opposite
	case translated && (having(lost, unlisted) || having(gained, unlisted)):
		if (!having(lost, unlisted) && having(gained, negation, scope)) || (!having(gained, unlisted) && having(lost, negation, scope)) {
			return unrelated, anotherScope
		}
		return min(likeness(shared), overlapping), ""
	case having(lost, negation) != having(gained, negation) && shared > 0:
		return unrelated, opposite
	case len(lost)+len(gained) == 0:
		return reordered(was, is)
	case shared > 0 && (having(lost, scope) || having(gained, scope)):
		return unrelated, anotherScope
	case shared == 0:
		return replaced(lost, gained, unrelated)
	}
	return edited(was, is, lost, gained)
}

// reordered judges two labels that have the same terms.
func reordered(was, is phrase) (likeness, string) {
	switch {
	case having(was.terms, direction) && !slices.Equal(was.terms, is.terms):
		return unrelated, anotherMeaning
	case was.numbers != is.numbers:
		return extended, ""
	}
	return synonymous, ""
}

// edited judges two labels that have some terms in common.
func edited(was, is phrase, lost, gained []term) (likeness, string) {
	common := less(was.without(phrase{terms: lost}), generic, direction, alternative, joiner)
	dropped, added := less(lost, generic, direction, alternative), less(gained, generic, direction, alternative)
	switch {
	case len(common) == 0 && len(dropped)+len(added) > 0:
		// "Settings" is not "Privacy settings".
		if len(dropped) == 0 || len(added) == 0 {
			return unrelated, anotherScope
		}
		return replaced(dropped, added, unrelated)
	case len(dropped)+len(added) == 0 && (len(lost) == 0 || len(gained) == 0):
		if len(common) == 0 {
			return extended, ""
		}
		return synonymous, ""
	case len(dropped) > 0 && len(added) > 0:
		return replaced(dropped, added, overlapping)
	}
	extra := slices.Concat(dropped, added)
	switch {
	case len(extra) == 0:
		return overlapping, ""
	case having(extra, action, forward, backward):
		return unrelated, anotherMeaning
	case having(lost, alternative) || having(gained, alternative):
		return synonymous, "" // "Email" is one of "Email or phone"
	case having(extra, manner), having(extra, joiner) && having(common, action, forward, backward):
		return unrelated, anotherScope
	case len(less(extra, joiner)) == 0:
		return synonymous, ""
	case head(was) != head(is):
		// The first word says what is done, or to which kind of thing.
		return unrelated, anotherScope
	case weight(extra) > 2*weight(common)+2:
		return overlapping, ""
	}
	return extended, ""
}

func head(p phrase) term { return less(p.terms, generic, direction, alternative)[0] }

// weight counts words, taking two unlisted Chinese characters for one.
func weight(terms []term) (n int) {
	for _, t := range terms {
		if n += 2; t.class == unlisted && words.HasHan(t.word) {
			n--
		}
	}
	return (n + 1) / 2
}

// replaced judges terms that took the place of others.
func replaced(lost, gained []term, otherwise likeness) (likeness, string) {
	all := slices.Concat(lost, gained)
	switch {
	case len(less(all, forward)) == 0, len(less(all, backward)) == 0:
		return kindred, ""
	case having(lost, action, forward, backward) && having(gained, action, forward, backward) &&
		len(less(all, forward, unlisted, thing, generic, direction)) > 0,
		!having(all, unlisted):
		return unrelated, anotherMeaning
	}
	return otherwise, ""
}

// opposed reports whether a term was replaced by its opposite, or by the state that it leads to.
func opposed(lost, gained []term) bool {
	for _, a := range lost {
		for _, b := range gained {
			if vocabulary().opposites[[2]string{a.word, b.word}] || undoes(a.word, b.word) || undoes(b.word, a.word) ||
				a.class == forward && b.class == backward || a.class == backward && b.class == forward {
				return true
			}
		}
	}
	return false
}

func undoes(word, other string) bool {
	if prefix, found := strings.CutSuffix(other, word); found && len(word) > 2 {
		return slices.Contains(undoingPrefixes, prefix)
	}
	suffix, found := strings.CutPrefix(other, word)
	return found && len(word) > 2 && slices.Contains(stateSuffixes, suffix)
}
