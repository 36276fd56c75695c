package suite

import (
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
