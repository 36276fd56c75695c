package flow

import (
	"strings"

	"github.com/artemis/artemis/internal/words"
)

var (
	looseKey   = words.Regexp(`^([A-Za-z_]\w*)(?: *：|:)\p{Zs}*(\S.*|)$`)
	blockStart = words.Regexp(`(?:^|: +)[|>][-+0-9]*\s*(?:#.*)?$`)
)

// mend splits a file into lines and rewrites those whose meaning is plain to a person
// but not to YAML. Every line keeps its number, and block text is left alone.
// isCommand is nil for a file of our own, the only kind that has sentences.
func mend(src string, isCommand func(string) bool) []string {
	src = strings.TrimPrefix(src, "\uFEFF")
	lines := strings.Split(strings.ReplaceAll(strings.ReplaceAll(src, "\r\n", "\n"), "\r", "\n"), "\n")
	blockIndent := -1
	for i, line := range lines {
		body := strings.TrimLeft(line, " \u00a0\u3000")
		indent := line[:len(line)-len(body)]
		if blockIndent >= 0 && (body == "" || len(indent) > blockIndent) {
			continue
		}
		if strings.TrimSpace(body) == "" {
			lines[i] = ""
			continue
		}
		indent = strings.ReplaceAll(strings.ReplaceAll(indent, "\u00a0", " "), "\u3000", "  ")
		body, item := cutDash(body)
		blockIndent = len(indent)
		if item {
			indent += lineDash(line, body)
		}
		body = mendColon(strings.TrimRight(body, " \t"), item, isCommand)
		if item && isCommand == nil {
			body = quoteSentence(body)
		}
		switch {
		case !strings.ContainsAny(body, "|>") || strings.HasPrefix(body, "#") || !blockStart().MatchString(body):
			blockIndent = -1
		case body[0] != '|' && body[0] != '>':
			blockIndent = len(indent)
		}
		lines[i] = indent + body
	}
	return lines
}

// cutDash takes the dash of a list item, and the space after it, off a line.
func cutDash(body string) (rest string, item bool) {
	after, dashed := strings.CutPrefix(body, "-")
	if rest = strings.TrimLeft(after, " \u00a0\u3000"); dashed && rest != after {
		return rest, true
	}
	return body, false
}

// lineDash is what cutDash took off, in plain spaces.
func lineDash(line, rest string) string {
	gap := line[strings.IndexByte(line, '-')+1 : len(line)-len(rest)]
	return "-" + strings.Repeat(" ", len([]rune(gap)))
}

// mendColon puts ": " for a full-width colon or an odd space after a key, and for a bare one after an action.
func mendColon(body string, item bool, isCommand func(string) bool) string {
	if colon := strings.IndexAny(body, ":："); colon < 0 || strings.HasPrefix(body[colon:], ": ") {
		return body
	}
	parts := looseKey().FindStringSubmatch(body)
	if parts == nil {
		return body
	}
	key, value := parts[1], parts[2]
	_, action := Spec(Action(key))
	if isCommand != nil {
		action = isCommand(key)
	}
	if glued := body == key+":"+value; action || !glued && !item {
		return key + ": " + value
	}
	return body
}

// quoteSentence quotes a list item that YAML would split or cut within its own quotes,
// such as `Check that "Total: 5" is shown`, or refuse because it starts with them.
func quoteSentence(body string) string {
	if body == "" || strings.ContainsAny(body[:1], "{[&*!|>#-?") {
		return body
	}
	masked, ok := maskQuotes(body)
	if !ok {
		return body
	}
	if comment := strings.Index(masked, " # "); comment >= 0 {
		masked = strings.TrimRight(masked[:comment], " ")
	}
	sentence := body[:len(masked)]
	if strings.Contains(masked+" ", ": ") || strings.Contains(masked, " #") {
		return body
	}
	if body[0] == '"' || body[0] == '\'' {
		if !strings.Contains(masked, quoteFill+" ") || body[len(masked)-1] == body[0] {
			return body // quoted the YAML way
		}
	} else if !strings.Contains(sentence, ": ") && !strings.Contains(sentence, " #") {
		return body
	}
	return "'" + strings.ReplaceAll(sentence, "'", "''") + "'"
}
