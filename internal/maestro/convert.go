package maestro

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// Convert gives a Maestro flow as an Artemis flow, whose Text can be saved. The faults name
// what is wrong in the file and each thing that an Artemis flow cannot say, such as
// JavaScript; with any, the flow must not be saved. Sub-flows and media keep their paths.
func Convert(file string, src []byte) (*flow.Flow, flow.Faults) {
	f, faults := Parse(file, src)
	if len(faults) > 0 {
		return f, faults
	}
	c := &converter{flow.Reader{File: file}}
	f.Maestro = false
	for platform, app := range f.App {
		f.App[platform] = c.text(1, app)
	}
	f.Env = c.variables(f.Env, true)
	f.Before, f.Steps, f.After = c.steps(f.Before), c.steps(f.Steps), c.steps(f.After)
	absorbLaunch(f)
	return f, c.Faults.Sorted()
}

type converter struct{ flow.Reader }

var errScript = errors.New("JavaScript")

// withDefault is how a Maestro flow gives a variable a value that the caller may override.
var withDefault = words.Regexp(`^\$\{\s*(\w+)\s*\|\|\s*(?:"([^"\\]*)"|'([^'\\]*)'|([\d.]+))\s*\}$`)

// mark stands for the start of a variable while the rest of a text is escaped.
const mark = "\x00"

// ourText rewrites a text whose expressions are all plain variables.
func ourText(text string) (string, error) {
	marked, err := flow.Interpolate(text, func(expression string) (string, error) {
		if "${"+expression+"}" == pasted {
			expression = flow.CopiedText
		}
		if !flow.IsVariable(expression) || slices.Contains(flow.MaestroVariables, expression) {
			return "", errScript
		}
		return mark + expression + "}", nil
	})
	if strings.Contains(marked, "$"+mark) { // an Artemis flow would read $${ as an escape
		err = errScript
	}
	return strings.ReplaceAll(flow.Literal(marked), mark, "${"), err
}

func (c *converter) text(line int, text string) string {
	ours, err := ourText(text)
	if err != nil {
		c.cannot(line, "JavaScript in ${…}")
	} else if strings.Contains(text, mark) {
		c.cannot(line, "A NUL character")
	}
	return ours
}

func (c *converter) cannot(line int, what string) {
	c.Faultf(line, "%s cannot be written in an Artemis flow. Keep this file as it is: `artemis run` takes it.", what)
}

func (c *converter) variables(variables []flow.Variable, areDefaults bool) []flow.Variable {
	for i, v := range variables {
		if !flow.IsName(v.Name) {
			c.cannot(v.Line, fmt.Sprintf("The name %q", v.Name))
		}
		if parts := withDefault().FindStringSubmatch(v.Value); areDefaults && parts != nil && parts[1] == v.Name {
			variables[i].Value = flow.Literal(parts[2] + parts[3] + parts[4])
		} else {
			variables[i].Value = c.text(v.Line, v.Value)
		}
	}
	return variables
}

func (c *converter) steps(steps []flow.Step) (ours []flow.Step) {
	for _, s := range steps {
		name, _, _ := strings.Cut(s.Said, ":")
		if _, known := flow.Spec(s.Action); !known || s.Millis != "" {
			c.cannot(s.Line, describe(s, name))
			c.steps(s.Body)
			continue
		}
		env := c.variables(s.Env, false)
		s.Env, s.Said, s.Limit, s.Body = nil, "", nil, c.steps(s.Body)
		s = s.Rewritten(func(text string) string { return c.text(s.Line, text) })
		s.Env, s.Target, s.Condition = env, plainer(s.Target), plainerCondition(s.Condition)
		// Permission dialogs are answered by rule, so the default needs no words.
		if len(flow.Demanded(s.Permissions)) == 0 {
			s.Permissions = nil
		}
		ours = append(ours, s)
	}
	return ours
}

func describe(s flow.Step, name string) string {
	switch {
	case s.Millis != "":
		return "A timeout in ${…}"
	case s.Action == flow.Block:
		return "A block of commands with env or optional"
	}
	return name
}

// plainer gives a target in our own keys when it is one plain text or id, and else leaves its selector as it is.
func plainer(t *flow.Target) *flow.Target {
	if t == nil || t.Maestro == nil {
		return t
	}
	// A variable may hold a pattern, and "a.b" may be meant as one.
	isPlain := func(text string) bool { return words.IsPlain(text) && !innerDot().MatchString(text) }
	switch s := t.Maestro; {
	case s.IsOnly("text") && isPlain(s.Text):
		return &flow.Target{Label: s.Text, Point: t.Point}
	case s.IsOnly("id") && t.PlainID() != "" && isPlain(t.PlainID()):
		return &flow.Target{ID: t.PlainID(), Point: t.Point}
	}
	return t
}

var innerDot = words.Regexp(`\w\.\w`)

func plainerCondition(c *flow.Condition) *flow.Condition {
	if c != nil {
		c.Target = plainer(c.Target)
		for i := range c.Parts {
			plainerCondition(&c.Parts[i])
		}
	}
	return c
}

// absorbLaunch drops a first step that only launches the app, which every Artemis flow does by itself.
func absorbLaunch(f *flow.Flow) {
	if len(f.Before) > 0 || len(f.Steps) < 2 {
		return
	}
	first := f.Steps[0]
	if first.Action == flow.Launch && first.Arg != flow.Resume && first.App == "" && len(first.Arguments)+len(first.Permissions) == 0 {
		f.Steps = f.Steps[1:]
		if flow.Reset(first.Arg) == flow.ResetClear {
			f.Reset = flow.ResetClear
		}
	}
}
