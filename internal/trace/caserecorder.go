package trace

import (
	"slices"
	"time"
)

// A CaseRecorder records one case. It is safe for concurrent use.
type CaseRecorder struct {
	recorder *Recorder
	live     *Case
	began    time.Time
}

// Starting tells the listeners that a step is under way. Nothing is stored.
func (c *CaseRecorder) Starting(step Step) {
	r := c.recorder
	r.mu.Lock()
	defer r.mu.Unlock()
	masked := r.masked(event{Step: &step}).Step
	r.tell(func(l Listener) { l.StepStarting(c.live, masked) })
}

// Step numbers, masks and stores a step that has ended.
func (c *CaseRecorder) Step(step Step) {
	r := c.recorder
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastStep++
	step.Number = r.lastStep
	masked := r.record(event{Kind: stepEnded, Of: c.live.Number, Step: step.clone()}).Step
	r.tell(func(l Listener) { l.StepEnded(c.live, masked) })
}

// End closes the case. A second call does nothing.
func (c *CaseRecorder) End() {
	r := c.recorder
	r.mu.Lock()
	defer r.mu.Unlock()
	if !c.live.Ended {
		r.record(event{Kind: caseEnded, Of: c.live.Number, MS: time.Since(c.began).Milliseconds()})
		r.tell(func(l Listener) { l.CaseEnded(c.live) })
	}
}

// Case gives the case as it is recorded so far.
func (c *CaseRecorder) Case() *Case {
	c.recorder.mu.Lock()
	defer c.recorder.mu.Unlock()
	now := *c.live
	now.Steps = slices.Clone(now.Steps)
	return &now
}

// Count is the number of steps that have ended.
func (c *CaseRecorder) Count() int {
	c.recorder.mu.Lock()
	defer c.recorder.mu.Unlock()
	return len(c.live.Steps)
}

// Since gives the steps that have ended since there were count of them.
func (c *CaseRecorder) Since(count int) []*Step {
	c.recorder.mu.Lock()
	defer c.recorder.mu.Unlock()
	return slices.Clone(c.live.Steps[count:])
}
