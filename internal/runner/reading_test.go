package runner_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

func TestADirectReadingReplaysItsExpectationWithNoModel(t *testing.T) {
	r := rig.Start(t, rig.Options{Way: rig.IOS, Phone: standin.Options{Screens: standin.SampleApp()}})
	path, text := filepath.Join(r.Dir, "case.yaml"), []byte("steps:\n- sentence: Go to Sign in\n  expect: {sentence: The user is greeted}")
	f, _ := flow.Parse(path, text)
	on := func(entry lock.Entry) map[screen.Platform]*lock.Entry {
		return map[screen.Platform]*lock.Entry{screen.IOS: &entry}
	}
	greeted := lock.Resolved{Step: flow.Step{Action: flow.See, Target: &flow.Target{Label: "Welcome"}}}
	l := &lock.Lock{Version: lock.FormatVersion, Steps: []*lock.Slot{
		{Step: "start"},
		{Step: lock.Key(f.Steps[0]), Entries: on(lock.Entry{})},
		{Step: lock.Key(f.Steps[0].Body[0]), Entries: on(lock.Entry{Resolved: []lock.Resolved{greeted}})},
	}}
	for _, err := range []error{os.WriteFile(path, text, 0o644), project.WriteLock(path, l)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	run, err := r.Run(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	if c := run.Cases[0]; c.Verdict() != trace.Passed {
		t.Errorf("the case is %s: %s", c.Verdict(), c.Steps[len(c.Steps)-1].Message)
	}
}
