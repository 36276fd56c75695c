package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
)

// ErrNoCheck is the error of Keep for a flow that could only ever pass.
var ErrNoCheck = errors.New("the flow checks nothing, so it was not saved: add a step such as see")

// Kept is what became of a flow that was to be saved.
type Kept struct {
	// Path is "" when the case was not a plain pass, and nothing was saved.
	Path string
	Case *trace.Case
	// Needs names the variables that a run of it must be given.
	Needs []string
}

// Keep saves a flow in dir, with its lock, once the very text that is to be saved has passed
// from a fresh start with no model. A password that it types becomes a variable. The stages,
// if it was written from a sentence, go in the lock for later sentences to use.
func (s *Session) Keep(ctx context.Context, dir string, draft *flow.Flow, stages ...lock.Stage) (Kept, error) {
	s.HidePasswords(draft)
	text := draft.Text()
	if s.plan.secrets.In(string(text)) {
		return Kept{}, errors.New("the flow spells out a secret, so it was not saved: write that as a variable")
	}
	f, err := project.LoadText(filepath.Join(dir, project.Stem(draft.Name)+".yaml"), text)
	if err != nil {
		return Kept{}, err
	}
	if !runner.HasCheck(f) {
		return Kept{}, ErrNoCheck
	}
	trial, err := s.Try(ctx, f, nil, true)
	kept := Kept{Case: trial.Case}
	if err != nil || trial.Case.Verdict() != trace.Passed {
		return kept, err
	}
	for _, need := range f.Needs() {
		kept.Needs = append(kept.Needs, need.Name)
	}
	trial.Lock.Written = stages
	kept.Path, err = project.CreateFlow(dir, draft.Name, draft, trial.Lock)
	return kept, err
}

// HidePasswords puts a variable in place of each secret that the flow types, and gives the
// session its value. It returns every variable that the session has been given.
func (s *Session) HidePasswords(f *flow.Flow) map[string]string {
	inUse := func(name string) bool {
		return slices.ContainsFunc(f.Needs(), func(need flow.Need) bool { return need.Name == name })
	}
	f.Walk(func(step *flow.Step) {
		// A text with variables in it is not the secret itself.
		typed, err := flow.ExpandText(step.Arg, func(string) (string, bool) { return "", false })
		if step.Types() && err == nil && s.plan.secrets.In(typed) {
			step.Arg, step.Said = "${"+s.secretVariable(typed, inUse)+"}", ""
		}
	})
	return maps.Clone(s.plan.Given)
}

// secretVariable names a password: by the variable that holds it already, or else by the
// first of PASSWORD, PASSWORD_2 and so on that is free. The session is given its value.
func (s *Session) secretVariable(value string, inUse func(name string) bool) string {
	for n := 1; ; n++ {
		name := strings.TrimSuffix(fmt.Sprint("PASSWORD_", n), "_1")
		held := cmp.Or(s.plan.Given[name], s.plan.Environment.Get(name))
		if i := slices.IndexFunc(s.plan.Config.Env, func(v flow.Variable) bool { return v.Name == name }); i >= 0 {
			held = cmp.Or(s.plan.Given[name], s.plan.Config.Env[i].Value)
		}
		if held == value || held == "" && !inUse(name) {
			s.give(name, value)
			return name
		}
	}
}

// give sets a variable for the rest of the session. The caller's own map is left as it was.
func (s *Session) give(name, value string) {
	given := map[string]string{}
	maps.Copy(given, s.plan.Given)
	given[name], s.plan.Given = value, given
}
