package importer

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/artemis/artemis/internal/words"
)

// linesOf gives a cell's lines, with each numbered item on one of its own.
func linesOf(text string) (lines []string) {
	typed := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	if len(typed) == 1 && startsList(strings.TrimSpace(typed[0])) {
		return splitInline(strings.TrimSpace(typed[0]), 1)
	}
	leading := map[int]bool{}
	numbers := make([]int, len(typed))
	for i, line := range typed {
		number, _ := cutNumber(line)
		numbers[i], _ = strconv.Atoi(number)
		leading[numbers[i]] = true
	}
	for i, line := range typed {
		if numbers[i] > 0 && !leading[numbers[i]+1] && len(typed) > 1 {
			lines = append(lines, splitInline(line, numbers[i])...)
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

// splitInline parts the items of a line that starts with a number. After a mere space a number
// may be part of a sentence, as in "Set it to 2. Save", so that takes a list of three.
func splitInline(line string, first int) []string {
	var parts []string
	sure := true
	for n := first + 1; ; n++ {
		at, plain := nextMark(line, strconv.Itoa(n))
		if at < 0 {
			break
		}
		parts, line, sure = append(parts, line[:at]), line[at:], sure && plain
	}
	if parts = append(parts, line); len(parts) == 2 && !sure {
		return []string{parts[0] + parts[1]}
	}
	return parts
}

// nextMark finds the one place, outside quotes, where an item with this number could start.
func nextMark(line, wanted string) (found int, plain bool) {
	found = -1
	quoted := false
	var before rune
	for i, r := range line {
		if strings.ContainsRune("\"“”「」`", r) {
			quoted = !quoted
		}
		ends := strings.ContainsRune(".;。；！!\"”」", before) || words.IsHan(before)
		if i > 2 && !quoted && (ends || unicode.IsSpace(before)) && mayStartMark(r) {
			if number, rest := cutNumber(line[i:]); number == wanted && !afterDigits(line[:i]) && !enumerates(before, r, rest) {
				if found >= 0 {
					return -1, false
				}
				last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(line[:i]))
				found, plain = i, ends || !unicode.IsLetter(last) || words.IsHan(last) || strings.HasSuffix(line[:i], "  ")
			}
		}
		before = r
	}
	return found, plain
}

// enumerates reports whether what looks like a mark is within a sentence, as in "选择第2、3项" or "周二、周三".
func enumerates(before, mark rune, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	return words.IsHan(before) && (unicode.IsDigit(next) || words.IsHan(mark))
}

func mayStartMark(r rune) bool {
	return unicode.IsNumber(r) || strings.ContainsRune(hanNumerals+"第", r) || width.Narrow.String(string(r)) == "("
}

var decimalStart = words.Regexp(`\d\.$`)

func afterDigits(text string) bool { return decimalStart().MatchString(text[max(0, len(text)-2):]) }
