package flow

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The actions that only a Maestro flow has. They are not in the action table, so no other
// flow, model or client can ask for one.
const (
	Block            Action = "runFlow"          // Body, Env
	EvalScript       Action = "evalScript"       // Arg: JavaScript, Env
	RunScript        Action = "runScript"        // Arg: the file, Source: its JavaScript, Env
	AssertScreenshot Action = "assertScreenshot" // Arg: the file, Target (optional): the part, Threshold
)

// spec gives the row by which a step is written out, which for those actions is only a name for Arg.
func (s Step) spec() ActionSpec {
	if spec, known := Spec(s.Action); known {
		return spec
	}
	return ActionSpec{Name: s.Action, ArgKey: "source"}
}

// CopiedText is the variable that scripts know as maestro.copiedText.
const CopiedText = "copiedText"

// ErrNoValue is wrapped by the error of an expression that gives undefined or null.
var ErrNoValue = errors.New("has no value")

// ErrThrown is wrapped by the error of a script that throws.
var ErrThrown = errors.New("threw")

// Limit keeps a step of a Maestro flow to the platforms that can do it.
type Limit struct {
	Command   string // as the flow names it
	Platforms []string
}

// Interpolate replaces each ${…} of a Maestro text by what evaluate makes of the JavaScript
// within. \${ stands for a literal ${.
func Interpolate(text string, evaluate func(expression string) (string, error)) (string, error) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "${")
		end := expressionEnd(after)
		if !found || end < 0 {
			return out.String() + text, nil
		}
		if kept, escaped := strings.CutSuffix(before, `\`); escaped {
			out.WriteString(kept + "${")
			text = after
			continue
		}
		out.WriteString(before)
		if expression := strings.TrimSpace(after[:end]); expression != "" {
			value, err := evaluate(expression)
			if err != nil {
				return "", err
			}
			out.WriteString(value)
		}
		text = after[end+1:]
	}
}

// expressionEnd gives the place of the brace that closes an expression, or -1.
func expressionEnd(text string) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch sign := text[i]; {
		case sign == '\\':
			i++
		case quote != 0:
			if sign == quote {
				quote = 0
			}
		case sign == '"' || sign == '\'' || sign == '`':
			quote = sign
		case sign == '{':
			depth++
		case sign == '}' && depth == 0:
			return i
		case sign == '}':
			depth--
		}
	}
	return strings.LastIndexByte(text, '}') // a regular expression may hold a lone quote or brace
}

// IsVariable reports whether an expression is just a variable's name, which must then be set.
func IsVariable(expression string) bool {
	return IsName(expression) && !slices.Contains([]string{"true", "false", "null", "undefined", "NaN", "Infinity", "output"}, expression)
}

// IsTrue reports whether a text counts as true: it is not blank, false, undefined, null, NaN or 0.
func IsTrue(text string) bool {
	text = strings.TrimSpace(text)
	number, err := strconv.ParseFloat(text, 64)
	isZero := err == nil && number == 0
	return !isZero && !strings.EqualFold(text, "false") && !slices.Contains([]string{"", "undefined", "null", "NaN"}, text)
}

// MaestroVariables are those that every run of a Maestro flow sets by itself.
var MaestroVariables = []string{"MAESTRO_FILENAME", "MAESTRO_DEVICE_UDID", "MAESTRO_SHARD_ID", "MAESTRO_SHARD_INDEX"}

// maestroNeeds is needs.flow for a Maestro flow. What runs only if a script says so may never
// run, and is left to the run.
func (n *needs) maestroNeeds(f *Flow, steps []Step, given scope) {
	for _, s := range steps {
		if s.Action == EvalScript || s.Action == RunScript {
			s.Arg = ""
		}
		if s.App == f.App[""] {
			s.App = ""
		}
		inner, env := given, s.Env
		s.Env = nil
		n.expander(f, s.Line, given).step(s)
		if s.Action == Read {
			n.kept[s.Arg] = true
		}
		if s.Condition.asksScript() {
			walk(s.Body, func(s *Step) { n.kept[s.Arg] = n.kept[s.Arg] || s.Action == Read })
			continue
		}
		if len(env) > 0 {
			inner = n.define(f, env, given)
		}
		if s.Sub != nil {
			n.flow(s.Sub, n.define(s.Sub, s.Sub.Env, inner))
		}
		n.maestroNeeds(f, s.Body, inner)
	}
}

// variablesOnly is how Needs reads a Maestro text: it looks up the plain names, and runs nothing.
func variablesOnly(lookup Lookup) func(string) (string, error) {
	return func(text string) (string, error) {
		return Interpolate(text, func(expression string) (string, error) {
			if IsVariable(expression) && !slices.Contains(MaestroVariables, expression) {
				lookup(expression)
			}
			return "1", nil
		})
	}
}

func (c *Condition) asksScript() bool {
	return c != nil && (c.Test == Truthy || slices.ContainsFunc(c.Parts, func(part Condition) bool { return part.asksScript() }))
}

func (c *Condition) rulesOut(platform string) bool {
	return c != nil && (c.Test == OnPlatform && !slices.Contains(c.Args, platform) ||
		slices.ContainsFunc(c.Parts, func(part Condition) bool { return part.rulesOut(platform) }))
}

// Refusals names the steps of a flow and its sub-flows that a platform cannot do. Those that
// a condition keeps to other platforms, or that a script may, are left out.
func (f *Flow) Refusals(platform string) (faults Faults) {
	var visit func([]Step)
	visit = func(steps []Step) {
		for _, s := range steps {
			if limit := s.Limit; limit != nil && !slices.Contains(limit.Platforms, platform) {
				message := fmt.Sprintf("%s cannot be done on %s, only on %s. Put it under `when: {platform: …}`.", limit.Command, platform, orList(limit.Platforms))
				faults = append(faults, Fault{f.File, s.Line, message})
			}
			if s.Sub != nil {
				faults = append(faults, s.Sub.Refusals(platform)...)
			}
			if !s.Condition.rulesOut(platform) && !s.Condition.asksScript() {
				visit(s.Body)
			}
			visit(s.Else)
		}
	}
	visit(slices.Concat(f.sections()...))
	return faults
}
