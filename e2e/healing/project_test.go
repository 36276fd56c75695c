package healing

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
)

var errLost = errors.New("the phone is gone")

// folder is a project whose case is flow.yaml.
type folder struct {
	*testing.T
	dir string
}

// scenario runs a test on a fake clock, in a project that has a flow of these steps.
func scenario(t *testing.T, name, steps string, test func(folder)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			f := folder{t, t.TempDir()}
			f.write("flow.yaml", "steps: "+steps+"\n")
			test(f)
		})
	})
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) write(name, text string) {
	f.must(os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o600))
}

func (f folder) read(name string) string {
	text, err := os.ReadFile(filepath.Join(f.dir, name))
	f.must(err)
	return string(text)
}

// ran is what a case left.
type ran struct {
	*trace.Case
	runner.Result
	folder folder
	out    string
}

// run runs the case on Android.
func (f folder) run(a app, want trace.Verdict, deeds ...string) ran {
	f.Helper()
	return f.runOn(&phone{app: a}, want, deeds...)
}

// runOn runs the case, which must have this verdict and do exactly these things to the app.
func (f folder) runOn(p *phone, want trace.Verdict, deeds ...string) ran {
	f.Helper()
	flows, err := project.Load([]string{filepath.Join(f.dir, "flow.yaml")})
	f.must(err)
	config, err := project.LoadConfig(f.dir)
	f.must(err)
	c := runner.Case{
		Flow: flows[0], Device: p, Secrets: trace.NewSecrets(), Books: map[*flow.Flow]*runner.Book{},
		Settings: engine.Settings{Popups: config.Popups}, MayRestart: true,
	}
	for _, each := range runner.Flows(c.Flow) {
		l, err := project.ReadLock(each.File)
		f.must(err)
		c.Books[each] = runner.NewBook(each, l, false)
	}
	c.Variables, err = runner.NewVariables(c.Flow, nil, runner.Sources{}, c.Secrets)
	f.must(err)
	r := ran{folder: f, out: f.TempDir()}
	recorder, err := trace.Create(r.out, trace.Run{Planned: 1}, c.Secrets)
	f.must(err)
	c.Trace = recorder.Begin(trace.Case{File: c.Flow.File})
	r.Result, r.Case = runner.Run(f.Context(), c), c.Trace.Case()
	_, err = recorder.Close()
	f.must(err)
	for each, book := range c.Books {
		text, err := book.Changes()
		if f.must(err); text != nil {
			f.must(project.WriteFile(project.LockPath(each.File), text))
		}
	}
	if r.Verdict() != want || !slices.Equal(p.deeds, deeds) {
		f.Fatalf("the case is %s and did %q; want %s and %q\n%s", r.Verdict(), p.deeds, want, deeds, r.account())
	}
	return r
}

// account is all that the steps said.
func (r ran) account() string {
	var lines []string
	for _, step := range r.Steps {
		lines = slices.Concat(lines, []string{step.Text + ": " + string(step.Verdict) + ": " + step.Message}, step.Details, step.Notes, step.Log)
	}
	return strings.Join(lines, "\n")
}

func (r ran) says(texts ...string) ran {
	r.folder.Helper()
	for _, text := range texts {
		if !strings.Contains(r.account(), text) {
			r.folder.Errorf("the case does not say %q:\n%s", text, r.account())
		}
	}
	return r
}

func (r ran) blames(want trace.Blame) ran {
	r.folder.Helper()
	if got := r.Failure().Blame; got != want {
		r.folder.Errorf("the %s is blamed, not the %s:\n%s", got, want, r.account())
	}
	return r
}

func (r ran) accept() {
	r.folder.Helper()
	if len(r.Proposals) == 0 {
		r.folder.Fatal("nothing is proposed")
	}
	for _, p := range r.Proposals {
		r.folder.must(review.Accept(r.out, p))
	}
}
