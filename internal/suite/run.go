package suite

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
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
		faults = append(faults, report.Write(folder.Dir, &begun))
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
	return run, errors.Join(append(faults, err, report.Write(folder.Dir, run), <-closed)...)
}

func (p *Plan) runCase(ctx context.Context, c planned, devices *Devices, recorder *trace.Recorder) error {
	d, err := devices.Open(ctx, c.where)
	if err != nil {
		record := recorder.Begin(trace.Case{Name: c.name, File: c.flow.File, Platform: string(c.where.Platform)})
		record.Step(trace.Step{File: c.flow.File, Line: 1, Phase: trace.Launching, Text: "launch", Verdict: trace.Error, Message: words.Sentence(err.Error())})
		record.End()
		return nil
	}
	info := d.Info()
	record := recorder.Begin(trace.Case{Name: c.name, File: c.flow.File, Platform: string(info.Platform), Device: p.secrets.Mask(info.Name)})
	app := device.App{Ref: c.where.AppFor(info.Platform)}
	if c.flow.Reset != "" {
		app.Clear = new(c.flow.Reset == flow.ResetClear)
	}
	noModel := "No model is named."
	if p.Frozen {
		noModel = "--frozen allows no model."
	}
	runner.Run(ctx, runner.Case{
		Flow: c.flow, Variables: c.variables, Device: d, App: app, Settings: p.settings(),
		Books: p.books, Secrets: p.secrets, Trace: record, Resolver: p.resolver, NoResolver: noModel,
	})
	var dropped error
	if record.Case().Verdict() == trace.Error {
		dropped = devices.Drop(c.where) // it may be what failed, so the next case opens it anew
	}
	return errors.Join(dropped, p.writeLocks(c.flow))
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
