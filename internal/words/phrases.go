package words

import (
	"slices"
	"strings"
	"sync"
)

// Spelled is a text in the form in which phrases are looked for: folded, with a space on both sides of each word.
type Spelled string

// Spell also parts ids such as "sign-out" and "btn_delete".
func Spell(text string) Spelled {
	parts := slices.DeleteFunc(Split(text), func(part string) bool { return part == "-" || part == "_" })
	return Spelled(" " + strings.Join(parts, " ") + " ")
}

// Phrases is a list of phrases, which is read on first use.
type Phrases func() []Spelled

// NewPhrases takes phrases with commas between them.
func NewPhrases(list string) Phrases {
	return sync.OnceValue(func() (all []Spelled) {
		for phrase := range strings.SplitSeq(list, ",") {
			all = append(all, Spell(phrase))
		}
		return all
	})
}

// In reports whether the text holds the whole words of any of them.
func (p Phrases) In(text Spelled) bool {
	return slices.ContainsFunc(p(), func(phrase Spelled) bool { return strings.Contains(string(text), string(phrase)) })
}

// Start reports whether the text starts with any of them.
func (p Phrases) Start(text Spelled) bool {
	return slices.ContainsFunc(p(), func(phrase Spelled) bool { return strings.HasPrefix(string(text), string(phrase)) })
}

// Are reports whether the text is one of them and no more.
func (p Phrases) Are(text Spelled) bool { return slices.Contains(p(), text) }

// Without gives the text with a comma in place of each of them.
func (p Phrases) Without(text Spelled) Spelled {
	for _, phrase := range p() {
		text = Spelled(strings.ReplaceAll(string(text), string(phrase), " , "))
	}
	return text
}
