// Package artemis runs Artemis flows and steps from Go, most often under go test.
//
// It is the same engine as the command line's, with the same verdicts, locks and reports, and
// it reads the artemis.yaml around the working directory. Anything but a pass is an error.
package artemis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// Options are those of "artemis run". The zero value takes everything from the flows and the project.
type Options struct {
	App     string            // a URL, a package or bundle id, or an .apk or .app file
	Device  string            // as "artemis devices" names it, or android, ios or web
	Model   string            // PROVIDER/NAME, for sentences that have no direct form
	Out     string            // the folder for the report and the trace
	Env     map[string]string // variables, as -e gives them
	Timeout time.Duration     // of a step that names none
	Strict  bool              // a healed or flaky case fails
	Frozen  bool              // use no model and write no lock
	// Progress is given what the command line would show.
	Progress io.Writer
}

func (o Options) forSuite(paths []string) (suite.Options, error) {
	config, err := project.LoadConfig(".")
	return suite.Options{
		Paths: paths, App: o.App, Device: o.Device, Model: o.Model, Out: o.Out, Given: o.Env, Timeout: o.Timeout,
		Strict: o.Strict, Frozen: o.Frozen, Config: config, Environment: os.Environ(), Version: "go",
	}, err
}

func (o Options) terminal() trace.Listener {
	return report.NewTerminal(cmp.Or(o.Progress, io.Discard), report.Options{})
}

// Verdict is what became of a case or a run: passed, healed, flaky, failed, review or error.
type Verdict string

// Green reports whether the verdict is a pass of some kind.
func (v Verdict) Green() bool { return trace.Verdict(v).Green() }

// Result is what became of a run.
type Result struct {
	Verdict Verdict
	Cases   []Case
	Report  string // the path of its web page
}

// Case is one run of one flow.
type Case struct {
	Name, File string
	Verdict    Verdict
	// Message says why, unless the verdict is passed. Secrets are masked.
	Message  string
	Duration time.Duration
	// Quarantined is set when the verdict does not count towards the run's.
	Quarantined bool
}

// ErrNotPassed is wrapped by the error of a step or a run that is not green.
var ErrNotPassed = errors.New("not passed")

// Run runs the flows in files and folders. The result is nil when nothing could run.
func Run(ctx context.Context, options Options, paths ...string) (*Result, error) {
	wanted, err := options.forSuite(paths)
	if err != nil {
		return nil, err
	}
	plan, err := suite.Prepare(wanted)
	if err != nil {
		return nil, err
	}
	folder := plan.NewFolder()
	run, err := plan.Run(ctx, folder, options.terminal())
	if run == nil {
		return nil, err
	}
	return conclude(run, folder, err)
}

func conclude(run *trace.Run, folder suite.Folder, err error) (*Result, error) {
	result := &Result{Verdict: Verdict(suite.Verdict(run, err)), Report: filepath.Join(folder.Dir, report.PageName)}
	reasons := []string{run.Message()}
	for _, c := range run.Cases {
		one := Case{
			Name: c.Name, File: c.File, Verdict: Verdict(c.Verdict()), Message: c.Message(),
			Duration: time.Duration(c.MS) * time.Millisecond, Quarantined: c.Quarantined,
		}
		if failure := c.Failure(); failure != nil && failure.Red() {
			one.Message = report.Brief(failure)
		}
		if result.Cases = append(result.Cases, one); !one.Verdict.Green() && !one.Quarantined {
			reasons = append(reasons, one.Message)
		}
	}
	if !run.Verdict().Green() {
		err = errors.Join(err, fmt.Errorf("%w: %s\nReport: %s", ErrNotPassed, strings.TrimSpace(strings.Join(reasons, "\n")), result.Report))
	}
	return result, err
}

// Test runs flows, and reports each case as a subtest.
func Test(t *testing.T, options Options, paths ...string) {
	t.Helper()
	result, err := Run(t.Context(), options, paths...)
	if result == nil {
		t.Fatal(err)
	}
	for _, c := range result.Cases {
		t.Run(c.Name, func(t *testing.T) {
			switch {
			case c.Quarantined:
				t.Skipf("Quarantined, and %s. %s", c.Verdict, c.Message)
			case !c.Verdict.Green():
				t.Error(c.Message)
			case c.Message != "":
				t.Log(c.Message)
			}
		})
	}
	// Also for a red case whose subtest -run left out.
	if err != nil && !t.Failed() {
		t.Error(err)
	}
	t.Log("Report:", result.Report)
}
