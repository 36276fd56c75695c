package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
)

// vault keeps the secrets that flows spell out, each under the name by which an export reads
// it from the environment.
type vault struct {
	names     map[string]string // by value
	variables map[string]bool   // those that hold a secret, whatever they are called
	reserved  []string          // the names that the environment has for other things
}

// A shorter secret is hidden only where it is the whole text.
const shortestWithin = 4

func (v *vault) holdsSecret(variable string) bool {
	return v.variables[variable] || flow.IsSecretName(variable)
}

func (v *vault) hide(text Text, preferred string) {
	for _, piece := range text {
		if piece.Variable != "" {
			v.variables[piece.Variable] = true
		}
		if piece.Literal == "" || v.names[piece.Literal] != "" {
			continue
		}
		base := cmp.Or(fileName(preferred).Upper(), "SECRET")
		name, taken := base, slices.AppendSeq(slices.Clone(v.reserved), maps.Values(v.names))
		for n := 2; slices.Contains(taken, name); n++ {
			name = fmt.Sprint(base, "_", n)
		}
		v.names[piece.Literal] = name
	}
}

// split takes the secrets out of a literal text, the longest first.
func (v *vault) split(literal string) Text {
	if literal == "" {
		return nil
	}
	longest := ""
	for value := range v.names {
		found := value == literal || len(value) >= shortestWithin && strings.Contains(literal, value)
		if found && cmp.Or(len(value)-len(longest), strings.Compare(value, longest)) > 0 {
			longest = value
		}
	}
	if longest == "" {
		return Text{{Literal: literal}}
	}
	before, after, _ := strings.Cut(literal, longest)
	return slices.Concat(v.split(before), Text{{Secret: v.names[longest]}}, v.split(after))
}

// mask gives a text for people, with no secret in it.
func (v *vault) mask(literal string) string { return v.split(literal).String() }

func (t Text) String() string {
	var out strings.Builder
	for _, piece := range t {
		if out.WriteString(piece.Literal); piece.Literal == "" {
			out.WriteString("${" + piece.Variable + piece.Secret + "}")
		}
	}
	return out.String()
}

// text reads a flow's text. A variable in bound is replaced by its value.
func (c *compiler) text(template string, bound ...Definition) Text {
	const mark = "\x00\xff" // in no flow, since flows are UTF-8
	marked, _ := flow.ExpandText(template, func(name string) (string, bool) { return mark + name + mark, true })
	bound = slices.Concat(c.bound, bound)
	var text Text
	for i, part := range strings.Split(marked, mark) {
		if i%2 == 0 {
			text = append(text, c.vault.split(part)...)
			continue
		}
		value := Text{{Variable: part, Read: c.read[part]}}
		for _, definition := range bound {
			if definition.Name == part {
				value = definition.Value
			}
		}
		text = append(text, value...)
	}
	return text
}

// define adds variables to earlier ones, which they may use or replace.
func (c *compiler) define(earlier []Definition, variables ...flow.Variable) []Definition {
	all := slices.Clone(earlier)
	for _, variable := range variables {
		value := c.text(variable.Value, all...)
		if c.vault.holdsSecret(variable.Name) {
			c.vault.hide(value, variable.Name)
		}
		all = slices.DeleteFunc(all, func(d Definition) bool { return d.Name == variable.Name })
		all = append(all, Definition{variable.Name, value})
	}
	return all
}

func without(variables, others []flow.Variable) []flow.Variable {
	return slices.DeleteFunc(slices.Clone(variables), func(v flow.Variable) bool {
		return slices.ContainsFunc(others, func(other flow.Variable) bool { return other.Name == v.Name })
	})
}
