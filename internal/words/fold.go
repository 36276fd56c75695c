// Package words compares the text that people write with the text that apps show,
// in English and Chinese.
package words

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Tidy trims s, drops what draws nothing readable (format characters, icon-font
// glyphs) and makes each run of white space one space.
func Tidy(s string) string {
	if isTidyASCII(s) {
		return s
	}
	return strings.Join(strings.Fields(strings.Map(readable, s)), " ")
}

// isTidyASCII reports whether s is printable ASCII with single spaces between its words, as most labels are.
func isTidyASCII(s string) bool {
	previous := byte(' ')
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' || s[i] == ' ' && previous == ' ' {
			return false
		}
		previous = s[i]
	}
	return previous != ' ' || s == ""
}

func readable(r rune) rune {
	switch {
	case ' ' <= r && r <= '~', unicode.IsSpace(r):
		return r
	case unicode.In(r, unicode.Cf, unicode.Co, unicode.Cc, unicode.Variation_Selector), r == '\uFFFC':
		return -1
	}
	return r
}

// Fold is Tidy without case, width forms or typographic quotes.
func Fold(s string) string {
	if isTidyASCII(s) {
		return strings.ToLower(s)
	}
	return Tidy(strings.Map(plainLower, norm.NFKC.String(s)))
}

func plainLower(r rune) rune {
	switch r {
	case '‘', '’':
		return '\''
	case '“', '”':
		return '"'
	case '−', '‐', '‑':
		return '-'
	}
	return unicode.ToLower(r)
}

// Key is the form in which labels compare: folded, and with no white space except
// between two digits, where it tells "1 2" from "12".
func Key(s string) string {
	folded := Fold(s)
	if !strings.Contains(folded, " ") {
		return folded
	}
	var key strings.Builder
	key.Grow(len(folded))
	for i := range len(folded) {
		if folded[i] != ' ' || isDigit(folded[i-1]) && isDigit(folded[i+1]) {
			key.WriteByte(folded[i])
		}
	}
	return key.String()
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// Same reports whether two texts are the same label.
func Same(a, b string) bool { return Key(a) == Key(b) }

// IsHan reports whether r belongs to a script that is written without spaces.
func IsHan(r rune) bool {
	return r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// HasHan reports whether s holds any Chinese.
func HasHan(s string) bool { return strings.ContainsFunc(s, IsHan) }

// HasDigit reports whether s holds a digit.
func HasDigit(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) }

// HasLetter reports whether s is more than digits and signs.
func HasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

// Split gives the folded words of s. Each Chinese character and each sign is a word.
func Split(s string) []string {
	var parts []string
	folded, start := Fold(s), -1
	for i, r := range folded {
		if (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !IsHan(r) {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			parts, start = append(parts, folded[start:i]), -1
		}
		if r != ' ' {
			parts = append(parts, string(r))
		}
	}
	if start >= 0 {
		parts = append(parts, folded[start:])
	}
	return parts
}

// Within reports whether text holds the whole words of phrase, in a row.
// In Chinese that is any substring.
func Within(text, phrase string) bool {
	if wanted := Key(phrase); wanted == "" || !strings.Contains(Key(text), wanted) {
		return false
	}
	return Same(text, phrase) || strings.Contains(Spaced(text), Spaced(phrase))
}

// WithoutDigits puts one "#" for each number in s, with the marks inside it.
func WithoutDigits(s string) string {
	if !HasDigit(s) {
		return s
	}
	var out strings.Builder
	runes := []rune(s)
	for i, r := range runes {
		afterDigit := i > 0 && unicode.IsDigit(runes[i-1])
		inside := afterDigit && i+1 < len(runes) && unicode.IsDigit(runes[i+1]) && strings.ContainsRune(".,:/-", r)
		switch {
		case inside:
			runes[i] = '0'
		case !unicode.IsDigit(r):
			out.WriteRune(r)
		case !afterDigit:
			out.WriteByte('#')
		}
	}
	return out.String()
}

// InWord reports whether r is a letter or digit of a script that puts spaces between its words.
func InWord(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !IsHan(r) }

// Spaced gives the folded words of s with a space on both sides of each, so that a search finds only whole ones.
func Spaced(s string) string { return " " + strings.Join(Split(s), " ") + " " }
