package trace

import (
	"encoding/hex"
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/artemis/artemis/internal/words"
)

// A span is a range of bytes.
type span struct{ from, to int }

// A reading is a text after some rewriting, which remembers where each byte came from.
type reading struct {
	text    string
	origins []span // nil for the text as it was given
}

// origin gives the part of the given text that a part of the reading stands for.
func (r reading) origin(s span) span {
	if r.origins == nil {
		return s
	}
	return span{r.origins[s.from].from, r.origins[s.to-1].to}
}

// A rule gives what the start of a text stands for, and how many bytes of it that takes.
type rule func(text string) (meaning string, width int)

func (r reading) rewrite(by rule) reading {
	var text strings.Builder
	text.Grow(len(r.text))
	origins := make([]span, 0, len(r.text))
	for at := 0; at < len(r.text); {
		meaning, width := by(r.text[at:])
		text.WriteString(meaning)
		for range len(meaning) {
			origins = append(origins, r.origin(span{at, at + width}))
		}
		at += width
	}
	return reading{text.String(), origins}
}

// escapings are the ways of escaping text, each with the sign that starts an escape.
var escapings = []struct {
	sign string
	undo rule
}{{`\`, undoBackslash}, {"&", undoEntity}, {"%", undoPercent}}

// maxLayers is how many layers of escaping are undone, as for a URL in JSON in a quoted string.
const maxLayers = 3

// readings gives the text itself, and each other text that undoing its escapes leads to.
func readings(text string) []reading {
	all := []reading{{text: text}}
	if !strings.ContainsAny(text, `\&%`) {
		return all
	}
	seen, layer := map[string]bool{text: true}, all
	for range maxLayers {
		known := len(all)
		for _, r := range layer {
			for _, escaping := range escapings {
				if !strings.Contains(r.text, escaping.sign) {
					continue
				}
				if next := r.rewrite(escaping.undo); !seen[next.text] {
					seen[next.text] = true
					all = append(all, next)
				}
			}
		}
		layer = all[known:]
	}
	return all
}

// undoBackslash reads the escapes of JSON, JavaScript and Go.
func undoBackslash(text string) (string, int) {
	if text[0] != '\\' || len(text) == 1 {
		return text[:1], 1
	}
	if strings.ContainsAny(text[1:2], `"'/`) {
		return text[1:2], 2
	}
	if r := utf16.DecodeRune(codeUnit(text), codeUnit(text[min(6, len(text)):])); r != utf8.RuneError {
		return string(r), 12
	}
	r, multibyte, rest, err := strconv.UnquoteChar(text, 0)
	switch {
	case err != nil:
		return text[:1], 1
	case multibyte:
		return string(r), len(text) - len(rest)
	}
	return string([]byte{byte(r)}), len(text) - len(rest)
}

// codeUnit reads a leading \uXXXX, or gives 0.
func codeUnit(text string) rune {
	if len(text) < 6 || text[:2] != `\u` {
		return 0
	}
	unit, _ := strconv.ParseUint(text[2:6], 16, 16)
	return rune(unit)
}

// undoEntity reads the escapes of XML and HTML.
func undoEntity(text string) (string, int) {
	const longest = 32
	if text[0] == '&' {
		name, _, closed := strings.Cut(text[1:min(longest, len(text))], ";")
		entity := text[:min(len(name)+2, len(text))]
		if closed && !strings.Contains(name, "&") {
			if meaning := html.UnescapeString(entity); utf8.RuneCountInString(meaning) == 1 {
				return meaning, len(entity)
			}
		}
	}
	return text[:1], 1
}

// undoPercent reads the escapes of URLs.
func undoPercent(text string) (string, int) {
	if text[0] == '%' && len(text) >= 3 {
		if meaning, err := hex.DecodeString(text[1:3]); err == nil {
			return string(meaning), 3
		}
	}
	return text[:1], 1
}

// foldRune drops what an app may change when it echoes a text: case, width form,
// composition, white space and characters that draw nothing.
func foldRune(text string) (string, int) {
	const lower = "abcdefghijklmnopqrstuvwxyz"
	r, width := utf8.DecodeRuneInString(text)
	switch {
	case r <= ' ':
		return "", width
	case 'A' <= r && r <= 'Z':
		return lower[r-'A' : r-'A'+1], width
	case width == 1, unicode.Is(unicode.Unified_Ideograph, r):
		return text[:width], width
	}
	folded := words.Key(strings.ToUpper(norm.NFKD.String(text[:width])))
	return strings.ReplaceAll(norm.NFD.String(folded), "ß", "ss"), width
}

func fold(text string) string { return reading{text: text}.rewrite(foldRune).text }
