package project

import (
	"bytes"

	"github.com/artemis/artemis/internal/flow"
)

// Up to this many files, their steps take too little memory to be worth parsing again.
const mostUnfolded = 100

// LoadFolded is Load for a run, which may have thousands of cases and needs the steps of few
// at a time. Among many, a case that no other flow uses comes folded, and must be unfolded to be run.
func LoadFolded(paths []string) ([]*flow.Flow, error) { return load(paths, mostUnfolded) }

func namesAFile(step *flow.Step) bool {
	return step.Action == flow.Use || step.Action == flow.RunScript || step.Action == flow.AddMedia
}

// fold keeps the text of a flow in place of its steps.
func fold(f *flow.Flow, text []byte) {
	f.Folded = &flow.Folded{Text: bytes.Clone(text)}
	var links []flow.Step
	f.Walk(func(step *flow.Step) {
		if namesAFile(step) {
			links = append(links, *step)
		} else {
			f.Folded.Steps++
		}
	})
	f.Before, f.Steps, f.Assert, f.After = nil, links, nil, nil
}

// Unfold gives a flow with all its steps, as they were when it was loaded. It reads no file.
func Unfold(f *flow.Flow) *flow.Flow {
	if f.Folded == nil {
		return f
	}
	parsed, _, _ := parseFlow(f.File, f.Folded.Text) // it had no faults when it was folded
	whole, links := *f, f.Steps
	whole.Before, whole.Steps, whole.Assert, whole.After, whole.Folded = parsed.Before, parsed.Steps, parsed.Assert, parsed.After, nil
	whole.Walk(func(step *flow.Step) {
		if namesAFile(step) {
			step.Sub, step.Source, links = links[0].Sub, links[0].Source, links[1:]
		}
	})
	return &whole
}
