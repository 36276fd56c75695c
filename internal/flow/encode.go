package flow

import (
	"fmt"
	"strings"
)

// Steps are written by way of Nodes, which then print as JSON or as one line of YAML.

func textNode(text string) *Node { return &Node{form: scalar, text: text} }

// bareNode is a number or a truth value.
func bareNode(value any) *Node { return &Node{form: scalar, text: fmt.Sprint(value), plain: true} }

func listNode[T any](values []T, node func(T) *Node) *Node {
	n := &Node{form: list}
	for _, value := range values {
		n.items = append(n.items, node(value))
	}
	return n
}

func mapNode() *Node { return &Node{form: mapping} }

func (n *Node) put(key string, value *Node) *Node {
	n.entries = append(n.entries, entry{key: key, value: value})
	return n
}

// node is a string where that means the same: a label if literal, else a description.
func (t Target) node(literal bool) *Node {
	if literal && t.Label != "" && t == (Target{Label: t.Label}) {
		return textNode(t.Label)
	}
	if !literal && t.Description != "" && t == (Target{Description: t.Description}) {
		return textNode(t.Description)
	}
	n := mapNode()
	for _, f := range targetFields {
		if value := fieldNode(f.field(&t)); value != nil {
			n.put(f.name, value)
		}
	}
	return n
}

// fieldNode is nil for a field that is not set.
func fieldNode(field any) *Node {
	switch field := field.(type) {
	case *string:
		if *field != "" {
			return textNode(*field)
		}
	case **string:
		if *field != nil {
			return textNode(**field)
		}
	case **Target:
		if *field != nil {
			return (*field).node(false)
		}
	case **int:
		if *field != nil {
			return bareNode(**field)
		}
	case **bool:
		if *field != nil {
			return bareNode(**field)
		}
	case **Selector:
		if *field != nil {
			return (*field).node()
		}
	case *[]*Selector:
		if *field != nil {
			return listNode(*field, (*Selector).node)
		}
	}
	return nil
}

func (c Condition) node() *Node {
	value := bareNode(true)
	switch {
	case c.Test == All:
		return listNode(c.Parts, Condition.node)
	case c.Target != nil:
		value = c.Target.node(true)
	case len(c.Args) == 1:
		value = textNode(c.Args[0])
	case len(c.Args) > 1:
		value = listNode(c.Args, textNode)
	}
	return mapNode().put(string(c.Test), value)
}

// parts gives what says which step this is, under the keys named for a target and a condition.
func (s Step) parts(spec ActionSpec, targetKey, conditionKey string) *Node {
	n := mapNode()
	if s.Target != nil {
		n.put(targetKey, s.Target.node(spec.literal))
	}
	if s.Arg != "" || spec.emptyArg {
		n.put(spec.ArgKey, textNode(s.Arg))
	}
	if s.Condition != nil {
		n.put(conditionKey, s.Condition.node())
	}
	s.putDetails(n)
	if len(s.Masks) > 0 {
		n.put("mask", listNode(s.Masks, func(t Target) *Node { return t.node(false) }))
	}
	switch {
	case len(s.Env) == 0:
	case s.Action == Script:
		n.put("as", listNode(s.Env, func(v Variable) *Node { return textNode(v.Name) }))
	default:
		n.put("env", variablesNode(s.Env))
	}
	return n
}

func variablesNode(variables []Variable) *Node {
	n := mapNode()
	for _, v := range variables {
		n.put(v.Name, textNode(v.Value))
	}
	return n
}

func (s Step) longForm() *Node {
	spec, _ := Spec(s.Action)
	n := mapNode().put("action", textNode(string(s.Action)))
	n.entries = append(n.entries, s.parts(spec, "target", "condition").entries...)
	if spec.Body != Unused {
		n.put("steps", listNode(s.Body, Step.longForm))
	}
	if len(s.Else) > 0 {
		n.put("else", listNode(s.Else, Step.longForm))
	}
	n.entries = append(n.entries, s.options().entries...)
	return n
}

func (s Step) options() *Node {
	n := mapNode()
	if s.Expect != nil {
		n.put("expect", s.Expect.node())
	}
	if s.Timeout > 0 {
		n.put("timeout", textNode(s.Timeout.String()))
	}
	if s.Optional {
		n.put("optional", bareNode(true))
	}
	if s.Reason != "" {
		n.put("reason", textNode(s.Reason))
	}
	if s.AnyEffect {
		n.put("effect", textNode("any"))
	}
	if s.Exact {
		n.put("semantic", bareNode(false))
	}
	return n
}

// String gives the step as one line of shorthand, without its body or options.
// Locks use it as a key, so its form must not change. It shows typed text as it is.
func (s Step) String() string {
	if s.Action == Sentence {
		return strings.Join(strings.FieldsFunc(s.Arg, func(r rune) bool { return r == '\n' || r == '\r' }), " ")
	}
	spec := s.spec()
	parts := s.parts(spec, spec.targetKey(), spec.conditionKey())
	switch {
	case len(parts.entries) == 0:
		return string(s.Action)
	case len(parts.entries) == 1 && parts.entries[0].key == spec.mainKey():
		parts = parts.entries[0].value
	}
	return string(s.Action) + ": " + parts.String()
}

// String gives the target as an action takes it: a description, or a map.
func (t Target) String() string { return t.node(false).String() }

// String gives the condition as one line of shorthand.
func (c Condition) String() string { return c.node().String() }

// MarshalJSON writes the long form. Text is not escaped for HTML, provided that the
// caller's encoder has that turned off too.
func (s Step) MarshalJSON() ([]byte, error) {
	if _, known := Spec(s.Action); !known {
		return nil, fmt.Errorf("%s is not an action", show(string(s.Action)))
	}
	var out strings.Builder
	s.longForm().write(&out, jsonText, "")
	return []byte(out.String()), nil
}

// UnmarshalJSON reads one step, in any form that a flow file takes. Lines are left at 0.
func (s *Step) UnmarshalJSON(data []byte) (err error) {
	r := &Reader{}
	root := r.Document(data)
	if root == nil {
		return r.messages()
	}
	*s, err = r.single(root)
	return err
}
