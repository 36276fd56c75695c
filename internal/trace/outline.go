package trace

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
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

// An extent is the place of some whole lines in a trace.
type extent struct{ offset, length int64 }

// A builder makes a run of the lines of its trace.
type builder struct {
	path string
	run  *Run
	size int64 // of the lines so far
	// outlines is set when a case that has ended is kept as its outline.
	outlines bool
	lines    map[int][]extent // of the cases under way
}

// add takes the event on the next line.
func (b *builder) add(e event, length int) error {
	at := extent{b.size, int64(length)}
	b.size += at.length
	if err := b.run.apply(e); err != nil || !b.outlines {
		return err
	}
	if b.lines == nil {
		b.lines = map[int][]extent{}
	}
	lines := b.lines[e.Of]
	switch last := len(lines) - 1; {
	case e.Kind == caseBegan:
		b.lines[e.Case.Number] = []extent{at}
	case e.Kind == runEnded:
	case lines == nil: // it came after the case's end
		rest := b.run.Cases[e.Of-1].Rest
		rest.lines = append(rest.lines, at)
	case e.Kind == caseEnded:
		b.run.Cases[e.Of-1] = b.run.Cases[e.Of-1].outline(b.path, lines)
		delete(b.lines, e.Of)
	case lines[last].offset+lines[last].length == at.offset:
		lines[last].length += at.length
	default:
		b.lines[e.Of] = append(lines, at)
	}
	return nil
}

// plainPass stands for all the steps of a case that simply passed.
var plainPass = []*Step{{Verdict: Passed}}

func (c *Case) outline(path string, lines []extent) *Case {
	outline := *c
	outline.Past, outline.Steps, outline.Rest = nil, nil, &Rest{path: path, lines: slices.Clone(lines)}
	// What a retried step counts as depends on the steps after it.
	retried := slices.ContainsFunc(c.Steps, func(step *Step) bool { return step.Retried })
	for _, step := range c.Steps {
		if retried || step.Verdict.Worse(Passed) {
			outline.Steps = append(outline.Steps, step)
		} else {
			outline.Rest.modelCalls += len(step.ModelCalls)
		}
	}
	if len(outline.Steps) == 0 && c.Verdict() == Passed {
		outline.Steps = plainPass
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
	changed := func() error { return fmt.Errorf("%s was changed while the run was in use", c.Rest.path) }
	whole := *c
	whole.Steps, whole.Rest = nil, nil
	for _, at := range c.Rest.lines {
		lines := make([]byte, at.length)
		if _, err := file.ReadAt(lines, at.offset); err != nil {
			return nil, changed()
		}
		for line := range bytes.Lines(lines) {
			var e event
			switch {
			case json.Unmarshal(line, &e) != nil || e.RunID != r.ID:
				return nil, changed()
			case e.Case != nil:
				whole.Past = e.Case.Past
			case e.Step != nil:
				whole.Steps = append(whole.Steps, e.Step)
			}
		}
	}
	return &whole, nil
}

// WholeCases gives what Whole does for each case in turn.
func (r *Run) WholeCases() iter.Seq2[*Case, error] {
	return func(yield func(*Case, error) bool) {
		for _, c := range r.Cases {
			if !yield(r.Whole(c)) {
				return
			}
		}
	}
}
