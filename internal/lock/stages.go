package lock

import (
	"maps"
	"slices"

	"github.com/artemis/artemis/internal/flow"
)

// Stage is a part of a sentence, with the steps that carried it out.
type Stage struct {
	Says  string      `json:"says"`
	Steps []flow.Step `json:"do"`
}

// Stages gives every stage that the lock knows to have passed. One that a flow was written
// from counts only while the flow still has its steps.
func (l *Lock) Stages() []Stage {
	var keys []string
	var stages []Stage
	for _, slot := range l.Steps {
		keys = append(keys, slot.Step)
		for _, platform := range slices.Sorted(maps.Keys(slot.Entries)) {
			if entry := slot.Entries[platform]; entry != nil {
				stages = append(stages, stagesOf(entry.Resolved)...)
			}
		}
	}
	for _, stage := range l.Written {
		if !slices.ContainsFunc(stage.Steps, func(step flow.Step) bool { return !slices.Contains(keys, Key(step)) }) {
			stages = append(stages, stage)
		}
	}
	return stages
}

func stagesOf(resolved []Resolved) (stages []Stage) {
	for _, one := range resolved {
		if one.Begins != "" {
			stages = append(stages, Stage{Says: one.Begins})
		}
		if n := len(stages); n > 0 {
			stages[n-1].Steps = append(stages[n-1].Steps, one.Step)
		}
	}
	return stages
}
