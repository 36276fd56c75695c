// Package suite runs many flows: it loads them with their locks, finds their devices,
// lends the runner a model, and writes the run's folder.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/guided"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/script"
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

	// Overseer is a person who may step in, or nil.
	Overseer runner.Overseer

	Config      project.Config
	Environment Environment
	Version     string
}

// Environment is a process's environment, as os.Environ gives it.
type Environment []string

// Get gives a variable's value, or "".
func (e Environment) Get(name string) string {
	for _, pair := range slices.Backward(e) {
		if value, found := strings.CutPrefix(pair, name+"="); found {
			return value
		}
	}
	return ""
}

// Plan is a run that has been checked and has touched no device yet.
type Plan struct {
	Options
	cases   []planned
	books   map[*flow.Flow]*runner.Book
	secrets *trace.Secrets
	model   *model.Client // nil when none is named
	guide   guided.Guide

	proposals []runner.Proposal
	usedRules []string
}

type planned struct {
	flow      *flow.Flow
	name      string
	variables *runner.Variables
	where     Destination
}

// heading starts the case's record. The device is nil when it could not be opened.
func (c planned) heading(d device.Device) trace.Case {
	heading := trace.Case{Name: c.name, File: c.flow.File, Platform: string(c.where.Platform)}
	if d != nil {
		heading.Platform, heading.Device = string(d.Info().Platform), d.Info().Name
	}
	return heading
}

// Prepare loads the flows and checks all that can be checked with no device. Its error
// means that nothing can run; faults in files come all at once, as flow.Faults.
func Prepare(options Options) (*Plan, error) {
	if options.Frozen && options.Record {
		return nil, errors.New("--frozen writes no lock and --record writes a new one: use one of them")
	}
	flows, err := project.Load(options.Paths)
	if err != nil {
		return nil, err
	}
	p := newPlan(options)
	var faults flow.Faults
	for _, f := range flows {
		faults = append(faults, p.add(f)...)
	}
	if err := slices.Compact(faults.Sorted()).Err(); err != nil {
		return nil, err
	}
	return p, p.nameModel()
}

func newPlan(options Options) *Plan {
	return &Plan{Options: options, books: map[*flow.Flow]*runner.Book{}, secrets: trace.NewSecrets()}
}

// add plans a flow's cases.
func (p *Plan) add(f *flow.Flow) flow.Faults {
	faults := p.openBooks(f)
	if unset := p.unset(f); len(unset) > 0 {
		return append(faults, unset...)
	}
	err := p.addCases(f)
	if refusals, ok := errors.AsType[flow.Faults](err); ok {
		faults = append(faults, refusals...)
	} else if err != nil {
		faults = append(faults, flow.Fault{File: f.File, Line: 1, Message: p.secrets.Mask(err.Error())})
	}
	return faults
}

func (p *Plan) openBooks(top *flow.Flow) (faults flow.Faults) {
	for _, f := range runner.Flows(top) {
		if p.books[f] != nil {
			continue
		}
		l, err := project.ReadLock(f.File)
		if err != nil {
			if l = (&lock.Lock{}); !p.Record || errors.Is(err, lock.ErrNewer) {
				faults = append(faults, project.LockFault(f.File, err))
			}
		}
		p.books[f] = runner.NewBook(f, l, p.Record)
	}
	return faults
}

func (p *Plan) unset(f *flow.Flow) (faults flow.Faults) {
	for _, need := range f.Needs() {
		_, given := p.Given[need.Name]
		inProject := slices.ContainsFunc(p.Config.Env, func(v flow.Variable) bool { return v.Name == need.Name })
		inEnvironment := slices.ContainsFunc(p.Environment, func(pair string) bool { return strings.HasPrefix(pair, need.Name+"=") })
		onlyInApp := need.Line == 0 && p.App != ""
		if !given && !inProject && !inEnvironment && !onlyInApp {
			message := fmt.Sprintf("${%s} is not set. Give it with -e %[1]s=VALUE, under env, or in the environment.", need.Name)
			faults = append(faults, flow.Fault{File: need.File, Line: max(need.Line, 1), Message: message})
		}
	}
	return faults
}

func (p *Plan) addCases(f *flow.Flow) error {
	rows := f.Data
	if len(rows) == 0 {
		rows = [][]flow.Variable{nil}
	}
	sources := runner.Sources{Given: p.Given, Project: p.Config.Env, Environment: p.Environment, SecretNames: p.Config.Secrets}
	sources.NewInterpreter = func(platform string) runner.Interpreter { return script.New(platform) }
	for i, row := range rows {
		c := planned{flow: f, name: f.Name}
		if f.Task != "" && f.Name == f.Task {
			c.name, _ = flow.HidePasswords(f.Name)
		}
		if len(f.Data) > 0 {
			c.name += fmt.Sprintf(" [row %d]", i+1)
		}
		var err error
		if c.variables, err = runner.NewVariables(f, row, sources, p.secrets); err != nil {
			return err
		}
		if c.where, err = p.destination(f, c.variables); err != nil {
			return err
		}
		if refusals := f.Refusals(string(c.where.Platform)); c.where.Platform != "" && refusals != nil {
			return refusals
		}
		p.cases = append(p.cases, c)
	}
	return nil
}

// nameModel opens the models that the user named. A key in the environment names none.
func (p *Plan) nameModel() (err error) {
	if p.Frozen {
		return nil
	}
	p.model, err = p.OpenModel()
	p.guide = p.newGuide()
	return err
}

func (p *Plan) settings() engine.Settings {
	return engine.Settings{Timeout: cmp.Or(p.Timeout, p.Config.Timeout), Quiet: p.Config.Quiet, Synonyms: p.Config.Synonyms, Allow: p.Config.Allow, Popups: p.Config.Popups}
}
