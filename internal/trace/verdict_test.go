package trace

import (
	"strings"
	"testing"
)

// caseOf makes an ended case from steps such as "passed", "failed/retried" or "error/after".
func caseOf(steps string) *Case {
	c := &Case{Ended: true}
	for i, step := range strings.Fields(steps) {
		verdict, extra, _ := strings.Cut(step, "/")
		s := &Step{File: "a.yaml", Line: i + 1, Verdict: Verdict(verdict), Message: "It is " + step + ".", Retried: extra == "retried"}
		if extra == "after" {
			s.Phase = After
		}
		c.Steps = append(c.Steps, s)
	}
	return c
}

func TestCaseVerdict(t *testing.T) {
	tests := []struct {
		steps   string
		strict  bool
		want    Verdict
		failure int // its line
		message string
	}{
		{"passed skipped", true, Passed, 0, ""},
		{"", false, Error, 0, "The case ran no steps."},
		{"skipped", false, Error, 0, "The case ran no steps."},
		{"passed nonsense", false, Error, 2, "It is nonsense."},
		{"failed passed failed", false, Failed, 1, "It is failed."},
		{"passed healed", false, Healed, 0, "a.yaml:2 was healed. It is healed."},
		{"healed failed/retried passed", false, Flaky, 0, "a.yaml:2 passed only on a retry. It is failed/retried."},
		{"failed/retried failed", false, Failed, 2, "It is failed."},
		{"passed failed/retried skipped", false, Failed, 2, "It is failed/retried."},
		{"failed/retried passed/after", false, Failed, 1, "It is failed/retried."},
		{"healed review", false, Review, 2, "It is review."},
		{"review failed/after", false, Failed, 2, "It is failed/after."},
		{"passed error/after", false, Error, 2, "It is error/after."},
		{"error failed/after", false, Error, 1, "It is error.\nThe after hook failed too: It is failed/after."},
		{"healed", true, Failed, 1, "With --strict, a healed case fails. a.yaml:1 was healed. It is healed."},
		{"error/retried passed", true, Failed, 1, "With --strict, a flaky case fails. a.yaml:1 passed only on a retry. It is error/retried."},
	}
	for _, tt := range tests {
		t.Run(tt.steps, func(t *testing.T) {
			c := caseOf(tt.steps)
			c.Strict = tt.strict
			line := 0
			if failure := c.Failure(); failure != nil {
				line = failure.Line
			}
			if c.Verdict() != tt.want || line != tt.failure || c.Message() != tt.message {
				t.Errorf("got %s at line %d: %q", c.Verdict(), line, c.Message())
			}
			if c.Ended = false; c.Verdict() != Error || !strings.HasPrefix(c.Message(), "The case did not finish.") {
				t.Errorf("unfinished, got %s: %q", c.Verdict(), c.Message())
			}
		})
	}
}

func TestRunVerdict(t *testing.T) {
	tests := []struct {
		cases   string
		planned int
		ended   bool
		want    Verdict
		exit    int
	}{
		{"passed passed", 2, true, Passed, 0},
		{"passed healed", 2, true, Healed, 0},
		{"flaky healed", 2, true, Flaky, 0},
		{"passed review", 2, true, Review, 3},
		{"error review", 2, true, Error, 3},
		{"error failed review", 3, true, Failed, 1},
		{"passed", 2, true, Error, 3},
		{"passed", 1, false, Error, 3},
		{"", 0, true, Error, 3},
	}
	for _, tt := range tests {
		run := Run{Planned: tt.planned, Ended: tt.ended}
		for steps := range strings.FieldsSeq(tt.cases) {
			run.Cases = append(run.Cases, caseOf(steps))
		}
		if got := run.Verdict(); got != tt.want || got.ExitCode() != tt.exit {
			t.Errorf("%+v: got %s, exit %d", tt, got, got.ExitCode())
		}
	}
}
