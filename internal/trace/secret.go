package trace

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/words"
)

// Lengths, in characters.
const (
	shortSecret = 3  // up to this, a secret counts only as a whole word
	shortestCut = 4  // this much of a secret counts beside an ellipsis
	longRun     = 12 // this much of a secret counts anywhere
)

const ellipsis = "..." // "…" folds to it

// A secret is one value, with the forms in which it is looked for.
type secret struct {
	value  string
	folded string
	short  bool
	forms  []string        // folded
	base64 []string        // exact
	runs   map[string]bool // each long run of folded
}

func newSecret(value string) *secret {
	s := &secret{value: value, folded: fold(value), runs: map[string]bool{}}
	s.short = utf8.RuneCountInString(words.Tidy(value)) <= shortSecret
	s.forms = []string{s.folded, fold(strings.ReplaceAll(value, " ", "+"))}
	for _, separator := range []string{`,`, `","`, `','`} {
		s.forms = append(s.forms, fold(strings.Join(strings.Split(value, ""), separator)))
	}
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		s.addBase64(encoding)
	}
	s.forms = slices.Compact(slices.Sorted(slices.Values(s.forms)))
	s.base64 = slices.Compact(slices.Sorted(slices.Values(s.base64)))
	for _, run := range windows(s.folded) {
		s.runs[s.folded[run.from:run.to]] = true
	}
	return s
}

// addBase64 adds, for each alignment, the characters that depend on the secret alone.
func (s *secret) addBase64(encoding *base64.Encoding) {
	if s.short && len(s.value) <= shortSecret {
		s.forms = append(s.forms, fold(encoding.WithPadding(base64.StdPadding).EncodeToString([]byte(s.value))))
		return
	}
	for lead := range 3 {
		encoded := encoding.EncodeToString(append(make([]byte, lead), s.value...))
		core := encoded[(lead*8+5)/6 : (lead+len(s.value))*8/6]
		s.base64 = append(s.base64, core)
		if len(core) >= 2*shortestCut { // too long to occur by chance, so it may be broken across lines
			s.forms = append(s.forms, fold(core))
		}
	}
}

// find gives the parts of text that show the secret. Folded is the folded reading of text.
func (s *secret) find(text string, folded reading) []span {
	var found []span
	for _, form := range s.forms {
		for _, match := range occurrences(folded.text, form) {
			if match = folded.origin(match); !s.short || wholeWord(text, match) {
				found = append(found, match)
			}
		}
	}
	for _, core := range s.base64 {
		for _, match := range occurrences(text, core) {
			found = append(found, widenBase64(text, match))
		}
	}
	for _, part := range append(s.cutShort(folded.text), s.longRuns(folded.text)...) {
		found = append(found, folded.origin(part))
	}
	return found
}

// cutShort finds the start of the secret before an ellipsis, and its end after one.
func (s *secret) cutShort(folded string) []span {
	var found []span
	for _, dots := range occurrences(folded, ellipsis) {
		for cut := range s.folded {
			head, tail := s.folded[:cut], s.folded[cut:]
			if strings.HasSuffix(folded[:dots.from], head) && utf8.RuneCountInString(head) >= shortestCut {
				found = append(found, span{dots.from - len(head), dots.from})
			}
			if strings.HasPrefix(folded[dots.to:], tail) && utf8.RuneCountInString(tail) >= shortestCut {
				found = append(found, span{dots.to, dots.to + len(tail)})
			}
		}
	}
	return found
}

func (s *secret) longRuns(folded string) []span {
	if len(s.runs) == 0 {
		return nil
	}
	return slices.DeleteFunc(windows(folded), func(w span) bool { return !s.runs[folded[w.from:w.to]] })
}

// windows gives every stretch of longRun characters in text.
func windows(text string) []span {
	var all []span
	from, count := 0, 0
	for to := 0; to < len(text); {
		_, width := utf8.DecodeRuneInString(text[to:])
		to += width
		if count++; count >= longRun {
			all = append(all, span{from, to})
			_, width = utf8.DecodeRuneInString(text[from:])
			from += width
		}
	}
	return all
}

// occurrences gives every place of part in text, those that overlap too.
func occurrences(text, part string) []span {
	var all []span
	for from := 0; ; from++ {
		skipped := strings.Index(text[from:], part)
		if skipped < 0 {
			return all
		}
		from += skipped
		all = append(all, span{from, from + len(part)})
	}
}

func wholeWord(text string, s span) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:s.from])
	first, _ := utf8.DecodeRuneInString(text[s.from:])
	last, _ := utf8.DecodeLastRuneInString(text[:s.to])
	after, _ := utf8.DecodeRuneInString(text[s.to:])
	return !sameWord(before, first) && !sameWord(last, after)
}

func sameWord(a, b rune) bool { return words.InWord(a) && words.InWord(b) }

// widenBase64 takes in the character on each side, which may hold some bits of the secret.
func widenBase64(text string, s span) span {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_"
	if s.from > 0 && strings.IndexByte(alphabet, text[s.from-1]) >= 0 {
		s.from--
	}
	if s.to < len(text) && strings.IndexByte(alphabet, text[s.to]) >= 0 {
		s.to++
	}
	return s
}
