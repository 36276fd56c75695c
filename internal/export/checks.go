package export

import (
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/flow"
)

// checks gives the calls that prove a condition. One that waits asks only about now, so what
// came and went does not count against it.
func (c *compiler) checks(condition flow.Condition, waits bool) ([]Step, error) {
	call := Step{Op: string(condition.Test)}
	var err error
	switch {
	case condition.Test == flow.All:
		var calls []Step
		for _, part := range condition.Parts {
			more, err := c.checks(part, waits)
			if err != nil {
				return nil, err
			}
			calls = append(calls, more...)
		}
		return calls, nil
	case condition.Test == flow.OnPlatform && slices.Contains(condition.Args, string(c.suite.Platform)):
		return nil, nil
	case condition.Test == flow.Visible || condition.Test == flow.Absent:
		call.Element, err = c.element(*condition.Target, record{}, call.Op)
		if waits && condition.Test == flow.Absent {
			call.Op = "waitGone"
		}
	case condition.IsComparison():
		call = Step{Op: "compare", Word: string(condition.Test), Texts: []Text{c.text(condition.Args[0]), c.text(condition.Args[1])}}
	case condition.Test != flow.NetworkIdle:
		err = fmt.Errorf("the condition %s is one that only Artemis can judge", condition.Test)
	}
	return []Step{call}, err
}

// block gives a loop or a branch. A question about the platform is answered now.
func (c *compiler) block(step flow.Step) (calls []Step, err error) {
	call := Step{Op: string(step.Action), Texts: []Text{c.text(step.Arg)}}
	if step.Condition != nil {
		if c.isForAnotherPlatform(*step.Condition) {
			return c.steps(step.Else), nil
		}
		if call.Conditions, err = c.checks(*step.Condition, false); err != nil {
			return nil, err
		}
	}
	if step.Action == flow.When && len(call.Conditions) == 0 {
		return c.steps(step.Body), nil
	}
	call.Body, call.Else = c.steps(step.Body), c.steps(step.Else)
	return []Step{call}, nil
}

func (c *compiler) isForAnotherPlatform(condition flow.Condition) bool {
	return condition.Test == flow.OnPlatform && !slices.Contains(condition.Args, string(c.suite.Platform)) ||
		slices.ContainsFunc(condition.Parts, c.isForAnotherPlatform)
}
