package trace

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"
)

// Masked is what stands in the place of a secret.
const Masked = "***"

// Secrets holds the values that must not be shown. It is safe for concurrent use.
//
// A secret is found as it is, escaped for JSON, Go, XML or a URL, in base64, as an array of
// characters, and as an app may echo it: in another case or width, with other white space, cut
// short with an ellipsis, or as a long run of it. One of up to three characters is found
// only as a whole word.
type Secrets struct {
	mu      sync.Mutex
	secrets []*secret // only ever appended to
}

// NewSecrets gives an empty set.
func NewSecrets() *Secrets { return &Secrets{} }

// Add makes value a secret. A blank value hides nothing and is ignored.
func (s *Secrets) Add(value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if fold(value) != "" && !slices.ContainsFunc(s.secrets, func(known *secret) bool { return known.value == value }) {
		s.secrets = append(s.secrets, newSecret(value))
	}
}

// Empty reports whether there is nothing to hide.
func (s *Secrets) Empty() bool { return len(s.all()) == 0 }

// In reports whether text shows any secret.
func (s *Secrets) In(text string) bool {
	for range s.find(text) {
		return true
	}
	return false
}

// Mask replaces each secret in text with Masked. Secrets that touch or overlap become one.
func (s *Secrets) Mask(text string) string {
	spans := slices.SortedFunc(s.find(text), func(a, b span) int { return cmp.Compare(a.from, b.from) })
	if len(spans) == 0 {
		return text
	}
	var masked strings.Builder
	done := 0
	for i, found := range spans {
		if i == 0 || found.from > done {
			masked.WriteString(text[done:found.from])
			masked.WriteString(Masked)
		}
		done = max(done, found.to)
	}
	return masked.String() + text[done:]
}

func (s *Secrets) all() []*secret {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.secrets
}

// find gives the parts of text that show a secret, in no order.
func (s *Secrets) find(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		secrets := s.all()
		if len(secrets) == 0 || text == "" {
			return
		}
		for _, r := range readings(text) {
			folded := reading{text: r.text}.rewrite(foldRune)
			for _, secret := range secrets {
				for _, found := range secret.find(r.text, folded) {
					if !yield(r.origin(found)) {
						return
					}
				}
			}
		}
	}
}
