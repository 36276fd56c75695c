package suite

import (
	"slices"
	"sync"
)

// queue hands each job to one worker at a time. Jobs come in the order given, and one that
// was put back comes first.
type queue struct {
	// drained is closed once every job has been taken.
	drained chan struct{}

	mu      sync.Mutex
	changed *sync.Cond
	jobs    []*job          // nil in place of one that has been taken
	fresh   int             // how many have not
	reached map[*worker]int // the place before which jobs has none for the worker
	again   []*job
	running int
}

func newQueue(jobs []*job) *queue {
	q := &queue{drained: make(chan struct{}), jobs: slices.Clone(jobs), fresh: len(jobs), reached: map[*worker]int{}}
	q.changed = sync.NewCond(&q.mu)
	return q
}

// freshFor gives the place of the worker's next job among those that nobody has taken, or -1.
func (q *queue) freshFor(w *worker) int {
	for i := q.reached[w]; i < len(q.jobs); i++ {
		if q.jobs[i] != nil && slices.Contains(q.jobs[i].workers, w) {
			q.reached[w] = i
			return i
		}
	}
	q.reached[w] = len(q.jobs)
	return -1
}

// first gives the case that a worker would start with, if it has any.
func (q *queue) first(w *worker) (selected, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := q.freshFor(w); i >= 0 {
		return q.jobs[i].selected, true
	}
	return selected{}, false
}

// take gives the worker's next job, or nil when it has none just now.
func (q *queue) take(w *worker) *job {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := q.putBackFor(w); i >= 0 {
		j := q.again[i]
		q.again, q.running = slices.Delete(q.again, i, i+1), q.running+1
		return j
	}
	i := q.freshFor(w)
	if i < 0 {
		return nil
	}
	j := q.jobs[i]
	q.jobs[i], q.running = nil, q.running+1
	if q.fresh--; q.fresh == 0 {
		close(q.drained)
	}
	return j
}

func (q *queue) putBackFor(w *worker) int {
	return slices.IndexFunc(q.again, func(j *job) bool { return slices.Contains(j.workers, w) })
}

// await waits for a job to be put back for the worker, and reports false once none can be.
func (q *queue) await(w *worker) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.putBackFor(w) < 0 {
		if q.running == 0 && len(q.again) == 0 {
			return false
		}
		q.changed.Wait()
	}
	return true
}

// release ends a take. With again, the job goes to the next of its workers that is free.
func (q *queue) release(j *job, again bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.running--; again {
		q.again = append(q.again, j)
	}
	q.changed.Broadcast()
}
