package suite

import (
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/flow"
)

// Unset names the variables that a flow needs, and that the options do not give.
func (o Options) Unset(f *flow.Flow) (names []string) {
	for _, need := range f.Needs() {
		if o.lacks(need, o.Given) && !slices.Contains(names, need.Name) {
			names = append(names, need.Name)
		}
	}
	return names
}

func (o Options) lacks(need flow.Need, given map[string]string) bool {
	_, isGiven := given[need.Name]
	inProject := slices.ContainsFunc(o.Config.Env, func(v flow.Variable) bool { return v.Name == need.Name })
	_, inEnvironment := o.Environment.lookup(need.Name)
	onlyInApp := need.Line == 0 && o.App != ""
	return !isGiven && !inProject && !inEnvironment && !onlyInApp
}

// unset names the variables that a flow and the set-up need, and that nothing gives.
func (p *Plan) unset(f *flow.Flow) (faults flow.Faults) {
	needs := f.Needs()
	if p.setUp != nil {
		needs = append(needs, p.setUp.Needs()...)
	}
	for _, need := range needs {
		if p.lacks(need, p.givenTo(p.workers[0])) {
			message := fmt.Sprintf("${%s} is not set. Give it with -e %[1]s=VALUE, under env, or in the environment.", need.Name)
			faults = append(faults, flow.Fault{File: need.File, Line: max(need.Line, 1), Message: message})
		}
	}
	return faults
}
