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
	waiting map[*worker][]*job // may hold jobs that another has taken
	fresh   map[*job]bool      // those that nobody has taken yet
	again   []*job
	running int
}

func newQueue(jobs []*job) *queue {
	q := &queue{drained: make(chan struct{}), waiting: map[*worker][]*job{}, fresh: map[*job]bool{}}
	q.changed = sync.NewCond(&q.mu)
	for _, j := range jobs {
		q.fresh[j] = true
		for _, w := range j.workers {
			q.waiting[w] = append(q.waiting[w], j)
		}
	}
	return q
}

// first gives the case that a worker would start with, if it has any.
func (q *queue) first(w *worker) (selected, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting[w]) == 0 {
		return selected{}, false
	}
	return q.waiting[w][0].selected, true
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
	for len(q.waiting[w]) > 0 {
		j := q.waiting[w][0]
		if q.waiting[w] = q.waiting[w][1:]; !q.fresh[j] {
			continue
		}
		if delete(q.fresh, j); len(q.fresh) == 0 {
			close(q.drained)
		}
		q.running++
		return j
	}
	return nil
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
