// Package suite runs many flows: it loads them with their locks, finds their devices,
// lends the runner a model, and writes the run's folder.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/guided"
	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
)

// Options are what a run was asked for.
type Options struct {
	Paths   []string
	App     string
	Device  string
	Model   string // as model.ParseNames reads it
	Out     string
	Given   map[string]string
	Timeout time.Duration
	Strict  bool
	Frozen  bool // no model, and no lock written
	Record  bool // make every entry anew
	Repair  bool // look for another way round a failed step

	// Pool names several devices that share the cases, in place of Device.
	Pool       []string
	Workers    int  // how many browsers; 0 is one
	EachDevice bool // every case runs on every device
	Select     Selection
	Shard      string // as "1/4"
	Timings    string // the file by which shards are balanced
	Retries    int
	FailFast   bool

	// Overseer is a person who may step in, or nil.
	Overseer runner.Overseer

	Config      project.Config
	Environment Environment
	Version     string
}

// Plan is a run that has been checked and has touched no device yet.
type Plan struct {
	Options
	// Chosen is what a person should know of the selection, in lines.
	Chosen []string

	workers []*worker
	jobs    []*job
	shard   *trace.Shard
	leftOut int // by Select.Changed
	timings report.Timings
	setUp   *flow.Flow // nil when the project has none
	shelf   *shelf
	secrets *trace.Secrets
	model   *model.Client // nil when none is named
	guide   guided.Guide

	mapping
	findings findings
}

// Prepare loads the flows and checks all that can be checked with no device. Its error
// means that nothing can run; faults in files come all at once, as flow.Faults.
func Prepare(options Options) (*Plan, error) {
	if options.Frozen && options.Record {
		return nil, errors.New("--frozen writes no lock and --record writes a new one: use one of them")
	}
	flows, err := project.LoadFolded(options.Paths)
	if err != nil {
		return nil, err
	}
	p := newPlan(options)
	if err := p.equip(); err != nil {
		return nil, err
	}
	if p.Overseer != nil && p.Parallel() {
		return nil, errors.New("a person can step in on one device only")
	}
	cases, err := p.selectCases(flows)
	if err != nil {
		return nil, err
	}
	if err := p.addJobs(cases); err != nil {
		return nil, err
	}
	return p, p.nameModel()
}

func newPlan(options Options) *Plan {
	return &Plan{Options: options, shelf: newShelf(options.Record), secrets: trace.NewSecrets()}
}

// equip gives the plan its workers and its set-up flow.
func (p *Plan) equip() error {
	if p.Config.SetUp != "" {
		flows, err := project.Load([]string{p.Config.SetUp})
		if err != nil {
			return err
		}
		if p.setUp = flows[0]; len(flows) > 1 || len(p.setUp.Data) > 0 {
			return fmt.Errorf("the project's setup must be one flow with no data rows, and %s is not", p.Config.SetUp)
		}
	}
	return p.hire()
}

// addJobs checks each flow once, however many rows it has. Its cases stand together.
func (p *Plan) addJobs(cases []selected) error {
	var faults flow.Faults
	lockRead := map[*flow.Flow]bool{}
	for len(cases) > 0 {
		top := cases[0].flow
		rows := 1
		for rows < len(cases) && cases[rows].flow == top {
			rows++
		}
		for _, f := range runner.Flows(top, p.setUp) {
			if !lockRead[f] {
				_, err := p.shelf.read(f)
				lockRead[f], faults = true, append(faults, p.asFaults(f, err)...)
			}
		}
		faults, cases = append(faults, p.addRows(cases[:rows])...), cases[rows:]
	}
	return faults.Err()
}

// addRows adds the jobs for the cases of one flow.
func (p *Plan) addRows(rows []selected) flow.Faults {
	top := rows[0].flow
	whole, flows := project.Unfold(top), runner.Flows(top, p.setUp)
	if unset := p.unset(whole); len(unset) > 0 {
		return unset
	}
	faults := p.asFaults(top, p.checkMode(whole))
	for _, c := range rows {
		unfolded := c
		unfolded.flow = whole
		jobs, err := p.assign(unfolded)
		faults = append(faults, p.asFaults(top, err)...)
		for _, j := range jobs {
			// Most jobs have the same workers, and then share one list of them.
			if n := len(p.jobs); n > 0 && slices.Equal(j.workers, p.jobs[n-1].workers) {
				j.workers = p.jobs[n-1].workers
			}
			j.selected, p.jobs = c, append(p.jobs, j)
			p.shelf.reserve(flows)
		}
	}
	return faults
}

func (p *Plan) asFaults(f *flow.Flow, err error) flow.Faults {
	if faults, are := errors.AsType[flow.Faults](err); are || err == nil {
		return faults
	}
	return flow.Faults{{File: f.File, Line: 1, Message: p.secrets.Mask(err.Error())}}
}

// nameModel opens the models that the user named. A key in the environment names none.
func (p *Plan) nameModel() (err error) {
	if err := p.useMap(); err != nil || p.Frozen {
		return err
	}
	p.model, err = p.OpenModel()
	p.guide = p.newGuide()
	return err
}

func (p *Plan) settings() engine.Settings {
	return engine.Settings{Timeout: cmp.Or(p.Timeout, p.Config.Timeout), Quiet: p.Config.Quiet, Synonyms: p.Config.Synonyms, Allow: p.Config.Allow, Popups: p.Config.Popups}
}
