package trace

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

// Rest is what an outline has left in the trace. An outline is a case without its past and
// its uneventful steps. It has the verdict, the failure and the message of the whole case.
type Rest struct {
	path       string
	lines      []extent // the case's own, and then each step's
	modelCalls int
}

// An extent is the place of a line in a trace.
type extent struct{ offset, length int64 }

func (c *Case) outline(path string, lines []extent) *Case {
	outline := *c
	outline.Past, outline.Steps, outline.Rest = nil, nil, &Rest{path: path, lines: slices.Clone(lines)}
	// What a retried step counts as depends on the steps after it.
	retried := slices.ContainsFunc(c.Steps, func(step *Step) bool { return step.Retried })
	decisive := c.Decisive()
	for _, step := range c.Steps {
		if retried || step == decisive || step.Verdict.Worse(Passed) {
			outline.Steps = append(outline.Steps, step)
		} else {
			outline.Rest.modelCalls += len(step.ModelCalls)
		}
	}
	return &outline
}

// Whole gives a case of the run with all its steps and its past. For an outline it reads the trace.
func (r *Run) Whole(c *Case) (*Case, error) {
	if c.Rest == nil {
		return c, nil
	}
	file, err := os.Open(c.Rest.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	whole := *c
	whole.Steps, whole.Rest = nil, nil
	for _, at := range c.Rest.lines {
		line := make([]byte, at.length)
		_, err := file.ReadAt(line, at.offset)
		var e event
		switch {
		case err != nil || json.Unmarshal(line, &e) != nil || e.RunID != r.ID:
			return nil, fmt.Errorf("%s was changed while the run was being recorded", c.Rest.path)
		case e.Case != nil:
			whole.Past = e.Case.Past
		case e.Step != nil:
			whole.Steps = append(whole.Steps, e.Step)
		}
	}
	return &whole, nil
}
