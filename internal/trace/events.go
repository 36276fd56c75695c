package trace

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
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
		began.Strict = r.Strict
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

// Read gives the run that is recorded in dir. A trace that was cut off gives what had finished.
func Read(dir string) (*Run, error) {
	path := filepath.Join(dir, FileName)
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the run in %s: %w", dir, err)
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	run, err := readHead(lines)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for number := 2; ; number++ {
		line, readErr := lines.ReadBytes('\n')
		last := errors.Is(readErr, io.EOF)
		if readErr != nil && !last {
			return nil, readErr
		}
		if last && !json.Valid(line) {
			return run, nil
		}
		var e event
		if err = json.Unmarshal(line, &e); err == nil {
			err = run.apply(e)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: the trace is damaged: %w", path, number, err)
		}
	}
}

var (
	errNotATrace = errors.New("this is not an Artemis trace")
	errNewer     = errors.New("upgrade Artemis to open it")
)

// readHead reads the first line of a trace.
func readHead(lines *bufio.Reader) (*Run, error) {
	line, err := lines.ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var head event
	err = json.Unmarshal(line, &head) // a newer format may not fit, and still tells its version
	run := cmp.Or(head.Run, &Run{})
	switch {
	case head.Kind == runBegan && run.Version > FormatVersion:
		return nil, fmt.Errorf("the trace has format %d, and this release reads up to %d: %w", run.Version, FormatVersion, errNewer)
	case err != nil, head.Kind != runBegan, run.Version < 1:
		return nil, errNotATrace
	}
	return run, nil
}
