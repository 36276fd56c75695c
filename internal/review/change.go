package review

import (
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/runner"
)

// Change is one thing to review: a changed control with every step that uses it, or one baseline.
type Change []runner.Proposal

// Proposals gathers those of many cases. The zero value has none.
type Proposals struct {
	All    []runner.Proposal
	byFile map[string][]int // places in All
}

// Add takes those of one more case. Of two for the same entry it keeps the first, unless only
// the second comes from a case that passed.
func (ps *Proposals) Add(more []runner.Proposal) {
	if ps.byFile == nil {
		ps.byFile = map[string][]int{}
	}
	for _, p := range more {
		places := ps.byFile[p.File]
		if i := slices.IndexFunc(places, func(at int) bool { return p.Repeats(ps.All[at]) }); i < 0 {
			ps.byFile[p.File], ps.All = append(places, len(ps.All)), append(ps.All, p)
		} else if ps.All[places[i]].CaseFailed && !p.CaseFailed {
			ps.All[places[i]] = p
		}
	}
}

// Group gathers proposals into changes, in the order in which they came.
func Group(proposals []runner.Proposal) []Change {
	var changes []Change
	heals := map[[3]string]int{} // places in changes
	for _, p := range proposals {
		if p.Heal != nil {
			key := [3]string{string(p.Platform), p.Heal.From, p.Heal.To}
			if at, known := heals[key]; known {
				changes[at] = append(changes[at], p)
				continue
			}
			heals[key] = len(changes)
		}
		changes = append(changes, Change{p})
	}
	return changes
}

// Title says what changed.
func (c Change) Title() string {
	switch p := c[0]; {
	case p.Heal != nil:
		return fmt.Sprintf("%s → %s on %s (%s)", p.Heal.From, p.Heal.To, p.Platform, p.Heal.Band)
	case p.Repair != nil:
		return fmt.Sprintf("another way to %s on %s", p.Repair.Before, p.Platform)
	case p.Replaces:
		return fmt.Sprintf("a new look for the baseline %q on %s", p.Baseline, p.Platform)
	default:
		return fmt.Sprintf("the first baseline %q on %s", p.Baseline, p.Platform)
	}
}

// Doubt says why the change may be a bug, and so is accepted only by its place, or is "".
func (c Change) Doubt() string {
	switch {
	case c[0].Replaces:
		return "a picture check that failed may have caught a bug"
	case !slices.ContainsFunc(c, func(p runner.Proposal) bool { return !p.CaseFailed }):
		return "no case passed with it"
	}
	return ""
}

// Places gives the file and line of each step.
func (c Change) Places() []string {
	var places []string
	for _, p := range c {
		places = append(places, fmt.Sprintf("%s:%d", p.File, p.Line))
	}
	return slices.Compact(places)
}
