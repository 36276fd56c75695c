package trace

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(t testing.TB, dir string, secrets *Secrets, listeners ...Listener) *Recorder {
	t.Helper()
	recorder, err := Create(dir, Run{ID: "r1", Planned: 1, Strict: true}, secrets, listeners...)
	check(t, err)
	return recorder
}

// finish closes the recorder, and checks that the trace gives the same run back.
func finish(t *testing.T, recorder *Recorder, dir string) *Run {
	t.Helper()
	run, err := recorder.Close()
	check(t, err)
	read, err := Read(dir)
	check(t, err)
	if diff := cmp.Diff(run, read); diff != "" {
		t.Fatal(diff)
	}
	return run
}

// folder gives the name and content of each file under dir.
func folder(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(content)
		return err
	}))
	return files
}

// fill puts text in every string that v holds, so that a field added later is tested too.
func fill(v reflect.Value, text string) {
	switch {
	case !v.CanSet():
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(text)
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), text)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), text)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), text)
		}
	}
}

func filled[T any](text string) (value T) {
	fill(reflect.ValueOf(&value).Elem(), text)
	return value
}

// diary is a listener that notes what it hears.
type diary []string

func (d *diary) RunBegan(r *Run)               { *d = append(*d, "run "+r.ID) }
func (d *diary) CaseBegan(c *Case)             { *d = append(*d, "case "+c.Name) }
func (d *diary) StepStarting(_ *Case, s *Step) { *d = append(*d, "starting "+s.Text) }
func (d *diary) StepEnded(_ *Case, s *Step)    { *d = append(*d, fmt.Sprint(s.Number, " ", s.Text)) }
func (d *diary) CaseEnded(c *Case)             { *d = append(*d, "case "+string(c.Verdict())) }
func (d *diary) RunEnded(r *Run)               { *d = append(*d, "run "+string(r.Verdict())) }

func TestListenersHearAMaskedRun(t *testing.T) {
	var heard diary
	dir := t.TempDir()
	recorder := create(t, dir, secretsOf("passed", "pictures", "r1"), &heard)
	c := recorder.Begin(Case{Name: "is passed"})
	step := Step{Text: "input: passed", Verdict: Passed, Log: []string{"passed"}, After: c.NewPicture("")}
	c.Starting(step)
	c.Step(step)
	c.End()
	c.End()
	finish(t, recorder, dir)
	want := diary{"run r1", "case is ***", "starting input: ***", "1 input: ***", "case passed", "run passed"}
	if diff := cmp.Diff(want, heard); diff != "" {
		t.Error(diff)
	}
	if step.Log[0] != "passed" || c.Case().Steps[0].After != step.After {
		t.Errorf("masking went too far: %+v, %+v", step, c.Case().Steps[0])
	}
}

func TestNoFieldKeepsASecret(t *testing.T) {
	const secret = "abcd&Zq7k"
	for name, early := range map[string]string{"known": secret, "late": "", "late, with a part known": "abcd"} {
		t.Run(name, func(t *testing.T) {
			dir, secrets := t.TempDir(), secretsOf(early)
			recorder := create(t, dir, secrets)
			c := recorder.Begin(filled[Case](secret))
			c.Step(filled[Step]("bad \xff byte " + secret))
			path := c.NewPicture("of " + secret)
			check(t, c.SavePicture(path, []byte(jpegSignature), nil, image.Point{}))
			c.Step(Step{After: path})
			secrets.Add(secret)
			c.End()
			run := finish(t, recorder, dir)
			files := folder(t, dir)
			if strings.Contains(fmt.Sprint(files), "Zq7k") || files[run.Cases[0].Steps[1].After] == "" || len(files) != 2 {
				t.Errorf("the folder holds %v", files)
			}
		})
	}
}

func TestParallelCases(t *testing.T) {
	dir, secrets := t.TempDir(), NewSecrets()
	recorder := create(t, dir, secrets, new(diary))
	var cases sync.WaitGroup
	for i := range 4 {
		cases.Go(func() {
			c := recorder.Begin(Case{Name: fmt.Sprint(i)})
			for range 10 {
				c.Step(Step{Text: c.Case().Name, After: c.NewPicture("same")})
				secrets.Add(fmt.Sprint("secret", i))
			}
			c.End()
		})
	}
	cases.Wait()
	numbers, pictures := map[int]bool{}, map[string]bool{}
	for _, c := range finish(t, recorder, dir).Cases {
		for _, step := range c.Steps {
			numbers[step.Number], pictures[step.After] = true, true
			if step.Text != c.Name {
				t.Errorf("case %s has a step of case %s", c.Name, step.Text)
			}
		}
	}
	if len(numbers) != 40 || len(pictures) != 40 {
		t.Errorf("got %d numbers and %d pictures, want 40", len(numbers), len(pictures))
	}
}

func TestStepsAreOnDiskAtOnceAndAFailedWriteIsReported(t *testing.T) {
	dir := t.TempDir()
	recorder := create(t, dir, NewSecrets())
	c := recorder.Begin(Case{})
	c.Step(Step{Verdict: Passed})
	if run, err := Read(dir); err != nil || len(run.Cases[0].Steps) != 1 || run.Verdict() != Error {
		t.Fatalf("got %+v, %v", run, err)
	}
	check(t, recorder.file.Close())
	c.Step(Step{Verdict: Failed})
	if run, err := recorder.Close(); err == nil || !strings.Contains(err.Error(), "write") || len(run.Cases[0].Steps) != 2 {
		t.Errorf("got %+v, %v", run, err)
	}
}

func TestOnlyAnEarlierRunIsReplaced(t *testing.T) {
	dir := t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, picturesDir), 0o777))
	for _, mine := range []string{"notes.txt", "pictures/0001.jpg"} {
		check(t, os.WriteFile(filepath.Join(dir, mine), []byte("mine"), 0o666))
	}
	first := create(t, dir, NewSecrets())
	c := first.Begin(Case{})
	check(t, c.SavePicture(c.NewPicture(""), []byte(jpegSignature), nil, image.Point{}))
	finish(t, first, dir)
	finish(t, create(t, dir, NewSecrets()), dir)
	if files := folder(t, dir); len(files) != 3 || files["notes.txt"] != "mine" || files["pictures/0001.jpg"] != "mine" {
		t.Errorf("the folder holds %v", files)
	}

	check(t, os.WriteFile(filepath.Join(dir, FileName), []byte("mine"), 0o666))
	if _, err := Create(dir, Run{}, NewSecrets()); err == nil || folder(t, dir)[FileName] != "mine" {
		t.Errorf("another program's file was replaced (%v)", err)
	}
}
