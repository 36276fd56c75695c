package suite

import (
	"context"
	"slices"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/runner"
)

type setUpKey struct {
	device device.Device
	app    string
}

// useSetUp has a case start from the state that the project's set-up flow leaves, and run
// that flow first if the device does not have the state.
func (p *Plan) useSetUp(ctx context.Context, w *worker, c *runner.Case) {
	if p.setUp == nil {
		return
	}
	key, lasts := setUpKey{c.Device, c.App.Ref}, !wipes(c.Flow)
	if slices.ContainsFunc(runner.Flows(c.Flow), p.isSetUp) {
		delete(w.setUp, key) // it sets itself up, from its own kind of start
		return
	}
	isSetUp := w.setUp[key]
	if w.setUp[key] = isSetUp && lasts; c.Flow.Reset == flow.ResetClear {
		return
	}
	c.App.Clear = new(false)
	keeper, keeps := c.Device.(device.StateKeeper)
	if restored := keeps && keeper.RestoreState(ctx, c.App) == nil; restored || isSetUp {
		return
	}
	c.SetUp = p.setUp
	c.OnSetUp = func() {
		if w.setUp[key] = lasts; keeps {
			_ = keeper.KeepState(ctx) // without a copy, cases share the state itself
		}
	}
}

func (p *Plan) isSetUp(f *flow.Flow) bool { return p.inProject(f.File) == p.inProject(p.setUp.File) }

func wipes(top *flow.Flow) bool {
	wiped := top.Reset == flow.ResetClear
	for _, f := range runner.Flows(top) {
		f.Walk(func(step *flow.Step) {
			wiped = wiped || step.Action == flow.Launch && flow.Reset(step.Arg) == flow.ResetClear || step.Action == flow.ClearData
		})
	}
	return wiped
}
