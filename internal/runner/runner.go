// Package runner runs one flow: its variables, sub-flows, loops, conditions and hooks,
// replaying from the lock what was worked out before.
package runner

import (
	"context"
	"errors"
	"slices"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// ErrRefused is wrapped by the error of a proposed step that was not run.
var ErrRefused = errors.New("the step was refused")

// Case is one run of a flow, with all that it needs.
type Case struct {
	Flow      *flow.Flow
	Variables *Variables
	Device    device.Device
	App       device.App
	Settings  engine.Settings
	// Books has the lock of the flow and of each of its sub-flows.
	Books   map[*flow.Flow]*Book
	Secrets *trace.Secrets
	Trace   *trace.CaseRecorder
	// MayRestart allows the result Restart, and MayRetry the result Retry.
	MayRestart, MayRetry bool
	// Note is put on the case's launch.
	Note string
	// SetUp is a flow to run first, or nil. OnSetUp is called once it has passed.
	SetUp   *flow.Flow
	OnSetUp func()
	// Overseer is nil when nobody may step in.
	Overseer Overseer
	// Repairer is nil when a failed step is to stay one.
	Repairer Repairer
	// KeepsTrail asks for the result Trail.
	KeepsTrail bool

	// Resolver is nil when there is no model, and NoResolver then says why.
	Resolver   Resolver
	NoResolver string
	// Adviser is nil when there is no model.
	Adviser Adviser
}

// Result is what a case leaves besides its trace.
type Result struct {
	Proposals []Proposal
	// PopupRules names the rules that closed something.
	PopupRules []string
	// Restart is set when the case lost its device before it did anything that must not be
	// done twice. Its trace is then left open, for another Run on a fresh device.
	Restart bool
	// Retry is as Restart, for a case that failed and still has its device.
	Retry bool
	Trail Trail
}

// run is a case under way.
type run struct {
	Case
	engine    *engine.Engine
	platform  screen.Platform
	veil      *lock.Veil
	lessons   []lesson
	proposals []Proposal
	repairs   int
	trail     Trail
	history   history
	restart   bool
	retrying  bool
	launched  bool
	// modelCalls are those made since the last step was reported.
	modelCalls []trace.ModelCall
}

// place is where in the case a list of steps stands.
type place struct {
	flow     *flow.Flow
	scope    scope
	phase    trace.Phase
	within   string
	canRetry bool
	// optional is set in an optional block until a step of it has acted.
	optional *bool
}

// result says how a list of steps goes on after one of them.
type result int

const (
	goOn    result = iota
	givenUp        // an optional block could not begin
	stopped        // by a failure that a retry may make good
	aborted
)

func newRun(c Case) *run {
	r := &run{Case: c, platform: c.Device.Info().Platform, veil: &lock.Veil{Secret: c.Secrets.In}}
	c.Settings.Allow = slices.Clone(c.Settings.Allow)
	for _, f := range c.flows() {
		c.Settings.Allow = append(c.Settings.Allow, f.Allow...)
		f.Walk(r.noteWritten)
	}
	c.Variables.include(c.SetUp)
	c.Variables.newInterpreter(r.platform, c.Device.Info().Name, c.Settings.Timeout)
	c.Variables.watch(r.veil.Hide)
	if c.Adviser != nil {
		c.Settings.Picker = picker{r}
	}
	r.engine = engine.New(c.Device, c.App, withMaestroTimes(c.Flow, c.Settings), c.Secrets, r.veil, c.Trace)
	return r
}

// Run runs the case and records its steps. When it is green, the books learn from it.
func Run(ctx context.Context, c Case) Result {
	r := newRun(c)
	at := place{flow: c.Flow, scope: c.Variables.top}
	if r.launch(ctx, at) == goOn {
		r.sections(ctx, at, true)
	} else {
		r.skip(at, slices.Concat(c.Flow.Steps, c.Flow.Assert))
	}
	r.engine.Close()
	if retry := r.retrying && !r.history.failed; r.restart || retry {
		return Result{Restart: r.restart, Retry: retry}
	}
	if r.end() {
		r.teach()
	}
	for i, p := range r.proposals {
		r.proposals[i].CaseFailed = p.Heal != nil && r.history.failed || p.Repair != nil && r.failedBesidesRepairs()
	}
	return Result{Proposals: r.proposals, PopupRules: r.engine.UsedRules(), Trail: r.trail}
}

// end closes the case's trace, and reports whether it is green.
func (r *run) end() bool {
	r.Trace.End()
	green := r.Trace.Case().Verdict().Green()
	if r.Resolver != nil {
		r.Resolver.Ended(green)
	}
	return green
}

func eachFlow(f *flow.Flow, visit func(*flow.Flow)) {
	seen := map[*flow.Flow]bool{}
	var enter func(*flow.Flow)
	enter = func(f *flow.Flow) {
		if f != nil && !seen[f] {
			seen[f] = true
			visit(f)
			f.Walk(func(step *flow.Step) { enter(step.Sub) })
		}
	}
	enter(f)
}

// Flows gives the flows that are not nil and every sub-flow that they use, each once.
func Flows(tops ...*flow.Flow) (all []*flow.Flow) {
	for _, top := range tops {
		eachFlow(top, func(f *flow.Flow) {
			if !slices.Contains(all, f) {
				all = append(all, f)
			}
		})
	}
	return all
}

// noteWritten tells the veil which labels the flow spells out itself.
func (r *run) noteWritten(step *flow.Step) {
	for _, c := range []*flow.Condition{{Target: step.Target}, step.Condition, step.Expect} {
		for _, part := range parts(c) {
			if part.Target != nil {
				r.veil.Written(locate.Names(*part.Target)...)
			}
		}
	}
}

// parts gives the conditions that must all hold for c to.
func parts(c *flow.Condition) []flow.Condition {
	switch {
	case c == nil:
		return nil
	case c.Test != flow.All:
		return []flow.Condition{*c}
	}
	var all []flow.Condition
	for _, part := range c.Parts {
		all = append(all, parts(&part)...)
	}
	return all
}

func (r *run) launch(ctx context.Context, at place) result {
	if outcome := r.setUp(ctx, at); outcome != goOn {
		return outcome
	}
	at.phase = trace.Launching
	if launches, outcome := r.begin(ctx, at); !launches {
		return outcome
	}
	step := flow.Step{Action: flow.Launch, Line: 1}
	if at.flow.Maestro {
		step.Arg, step.Said = flow.Resume, string(flow.Launch) // it goes on from wherever the app is
	}
	r.history.known = r.Books[at.flow].hasPassed(r.Books[at.flow].launch, r.platform)
	_, outcome := r.perform(ctx, at, step, r.Books[at.flow].launch)
	return outcome
}

// sections runs a flow's hooks and steps. Only the case's own flow ends with the implicit checks.
func (r *run) sections(ctx context.Context, at place, outermost bool) result {
	in := func(phase trace.Phase) place {
		hook := at
		if hook.phase == "" {
			hook.phase = phase
		}
		return hook
	}
	f := at.flow
	outcome := r.steps(ctx, in(trace.Before), f.Before)
	for _, steps := range [][]flow.Step{f.Steps, f.Assert} {
		if outcome == goOn {
			outcome = r.steps(ctx, at, steps)
		} else {
			r.skip(at, steps)
		}
	}
	if outcome == goOn && outermost {
		outcome = r.finish(ctx, in(trace.Closing))
	}
	if len(f.After) == 0 || ctx.Err() != nil || outcome == givenUp || r.restart {
		return outcome
	}
	cleanUp := in(trace.After)
	after := r.steps(ctx, cleanUp, f.After)
	if outcome == goOn && after == goOn && outermost {
		after = r.finish(ctx, in(trace.Closing))
	}
	return max(outcome, after)
}

func (r *run) finish(ctx context.Context, at place) result {
	event := trace.Step{File: at.flow.File, Text: "no crash, hang or endless loading", Phase: at.phase}
	at.flow.Walk(func(step *flow.Step) { event.Line = max(event.Line, step.Line) })
	r.Trace.Starting(event)
	outcome := r.engine.Finish(ctx)
	r.tread("", outcome)
	return r.report(at, event, outcome)
}

func (r *run) steps(ctx context.Context, at place, steps []flow.Step) result {
	for i := range steps {
		if outcome := r.step(ctx, at, &steps[i]); outcome != goOn {
			r.skip(at, steps[i+1:])
			return outcome
		}
	}
	return goOn
}

func (r *run) skip(at place, steps []flow.Step) {
	if r.restart || r.retrying {
		return
	}
	for _, step := range steps {
		event := r.event(at, step)
		event.Verdict = trace.Skipped
		r.Trace.Step(event)
	}
}
