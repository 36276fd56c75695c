package runner

import (
	"context"
	"fmt"
	"strconv"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/trace"
)

// A loop with a condition and no count fails after this many rounds.
const mostOpenRounds = 100

func (r *run) use(ctx context.Context, at place, step *flow.Step) result {
	inner, err := r.enter(ctx, at, step)
	if err != nil {
		return r.unjudged(at, r.event(at, *step), err.Error())
	}
	at.flow, at.scope = step.Sub, inner
	return r.sections(ctx, at, false)
}

// ask puts a step's condition to the engine. The result is goOn when there was an answer.
func (r *run) ask(ctx context.Context, at place, step *flow.Step) (bool, result) {
	event := r.event(at, *step)
	question, err := r.expand(ctx, at, *step)
	if err != nil {
		return false, r.unjudged(at, event, err.Error())
	}
	r.Trace.Starting(event)
	holds, outcome := r.engine.Ask(ctx, engine.Task{Step: question})
	if outcome.Verdict.Green() {
		event.Text += map[bool]string{true: " → yes", false: " → no"}[holds]
	}
	return holds, r.report(at, event, outcome)
}

func (r *run) when(ctx context.Context, at place, step *flow.Step) result {
	holds, outcome := r.ask(ctx, at, step)
	switch {
	case outcome != goOn:
		return outcome
	case holds:
		return r.steps(ctx, at, step.Body)
	}
	return r.steps(ctx, at, step.Else)
}

// count reads how often a step is to run, which a variable may say.
func (r *run) count(ctx context.Context, at place, step *flow.Step, otherwise int) (int, error) {
	if step.Arg == "" {
		return otherwise, nil
	}
	counted, err := r.expand(ctx, at, flow.Step{Action: flow.Repeat, Arg: step.Arg})
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(counted.Arg)
}

func (r *run) repeat(ctx context.Context, at place, step *flow.Step) result {
	times, err := r.count(ctx, at, step, mostOpenRounds+1)
	if err != nil {
		return r.unjudged(at, r.event(at, *step), err.Error())
	}
	for round := 1; round <= times; round++ {
		inRound := at
		inRound.within = fmt.Sprint("round ", round)
		if step.Condition != nil {
			if holds, outcome := r.ask(ctx, inRound, step); !holds {
				return outcome
			}
		}
		if step.Arg == "" && round > mostOpenRounds {
			message := fmt.Sprintf("The condition still holds after %d rounds. If more are right, say how many with `times`.", mostOpenRounds)
			return r.report(at, r.event(at, *step), engine.Outcome{Step: trace.Step{Verdict: trace.Failed, Message: message}})
		}
		if outcome := r.steps(ctx, inRound, step.Body); outcome != goOn {
			return outcome
		}
	}
	return goOn
}

func (r *run) retry(ctx context.Context, at place, step *flow.Step) result {
	more, err := r.count(ctx, at, step, 1)
	if err != nil {
		return r.unjudged(at, r.event(at, *step), err.Error())
	}
	for try := 0; ; try++ {
		inTry, learned := at, len(r.lessons)
		inTry.canRetry = at.canRetry || try < more
		if try > 0 {
			inTry.within = fmt.Sprint("try ", try+1)
		}
		if outcome := r.steps(ctx, inTry, step.Body); outcome != stopped || try == more {
			return outcome
		}
		r.lessons = r.lessons[:learned]
	}
}
