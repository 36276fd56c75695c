package flow

import (
	"strings"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/words"
)

// span is a run of bytes in a text.
type span struct{ start, end int }

// closers gives the marks that end a quotation begun with r.
func closers(r rune) string {
	switch r {
	case '"':
		return `"`
	case '“', '”', '„':
		return `”“`
	case '\'', '‘':
		return `'’`
	case '「':
		return "」"
	case '『':
		return "』"
	case '«':
		return "»"
	case '`', '＂':
		return string(r)
	}
	return ""
}

// findQuotes gives the quotations in text, with their marks, and whether every one is closed.
// An apostrophe within a word is no mark.
func findQuotes(text string) (quotes []span, balanced bool) {
	balanced = true
	unclosed := "" // marks already sought to the end of the text
	for at := 0; at < len(text); {
		r, width := utf8.DecodeRuneInString(text[at:])
		start, single := at, r == '\'' || r == '‘'
		at += width
		marks := closers(r)
		if marks == "" || strings.ContainsRune(unclosed, r) {
			continue
		}
		if before, _ := utf8.DecodeLastRuneInString(text[:start]); single && words.InWord(before) {
			continue
		}
		if length := closingAt(text[at:], marks, single); length > 0 {
			at += length
			quotes = append(quotes, span{start, at})
		} else {
			unclosed += string(r)
			balanced = balanced && single
		}
	}
	return quotes, balanced
}

// closingAt gives the length of text up to and with the closing mark, or 0.
func closingAt(text, marks string, single bool) int {
	for i, r := range text {
		if strings.ContainsRune(marks, r) {
			end := i + utf8.RuneLen(r)
			if after, _ := utf8.DecodeRuneInString(text[end:]); !single || !words.InWord(after) {
				return end
			}
		}
	}
	return 0
}

// A masked quotation is one quoteMark and then quoteFill, to the same length in bytes.
const (
	quoteMark = "\x01"
	quoteFill = "\x02"
)

// maskQuotes hides each quotation, so that patterns cannot look inside it.
// It fails when a quotation is not closed.
func maskQuotes(text string) (masked string, ok bool) {
	quotes, balanced := findQuotes(text)
	if !balanced || strings.ContainsAny(text, quoteMark+quoteFill) {
		return "", false
	}
	out := []byte(text)
	for _, q := range quotes {
		copy(out[q.start:], quoteMark+strings.Repeat(quoteFill, q.end-q.start-1))
	}
	return string(out), true
}

// unquote takes the marks off a text that is one whole quotation.
func unquote(text string) (inner string, quoted bool) {
	first, opening := utf8.DecodeRuneInString(text)
	if closers(first) == "" {
		return text, false
	}
	if quotes, _ := findQuotes(text); len(quotes) != 1 || quotes[0] != (span{0, len(text)}) {
		return text, false
	}
	_, closing := utf8.DecodeLastRuneInString(text)
	return text[opening : len(text)-closing], true
}

func isCurly(text string) bool {
	return strings.HasPrefix(text, "“") || strings.HasPrefix(text, "‘")
}

// Quotation is a run of a sentence in quotes of any style.
type Quotation struct {
	Start, End int    // in bytes, with the marks
	Text       string // without them
}

// Quotations gives a sentence's quotations, and whether every one is closed.
func Quotations(sentence string) (all []Quotation, balanced bool) {
	spans, balanced := findQuotes(sentence)
	for _, q := range spans {
		text, _ := unquote(sentence[q.start:q.end])
		all = append(all, Quotation{q.start, q.end, text})
	}
	return all, balanced
}
