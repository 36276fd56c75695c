package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/artemis/artemis/internal/words"
)

// Name is the words of an identifier. They hold only what every target allows in one.
type Name []string

// Snake gives sign_in_button.
func (n Name) Snake() string { return strings.Join(n, "_") }

// Pascal gives SignInButton.
func (n Name) Pascal() string {
	var out strings.Builder
	for _, word := range n {
		letters := []rune(word)
		out.WriteString(string(unicode.ToUpper(letters[0])) + string(letters[1:]))
	}
	return out.String()
}

// Camel gives signInButton.
func (n Name) Camel() string { return n[0] + n[1:].Pascal() }

// Upper gives SIGN_IN_BUTTON.
func (n Name) Upper() string { return strings.ToUpper(n.Snake()) }

func isASCIIWord(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

// memberName may be Chinese, but a name that becomes a file's may not: see fileName.
func memberName(text string) Name {
	return nameOf(text, func(r rune) bool { return isASCIIWord(r) || 0x4E00 <= r && r <= 0x9FA5 })
}

func fileName(text string) Name { return nameOf(text, isASCIIWord) }

func nameOf(text string, allowed func(rune) bool) Name {
	const mostWords, longestWord = 5, 16
	name := Name(strings.FieldsFunc(words.Fold(text), func(r rune) bool { return !allowed(r) }))
	name = name[:min(len(name), mostWords)]
	for i, word := range name {
		letters := []rune(word)
		name[i] = string(letters[:min(len(letters), longestWord)])
	}
	if len(name) > 0 && unicode.IsDigit(rune(name[0][0])) {
		name[0] = "n" + name[0]
	}
	return name
}

// names keeps apart the identifiers of one scope, in every spelling. Each has the last number that was put after it.
type names map[string]int

// take ends a name in a noun, which also keeps it from being any language's keyword.
func (taken names) take(name Name, noun string) Name {
	if len(name) < 2 || name[len(name)-1] != noun {
		name = append(slices.Clone(name), noun)
	}
	free, wanted := name, strings.Join(name, "")
	for taken[strings.Join(free, "")] > 0 {
		taken[wanted]++
		free = append(slices.Clone(name), fmt.Sprint(taken[wanted]))
	}
	taken[strings.Join(free, "")] = 1
	return free
}
