package engine

import (
	"context"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// ScrollFor looks for a target by scrolling, and reports whether it is now in view. It is no step.
func (e *Engine) ScrollFor(ctx context.Context, target flow.Target) bool {
	step := flow.Step{Action: flow.ScrollTo, Target: &target, Options: flow.Options{Optional: true, Exact: true}}
	return e.aside(ctx, Task{Step: step}, (*attempt).scrollTo) == nil
}

// LookWell is Look with the wait that an absence needs, for a judgement that may rest on one.
func (e *Engine) LookWell(ctx context.Context) (*screen.Snapshot, Outcome) {
	return e.lookWith(ctx, exhaustive)
}

// Around gives the screen on which the last action was taken and the one last read. Either may be nil.
func (e *Engine) Around() (before, now *screen.Snapshot) { return e.last.before, e.now }

// Learning gives the entry that the last action is making, or nil if it had one already.
// Its effect is complete once the next action has begun.
func (e *Engine) Learning() *lock.Entry { return e.last.learned }
