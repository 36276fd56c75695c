package flow

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// maxExpanded keeps variables that are made of one another from growing without bound.
const maxExpanded = 256 << 10

// Lookup gives the value of a variable, and whether it is set.
type Lookup = func(name string) (string, bool)

// anyValue stands in for the variables where only the form of a text is checked.
func anyValue(string) (string, bool) { return "x", true }

func hasVariables(text string) bool { return strings.Contains(text, "${") }

// IsName reports whether text can name a variable: letters, digits and _, with no digit first.
func IsName(text string) bool {
	for i, r := range text {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return text != ""
}

func variableName(text string) (string, error) {
	if !IsName(text) {
		return "", fmt.Errorf("%s cannot name a variable. Use letters, digits and _, as in ORDER_ID", show(text))
	}
	return text, nil
}

// ExpandText replaces each ${NAME} by its value, which is not expanded again.
// $${ stands for a literal ${. An unset variable is an error.
func ExpandText(text string, lookup Lookup) (string, error) {
	return expandText(text, lookup, func(value string) string { return value })
}

func expandText(text string, lookup Lookup, quote func(string) string) (string, error) {
	if !hasVariables(text) {
		return text, nil
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "${")
		if !found {
			return out.String() + text, nil
		}
		if kept, escaped := strings.CutSuffix(before, "$"); escaped {
			out.WriteString(kept + quote("${"))
			text = after
			continue
		}
		name, rest, closed := strings.Cut(after, "}")
		if !closed || !IsName(name) {
			// The text is not shown, since it may be a password.
			return "", errors.New("${ must start a variable, as in ${ORDER_ID}. Write $${ for those signs themselves")
		}
		value, set := lookup(name)
		if !set {
			return "", fmt.Errorf("the variable %s is not set", name)
		}
		if out.WriteString(before + quote(value)); out.Len() > maxExpanded {
			return "", fmt.Errorf("with ${%s} written out, the text is longer than %d KB", name, maxExpanded>>10)
		}
		text = rest
	}
}

// Expand gives a copy of the step with its variables replaced, and checks the results.
// It leaves alone Body, Else, Sub, the reason and a script's command.
func (s Step) Expand(lookup Lookup) (Step, error) {
	return s.expand(&expander{lookup: lookup})
}

// Evaluate is Expand for a step of a Maestro flow, each of whose texts goes through interpolate.
func (s Step) Evaluate(interpolate func(text string) (string, error)) (Step, error) {
	s.Env = nil
	return s.expand(&expander{interpolate: interpolate})
}

// Rewritten gives a copy of the step in which each text that holds ${ has gone through rewrite.
func (s Step) Rewritten(rewrite func(text string) string) Step {
	e := &expander{untidy: true, interpolate: func(text string) (string, error) { return rewrite(text), nil }}
	return e.step(s)
}

func (s Step) expand(e *expander) (Step, error) {
	s = e.step(s)
	if e.err != nil {
		return Step{}, e.err
	}
	return s, nil
}

// expander goes on past an error and keeps the first, so that every variable is looked up.
type expander struct {
	lookup      Lookup
	interpolate func(string) (string, error) // in place of lookup, for a Maestro flow
	untidy      bool                         // the texts still hold variables afterwards
	err         error
}

func (e *expander) keep(text string, err error) string {
	if e.err == nil {
		e.err = err
	}
	return text
}

func (e *expander) text(text string) string { return e.keep(e.replace(text)) }

func (e *expander) replace(text string) (string, error) {
	if e.interpolate != nil {
		return e.interpolate(text)
	}
	return ExpandText(text, e.lookup)
}

// truth expands a text that is asked whether it is true, which one with no value is not.
func (e *expander) truth(text string) string {
	expanded, err := e.replace(text)
	if errors.Is(err, ErrNoValue) {
		return "undefined"
	}
	return e.keep(expanded, err)
}

// filled expands a text that means something else, or nothing, once it is empty.
func (e *expander) filled(text string, tidy Tidier) string {
	if !hasVariables(text) {
		return text
	}
	expanded := e.notEmptied(text, e.text(text))
	if tidy == nil || e.untidy {
		return expanded
	}
	tidied, err := tidy(expanded)
	if err != nil {
		err = fmt.Errorf("%s: %w", text, err)
	}
	return e.keep(tidied, err)
}

func (e *expander) notEmptied(text, expanded string) string {
	if isBlank(expanded) {
		return e.keep("", fmt.Errorf("%s is empty, and the step needs a text there", text))
	}
	return expanded
}

func (e *expander) step(s Step) Step {
	s.Target = e.target(s.Target)
	switch spec, _ := Spec(s.Action); {
	case spec.emptyArg:
		s.Arg = e.text(s.Arg)
	case !spec.fixedArg:
		s.Arg = e.filled(s.Arg, spec.TidyArg)
	}
	s.Masks = slices.Clone(s.Masks)
	for i := range s.Masks {
		s.Masks[i] = *e.target(&s.Masks[i])
	}
	s.Details = e.details(s.Details)
	if s.Millis != "" {
		s.Timeout, _ = ParseMillis(e.filled(s.Millis, ValidMillis))
	}
	s.Condition = e.condition(s.Condition)
	s.Env = e.variables(s.Env)
	s.Expect = e.condition(s.Expect)
	return s
}

// variables lets each value use the ones before it.
func (e *expander) variables(variables []Variable) []Variable {
	variables = slices.Clone(variables)
	for i := range variables {
		variables[i].Value = e.keep(ExpandText(variables[i].Value, func(name string) (string, bool) {
			if earlier := slices.IndexFunc(variables[:i], func(v Variable) bool { return v.Name == name }); earlier >= 0 {
				return variables[earlier].Value, true
			}
			return e.lookup(name)
		}))
	}
	return variables
}

func (e *expander) target(from *Target) *Target {
	if from == nil {
		return nil
	}
	t := *from
	for _, f := range targetFields {
		switch field := f.field(&t).(type) {
		case **Target:
			*field = e.target(*field)
		case **Selector:
			*field = e.selector(*field)
		case **string:
			if *field != nil {
				*field = new(e.text(**field))
			}
		case *string:
			if field != &t.Matches {
				*field = e.filled(*field, f.tidy)
			} else if hasVariables(*field) {
				*field = e.notEmptied(*field, e.keep(expandText(*field, e.lookup, regexp.QuoteMeta)))
				// A value can break a range or a count, and a pattern that matches nothing would prove any absence.
				_, err := t.Pattern()
				e.keep("", err)
			}
		}
	}
	return &t
}

func (e *expander) condition(from *Condition) *Condition {
	if from == nil {
		return nil
	}
	c := Condition{Test: from.Test, Target: e.target(from.Target)}
	for _, arg := range from.Args {
		switch {
		case c.IsComparison():
			c.Args = append(c.Args, e.text(arg))
		case c.Test == Truthy:
			c.Args = append(c.Args, e.truth(arg))
		default:
			c.Args = append(c.Args, e.filled(arg, nil))
		}
	}
	for _, part := range from.Parts {
		c.Parts = append(c.Parts, *e.condition(&part))
	}
	return &c
}
