package trace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// Every later release must open this sample as it is.
const format1 = "testdata/format1"

func TestReadFormat1(t *testing.T) {
	started := time.Date(2027, 1, 2, 17, 4, 0, 0, time.UTC)
	steps := []*Step{{
		Number: 1, File: "login.yaml", Line: 4, Phase: Before, Text: "tap: Sign in", Within: "try 1 of 2", Reason: "Open the form",
		MS: 900, Verdict: Failed, Retried: true, Message: "It is covered.",
		Details: []string{"Close the dialog."}, Notes: []string{"Closed a popup."}, Log: []string{"covered"},
		Element: &Element{"id=sign_in", [4]int{1, 2, 3, 4}, [2]int{1080, 2400}}, Screen: "Home", Before: "pictures/a.jpg", After: "pictures/b.jpg",
		ModelCalls: []ModelCall{{"decide", "openai/small", "Which?", "3", "cut off", 20, 1, 300}},
	}, {Number: 2, File: "login.yaml", Line: 4, Phase: Before, Text: "tap: Sign in", MS: 80, Verdict: Passed}}
	want := &Run{
		Version: 1, ID: "2027-01-02-1704", Tool: "0.1.0", Started: started, Strict: true, Planned: 1, MS: 1200, Ended: true,
		Cases: []*Case{{
			Number: 1, Name: "登录", File: "login.yaml", Platform: "android", Device: "emulator-5554", Started: started,
			Steps: steps, MS: 1000, Ended: true, Strict: true,
		}},
	}
	got, err := Read(format1)
	check(t, err)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func readText(t *testing.T, dir, text string) (*Run, error) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, FileName), []byte(text), 0o666))
	return Read(dir)
}

func TestATraceCutOffAnywhereIsAnError(t *testing.T) {
	dir, whole := t.TempDir(), folder(t, format1)[FileName]
	for cut := strings.Index(whole, "\n"); cut < strings.LastIndex(whole, "}"); cut += 7 {
		if run, err := readText(t, dir, whole[:cut]); err != nil || run.Verdict() != Error {
			t.Fatalf("cut at %d: got %+v, %v", cut, run, err)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	whole := folder(t, format1)[FileName]
	tests := []struct{ text, want string }{
		{"", "not an Artemis trace"},
		{`{"hello":1}`, "not an Artemis trace"},
		{`{"event":"run","run":{"planned":[],"version":2}}`, "format 2, and this release reads up to 1: upgrade"},
		{strings.Replace(whole, `"verdict":"failed"`, `"verdict`, 1), "trace.jsonl:3: the trace is damaged"},
		{strings.Replace(whole, `"of_case":1`, `"of_case":9`, 1), "out of place"},
		{strings.Replace(whole, `"step","run_id":"2027`, `"step","run_id":"2028`, 1), "another run"},
	}
	for _, tt := range tests {
		if _, err := readText(t, t.TempDir(), tt.text); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %q", err, tt.want)
		}
	}
}
