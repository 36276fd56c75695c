package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// oracle is a model that always picks rightly. It knows the case's reference steps, and keeps
// no state: where the case has got to, and which element is which, it reads from the prompt.
type oracle struct{ *testCase }

// stepsFor gives the reference steps whose words lie in a stage. Of several places in the
// prose that read alike, it takes the one that the stages after it follow most closely.
func (o oracle) stepsFor(stages []stage, checks bool) (steps []flow.Step) {
	text, start, nearest := stages[0].text, -1, 0
	for at := range o.Prose {
		if !strings.HasPrefix(o.Prose[at:], text) {
			continue
		}
		distance := 0
		if len(stages) > 1 {
			distance = strings.Index(o.Prose[at:]+stages[1].text, stages[1].text)
		}
		if start < 0 || distance < nearest {
			start, nearest = at, distance
		}
	}
	for _, step := range o.reference {
		if start >= 0 && start <= step.at && step.at < start+len(text) && step.isCheck() == checks {
			steps = append(steps, step.Step)
		}
	}
	return steps
}

// reveal puts back a password that the prose spells out, which Artemis shows only as a
// variable. It gives that variable by the password.
func (o oracle) reveal(p prompt) (prompt, map[string]string) {
	variables := map[string]string{}
	_, hidden := flow.HidePasswords(o.Prose)
	if len(hidden) == 0 {
		return p, nil
	}
	p.stages = slices.Clone(p.stages)
	for i, s := range p.stages {
		if variable := hiddenPassword.FindString(s.text); variable != "" {
			variables[hidden[0].Value], p.stages[i].text = variable, strings.ReplaceAll(s.text, variable, hidden[0].Value)
		}
	}
	return p, variables
}

var hiddenPassword = regexp.MustCompile(`\$\{PASSWORD_\d+\}`)

// decide gives the steps up to the first that opens another screen.
func (o oracle) decide(p prompt) (moves []move) {
	p, variables := o.reveal(p)
	for i, s := range p.stages {
		steps := o.stepsFor(p.stages[i:], false)
		if i == 0 {
			steps = remaining(steps, p.done)
		}
		if len(steps) == 0 {
			moves = append(moves, stageDone(s))
		}
		for j, step := range steps {
			m, found := o.move(p, s, step)
			if !found && len(moves) == 0 {
				return o.search(p, s, step)
			}
			if !found {
				return moves
			}
			m.Text = cmp.Or(variables[m.Text], m.Text)
			if j == len(steps)-1 {
				m.Last = "yes"
			}
			if moves = append(moves, m); m.Effect == "opens" {
				return moves
			}
		}
	}
	return moves
}

// remaining drops the steps up to the last that has been done.
func remaining(steps []flow.Step, done []deed) []flow.Step {
	for _, d := range done {
		at := slices.IndexFunc(steps, func(step flow.Step) bool {
			alike := d.action == string(step.Action) || d.action == string(flow.Set) && step.Action == flow.Tap // a tap on a switch
			return alike && (labelOf(step) == "" || fit(d.label, labelOf(step)) > 0 || d.label == "")
		})
		steps = steps[at+1:]
	}
	return steps
}

func (o oracle) move(p prompt, s stage, step flow.Step) (move, bool) {
	m := move{Stage: s.number, Reason: "the case asks for it", Action: string(step.Action), Element: "0", Text: step.Arg, Effect: "opens", Last: "no"}
	if step.Action == flow.Input || step.Action == flow.Set || slices.Contains(o.Stays, labelOf(step)) {
		m.Effect = "stays"
	}
	if step.Target == nil {
		return m, true
	}
	e, found := find(p.elements, step)
	if !found && step.Action == flow.ScrollTo {
		m.Text = labelOf(step)
		return m, true
	}
	m.Element, m.Label = e.number, e.label
	return m, found
}

// search looks for an element that is not listed, as a person would, and then gives up.
func (o oracle) search(p prompt, s stage, step flow.Step) []move {
	scrolls := 0
	for _, d := range slices.Backward(p.done) {
		if !isScroll(d.action) {
			break
		}
		scrolls++
	}
	if p.refused || scrolls > 3 {
		return nil
	}
	m := move{Stage: s.number, Reason: "look for it", Action: string(flow.Scroll), Element: "0", Text: flow.Down, Effect: "stays", Last: "no"}
	if slices.ContainsFunc(p.elements, func(e element) bool { return e.role == "keyboard" }) {
		m.Action, m.Text = string(flow.HideKeyboard), ""
	} else if label := labelOf(step); scrolls == 0 && label != "" && words.Within(o.Prose, label) {
		m.Action, m.Text = string(flow.ScrollTo), label
	}
	return []move{m}
}

func isScroll(action string) bool {
	return action == string(flow.Scroll) || action == string(flow.ScrollTo)
}

func (o oracle) generate(p prompt) (checks []check) {
	p, _ = o.reveal(p)
	for i, s := range p.stages {
		for _, step := range o.stepsFor(p.stages[i:], true) {
			c := check{Stage: s.number, Kind: string(step.Action), Element: "0", Text: labelOf(step)}
			if caption, found := find(p.elements, flow.Step{Target: cmp.Or(step.Target.RightOf, step.Target.Below)}); found {
				c.Kind, c.Element, c.Label = "value", caption.number, caption.label
			} else if e, found := find(p.elements, step); found && step.Action == flow.See {
				c.Element, c.Label = e.number, e.label
			}
			checks = append(checks, c)
		}
	}
	return checks
}

func labelOf(step flow.Step) string {
	if step.Target == nil {
		return ""
	}
	return cmp.Or(step.Target.Label, step.Target.Description)
}

// fit is 2 for the label itself, 1 for a longer one that holds it, and otherwise 0.
func fit(shown, label string) int {
	switch {
	case words.Same(shown, label):
		return 2
	case words.Within(shown, label):
		return 1
	}
	return 0
}

// find gives the element that suits a step best: by its role first, then its label.
func find(elements []element, step flow.Step) (element, bool) {
	target := step.Target
	if target == nil {
		return element{}, false
	}
	var best []element
	top := 0
	for _, e := range elements {
		score := fit(e.label, labelOf(step))
		if labelOf(step) == "" {
			score = 1
		}
		if score == 0 || target.Type != "" && target.Type != e.role || target.In != "" && e.row != "" && fit(e.row, target.In) == 0 ||
			step.Action == flow.Input && e.role != "input" {
			continue
		}
		if !slices.Contains([]string{"text", "heading", "image", "dialog", "input"}, e.role) && !(referenceStep{Step: step}).isCheck() {
			score += 2
		}
		if score > top {
			best, top = nil, score
		}
		if score == top {
			best = append(best, e)
		}
	}
	at := 0
	if target.Index != nil {
		at = *target.Index
	}
	if at >= len(best) {
		return element{}, false
	}
	return best[at], true
}
