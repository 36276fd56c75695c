package suite

import (
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/flow"
)

// A sequence is the flows of a Maestro executionOrder. They run one after another, on one
// device, and so in one shard.

// opener gives the flow that a flow's sequence starts with.
func opener(f *flow.Flow) *flow.Flow {
	for f.Follows != nil {
		f = f.Follows
	}
	return f
}

// keepTogether gives each sequence to the shard that has the first of its cases.
func keepTogether(cases []selected, mine map[string]bool) {
	first := map[*flow.Flow]string{}
	for _, c := range cases {
		if key, begun := first[opener(c.flow)]; !begun {
			first[opener(c.flow)] = c.key
		} else if c.flow.Follows != nil {
			mine[c.key] = mine[key]
		}
	}
}

// chain links each job to the next of its sequence, and gives those that wait for none.
func chain(jobs []*job, eachDevice bool) []*job {
	type place struct {
		flow   *flow.Flow
		device string
	}
	placeOf := func(f *flow.Flow, j *job) place {
		if eachDevice {
			return place{f, j.workers[0].device}
		}
		return place{flow: f}
	}
	byPlace := map[place]*job{}
	for _, j := range jobs {
		byPlace[placeOf(j.flow, j)] = j
	}
	return slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool {
		for before := j.flow.Follows; before != nil; before = before.Follows {
			if earlier := byPlace[placeOf(before, j)]; earlier != nil && earlier.next == nil {
				earlier.next = j
				return true
			}
		}
		return false
	})
}

// follow has the worker that ended a job run the next of its sequence.
func (q *queue) follow(j *job, w *worker) {
	next := j.next
	if next == nil {
		return
	}
	if next.halt = j.halt; next.halt == nil && next.flow.NeedsPass && j.record != nil && !j.record.Case().Verdict().Green() {
		next.halt = fmt.Errorf("it was not run, since %s did not pass and continueOnFailure is false", j.name)
	}
	if slices.Contains(next.workers, w) {
		next.workers = []*worker{w}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.again = append(q.again, next)
}
