package runs

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/trace"
)

// Findings gives the results of the exploration in dir.
func Findings(dir string) (*trace.Exploration, error) {
	x, err := trace.ReadExploration(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the run in %s is not an exploration", dir)
	}
	return x, err
}

func finding(dir string, number int) (*trace.Exploration, *trace.Finding, error) {
	x, err := Findings(dir)
	if err != nil {
		return nil, nil, err
	}
	if number < 1 || number > len(x.Findings) {
		return nil, nil, fmt.Errorf("the exploration has no finding %d", number)
	}
	return x, &x.Findings[number-1], nil
}

// Confirm notes that a person takes a finding, counted from 1, for a fault. The exploration
// then fails, and its reports say so.
func Confirm(dir string, number int) error {
	x, found, err := finding(dir, number)
	if err != nil || found.Standing == trace.Confirmed {
		return err
	}
	run, err := trace.ReadOutlines(dir)
	if err != nil {
		return err
	}
	found.Standing, found.Reason = trace.Confirmed, "A person confirmed it."
	if err := trace.WriteExploration(dir, x, trace.NewSecrets()); err != nil {
		return err
	}
	return report.Write(dir, run)
}

// PinFinding saves the path to a finding, counted from 1, as a flow in flowsDir.
func PinFinding(dir string, number int, flowsDir string) (string, error) {
	_, found, err := finding(dir, number)
	if err != nil {
		return "", err
	}
	if found.Flow == "" {
		return "", fmt.Errorf("finding %d has no flow to pin", number)
	}
	return Pin(dir, found.Flow, flowsDir)
}
