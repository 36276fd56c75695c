package suite

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// Folder is where a run keeps its trace and reports.
type Folder struct {
	ID  string
	Dir string // opens from the working directory
}

// NewFolder names the run's folder.
func (p *Plan) NewFolder() Folder {
	id := time.Now().Format("2006-01-02-150405-") + strings.ToLower(rand.Text()[:4])
	if p.Out != "" {
		return Folder{ID: id, Dir: p.Out}
	}
	return Folder{ID: id, Dir: project.Relative(filepath.Join(project.RunsDir(p.Config), id))}
}

// Run runs every case in turn. It gives the run even with an error, which then says what
// could not be stored; only a folder that cannot be used gives none.
func (p *Plan) Run(ctx context.Context, folder Folder, listeners ...trace.Listener) (*trace.Run, error) {
	begun := trace.Run{ID: folder.ID, Tool: p.Version, Strict: p.Strict, Planned: len(p.cases), Started: time.Now()}
	recorder, err := trace.Create(folder.Dir, begun, p.secrets, listeners...)
	if err != nil {
		return nil, err
	}
	// A run that is killed must not leave an earlier run's green reports behind.
	var faults []error
	if _, err := os.Stat(filepath.Join(folder.Dir, report.PageName)); err == nil {
		faults = append(faults, report.Write(folder.Dir, &begun), review.Save(folder.Dir, nil))
	}
	devices := NewDevices(p.Config, p.Environment, p.secrets)
	for _, c := range p.cases {
		if ctx.Err() != nil {
			break
		}
		faults = append(faults, p.runCase(ctx, c, devices, recorder))
	}
	closed := make(chan error, 1)
	go func() { closed <- devices.Close() }()
	run, err := recorder.Close()
	return run, errors.Join(append(faults, err, report.Write(folder.Dir, run), review.Save(folder.Dir, p.proposals), <-closed)...)
}

// Verdict is that of a run and the error that came with it. A green run that could not leave
// its locks and reports behind is an error.
func Verdict(run *trace.Run, err error) trace.Verdict {
	if verdict := run.Verdict(); err == nil || !verdict.Green() {
		return verdict
	}
	return trace.Error
}

// runCase starts a case once more, on the device opened anew, if it lost that and did nothing that must not be done twice.
func (p *Plan) runCase(ctx context.Context, c planned, devices *Devices, recorder *trace.Recorder) error {
	d, err := devices.Open(ctx, c.where)
	record := recorder.Begin(c.heading(d))
	var result runner.Result
	for mayRestart := true; err == nil; mayRestart = false {
		if result = runner.Run(ctx, p.runnerCase(c, d, record, mayRestart)); !result.Restart {
			break
		}
		_ = devices.Drop(c.where) // it is lost, so it cannot be closed well
		d, err = devices.Open(ctx, c.where)
	}
	if err != nil {
		record.Step(trace.Step{
			File: c.flow.File, Line: 1, Phase: trace.Launching, Text: "launch",
			Verdict: trace.Error, Blame: trace.Environment, Message: words.Sentence(err.Error()),
		})
		record.End()
		return nil
	}
	p.proposals = review.Add(p.proposals, result.Proposals)
	p.usedRules = append(p.usedRules, result.PopupRules...)
	if failure := record.Case().Failure(); failure != nil && failure.Blame == trace.Environment {
		err = devices.Drop(c.where) // the next case opens it anew
	}
	return errors.Join(err, p.writeLocks(c.flow))
}

func (p *Plan) runnerCase(c planned, d device.Device, record *trace.CaseRecorder, mayRestart bool) runner.Case {
	app := device.App{Ref: c.where.AppFor(d.Info().Platform)}
	if c.flow.Reset != "" {
		app.Clear = new(c.flow.Reset == flow.ResetClear)
	}
	noModel := "No model is named."
	if p.Frozen {
		noModel = "--frozen allows no model."
	}
	return p.lendModel(runner.Case{
		Flow: c.flow, Variables: c.variables, Device: d, App: app, Settings: p.settings(), Books: p.books,
		Secrets: p.secrets, Trace: record, MayRestart: mayRestart, Overseer: p.Overseer, NoResolver: noModel,
	})
}

// Advice gives what a person should know once the run is over, besides its verdicts.
func (p *Plan) Advice(folder Folder) (lines []string) {
	if changes := review.Group(p.proposals); len(changes) > 0 {
		command := "artemis accept"
		if p.Out != "" {
			command += " " + folder.Dir
		}
		lines = append(lines, "To review, then keep with `"+command+"`:")
		for _, change := range changes {
			lines = append(lines, "  "+change.Title()+": "+strings.Join(change.Places(), ", "))
		}
	}
	for _, rule := range p.Config.OwnPopups() {
		if !slices.Contains(p.usedRules, rule.Name) {
			lines = append(lines, fmt.Sprintf("%s:%d: the popup rule %q matched nothing in this run.", rule.File, rule.Line, rule.Name))
		}
	}
	return lines
}

func (p *Plan) writeLocks(top *flow.Flow) error {
	if p.Frozen {
		return nil
	}
	var faults []error
	for _, f := range runner.Flows(top) {
		text, err := p.books[f].Changes()
		if text != nil {
			err = project.WriteFile(project.LockPath(f.File), text)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("the lock of %s could not be written: %w", f.File, err))
		}
	}
	return errors.Join(faults...)
}
