package suite

import (
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/script"
	"github.com/artemis/artemis/internal/trace"
)

// readied is a case as one worker is to run it, once. Its flow is never folded.
type readied struct {
	selected
	variables *runner.Variables
	where     Destination
	books     map[*flow.Flow]*runner.Book
}

func (p *Plan) ready(c selected, w *worker) (r readied, err error) {
	c.flow = p.shelf.unfold(c.flow)
	r.selected = c
	sources := runner.Sources{
		Given: p.givenTo(w), Project: p.Config.Env, Environment: p.Environment, SecretNames: p.Config.Secrets,
		NewInterpreter: func(platform string) runner.Interpreter { return script.New(platform) },
	}
	if r.variables, err = runner.NewVariables(c.flow, c.row, sources, p.secrets); err != nil {
		return r, err
	}
	if r.where, err = p.destination(c.flow, r.variables, w.device); err != nil {
		return r, err
	}
	if refusals := c.flow.Refusals(string(r.where.Platform)); r.where.Platform != "" && refusals != nil {
		return r, refusals
	}
	return r, nil
}

// heading starts the case's record. The device is nil when it could not be opened.
func (c readied) heading(d device.Device) trace.Case {
	heading := trace.Case{
		Name: c.name, File: c.flow.File, Key: c.key, Platform: string(c.where.Platform),
		Tags: c.flow.Tags, Quarantined: hasTag(c.flow, QuarantineTag),
	}
	if d != nil {
		heading.Platform, heading.Device = string(d.Info().Platform), d.Info().Name
	}
	return heading
}

func (p *Plan) runnerCase(c readied, d device.Device, record *trace.CaseRecorder) runner.Case {
	app := device.App{Ref: c.where.AppFor(d.Info().Platform)}
	if c.flow.Reset != "" {
		app.Clear = new(c.flow.Reset == flow.ResetClear)
	}
	noModel := "No model is named."
	if p.Frozen {
		noModel = "--frozen allows no model."
	}
	return p.lendMap(p.lendModel(runner.Case{
		Flow: c.flow, Variables: c.variables, Device: d, App: app, Settings: p.settings(), Books: c.books,
		Secrets: p.secrets, Trace: record, Overseer: p.Overseer, NoResolver: noModel,
	}))
}
