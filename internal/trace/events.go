package trace

import (
	"fmt"
)

// FileName is the name of the trace in a run's folder.
const FileName = "trace.jsonl"

type eventKind string

const (
	runBegan  eventKind = "run"
	caseBegan eventKind = "case"
	stepEnded eventKind = "step"
	caseEnded eventKind = "case_end"
	runEnded  eventKind = "run_end"
)

// An event is one line of a trace. Every format starts with a run event that holds its version.
type event struct {
	Kind  eventKind `json:"event"`
	RunID string    `json:"run_id"`
	Of    int       `json:"of_case,omitempty"`
	Run   *Run      `json:"run,omitempty"`
	Case  *Case     `json:"case,omitempty"`
	Step  *Step     `json:"step,omitempty"`
	MS    int64     `json:"ms,omitempty"`
}

// apply adds an event to the run. Recording and reading both build their Run with it.
func (r *Run) apply(e event) error {
	inCase := e.Of >= 1 && e.Of <= len(r.Cases)
	switch {
	case e.RunID != r.ID:
		return fmt.Errorf("it belongs to another run, %q", e.RunID)
	case e.Kind == caseBegan && e.Case != nil && e.Case.Number == len(r.Cases)+1:
		began := *e.Case
		began.Strict, began.Steps, began.Rest, began.MS, began.Ended = r.Strict, nil, nil, 0, false
		r.Cases = append(r.Cases, &began)
	case e.Kind == stepEnded && e.Step != nil && inCase:
		r.Cases[e.Of-1].Steps = append(r.Cases[e.Of-1].Steps, e.Step)
	case e.Kind == caseEnded && inCase:
		r.Cases[e.Of-1].MS, r.Cases[e.Of-1].Ended = e.MS, true
	case e.Kind == runEnded:
		r.MS, r.Ended = e.MS, true
	default:
		return fmt.Errorf("the event %q is unknown or out of place", e.Kind)
	}
	return nil
}
