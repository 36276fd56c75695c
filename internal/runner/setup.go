package runner

import (
	"context"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// setUp runs the case's set-up flow from a launch of its own, as a hook before the case.
func (r *run) setUp(ctx context.Context, at place) result {
	if r.SetUp == nil {
		return goOn
	}
	at.flow, at.phase = r.SetUp, trace.Before
	launch := flow.Step{Action: flow.Launch, Line: 1, Arg: string(r.SetUp.Reset)}
	if launch.Arg == "" && r.platform == screen.Web {
		launch.Arg = string(flow.ResetClear)
	}
	var err error
	if at.scope, err = r.enter(ctx, at, &flow.Step{Sub: r.SetUp}); err != nil {
		return r.unjudged(at, r.event(at, launch), err.Error())
	}
	if _, outcome := r.perform(ctx, at, launch, r.Books[r.SetUp].launch); outcome != goOn {
		return outcome
	}
	outcome := r.sections(ctx, at, true)
	if outcome == goOn {
		r.OnSetUp()
	}
	return outcome
}

// flows gives every flow that the case may run, each once.
func (c Case) flows() []*flow.Flow { return Flows(c.Flow, c.SetUp) }
