package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artemis/artemis/internal/trace"
)

const unruly = "</script><img src=x> ]]> \x1b[2J\x00\r\u009b\u202e\xff & 你好"

func step(line int, text string, verdict trace.Verdict) *trace.Step {
	return &trace.Step{Number: line, File: "a.yaml", Line: line, Text: text, Verdict: verdict, MS: 120}
}

func with(s *trace.Step, change func(*trace.Step)) *trace.Step {
	change(s)
	return s
}

func caseOf(name string, steps ...*trace.Step) *trace.Case {
	return &trace.Case{Name: name, File: "a.yaml", Platform: "android", Steps: steps, MS: 1500, Ended: true}
}

func runOf(cases ...*trace.Case) *trace.Run {
	for i, c := range cases {
		c.Number = i + 1
	}
	return &trace.Run{ID: "r1", Planned: len(cases), Cases: cases, MS: 2000, Ended: true}
}

func unrulyRun() *trace.Run {
	lines := []string{unruly}
	c := caseOf(unruly, &trace.Step{
		File: unruly, Text: unruly, Within: unruly, Reason: unruly, Message: unruly, Screen: unruly, Verdict: trace.Failed,
		Details: lines, Notes: lines, Log: lines, Element: &trace.Element{Locator: unruly},
		ModelCalls: []trace.ModelCall{{Role: unruly, Model: unruly, Prompt: unruly, Reply: unruly, Error: unruly}},
	}, &trace.Step{Text: unruly, Notes: lines, Verdict: trace.Skipped})
	c.File, c.Device = unruly, unruly
	return runOf(c, caseOf("other", step(1, "back", trace.Passed)))
}

func written(t *testing.T, dir string, run *trace.Run, name string) string {
	t.Helper()
	if err := Write(dir, run); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

type junitFile struct {
	Suite struct {
		junitTotals
		Cases []junitCase `xml:"testcase"`
	} `xml:"testsuite"`
}

func junitOf(t *testing.T, run *trace.Run) junitFile {
	t.Helper()
	var suites junitFile
	if err := xml.Unmarshal([]byte(written(t, t.TempDir(), run, junitName)), &suites); err != nil {
		t.Fatal(err)
	}
	return suites
}

func TestEveryFormAgreesOnTheVerdict(t *testing.T) {
	one := func(v trace.Verdict) *trace.Case { return caseOf("c", step(1, "back", v)) }
	changed := func(change func(*trace.Run)) *trace.Run {
		run := runOf(one(trace.Healed))
		change(run)
		return run
	}
	tests := map[string]struct {
		run    *trace.Run
		want   trace.Verdict
		totals [3]int // tests, failures, errors
	}{
		"passed":          {runOf(one(trace.Passed), one(trace.Healed)), trace.Healed, [3]int{2, 0, 0}},
		"failed":          {runOf(one(trace.Failed), one(trace.Passed)), trace.Failed, [3]int{2, 1, 0}},
		"error, review":   {runOf(one(trace.Error), one(trace.Review)), trace.Error, [3]int{2, 0, 2}},
		"strict":          {changed(func(r *trace.Run) { r.Cases[0].Strict = true }), trace.Failed, [3]int{1, 1, 0}},
		"unfinished case": {changed(func(r *trace.Run) { r.Cases[0].Ended = false }), trace.Error, [3]int{1, 0, 1}},
		"unfinished run":  {changed(func(r *trace.Run) { r.Ended = false }), trace.Error, [3]int{2, 0, 1}},
		"missing cases":   {changed(func(r *trace.Run) { r.Planned = 3 }), trace.Error, [3]int{3, 0, 2}},
		"no cases":        {runOf(), trace.Error, [3]int{1, 0, 1}},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			if s := junitOf(t, tt.run).Suite; [3]int{len(s.Cases), s.Failures, s.Errors} != tt.totals {
				t.Errorf("JUnit has %+v, want %v", s.junitTotals, tt.totals)
			}
			var out bytes.Buffer
			if err := JSON(&out, tt.run, tt.run.Verdict(), "out"); err != nil {
				t.Fatal(err)
			}
			if !strings.HasPrefix(out.String(), "{\n  \"verdict\": \""+string(tt.want)) || strings.Contains(out.String(), "null") {
				t.Errorf("JSON is %s", &out)
			}
			if page := written(t, t.TempDir(), tt.run, PageName); !strings.Contains(page, `<header class="`+string(tt.want)) {
				t.Errorf("the page does not say %s", tt.want)
			}
			shown := play(tt.run, Options{})
			if summary := shown[strings.LastIndex("\n"+shown, "\n\n")+1:]; !strings.HasPrefix(summary, mark(tt.want)) {
				t.Errorf("the terminal ends with %q", summary)
			}
		})
	}
}

func TestJSONListsTheStepsOfTheFlow(t *testing.T) {
	run := runOf(caseOf("c",
		with(step(1, "launch", trace.Passed), func(s *trace.Step) { s.Phase = trace.Launching }),
		with(step(4, "tap: Pay", trace.Passed), func(s *trace.Step) { s.ModelCalls = make([]trace.ModelCall, 2) }),
		with(step(5, "final checks", trace.Failed), func(s *trace.Step) { s.Phase, s.Message = trace.Closing, "The app crashed." }),
	))
	var out bytes.Buffer
	if err := JSON(&out, run, run.Verdict(), "out"); err != nil {
		t.Fatal(err)
	}
	type stepFields struct {
		Line, MS int
		Verdict  string
	}
	type caseFields struct {
		Name, Verdict, Message string
		Steps                  []stepFields
	}
	var got struct {
		Calls  int `json:"model_calls"`
		Report string
		Cases  []caseFields
	}
	if err := json.Unmarshal(out.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	want := []caseFields{{"c", "failed", "The app crashed.", []stepFields{{4, 120, "passed"}, {5, 120, "failed"}}}}
	if diff := cmp.Diff(want, got.Cases); diff != "" || got.Calls != 2 || got.Report != filepath.Join("out", "index.html") {
		t.Errorf("got %+v\n%s", got, diff)
	}
}

func TestJUnitKeepsAnyText(t *testing.T) {
	failure := junitOf(t, unrulyRun()).Suite.Cases[0].Failure
	if failure == nil || !strings.Contains(failure.Message, `]]> \x1b[2J`) || !strings.Contains(failure.Text, "& 你好") {
		t.Errorf("the failure is %+v", failure)
	}
}

func TestJUnitNamesCasesApart(t *testing.T) {
	cases := junitOf(t, runOf(caseOf("c"), caseOf("c (2)"), caseOf("c"))).Suite.Cases
	if cases[0].Name != "c" || cases[2].Name != "c (3)" {
		t.Errorf("got %q and %q", cases[0].Name, cases[2].Name)
	}
}

func TestWriteReportsAFailureAndWritesTheRest(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, junitName), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := Write(dir, runOf()); err == nil || !strings.Contains(err.Error(), junitName) {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(filepath.Join(dir, PageName)); err != nil {
		t.Error(err)
	}
}
