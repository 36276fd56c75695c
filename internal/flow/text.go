package flow

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Text gives the flow as a person would write it, in shorthand. Parse reads the same flow
// back from it. Texts are written as they are, so ${NAME} in one is a variable: see Literal.
func (f *Flow) Text() []byte {
	w := &writer{}
	w.comment("", f.Comment)
	for _, e := range f.header().entries {
		w.entry("", e)
	}
	if f.DataFile == "" && len(f.Data) > 0 {
		w.line("data:")
		for _, row := range f.Data {
			w.line("  - " + variablesNode(row).String())
		}
	}
	w.steps("", "before", f.Before)
	if !f.isOnlyTask() {
		w.steps("", "steps", slices.Concat(f.Steps, f.Assert))
	}
	w.steps("", "after", f.After)
	return []byte(w.String())
}

// Literal gives a text in the form in which a flow takes it as it is, with no variable.
func Literal(text string) string { return strings.ReplaceAll(text, "${", "$${") }

func (f *Flow) header() *Node {
	n := mapNode()
	text := func(key, value string) {
		if value != "" {
			n.put(key, textNode(value))
		}
	}
	texts := func(key string, values []string) {
		if len(values) > 0 {
			n.put(key, listNode(values, textNode))
		}
	}
	if f.Name != f.Task {
		text("name", f.Name)
	}
	text("task", f.Task)
	if text("app", f.App[""]); f.App[""] == "" && len(f.App) > 0 {
		apps := mapNode()
		for _, platform := range slices.Sorted(maps.Keys(f.App)) {
			apps.put(platform, textNode(f.App[platform]))
		}
		n.put("app", apps)
	}
	texts("tags", f.Tags)
	text("reset", string(f.Reset))
	if len(f.Env) > 0 {
		n.put("env", variablesNode(f.Env))
	}
	texts("secrets", f.Secrets)
	texts("allow", f.Allow)
	text("data", f.DataFile)
	return n
}

func (f *Flow) isOnlyTask() bool {
	if len(f.Steps) != 1 || len(f.Assert) > 0 || f.Task == "" {
		return false
	}
	only := f.Steps[0]
	return only.sentence() == f.Task && only.Options == Options{} && only.Comment == ""
}

// sentence gives the words that the step is read from, or "" when it is not a sentence.
func (s Step) sentence() string {
	if s.Action == Sentence {
		return s.Arg
	}
	if s.Said != "" && ParseSentence(s.Said).String() == s.String() {
		return s.Said
	}
	return ""
}

// opening gives the first line of a step in a list, less its dash.
func (s Step) opening() string {
	sentence := s.sentence()
	if sentence == "" {
		return s.String()
	}
	quoted := textNode(sentence).String()
	// Bare, "back" would be an action and "tpa: Go" a mistake.
	probe := &Reader{}
	read := probe.bareStep(textNode(sentence))
	if s.Options != (Options{}) || len(probe.Faults) > 0 || cmp.Or(read.Said, read.Arg) != sentence {
		return string(Sentence) + ": " + quoted
	}
	return quoted
}

type writer struct{ strings.Builder }

func (w *writer) line(text string) { w.WriteString(text + "\n") }

func (w *writer) entry(indent string, e entry) {
	value := e.value.String()
	if e.value.plain {
		value = e.value.text
	}
	w.line(indent + e.key + ": " + value)
}

func commentLines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) && r != '\t' })
}

func (w *writer) comment(indent, text string) {
	for _, line := range commentLines(text) {
		w.line(indent + "# " + line)
	}
}

func (w *writer) steps(indent, key string, steps []Step) {
	if len(steps) == 0 {
		return
	}
	w.line(indent + key + ":")
	for _, step := range steps {
		w.step(indent+"  ", step)
	}
}

func (w *writer) step(indent string, s Step) {
	opening, options := s.opening(), s.options().entries
	hasBody := s.Action != Sentence && len(s.Body)+len(s.Else) > 0
	if opening == string(s.Action) && (len(options) > 0 || hasBody) {
		opening += ":"
	}
	if lines := commentLines(s.Comment); len(lines) == 1 {
		opening += "  # " + lines[0]
	} else {
		w.comment(indent, s.Comment)
	}
	w.line(indent + "- " + opening)
	for _, e := range options {
		w.entry(indent+"  ", e)
	}
	if hasBody {
		w.steps(indent+"  ", "steps", s.Body)
		w.steps(indent+"  ", "else", s.Else)
	}
}
