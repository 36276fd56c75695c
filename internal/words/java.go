package words

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
)

const patternTime = 250 * time.Millisecond

// ErrSlowPattern is the error of a pattern that backtracks without end.
var ErrSlowPattern = errors.New("the pattern takes too long to match")

// JavaPattern is a Java regular expression for a whole text. It ignores case, its dot
// takes a line break, and it also matches the very text that it is written as.
type JavaPattern struct {
	source string
	regex  *regexp2.Regexp // nil when the source is plain text, or no regular expression
}

// IsPlain reports whether a pattern has no signs that make it one, full stops aside.
func IsPlain(pattern string) bool { return !strings.ContainsAny(pattern, `\^$*+?()[]{}|`) }

// CheckJava gives the error that CompileJava would, at a small part of its cost.
func CheckJava(source string) error {
	_, err := fromJava(source)
	return err
}

// CompileJava takes what is no regular expression as plain text. Its error is for one
// that Java has a meaning for and that would be misread here.
func CompileJava(source string) (JavaPattern, error) {
	p := JavaPattern{source: source}
	if IsPlain(source) && !strings.Contains(source, ".") {
		return p, nil
	}
	translated, err := fromJava(source)
	if err != nil {
		return p, err
	}
	// Compiled alone first, or "a)|(b" would break out of the group around it.
	if _, invalid := regexp2.Compile(translated); invalid == nil {
		if regex, invalid := regexp2.Compile(`(?ism)\A(?:` + translated + `)\z`); invalid == nil {
			p.regex, regex.MatchTimeout = regex, patternTime
		}
	}
	return p, nil
}

// Match reports whether the pattern takes the whole text. Its error is ErrSlowPattern.
func (p JavaPattern) Match(text string) (bool, error) {
	if same := strings.EqualFold(p.source, text); same || p.regex == nil {
		return same, nil
	}
	matched, err := p.regex.MatchString(text)
	if err != nil {
		return false, ErrSlowPattern
	}
	return matched, nil
}

// fromJava rewrites what the two dialects spell differently.
func fromJava(source string) (string, error) {
	var out strings.Builder
	inClass, quantified := false, false
	for rest := source; rest != ""; {
		part, sign := rest[:1], rest[0]
		switch rest = rest[1:]; {
		case sign == '\\' && rest != "":
			var err error
			if part, rest, err = javaEscape(rest, inClass); err != nil {
				return "", err
			}
		case inClass && (sign == '[' || sign == '&' && strings.HasPrefix(rest, "&")):
			return "", errors.New(`a [ or && within [ ] is not supported. List the characters, or write \[ for the sign itself`)
		case sign == '[' || sign == ']':
			inClass = sign == '[' && strings.Contains(rest, "]")
		case sign == '+' && quantified:
			part = "" // a possessive quantifier, taken as a greedy one
		}
		quantified = !inClass && strings.IndexByte("*+?}", sign) >= 0 && part != ""
		out.WriteString(part)
	}
	return out.String(), nil
}

// javaEscape reads what follows a backslash.
func javaEscape(text string, inClass bool) (part, rest string, err error) {
	class := func(members string, negated bool) (string, string, error) {
		switch {
		case negated && inClass:
			return "", "", fmt.Errorf(`\%c within [ ] is not supported`, text[0])
		case negated:
			return "[^" + members + "]", rest, nil
		case inClass:
			return members, rest, nil
		}
		return "[" + members + "]", rest, nil
	}
	switch rest = text[1:]; text[0] {
	case 'Q':
		quoted, after, _ := strings.Cut(rest, `\E`)
		return regexp2.Escape(quoted), after, nil
	case 'R':
		return `(?:\r\n|[\n\v\f\r\u0085\u2028\u2029])`, rest, nil
	case 'h', 'H':
		return class(`\t\p{Zs}`, text[0] == 'H')
	case 'v', 'V':
		return class(`\n\v\f\r\u0085\u2028\u2029`, text[0] == 'V')
	case 'X', 'N':
		return "", "", fmt.Errorf(`\%c is not supported`, text[0])
	case '_':
		return "_", rest, nil
	case 'p', 'P':
		name, after, braced := strings.Cut(strings.TrimPrefix(rest, "{"), "}")
		if !braced || !strings.HasPrefix(rest, "{") {
			break
		}
		if rest = after; posixClass(name) != "" {
			return class(posixClass(name), text[0] == 'P')
		}
		part = `\` + text[:1] + "{" + strings.TrimPrefix(strings.TrimPrefix(name, "Is"), "script=") + "}"
		if _, unknown := regexp2.Compile(part); unknown != nil {
			return "", "", fmt.Errorf(`the class \%c{%s} is not supported`, text[0], name)
		}
		return part, rest, nil
	}
	return `\` + text[:1], rest, nil
}

func posixClass(name string) string {
	return map[string]string{
		"Lower": "a-z", "Upper": "A-Z", "Alpha": "a-zA-Z", "Digit": "0-9", "Alnum": "a-zA-Z0-9", "XDigit": "0-9a-fA-F",
		"Punct": `!-/:-@\x5B-\x60{-~`, "Graph": "!-~", "Print": " -~", "Blank": ` \t`, "Space": `\s`, "ASCII": `\x00-\x7F`,
		"IsAlphabetic": `\p{L}`, "IsLetter": `\p{L}`, "IsDigit": `\p{Nd}`,
	}[name]
}
