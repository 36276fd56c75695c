package words

import (
	"strings"
	"unicode"
)

// Reformats reports whether a field that shows held has kept what was typed, though it may
// have changed its case, spaced or grouped it, or dressed a number. With cut, held may end early.
func Reformats(typed, held string, cut bool) bool {
	if typed == held {
		return true
	}
	typed, held = strings.ToLower(strings.TrimSpace(typed)), strings.ToLower(strings.TrimSpace(held))
	if typed == "" {
		// An emptied field may fall back to its mask: "(___) ___" or "0.00".
		return !strings.ContainsFunc(held, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) && r != '0' })
	}
	// Spaces and dashes group a code or a number; in prose they are part of the text.
	groups, isNumber := "", !HasLetter(typed) && strings.ContainsFunc(typed, unicode.IsDigit)
	switch {
	case isNumber:
		groups = " \u00a0\u202f-/()_,:+$¥￥€£%"
		if strings.HasPrefix(typed, "-") != strings.HasPrefix(held, "-") {
			return false
		}
	case strings.ContainsFunc(typed, unicode.IsDigit) || !strings.ContainsAny(typed, " -"):
		groups = " -"
	}
	bare := func(s string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(groups, r) || r == '\r' {
				return -1
			}
			return r
		}, s)
	}
	want, got := bare(typed), bare(held)
	if want == got || cut && got != "" && strings.HasPrefix(want, got) {
		return true
	}
	if !isNumber {
		return false
	}
	// "5" may become "5.00", and a phone number may gain its country's code.
	padding, padded := strings.CutPrefix(got, want)
	if !strings.Contains(want, ".") {
		padding, padded = strings.CutPrefix(got, want+".")
	}
	dialled := strings.HasPrefix(held, "+") && strings.HasSuffix(got, want) && len(got)-len(want) <= 3 && len(want) >= 7
	dotted := strings.Count(held, ".") > 1 && strings.ReplaceAll(got, ".", "") == strings.ReplaceAll(want, ".", "")
	return padded && strings.Trim(padding, "0") == "" || dialled || dotted
}
