package trace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/artemis/artemis/internal/testenv"
)

func TestAnOutlineIsJudgedAsItsWholeCase(t *testing.T) {
	steps := rapid.Custom(func(t *rapid.T) *Step {
		return &Step{
			Verdict: rapid.SampledFrom(append([]Verdict{Passed, Passed, Passed, "odd"}, bySeverity...)).Draw(t, "verdict"),
			Phase:   rapid.SampledFrom([]Phase{"", Launching, After}).Draw(t, "phase"),
			Retried: rapid.IntRange(0, 9).Draw(t, "retried") == 9, Line: rapid.Int().Draw(t, "line"),
			ModelCalls: make([]ModelCall, 1),
		}
	})
	testenv.Property(t, func(t *rapid.T) {
		whole := &Case{Steps: rapid.SliceOfN(steps, 0, 6).Draw(t, "steps"), Ended: true, Strict: rapid.Bool().Draw(t, "strict")}
		judged := func(c *Case) []any {
			return []any{c.Verdict(), c.Message(), c.Failure(), c.Verdict() == Passed || c.Decisive() == whole.Decisive(), (&Run{Cases: []*Case{c}}).ModelCalls()}
		}
		if diff := cmp.Diff(judged(whole), judged(whole.outline("", nil))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestOutlinesLeaveTheirStepsInTheTrace(t *testing.T) {
	for _, late := range []string{"", "step 2"} {
		dir, secrets := t.TempDir(), NewSecrets()
		recorder := create(t, dir, secrets)
		recorder.KeepOutlines()
		cases := []*CaseRecorder{recorder.Begin(Case{Past: []Result{{Run: "r0"}}}), recorder.Begin(Case{})}
		for i := range 10 {
			cases[i%2].Step(Step{Text: fmt.Sprint("step ", i), Verdict: Passed, After: cases[i%2].NewPicture("")})
		}
		secrets.Add(late)
		cases[1].End()
		cases[0].End()
		run, err := recorder.Close()
		check(t, err)
		read, err := Read(dir)
		check(t, err)
		outlines, err := ReadOutlines(dir)
		check(t, err)
		saved, err := Save(t.TempDir(), outlines, outlines.WholeCases())
		check(t, err)
		for n, c := range slices.Concat(run.Cases, outlines.Cases, saved.Cases) {
			i := n % len(cases)
			whole, err := run.Whole(c)
			check(t, err)
			if diff := cmp.Diff(read.Cases[i], whole); diff != "" || len(c.Steps) != 1 || len(whole.Steps) != 5 {
				t.Errorf("the outline has %d steps, and the whole %d\n%s", len(c.Steps), len(whole.Steps), diff)
			}
		}
		if len(recorder.unmasked)+len(recorder.album.slots) > 0 || late != "" && strings.Contains(folder(t, dir)[FileName], late) {
			t.Errorf("the recorder holds %v, and the folder %v", recorder.unmasked, folder(t, dir))
		}
		check(t, os.WriteFile(filepath.Join(dir, FileName), nil, 0o666))
		if _, err := run.Whole(run.Cases[0]); err == nil {
			t.Error("a trace that was emptied gave a case")
		}
	}
}
