package flow

import (
	"bytes"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

var maestroHeader = words.Regexp(`(?ms)^\x{FEFF}?(?:appId|url) *:.*^---`)

// Parse reads a flow from YAML or JSON in UTF-8, and gives every fault of the file.
// With faults, the flow holds what could be read and must not be run. It is never nil.
func Parse(file string, src []byte) (*Flow, Faults) {
	r, f := &Reader{File: file}, &Flow{File: file}
	if len(src) <= MaxFileSize && strings.Contains(string(src), "---") && maestroHeader().Match(src) {
		r.Faultf(1, "This is a Maestro flow, and only an Artemis flow will do here. `artemis import` converts it.")
	} else if root := r.Document(src); root != nil {
		r.flow(root, f)
	}
	return f, r.Faults.Sorted()
}

func flowKeys() []Key[Flow] {
	return []Key[Flow]{
		{"name", "The case's name in reports. By default the task, or else the file's name.", "text",
			func(r *Reader, f *Flow, n *Node) { f.Name = strings.TrimSpace(r.Words(n)) }},
		{"task", "The case in prose. With no steps, it is the only step.", "text",
			func(r *Reader, f *Flow, n *Node) { f.Task = strings.TrimSpace(r.Words(n)) }},
		{"app", "A package or bundle id, an .apk or .app file, or a URL; or a map of those by android, ios and web.", "app",
			func(r *Reader, f *Flow, n *Node) { f.App = r.App(n) }},
		{"tags", "Words to group flows by.", "texts",
			func(r *Reader, f *Flow, n *Node) { f.Tags = r.Texts(n) }},
		{"reset", "clear wipes the app's data before the launch, and restart does not.", "flowReset",
			func(r *Reader, f *Flow, n *Node) { f.Reset = Reset(r.tidied(n, OneOf("a reset", resets()...))) }},
		{"env", "Variables and their values.", "variables",
			func(r *Reader, f *Flow, n *Node) { f.Env = r.Variables(n) }},
		{"secrets", "Variables to keep secret, besides those named like a secret.", "texts",
			func(r *Reader, f *Flow, n *Node) { f.Secrets = r.Names(n) }},
		{"allow", "Error texts that the implicit checks let through.", "texts",
			func(r *Reader, f *Flow, n *Node) { f.Allow = r.Texts(n) }},
		{"data", "Rows of variables, or a CSV file of them. The flow runs once for each row.", "data",
			(*Reader).data},
		{"before", "Steps to run first.", "steps",
			func(r *Reader, f *Flow, n *Node) { f.Before = r.steps(n) }},
		{"steps", "The steps of the case.", "steps",
			func(r *Reader, f *Flow, n *Node) { f.Steps = r.steps(n) }},
		{"assert", "The final checks: one condition or a list.", "finalChecks",
			(*Reader).finalChecks},
		{"after", "Steps to run last, whatever became of the rest.", "steps",
			func(r *Reader, f *Flow, n *Node) { f.After = r.steps(n) }},
	}
}

// isAside reports whether a top-level key is for editors, or a place to keep anchors.
func isAside(e entry) bool { return e.key == "$schema" || strings.HasPrefix(e.key, "x-") }

func (r *Reader) flow(root *Node, f *Flow) {
	if root.form == list {
		r.Faultf(root.Line, `Put "steps:" above the list of steps.`)
		return
	}
	root.entries = slices.DeleteFunc(root.entries, isAside)
	ReadMap(r, root, "a flow", flowKeys(), f)
	switch steps := root.Get("steps"); {
	case steps != nil && len(steps.Items()) == 0:
		r.Faultf(steps.Line, "There are no steps. Add one, such as \"- see: Welcome\".")
	case steps == nil && f.Task != "":
		f.Steps = []Step{r.sentence(root.Get("task").Line, f.Task)}
	case steps == nil && len(f.Assert) == 0 && len(r.Faults) == 0:
		r.Faultf(root.Line, `The flow is empty. Give it "steps:" or a "task:".`)
	}
}

func (r *Reader) data(f *Flow, n *Node) {
	if n.form == scalar {
		f.DataFile, f.DataLine = r.tidied(n, fileName), n.Line
		return
	}
	if len(n.Items()) == 0 {
		r.Faultf(n.Line, "There are no data rows, so the flow would never run.")
	}
	for _, row := range n.Items() {
		if row.form == null || row.form == mapping && len(row.entries) == 0 {
			r.Faultf(row.Line, "The data row is empty.")
		}
		f.Data = append(f.Data, r.Variables(row))
	}
}

func (r *Reader) finalChecks(f *Flow, n *Node) {
	if len(n.Items()) == 0 {
		r.Faultf(n.Line, "assert needs a condition.")
	}
	for _, item := range n.Items() {
		check := &Node{Line: item.Line, form: mapping, entries: []entry{{string(Assert), item.Line, item}}}
		f.Assert = append(f.Assert, r.step(check))
	}
}

var flowWords = words.Regexp(`(?im)^\x{FEFF}?(?:steps?|task|assert|appId) *[:：]|"(?:steps|task)"|^\s*- *(?:tap|see|input|use|action)\w* *[:：]`)

// Resembles reports whether a file was meant as a flow, however broken it is.
// It tells flows from the other YAML and JSON files of a folder.
func Resembles(src []byte) bool {
	if bytes.HasPrefix(src, []byte("steps:\n")) || bytes.Contains(src, []byte("\nsteps:\n")) {
		return true
	}
	root := new(Reader).Document(src)
	switch {
	case root == nil || root.form == scalar:
		return flowWords().Match(src)
	case root.form == null || holdsSteps(root):
		return true
	}
	keys := flowKeys()
	foreign := slices.ContainsFunc(root.entries, func(e entry) bool { return findKey(keys, e.key) == nil })
	if !foreign && (root.Get("app") != nil || root.Get("name") != nil) {
		return true
	}
	return slices.ContainsFunc(root.entries, func(e entry) bool {
		key := squash(e.key)
		return key == "task" || key == "assert" || Suggest(key, []string{"steps"}) != "" && key[0] == 's' || holdsSteps(e.value)
	})
}

// holdsSteps reports whether n is a list with an item that could only be a step.
func holdsSteps(n *Node) bool {
	return slices.ContainsFunc(n.items, func(item *Node) bool {
		if long := item.Get("action"); long != nil && item.Get("target") != nil {
			_, known := Spec(Action(long.text))
			return known
		}
		return item.Get(string(Tap)) != nil || item.Get(string(See)) != nil ||
			item.form == scalar && strings.Contains(item.text, " ") && ParseSentence(item.text).Action != Sentence
	})
}
