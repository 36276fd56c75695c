package trace

import (
	"cmp"
	"fmt"
	"slices"
)

// bySeverity orders the verdicts from the least to the most severe.
var bySeverity = []Verdict{Skipped, Passed, Healed, Flaky, Review, Error, Failed}

// known makes an error of anything that is not a verdict, so that it cannot pass.
func (v Verdict) known() Verdict {
	if slices.Contains(bySeverity, v) {
		return v
	}
	return Error
}

// Worse reports whether v is more severe than other.
func (v Verdict) Worse(other Verdict) bool {
	return slices.Index(bySeverity, v.known()) > slices.Index(bySeverity, other.known())
}

// Green reports whether v is a pass of some kind.
func (v Verdict) Green() bool { return v == Passed || v == Healed || v == Flaky }

// ExitCode gives the exit status of a command that ends with v.
func (v Verdict) ExitCode() int {
	switch {
	case v.Green():
		return 0
	case v == Failed:
		return 1
	}
	return 3
}

// Red reports whether the step ran and did not pass.
func (s *Step) Red() bool { return s.Verdict != Skipped && !s.Verdict.Green() }

// Place is the step's file and line, as far as it has them.
func (s *Step) Place() string {
	if s.Line == 0 {
		return s.File
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}

// Verdict is what became of the case. One that did not end, or ran no step, is an error.
func (c *Case) Verdict() Verdict {
	step, verdict := c.decisive()
	switch {
	case !c.Ended, step == nil:
		return Error
	case c.refuses(verdict):
		return Failed
	}
	return verdict
}

// Failure is the step that keeps the case from being green, or nil.
// A failure in the body comes before one in an After hook.
func (c *Case) Failure() *Step {
	step, verdict := c.decisive()
	if verdict.Green() && !c.refuses(verdict) {
		return nil
	}
	return step
}

// Decisive is the step that gives the case its verdict, or nil when none ran.
func (c *Case) Decisive() *Step {
	step, _ := c.decisive()
	return step
}

// Message says why the case has its verdict. It is empty for a plain pass.
func (c *Case) Message() string {
	step, verdict := c.decisive()
	switch {
	case !c.Ended && step != nil && !verdict.Green():
		return "The case did not finish. " + explain(step, verdict)
	case !c.Ended:
		return "The case did not finish."
	case step == nil:
		return "The case ran no steps."
	case verdict == Passed:
		return ""
	case c.refuses(verdict):
		return fmt.Sprintf("With --strict, a %s case fails. %s", verdict, explain(step, verdict))
	}
	message := explain(step, verdict)
	if hook, its := c.worst(inAfterHook); hook != step && its.Worse(Review) {
		message += "\nThe after hook failed too: " + explain(hook, its)
	}
	return message
}

func explain(step *Step, verdict Verdict) string {
	switch verdict {
	case Healed:
		return joinSentences(step.Place()+" was healed.", step.Message)
	case Flaky:
		return joinSentences(step.Place()+" passed only on a retry.", step.Message)
	}
	return cmp.Or(step.Message, fmt.Sprintf("%s ended as %s.", step.Place(), verdict))
}

func joinSentences(first, second string) string {
	if second == "" {
		return first
	}
	return first + " " + second
}

func (c *Case) refuses(v Verdict) bool { return c.Strict && (v == Healed || v == Flaky) }

// decisive gives the step that decides the case, and what it makes of it.
func (c *Case) decisive() (*Step, Verdict) {
	if step, verdict := c.worst(func(s *Step) bool { return !inAfterHook(s) }); verdict.Worse(Review) {
		return step, verdict
	}
	return c.worst(func(*Step) bool { return true })
}

func inAfterHook(s *Step) bool { return s.Phase == After }

// worst gives the first of the most severe steps among those chosen, or nil when none ran.
// A retried failure is only flaky, provided that its next try ran.
func (c *Case) worst(chosen func(*Step) bool) (*Step, Verdict) {
	var found *Step
	worst, followed := Skipped, map[Phase]bool{}
	for _, step := range slices.Backward(c.Steps) {
		verdict := step.Verdict.known()
		if verdict == Skipped {
			continue
		}
		if step.Retried && step.Red() && followed[step.Phase] {
			verdict = Flaky
		}
		followed[step.Phase] = true
		if chosen(step) && !worst.Worse(verdict) {
			found, worst = step, verdict
		}
	}
	return found, worst
}

// Missing is the number of selected cases that never began.
func (r *Run) Missing() int { return max(0, r.Planned-len(r.Cases)) }

// Message says why the run is an error whatever its cases did. It is empty for a whole run.
func (r *Run) Message() string {
	switch {
	case r.Missing() > 0:
		return fmt.Sprintf("The run stopped early: %d of %d cases did not start.", r.Missing(), r.Planned)
	case !r.Ended:
		return "The run did not finish."
	case r.Shard != nil: // what it lacks, the other shards may have
	case len(r.Cases) == 0 && r.MayBeEmpty && r.LeftOut > 0:
	case len(r.Cases) == 0:
		return "The run had no cases."
	case len(r.Quarantined()) == len(r.Cases):
		return "Every case is quarantined, so the run proves nothing."
	}
	return ""
}

// Verdict is that of the most severe case. A run that is not whole is an error, unless it
// stopped at a failure as it was asked to.
func (r *Run) Verdict() Verdict {
	worst := Passed
	for _, c := range r.Cases {
		if verdict := c.Verdict(); verdict.Worse(worst) && !c.Quarantined {
			worst = verdict
		}
	}
	if stoppedAtFailure := r.FailFast && r.Ended && worst == Failed; r.Message() != "" && !stoppedAtFailure {
		return Error
	}
	return worst
}

// ModelCalls counts the requests that the run made to models.
func (r *Run) ModelCalls() int {
	calls := 0
	for _, c := range r.Cases {
		for _, step := range c.Steps {
			calls += len(step.ModelCalls)
		}
		if c.Rest != nil {
			calls += c.Rest.modelCalls
		}
	}
	return calls
}
