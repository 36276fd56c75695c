package flow

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

func (r *Reader) steps(n *Node) []Step {
	if n.form == scalar && strings.HasPrefix(n.text, "-") {
		r.Faultf(n.Line, "Put a space after the dash of each step.")
		return nil
	}
	var steps []Step
	for _, item := range n.Items() {
		steps = append(steps, r.step(item))
	}
	return steps
}

func (r *Reader) step(n *Node) Step {
	switch {
	case n.form == scalar && !isBlank(n.text):
		return r.bareStep(n)
	case n.form == list:
		r.Faultf(n.Line, "Expected one step here, not a list.")
		return Step{}
	case len(n.entries) == 0:
		r.Faultf(n.Line, "The step is empty.")
		return Step{}
	}
	if name := n.Get("action"); name != nil {
		spec, known := Spec(Action(r.tidied(name, OneOf("an action", actionNames()...))))
		if !known {
			return Step{}
		}
		return r.build(n.Line, spec, without(n.entries, "action"))
	}
	if spec, rest, found := r.actionOf(n); found {
		return r.build(n.Line, spec, append(r.spread(spec, n.Get(string(spec.Name))), rest...))
	}
	if text, ok := splitSentence(n); ok {
		return r.sentence(n.Line, text)
	}
	r.noAction(n)
	return Step{}
}

func without(entries []entry, key string) []entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.key == key })
}

// bareStep reads a step that is one scalar: an action with no parts, or a sentence.
func (r *Reader) bareStep(n *Node) Step {
	text := strings.TrimSpace(n.text)
	if spec, known := Spec(Action(text)); known {
		return r.build(n.Line, spec, nil)
	}
	step := r.sentence(n.Line, text)
	if step.Action != Sentence {
		return step
	}
	word, _, colon := strings.Cut(strings.Replace(text, "：", ":", 1), ":")
	if strings.Contains(word, " ") {
		return step
	}
	switch meant := respell(word, actionNames()); {
	case meant != "" && meant != word:
		r.Faultf(n.Line, "%s is not an action. Did you mean %q?", show(word), meant)
	case meant != "" && colon:
		r.Faultf(n.Line, `Write "%s: " with an ASCII colon and a space, and outside any quotes.`, meant)
	}
	return step
}

func (r *Reader) sentence(line int, text string) Step {
	step := ParseSentence(r.template(line, text))
	step.Line = line
	for i := range step.Body {
		step.Body[i].Line = line
	}
	return step
}

// actionOf finds the action key of a shorthand step, and the other entries.
// Beside another action, when is an option.
func (r *Reader) actionOf(n *Node) (spec ActionSpec, rest []entry, found bool) {
	for _, e := range n.entries {
		next, isAction := Spec(Action(e.key))
		switch {
		case !isAction || next.Name == When:
			rest = append(rest, e)
		case found:
			r.Faultf(e.line, "A step has one action, and this one has %s and %s. Start the second with its own dash.", spec.Name, next.Name)
		default:
			spec, found = next, true
		}
	}
	if !found && n.Get(string(When)) != nil && !slices.ContainsFunc(rest, isMistypedAction) {
		spec, found = Spec(When)
		rest = without(rest, string(When))
	}
	return spec, rest, found
}

func isMistypedAction(e entry) bool {
	return findKey(optionKeys(), e.key) == nil && e.key != "steps" && e.key != "else" && Suggest(e.key, actionNames()) != ""
}

// spread turns the value of an action key into the entries that the long form would have.
func (r *Reader) spread(spec ActionSpec, value *Node) []entry {
	main := spec.mainKey()
	switch {
	case value.form == null && value.text == "":
		return nil
	case value.form != mapping && main == "":
		if value.form != null {
			r.Faultf(value.Line, "%s takes no value.", spec.Name)
		}
		return nil
	case value.form != mapping:
		return []entry{{main, value.Line, value}}
	case main == spec.ArgKey:
		return value.entries
	}
	// The keys that are not the step's own make up its target or condition.
	keys, inner := spec.keys(), &Node{Line: value.Line, form: mapping}
	var own []entry
	for _, e := range value.entries {
		if findKey(keys, e.key) != nil || isMistypedKey(e.key, keys) {
			own = append(own, e)
		} else {
			inner.entries = append(inner.entries, e)
		}
	}
	if len(inner.entries) > 0 {
		own = append(own, entry{main, value.Line, inner})
	}
	return own
}

// isMistypedKey reports whether a wrong key is more like the step's keys than a target's or condition's.
func isMistypedKey(key string, stepKeys []Key[draft]) bool {
	if findKey(targetKeys(), key) != nil || findKey(conditionKeys(), key) != nil {
		return false
	}
	return Suggest(key, conditionKeyNames()) == "" && Suggest(key, keyNames(stepKeys)) != ""
}

// splitSentence rejoins a sentence that YAML took for a key and a value at its colon.
func splitSentence(n *Node) (string, bool) {
	e := n.entries[0]
	prose := strings.Contains(e.key, " ") || words.HasHan(e.key)
	if len(n.entries) > 1 || e.value.form != scalar || !prose || respell(e.key, actionNames()) != "" {
		return "", false
	}
	if e.value.plain {
		return e.key + ": " + e.value.text, true
	}
	return e.key + `: "` + e.value.text + `"`, true
}

func (r *Reader) noAction(n *Node) {
	before := len(r.Faults)
	for _, e := range n.entries {
		if meant := Suggest(e.key, append(actionNames(), "action")); meant != "" && findKey(optionKeys(), e.key) == nil {
			r.Faultf(e.line, "%s is not an action. Did you mean %q?", show(e.key), meant)
			break
		}
	}
	switch first := n.entries[0]; {
	case len(r.Faults) > before:
	case findKey(optionKeys(), first.key) != nil:
		r.Faultf(first.line, "The step has no action. %s goes under the step that it belongs to, with no dash.", first.key)
	default:
		r.Faultf(first.line, `%s is not an action. If this is a sentence, put it in quotes, after "sentence:" if it has options.`, show(first.key))
	}
}

// build reads the entries of a step whose action is known.
func (r *Reader) build(line int, spec ActionSpec, entries []entry) Step {
	d := draft{Step: Step{Action: spec.Name, Line: line, Arg: spec.defaultArg}, spec: spec}
	before := len(r.Faults)
	given := map[string]bool{}
	for _, e := range entries {
		part := spec.partOf(e.key)
		if given[part] {
			r.Faultf(e.line, "%s is given twice in this step.", show(part))
		}
		given[part] = true
	}
	ReadMap(r, &Node{form: mapping, entries: entries}, string(spec.Name), spec.keys(), &d)
	if len(r.Faults) == before {
		r.checkParts(&d, given)
	}
	if spec.Name == Sentence {
		options := d.Options
		d.Step = r.sentence(line, d.Arg)
		d.Options = options
		for i := range d.Body {
			d.Body[i].Options = options
		}
	}
	if d.guard != nil {
		return Step{Action: When, Line: line, Condition: d.guard, Body: []Step{d.Step}}
	}
	return d.Step
}

func (r *Reader) checkParts(d *draft, given map[string]bool) {
	var missing []string
	for _, key := range d.spec.requiredKeys() {
		if !given[key] {
			missing = append(missing, `"`+key+`"`)
		}
	}
	if d.Action == Repeat && d.Arg == "" && d.Condition == nil {
		missing = append(missing, `"times" or "while"`)
	}
	if missing != nil {
		r.Faultf(d.Line, "%s needs %s, as in: %s", d.Action, strings.Join(missing, " and "), d.spec.Example)
	}
}
