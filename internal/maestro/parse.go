// Package maestro translates Maestro's flows into the one step form, and reads its
// workspace config. It runs nothing and does no I/O.
package maestro

import (
	"bytes"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/script"
	"github.com/artemis/artemis/internal/words"
)

var (
	appKey     = words.Regexp(`(?m)^\x{FEFF}?[{ ]*["']?(?:appId|url)["']? *[:：]`)
	ourKey     = words.Regexp(`(?m)^(?:steps|task) *[:：]`)
	ownCommand = words.Regexp(`(?m)^- +(?:launchApp|tapOn|assertVisible|inputText|runFlow|extendedWaitUntil)\b`)
	separator  = words.Regexp(`^---[ \t]*(?:#.*)?$`)
)

// Is reports whether a file was meant as a Maestro flow, however broken it is.
func Is(src []byte) bool {
	if len(src) > flow.MaxFileSize || bytes.Contains(src, []byte("steps")) && ourKey().Match(src) {
		return false
	}
	header, commands, found := split(src)
	return found && appKey().MatchString(header) && (strings.Contains(header, "appId") || strings.Contains(commands, "\n- ")) ||
		ownCommand().Match(src) && !ourKey().Match(src)
}

// split parts a file at the --- after its header. The commands keep their line numbers.
func split(src []byte) (header, commands string, found bool) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(src), "\uFEFF"))
	begun, at, lines := false, 0, 0
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		isSeparator := strings.HasPrefix(line, "---") && separator().MatchString(content)
		if lines++; isSeparator && begun {
			return text[:at], strings.Repeat("\n", lines) + text[at+len(line):], true
		}
		begun = begun || content != "" && content[0] != '#' && content[0] != '%' && !isSeparator
		at += len(line)
	}
	return text, "", false
}

// translator reads one file.
type translator struct {
	*flow.Reader
}

// Parse reads a Maestro flow in UTF-8, and gives every fault of the file. With faults, the
// flow must not be run. It is never nil. Whoever loads files links its sub-flows and scripts.
func Parse(file string, src []byte) (*flow.Flow, flow.Faults) {
	f := &flow.Flow{File: file, Maestro: true}
	t := &translator{&flow.Reader{File: file}}
	t.IsCommand, t.CheckText = func(key string) bool { return commandNamed(key) != nil }, t.checkScripts
	header, commands, found := split(src)
	if !found {
		t.Faultf(1, `A Maestro flow starts with "appId: …" or "url: …", then a line of ---, then its commands.`)
		return f, t.Faults
	}
	if root := t.Document([]byte(header)); root != nil {
		t.header(root, f)
	}
	if root := t.Document([]byte(commands)); root != nil {
		if f.Steps = t.commands(root); len(f.Steps) == 0 && len(t.Faults) == 0 {
			t.Faultf(strings.Count(header, "\n")+1, `There are no commands after the ---. Add one, such as "- launchApp".`)
		}
	}
	return f, t.Faults.Sorted()
}

func (t *translator) header(root *flow.Node, f *flow.Flow) {
	if !root.IsMap() {
		t.Faultf(root.Line, "Expected the header here, as key: value pairs.")
		return
	}
	var app string
	for _, pair := range root.Pairs() {
		switch n := pair.Value; pair.Key {
		case "appId":
			if root.Get("url") == nil {
				app = t.words(n)
			}
		case "url":
			app = t.words(n)
		case "name":
			f.Name = strings.TrimSpace(t.Words(n))
		case "tags":
			f.Tags = t.Texts(n)
		case "env":
			f.Env = t.variables(n)
		case "onFlowStart":
			f.Before = t.commands(n)
		case "onFlowComplete":
			f.After = t.commands(n)
		default:
			t.refuseMistyped(pair, "the header", "appId", "name", "tags", "env", "onFlowStart", "onFlowComplete")
		}
	}
	if root.Get("appId") == nil && root.Get("url") == nil {
		t.Faultf(root.Line, `The header needs "appId" or "url".`)
	}
	f.App = flow.App{"": app}
	if strings.Contains(app, "${") && strings.Contains(root.String(), "maestro.platform") {
		f.App = flow.App{"android": app, "ios": app}
	}
}

// refuseMistyped lets through a key of the user's own, as Maestro does, unless it is much like one of Maestro's.
func (t *translator) refuseMistyped(pair flow.Pair, what string, keys ...string) {
	if meant := flow.Suggest(pair.Key, keys); meant != "" {
		t.Faultf(pair.Line, "%q is not a key of %s. Did you mean %q?", pair.Key, what, meant)
	}
}

// variables takes any name, as Maestro does, though only some can stand in a script.
func (t *translator) variables(n *flow.Node) (variables []flow.Variable) {
	if !n.IsMap() && !n.IsNull() {
		t.Faultf(n.Line, "Expected variables here, as NAME: value pairs.")
	}
	for _, pair := range n.Pairs() {
		variables = append(variables, flow.Variable{Name: pair.Key, Value: t.text(pair.Value), Line: pair.Line})
	}
	return variables
}

// text reads a text that may be empty, and may hold JavaScript.
func (t *translator) text(n *flow.Node) string {
	text := t.Text(n)
	t.checkScripts(n.Line, text)
	return text
}

// words is text for one that must not be empty.
func (t *translator) words(n *flow.Node) string {
	return t.Tidied(n, func(text string) (string, error) { return text, nil })
}

func (t *translator) checkScripts(line int, text string) {
	for _, expression := range expressions(text) {
		if flow.IsName(expression) {
			continue
		}
		// The text is not shown, since it may be a password.
		if _, err := script.Check(expression); err != nil {
			t.Faultf(line, `What stands in ${…} is not JavaScript: %s. Write \${ for those signs themselves.`, err)
		}
	}
}

// expressions gives what stands in each ${…} of a text.
func expressions(text string) (all []string) {
	_, _ = flow.Interpolate(text, func(expression string) (string, error) {
		all = append(all, expression)
		return "", nil
	})
	return all
}
