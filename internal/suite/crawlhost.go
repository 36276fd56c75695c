package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// crawlHost gives a crawl its cases, and stores what it finds.
type crawlHost struct {
	session *Session
	maps    *appmap.Store
	build   string
	deny    []string

	template flow.Flow // has the app, and what a launch does to its data
	setUp    string    // an absolute path, or ""

	live      *runner.Live
	launches  int
	questions *trace.CaseRecorder
	unkept    error // the first picture that could not be stored
}

// plan checks all that can be checked with no device, and reports whether the set-up types anything.
func (h *crawlHost) plan(options Options, setUp string, reset flow.Reset) (types bool, err error) {
	first := &flow.Flow{File: "explore"}
	if setUp != "" {
		flows, err := project.Load([]string{setUp})
		if err != nil {
			return false, err
		}
		if len(flows) != 1 || len(flows[0].Data) > 0 {
			return false, fmt.Errorf("%s must be one flow with no data rows, to be a set-up", setUp)
		}
		first = flows[0]
		if h.setUp, err = filepath.Abs(first.File); err != nil {
			return false, err
		}
	} else if options.App == "" && len(options.Config.App) == 0 {
		return false, errors.New("name the app, as in: artemis explore http://localhost:3000")
	}
	p := newPlan(options)
	if err := p.equip(); err != nil {
		return false, err
	}
	c, err := p.readyAlone(first)
	if faults, _ := errors.AsType[flow.Faults](err); len(faults) == 1 && setUp == "" {
		return false, errors.New(faults[0].Message)
	} else if err != nil {
		return false, err
	}
	h.template = flow.Flow{App: flow.App{}, Reset: cmp.Or(reset, first.Reset), Tags: []string{"found"}}
	for platform, ref := range c.where.App {
		if platformOfApp(ref) != screen.Web && platformOfApp(ref) != "" {
			if ref, err = filepath.Abs(ref); err != nil {
				return false, err
			}
		}
		h.template.App[platform] = flow.Literal(ref)
	}
	for _, f := range runner.Flows(first) {
		f.Walk(func(step *flow.Step) { types = types || step.Action == flow.Input || step.Action == flow.Sentence })
	}
	return types, nil
}

// draft gives a flow of the set-up and the steps, as it would stand among the findings.
func (h *crawlHost) draft(name string, steps []flow.Step) *flow.Flow {
	f := h.template
	f.Name, f.Steps = name, steps
	if h.setUp != "" {
		path := project.PathFrom(h.findingsDir(), h.setUp)
		f.Steps = slices.Concat([]flow.Step{{Action: flow.Use, Arg: flow.Literal(path)}}, steps)
	}
	return &f
}

// load reads a draft back from its text, so that what is run is what would be saved.
func (h *crawlHost) load(draft *flow.Flow) (*flow.Flow, error) {
	return project.LoadText(filepath.Join(h.findingsDir(), project.Stem(draft.Name)+".yaml"), draft.Text())
}

func (h *crawlHost) endCase() {
	if h.live != nil {
		h.live.Close()
		h.live = nil
	}
}

// Start implements explore.Host. Only the first launch is in the trace.
func (h *crawlHost) Start(ctx context.Context, lost bool) (explore.Case, error) {
	if h.endCase(); lost {
		_ = h.session.DropDevice() // it is lost, so it cannot be closed well
	}
	draft := h.draft("Start the app", nil)
	if len(draft.Steps) == 0 {
		draft.Steps = []flow.Step{{Action: flow.Assert, Condition: &flow.Condition{Test: flow.NotBlank}}}
	}
	f, err := h.load(draft)
	if err != nil {
		return nil, err
	}
	h.session.unrecorded = h.launches > 0
	h.launches++
	if h.live, err = h.session.Start(ctx, f); err != nil {
		return nil, err
	}
	return h.live, nil
}

// Prove implements explore.Host.
func (h *crawlHost) Prove(ctx context.Context, p explore.Proof) (path string, caseNumber int, err error) {
	h.endCase()
	var lead Trial
	if draft := h.draft(p.Name, p.Steps[:p.Lead]); len(draft.Steps) > 0 {
		if lead, err = h.try(ctx, draft, Trial{}, false); err != nil {
			return "", 0, err
		}
	}
	draft := h.draft(p.Name, p.Steps)
	draft.Comment = p.Comment
	trial, err := h.try(ctx, draft, lead, true)
	if err != nil {
		return "", 0, err
	}
	if red := trial.Case.Failure(); red == nil || !p.Fails(red) {
		return "", trial.Case.Number, nil
	}
	// Whoever runs it names an app that takes credentials with --app.
	draft.App = maps.Clone(draft.App)
	maps.DeleteFunc(draft.App, func(_, ref string) bool {
		address, err := url.Parse(ref)
		return h.Secrets().In(ref) || err == nil && address.User != nil
	})
	if h.Secrets().In(string(draft.Text())) {
		return "", trial.Case.Number, errors.New("it would spell out a secret")
	}
	if path, err = project.CreateFlow(h.findingsDir(), p.Name, draft, trial.Lock); err != nil {
		return "", trial.Case.Number, err
	}
	return findingsDir + "/" + filepath.Base(path), trial.Case.Number, nil
}

func (h *crawlHost) try(ctx context.Context, draft *flow.Flow, earlier Trial, recorded bool) (Trial, error) {
	f, err := h.load(draft)
	if err != nil {
		return Trial{}, err
	}
	h.session.unrecorded = !recorded
	return h.session.Try(ctx, f, earlier.Lock, false)
}

// Secrets implements explore.Host.
func (h *crawlHost) Secrets() *trace.Secrets { return h.session.Secrets() }

// recordCall puts the crawl's questions in a case of their own.
func (h *crawlHost) recordCall(call trace.ModelCall) {
	if h.questions == nil {
		h.questions = h.session.recorder.Begin(trace.Case{Name: "Questions to the model"})
	}
	h.questions.Step(trace.Step{Text: "ask the model", Verdict: trace.Passed, MS: call.MS, ModelCalls: []trace.ModelCall{call}})
}
