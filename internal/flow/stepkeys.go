package flow

import "strings"

// draft is a step while it is being read.
type draft struct {
	Step
	spec  ActionSpec
	guard *Condition // the option when
}

func optionKeys() []Key[draft] {
	return []Key[draft]{
		{"expect", "A condition that must hold after the step.", "condition",
			func(r *Reader, d *draft, n *Node) { d.Expect = r.condition(n) }},
		{"timeout", "How long the step may wait: 15s, 500ms, or a bare number of seconds.", "duration",
			func(r *Reader, d *draft, n *Node) { d.Timeout = r.Duration(n) }},
		{"when", "A condition without which the step is skipped.", "condition",
			func(r *Reader, d *draft, n *Node) { d.guard = r.condition(n) }},
		{"optional", "true lets the flow go on when the step cannot be done.", "boolean",
			func(r *Reader, d *draft, n *Node) { d.Optional = r.Bool(n) }},
		{"reason", "Why the step is there, for the report.", "text",
			func(r *Reader, d *draft, n *Node) { d.Reason = r.Text(n) }},
		{"effect", "any lets the step pass without the effect that it had when recorded.", "effect",
			func(r *Reader, d *draft, n *Node) { d.AnyEffect = r.tidied(n, OneOf("an effect", "any")) != "" }},
		{"semantic", "false takes this exact label, and never heals.", "boolean",
			func(r *Reader, d *draft, n *Node) { d.Exact = !r.Bool(n) }},
	}
}

// keys gives all that a step of this action may hold.
func (spec ActionSpec) keys() []Key[draft] { return append(spec.partKeys(), optionKeys()...) }

// partKeys gives the keys of the action's own parts. Where a part has two, the shorthand's comes first.
func (spec ActionSpec) partKeys() []Key[draft] {
	keys := make([]Key[draft], 0, 12)
	add := func(name, shape string, read func(*Reader, *draft, *Node)) {
		if name != "" {
			keys = append(keys, Key[draft]{Name: name, Shape: shape, Read: read})
		}
	}
	if spec.Target != Unused {
		add(spec.TargetKey, "target", (*Reader).stepTarget)
		add("target", "target", (*Reader).stepTarget)
	}
	switch {
	case spec.ArgValues != nil:
		add(spec.ArgKey, spec.ArgKey, (*Reader).stepArg)
	case spec.Arg != Unused:
		add(spec.ArgKey, "text", (*Reader).stepArg)
	}
	if spec.Condition != Unused {
		add(spec.ConditionKey, "condition", (*Reader).stepCondition)
		add("condition", "condition", (*Reader).stepCondition)
	}
	if spec.Body != Unused {
		add("steps", "steps", func(r *Reader, d *draft, n *Node) { d.Body = r.body(n) })
	}
	switch spec.Name {
	case When:
		add("else", "steps", func(r *Reader, d *draft, n *Node) { d.Else = r.body(n) })
	case LooksLike:
		add("mask", "targets", func(r *Reader, d *draft, n *Node) {
			for _, item := range n.Items() {
				d.Masks = append(d.Masks, *r.target(item, false))
			}
		})
	case Use:
		add("env", "variables", func(r *Reader, d *draft, n *Node) { d.Env = r.Variables(n) })
	case Script:
		add("as", "texts", func(r *Reader, d *draft, n *Node) {
			for _, name := range r.Names(n) {
				d.Env = append(d.Env, Variable{Name: name, Line: n.Line})
			}
		})
	default:
	}
	return append(keys, detailKeys(spec.Name)...)
}

// partOf gives the shorthand's name for a key.
func (spec ActionSpec) partOf(key string) string {
	switch key {
	case "target":
		return spec.targetKey()
	case "condition":
		return spec.conditionKey()
	}
	return key
}

func (spec ActionSpec) requiredKeys() []string {
	var keys []string
	if spec.Target == Required {
		keys = append(keys, spec.targetKey())
	}
	if spec.Arg == Required {
		keys = append(keys, spec.ArgKey)
	}
	if spec.Condition == Required {
		keys = append(keys, spec.conditionKey())
	}
	if spec.Body == Required {
		keys = append(keys, "steps")
	}
	return keys
}

func (r *Reader) stepTarget(d *draft, n *Node) { d.Target = r.target(n, d.spec.literal) }

func (r *Reader) stepArg(d *draft, n *Node) {
	switch spec := d.spec; {
	case spec.emptyArg:
		d.Arg = r.template(n.Line, r.Text(n))
	case !spec.fixedArg && hasVariables(n.text):
		d.Arg = r.template(n.Line, r.Text(n)) // Expand tidies it
	default:
		d.Arg = r.tidied(n, spec.TidyArg)
	}
}

func (r *Reader) stepCondition(d *draft, n *Node) {
	if _, err := ParseDuration(n.text); d.Action == Wait && n.plain && (err == nil || strings.Trim(n.text, "0123456789") == "") {
		r.Faultf(n.Line, "wait takes a condition, not a length of time. Name what to wait for; if that is this text, put it in quotes.")
	}
	d.Condition = r.condition(n)
}

func (r *Reader) body(n *Node) []Step {
	if len(n.Items()) == 0 {
		r.Faultf(n.Line, "The list of steps is empty.")
	}
	return r.steps(n)
}
