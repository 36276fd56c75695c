package history

import (
	"os"
	"sync"
	"testing"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/trace"
)

func ended(verdict trace.Verdict, ms int64) *trace.Case {
	return &trace.Case{Key: "a.yaml", MS: ms, Ended: true, Steps: []*trace.Step{{Verdict: verdict}}}
}

func TestRunsShareAHistoryThatStaysShort(t *testing.T) {
	s := Of(project.Config{Dir: t.TempDir()})
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			for range 3 * Remembered {
				if err := s.Add("run", ended(trace.Passed, 70)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	runs.Wait()
	lines, _ := s.read("a.yaml")
	if past := s.Past("a.yaml"); len(past) != Remembered || trace.Usual(past) != 70 || LastWasRed(past) || len(lines) > 3*Remembered {
		t.Errorf("%d lines: %+v", len(lines), past)
	}
}

func TestFormatOneOpensAndANewerOneIsLeftAlone(t *testing.T) {
	s := Of(project.Config{Dir: t.TempDir()})
	const cutOff = `
{"version":1,"key":"a.yaml","run":"first","platform":"web","verdict":"passed","ms":40}
{"version":1,"key":"a.y`
	if err := project.WriteFile(s.path("a.yaml"), []byte(cutOff)); err != nil {
		t.Fatal(err)
	}
	err := s.Add("second", ended(trace.Failed, 9000))
	if past := s.Past("a.yaml"); err != nil || len(past) != 2 || !LastWasRed(past) || trace.Usual(past) != 40 {
		t.Errorf("%+v, %v", past, err)
	}

	const newer = `{"version":2,"ms":"soon"}`
	if err := project.WriteFile(s.path("a.yaml"), []byte(newer)); err != nil {
		t.Fatal(err)
	}
	err = s.Add("third", ended(trace.Passed, 1))
	if after, _ := os.ReadFile(s.path("a.yaml")); err == nil || string(after) != newer {
		t.Errorf("%s, %v", after, err)
	}
}
