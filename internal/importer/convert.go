package importer

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/words"
)

// Flow gives the case as a flow. Every text becomes a sentence, with its variables escaped,
// so the flow's own rules decide which are direct and no cell can choose an action.
func (c Case) Flow(file string, o Options) *flow.Flow {
	f := &flow.Flow{Name: c.name(file), Tags: c.tags(), Comment: c.comment(file, o)}
	if o.App != "" {
		f.App = flow.App{"": o.App}
	}
	if o.RunPreconditions {
		f.Before = flowSteps(stepsOf(c.Preconditions))
	}
	steps := slices.Clone(c.Steps)
	if steps[0].Do == "" && c.Title != "" && !slices.ContainsFunc(steps, func(s Step) bool { return s.Do != "" }) {
		steps[0].Do = c.Title // checked straight after the launch, a result would prove nothing
	}
	shareData(steps, c.Data)
	f.Steps = flowSteps(steps)
	return f
}

func (c Case) name(file string) string {
	name := c.Title
	if !strings.HasPrefix(name, c.ID) || numberIn(c.ID) != "" {
		name = c.ID + " " + name
	}
	return cmp.Or(words.Tidy(name), words.Tidy(project.BareName(file)), "Case")
}

var rankedPriority = words.Regexp(`^[Pp]\d`)

func (c Case) tags() []string {
	all := append([]string{c.Section}, c.Tags...)
	if rankedPriority().MatchString(c.Priority) {
		all = append(all, c.Priority[:2])
	} else if c.Priority != "" {
		all = append(all, "priority-"+c.Priority)
	}
	var tags []string
	for _, tag := range all {
		tag = strings.Join(strings.FieldsFunc(words.Fold(tag), func(r rune) bool { return strings.ContainsRune(" ,/$", r) }), "-")
		if tag != "" && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func (c Case) comment(file string, o Options) string {
	lines := []string{fmt.Sprintf("From %s, %s", filepath.Base(file), c.Place)}
	notes := []Note{{"Id", c.ID}, {"Section", c.Section}, {"Priority", c.Priority}}
	if !o.RunPreconditions {
		notes = append(notes, Note{"Preconditions (not run)", c.Preconditions})
	}
	notes = append(append(notes, Note{"Data", c.Data}), c.Notes...)
	for _, doubt := range slices.Compact(slices.Clone(c.Doubts)) {
		notes = append(notes, Note{"To review", doubt})
	}
	for _, note := range notes {
		text := strings.TrimSpace(note.Text)
		if strings.Contains(text, "\n") {
			lines = append(lines, note.Label+":\n  "+strings.ReplaceAll(text, "\n", "\n  "))
		} else if text != "" {
			lines = append(lines, note.Label+": "+text)
		}
	}
	return strings.Join(lines, "\n")
}

var typing = words.Regexp(`(?i)\b(?:enter|type|input|fill|search for|(?:log|sign) ?in with)\b|输入|填写|填入|搜索`)

// shareData gives a case's data to the steps that type: a line "Email: …" to those that name
// an email, or all of it to the only one. Otherwise it stays in the flow's comment alone.
func shareData(steps []Step, data string) {
	var typists []*Step
	for i := range steps {
		if data != "" && steps[i].Data == "" && typing().MatchString(steps[i].Do) {
			typists = append(typists, &steps[i])
		}
	}
	if len(typists) == 1 {
		typists[0].Data = data
		return
	}
	for line := range strings.FieldsFuncSeq(data, func(r rune) bool { return r == '\n' || r == '；' }) {
		at := strings.IndexAny(line, ":：=")
		for _, step := range typists {
			if at > 0 && words.Within(step.Do, strings.TrimPrefix(line[:at], "- ")) {
				step.Data = addLine(step.Data, strings.TrimSpace(line))
			}
		}
	}
}

// withData puts data in a sentence. The comma keeps it from being a direct form, which would
// take the data for part of a label.
func withData(sentence, data string) string {
	switch {
	case data == "" || words.Within(sentence, data):
		return sentence
	case words.HasHan(sentence):
		return strings.TrimRight(sentence, "。：:") + "，数据：" + data
	}
	return strings.TrimRight(sentence, ".:") + ", with the data: " + data
}

func flowSteps(steps []Step) []flow.Step {
	var out []flow.Step
	for _, step := range steps {
		next := flow.Step{Action: flow.Assert, Condition: check(step.Expect), Comment: step.Caption}
		if text := sentence(withData(step.Do, step.Data)); text != "" {
			next.Action, next.Arg = flow.Sentence, text
			next.Condition, next.Expect = nil, next.Condition
		}
		if next.Action == flow.Sentence || next.Condition != nil {
			out = append(out, next)
		}
	}
	return out
}

// check never takes a result for a label: "Login works" is words about the screen, not words on it.
func check(results []string) *flow.Condition {
	all := &flow.Condition{Test: flow.All}
	for _, result := range results {
		if text := sentence(result); text != "" {
			all.Parts = append(all.Parts, flow.Condition{Test: flow.Stated, Args: []string{text}})
		}
	}
	switch len(all.Parts) {
	case 0:
		return nil
	case 1:
		return &all.Parts[0]
	}
	return all
}

func sentence(text string) string {
	if words.Tidy(text) == "" {
		return ""
	}
	return flow.Literal(strings.TrimSpace(text))
}
