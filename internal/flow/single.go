package flow

import (
	"errors"
	"strconv"
	"strings"
)

// elementKey names, in a step that is not from a file, an element of the screen by its number.
const elementKey = "element"

// ParseStep reads one step as a flow would have it after its dash. With numbered, a target
// may be {element: 7}, and becomes what that gives.
func ParseStep(text string, numbered func(int) (Target, error)) (Step, error) {
	r := &Reader{}
	root := r.Document([]byte("- " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ")))
	if root != nil && numbered != nil {
		r.nameElements(root, numbered)
	}
	if len(r.Faults) > 0 {
		return Step{}, r.messages()
	}
	return r.single(root.items[0])
}

func (r *Reader) nameElements(n *Node, numbered func(int) (Target, error)) {
	if given := n.Get(elementKey); given != nil {
		number, _ := strconv.Atoi(given.text)
		target, err := numbered(number)
		if err != nil {
			r.Faultf(given.Line, "%s.", err)
		}
		n.entries = append(without(n.entries, elementKey), target.node(false).entries...)
	}
	for _, item := range n.items {
		r.nameElements(item, numbered)
	}
	for _, e := range n.entries {
		r.nameElements(e.value, numbered)
	}
}

// single reads a step that has no file, and so leaves its lines at 0.
func (r *Reader) single(n *Node) (Step, error) {
	steps := []Step{r.step(n)}
	if len(r.Faults) > 0 {
		return Step{}, r.messages()
	}
	walk(steps, func(step *Step) {
		step.Line = 0
		for i := range step.Env {
			step.Env[i].Line = 0
		}
	})
	return steps[0], nil
}

func (r *Reader) messages() error {
	var messages []string
	for _, fault := range r.Faults {
		messages = append(messages, fault.Message)
	}
	return errors.New(strings.Join(messages, " "))
}

// Literal gives a target that was read off a screen in the form in which a flow takes its
// texts as they are.
func (t Target) Literal() Target {
	for _, f := range targetFields {
		if text, isText := f.field(&t).(*string); isText {
			*text = Literal(*text)
		}
	}
	return t
}
