package suite

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
)

// Unset names the variables for lack of which a run of the flow would be refused.
func (o Options) Unset(f *flow.Flow) (names []string) {
	p := &Plan{Options: o}
	for _, need := range f.Needs() {
		alone := &flow.Flow{Steps: []flow.Step{{Action: flow.Input, Arg: "${" + need.Name + "}", Line: need.Line}}}
		if len(p.unset(alone)) > 0 && !slices.Contains(names, need.Name) {
			names = append(names, need.Name)
		}
	}
	return names
}
