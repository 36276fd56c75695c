package export

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/artemis/artemis/internal/flow"
)

// A Gap is a kind of action that a target has no template for. A function can fill it.
type Gap struct {
	Name Name   // of the function
	Does string // from the reference of actions
	// Code is the function's body, once the library has one.
	Code string

	files []string // the flows whose steps need it
}

// gapOf gives the gap that a step falls into. A check is never one, since only the support
// code judges; nor is a step that runs a program or needs a file.
func gapOf(step Step) (Gap, bool) {
	action := flow.Action(step.Op)
	if step.Op == "choose" {
		action = flow.Set
	}
	fillable := []flow.Action{
		flow.Set, flow.Append, flow.Erase, flow.SwipeTo, flow.Press, flow.Network,
		flow.Stop, flow.ClearData, flow.ClearKeychain, flow.Rotate, flow.Theme, flow.Location,
	}
	spec, _ := flow.Spec(action)
	found := Gap{Name: Name{"do", step.Op}, Does: fmt.Sprintf("%s: %s", step.Op, spec.Doc)}
	// One function for each of the fixed words, so that all that is kept has been run.
	if slices.Contains(spec.ArgValues, step.Word) {
		found.Name, found.Does = append(found.Name, step.Word), found.Does+" The value is always "+step.Word+"."
	}
	return found, slices.Contains(fillable, action)
}

// call is what the template "generated" is given.
type call struct {
	Step
	Name  Name
	Value Text
}

// fill gives the code for a step that has no template: a call of the library's function, if it has one.
func (r *renderer) fill(step Step, reason gap) (string, error) {
	found, fillable := gapOf(step)
	if !fillable || r.templates.Lookup("generated") == nil {
		return "", reason
	}
	name := found.Name.Snake()
	code, known := r.library[name]
	if found.Code = code; r.gaps[name] == nil {
		r.gaps[name] = &found
	}
	r.gaps[name].files = append(r.gaps[name].files, step.source.file)
	if !known {
		return "", gap(string(reason) + ". With --model, a model may write that code")
	}
	value := Text{{Literal: step.Word}}
	if len(step.Texts) > 0 {
		value = step.Text()
	}
	return r.include("generated", call{step, found.Name, value})
}

// findGaps goes over every step once, so that the templates can be told of the functions that they will call.
func (r *renderer) findGaps(s *Suite) error {
	routines := slices.Clone(s.Routines)
	for _, file := range s.Files {
		routines = append(routines, file.Tests...)
	}
	var failures error
	for _, routine := range routines {
		_, err := r.steps(slices.Concat(routine.Steps, routine.After))
		failures = errors.Join(failures, err)
	}
	for _, name := range slices.Sorted(maps.Keys(r.gaps)) {
		s.Gaps = append(s.Gaps, r.gaps[name])
	}
	r.faults = nil // rendering meets them again
	return failures
}
