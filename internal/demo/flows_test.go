package demo

import (
	"io/fs"
	"path"
	"slices"
	"testing"

	"github.com/artemis/artemis/internal/flow"
)

func TestFlowsParseAndRunAnywhereWithNoModel(t *testing.T) {
	cases, _ := fs.Glob(Flows(), "*.yaml")
	if len(cases) == 0 {
		t.Fatal("no flows")
	}
	for _, file := range cases {
		checkFlow(t, file)
	}
}

func checkFlow(t *testing.T, file string) {
	t.Helper()
	source, err := fs.ReadFile(Flows(), file)
	if err != nil {
		t.Fatal(err)
	}
	parsed, faults := flow.Parse(file, source)
	if len(faults) > 0 || len(parsed.App) > 0 {
		t.Fatalf("%s: faults %v, app %v", file, faults, parsed.App)
	}
	checkSteps(t, file, slices.Concat(parsed.Before, parsed.Steps, parsed.Assert, parsed.After))
}

func checkSteps(t *testing.T, file string, steps []flow.Step) {
	t.Helper()
	for _, step := range steps {
		switch {
		case step.Action == flow.Use:
			checkFlow(t, path.Join(path.Dir(file), step.Arg))
		case step.Action == flow.Open:
			t.Errorf("%s:%d: a phone cannot open %q", file, step.Line, step.Arg)
		case step.Action == flow.Sentence, step.Expect != nil && step.Expect.Test == flow.Stated:
			t.Errorf("%s:%d: the step needs a model", file, step.Line)
		}
		checkSteps(t, file, slices.Concat(step.Body, step.Else))
	}
}
