package export

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// quote gives a string literal that Python, Java, JavaScript and YAML all read as the text.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch at := strings.IndexRune("\"\\\n\r\t", r); {
		case at >= 0:
			out.WriteString(`\` + `"\nrt`[at:at+1])
		case r <= 0xFFFF && !strconv.IsPrint(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// pattern gives a regular expression for the text, with any white space for its own.
func pattern(text string) string {
	var parts []string
	for word := range strings.FieldsSeq("." + text + ".") { // the stops keep the space at its ends
		parts = append(parts, regexp.QuoteMeta(word))
	}
	quoted := strings.Join(parts, `\s+`)
	return quoted[len(`\.`) : len(quoted)-len(`\.`)]
}

// wordEdge gives the expression that keeps a text from matching within a word, at its start
// (0) or its end (-1). A variable, a sign or Chinese gets none, and so matches anywhere.
func wordEdge(text Text, side int) string {
	literal := text[(len(text)+side)%len(text)].Literal
	if literal == "" || !isASCIIWord(unicode.ToLower(rune(literal[(len(literal)+side)%len(literal)]))) {
		return ""
	}
	return map[int]string{0: `(?<![a-z0-9])`, -1: `(?![a-z0-9])`}[side]
}

// unscripted keeps Maestro from running ${…} in a text, or taking a backslash to escape the script after it.
func unscripted(text string) (string, error) {
	if strings.Contains(text, `\${`) {
		return "", gap(`Maestro has no way to write \${ as text`)
	}
	text = strings.ReplaceAll(text, "${", "${String.fromCharCode(36)}{")
	if rest, escapes := strings.CutSuffix(text, `\`); escapes {
		return strings.TrimRight(rest, `\`) + strings.Repeat("${String.fromCharCode(92)}", len(text)-len(strings.TrimRight(rest, `\`))), nil
	}
	return text, nil
}

// scriptString gives a string literal for use within Maestro's ${…}, which may hold no dollar sign.
func scriptString(text string) string {
	return strings.NewReplacer("$", `\u0024`, "{", `\u007b`, "}", `\u007d`).Replace(quote(text))
}
