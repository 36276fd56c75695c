package flow

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// habits gives, for each of our words, what people type who know other tools.
var habits = [][]string{
	{"tap", "tapon", "click", "clickon", "touch"},
	{"doubleTap", "doubletapon", "doubleclick"},
	{"longPress", "longpresson", "hold"},
	{"input", "inputtext", "type", "fill", "enter", "textfield", "textbox", "field"},
	{"set", "select", "toggle"},
	{"scrollTo", "scrolluntilvisible"},
	{"press", "presskey"},
	{"open", "openlink", "goto", "visit", "navigate"},
	{"launch", "launchapp", "restart"},
	{"stop", "stopapp", "killapp"},
	{"clearData", "clearstate"},
	{"erase", "erasetext"},
	{"screenshot", "takescreenshot"},
	{"see", "assertvisible", "visible"},
	{"notSee", "assertnotvisible", "notvisible", "dontsee"},
	{"read", "copytextfrom"},
	{"assert", "asserttrue", "check", "verify", "expect"},
	{"wait", "extendedwaituntil", "waitfor", "waituntil", "waitforanimationtoend", "sleep"},
	{"use", "runflow", "include"},
	{"script", "runscript", "evalscript", "run"},
	{"when", "if"},
	{"steps", "commands", "then", "do", "flow"},
	{"times", "maxretries", "count"},
	{"label", "text", "name"},
	{"text", "value"},
	{"to", "value"},
	{"into", "in", "field"},
	{"in", "childof", "within"},
	{"matches", "regex"},
	{"includes", "contains"},
	{"app", "appid", "url"},
	{"env", "vars", "variables"},
	{"task", "description"},
	{"before", "onflowstart", "setup"},
	{"after", "onflowcomplete", "teardown"},
}

// squash drops what tells longPress from long_press or "Long press".
func squash(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}, words.Key(word))
}

// respell gives the choice that a word is another spelling of, or another tool's name for.
func respell(typed string, choices []string) string {
	typed = squash(typed)
	if i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, typed) }); i >= 0 {
		return choices[i]
	}
	for _, habit := range habits {
		if slices.Contains(habit[1:], typed) && slices.Contains(choices, habit[0]) {
			return habit[0]
		}
	}
	return ""
}

// Suggest gives the choice that a wrong word most likely meant, or "".
func Suggest(typed string, choices []string) string {
	const longestKey = 40
	if len(typed) > longestKey {
		return ""
	}
	if meant := respell(typed, choices); meant != "" {
		return meant
	}
	return words.Nearest(typed, choices)
}

func (r *Reader) unknownKey(e entry, what string, choices []string) {
	switch meant := Suggest(e.key, choices); {
	case meant != "":
		r.Faultf(e.line, "%s is not a key of %s. Did you mean %q?", show(e.key), what, meant)
	case e.value.form == null && strings.ContainsAny(e.key, ":："):
		// The key is not shown, since it may hold the value too.
		r.Faultf(e.line, `A key of %s needs ": " after it, and "," between pairs, in their ASCII forms.`, what)
	case e.value.form == null:
		r.Faultf(e.line, "%s is not a key of %s. Within { }, text that holds a comma needs quotes.", show(e.key), what)
	default:
		r.Faultf(e.line, "%s is not a key of %s. Use %s.", show(e.key), what, orList(choices))
	}
}
