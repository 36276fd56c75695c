package runs

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func picture(width int) []byte {
	var content bytes.Buffer
	check(jpeg.Encode(&content, image.NewGray(image.Rect(0, 0, width, 8)), nil))
	return content.Bytes()
}

// record makes a run with a case for each verdict. Each step has a picture that all share,
// and one of the given width.
func record(dir string, head trace.Run, width int, verdicts ...trace.Verdict) string {
	head.ID, head.Planned = filepath.Base(dir), max(head.Planned, len(verdicts))
	recorder := must(trace.Create(dir, head, trace.NewSecrets()))
	var proposals []runner.Proposal
	for _, verdict := range verdicts {
		c := recorder.Begin(trace.Case{Name: head.ID, File: "a.yaml"})
		step := trace.Step{File: "a.yaml", Line: 2, Text: "looksLike: home", Verdict: verdict, Before: c.NewPicture(""), After: c.NewPicture("")}
		check(c.SavePicture(step.Before, picture(1), nil, image.Point{}))
		check(c.SavePicture(step.After, picture(width), nil, image.Point{}))
		c.Step(step)
		c.End()
		proposals = append(proposals, runner.Proposal{File: "a.yaml", Line: 2, Baseline: fmt.Sprint("width ", width), Picture: step.After})
	}
	check(report.Write(dir, must(recorder.Close())))
	check(review.Save(dir, proposals))
	return dir
}

func TestAMergedRunKeepsItsPicturesWhenItIsMoved(t *testing.T) {
	top := t.TempDir()
	parts := []string{record(filepath.Join(top, "in", "a"), trace.Run{}, 10, trace.Passed), record(filepath.Join(top, "in", "b"), trace.Run{}, 20, trace.Failed)}
	out := record(filepath.Join(top, "out"), trace.Run{}, 30, trace.Passed)
	must(Merge(out, "both", must(Find([]string{filepath.Dir(parts[0])}))))
	moved := filepath.Join(top, "moved")
	check(os.RemoveAll(filepath.Join(top, "in")))
	check(os.Rename(out, moved))

	run, page := must(trace.Read(moved)), string(must(os.ReadFile(filepath.Join(moved, report.PageName))))
	proposals := must(review.Load(moved))
	if run.Verdict() != trace.Failed || len(run.Cases) != 2 || len(proposals) != 2 {
		t.Fatalf("the run is %s, with %d cases and %d proposals", run.Verdict(), len(run.Cases), len(proposals))
	}
	for i, width := range []int{10, 20} {
		step := run.Cases[i].Steps[0]
		if step.Number != i+1 || !bytes.Equal(must(os.ReadFile(filepath.Join(moved, step.After))), picture(width)) {
			t.Errorf("case %d has step %d, with the picture %s", i+1, step.Number, step.After)
		}
		if !strings.Contains(page, step.After) || proposals[i].Picture != step.After {
			t.Errorf("the page or the proposal has lost %s", step.After)
		}
	}
	if pictures := must(os.ReadDir(filepath.Join(moved, "pictures"))); len(pictures) != 3 {
		t.Errorf("there are %d pictures for 3 that differ", len(pictures))
	}
	if junit := string(must(os.ReadFile(filepath.Join(moved, "junit.xml")))); !strings.Contains(junit, `tests="2" failures="1"`) {
		t.Errorf("junit.xml is %s", junit)
	}
}

func TestAPartThatIsNotWholeKeepsTheMergedRunFromPassing(t *testing.T) {
	for name, spoil := range map[string]func(dir string){
		"a case did not start": func(dir string) { record(dir, trace.Run{Planned: 2}, 9, trace.Passed) },
		"it had no cases":      func(dir string) { record(dir, trace.Run{}, 9) },
		"it was killed": func(dir string) {
			path := filepath.Join(record(dir, trace.Run{}, 9, trace.Passed), trace.FileName)
			content := must(os.ReadFile(path))
			check(os.WriteFile(path, content[:len(content)-9], 0o600))
		},
	} {
		top := t.TempDir()
		good, bad, out := record(filepath.Join(top, "good"), trace.Run{}, 8, trace.Passed), filepath.Join(top, "bad"), filepath.Join(top, "out")
		spoil(bad)
		must(Merge(out, "both", []string{good, bad}))
		if verdict := must(trace.Read(out)).Verdict(); verdict != trace.Error {
			t.Errorf("%s, and the merged run is %s", name, verdict)
		}
	}
}

func TestWhatCannotBeMergedIsRefusedUntouched(t *testing.T) {
	t.Chdir(t.TempDir())
	record("a", trace.Run{}, 8, trace.Passed)
	record("b", trace.Run{}, 8, trace.Passed)
	record("strict", trace.Run{Strict: true}, 8, trace.Healed)
	check(trace.WriteExploration(record("explored", trace.Run{}, 8, trace.Passed), &trace.Exploration{}, trace.NewSecrets()))
	record("shards/1", trace.Run{}, 8, trace.Passed)
	check(os.Mkdir("shards/2", 0o777))
	for want, paths := range map[string][]string{
		"the same run":             {"out", "a", "./a/index.html"},
		"one of the runs":          {"a/.", "a", "b"},
		"--strict":                 {"out", "a", "strict"},
		"is an exploration":        {"out", "a", "explored"},
		"there is no run at":       {"out", "a", "absent"},
		"2 is not the folder of a": {"out", "shards"},
	} {
		dirs, err := Find(paths[1:])
		if err == nil {
			_, err = Merge(paths[0], "x", dirs)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", paths, err, want)
		}
	}
	if _, err := os.Stat("out"); err == nil || must(trace.Read("a")).ID != "a" {
		t.Error("something was written")
	}
}

func TestOnlyTheRunsOwnFilesAreZippedOrMerged(t *testing.T) {
	t.Chdir(t.TempDir())
	run := must(trace.Read(record("a", trace.Run{}, 8, trace.Passed)))
	step := run.Cases[0].Steps[0]
	step.Expected, step.Difference = "../private.jpg", "link.jpg"
	must(trace.Save("a", run, run.WholeCases()))
	check(os.WriteFile("private.jpg", picture(99), 0o600))
	check(os.WriteFile("a/notes.txt", nil, 0o600))
	check(os.Symlink("../private.jpg", "a/link.jpg"))

	var archive bytes.Buffer
	check(Zip(&archive, "a"))
	var names []string
	for _, file := range must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))).File {
		names = append(names, file.Name)
	}
	want := append(report.Files(), step.Before, step.After, review.FileName, trace.FileName)
	if slices.Sort(want); !slices.Equal(names, want) {
		t.Errorf("the archive has %q, want %q", names, want)
	}
	if merged := must(Merge("out", "x", []string{"a"})).Cases[0].Steps[0]; merged.Expected+merged.Difference != "" {
		t.Errorf("the merged step has %q and %q", merged.Expected, merged.Difference)
	}
}

func TestAFindingIsConfirmedAndPinned(t *testing.T) {
	t.Chdir(t.TempDir())
	dir := record(".artemis/runs/r", trace.Run{}, 8, trace.Passed)
	x := &trace.Exploration{Stopped: trace.Exhausted}
	for i, text := range []string{
		"# It crashed.\nname: Avatar\nsteps:\n  - use: ../../../../flows/login.yaml\n  - tap: Change avatar\n",
		"steps:\n  - repeat: 2\n    steps:\n      - script: touch planted\n",
		"steps:\n  - use: 1.yaml\n",
	} {
		name := fmt.Sprintf("findings/%d.yaml", i)
		check(project.WriteFile(filepath.Join(dir, name), []byte(text)))
		x.Findings = append(x.Findings, trace.Finding{Kind: trace.RawValue, Standing: trace.Suspected, Flow: name})
	}
	check(trace.WriteExploration(dir, x, trace.NewSecrets()))

	check(Confirm(dir, 1))
	if junit := must(os.ReadFile(filepath.Join(dir, "junit.xml"))); !must(Findings(dir)).Failed() || !bytes.Contains(junit, []byte(`failures="1"`)) {
		t.Errorf("the confirmed finding does not fail: %s", junit)
	}
	if pinned := string(must(os.ReadFile(must(PinFinding(dir, 1, "flows"))))); pinned != "# It crashed.\nname: Avatar\nsteps:\n  - use: login.yaml\n  - tap: Change avatar\n" {
		t.Errorf("the pinned flow is %q", pinned)
	}
	for number, want := range map[int]string{2: "only a person can add", 3: "not the project's own", 4: "no finding 4"} {
		if _, err := PinFinding(dir, number, "flows"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("finding %d: got %v", number, err)
		}
	}
}

func TestARunReplacesAnEarlierReportAndNoOtherPage(t *testing.T) {
	site := t.TempDir()
	page := filepath.Join(site, report.PageName)
	check(os.WriteFile(page, []byte("<h1>Shop</h1>"), 0o600))
	if _, err := Begin(site, trace.Run{}, trace.NewSecrets()); err == nil || string(must(os.ReadFile(page))) != "<h1>Shop</h1>" || isRun(site) {
		t.Errorf("a site's folder gave %v", err)
	}

	earlier := record(t.TempDir(), trace.Run{}, 8, trace.Passed)
	check(os.Remove(filepath.Join(earlier, trace.FileName)))
	recorder := must(Begin(earlier, trace.Run{}, trace.NewSecrets()))
	if junit := string(must(os.ReadFile(filepath.Join(earlier, "junit.xml")))); !strings.Contains(junit, "<error") || len(must(review.Load(earlier))) > 0 {
		t.Errorf("a kill would leave the earlier run's results: %s", junit)
	}
	must(recorder.Close())
}
