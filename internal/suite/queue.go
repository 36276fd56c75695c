package suite

import (
	"slices"
	"sync"
)

// queue hands each job to one worker at a time. Jobs come in the order given, and one that
// was put back comes first.
type queue struct {
	mu      sync.Mutex
	changed *sync.Cond
	waiting map[*worker][]*job // may hold jobs that another has taken
	again   []*job
	taken   map[*job]bool
	running int
}

func newQueue(jobs []*job) *queue {
	q := &queue{waiting: map[*worker][]*job{}, taken: map[*job]bool{}}
	q.changed = sync.NewCond(&q.mu)
	for _, j := range jobs {
		for _, w := range j.workers {
			q.waiting[w] = append(q.waiting[w], j)
		}
	}
	return q
}

// take gives the worker's next job, or nil once none can come. It waits while others run
// jobs, since they may put one back.
func (q *queue) take(w *worker) *job {
	q.mu.Lock()
	defer q.mu.Unlock()
	for {
		if j := q.next(w); j != nil {
			q.taken[j] = true
			q.running++
			return j
		}
		if q.running == 0 && len(q.again) == 0 {
			return nil
		}
		q.changed.Wait()
	}
}

func (q *queue) next(w *worker) *job {
	if i := slices.IndexFunc(q.again, func(j *job) bool { return slices.Contains(j.workers, w) }); i >= 0 {
		j := q.again[i]
		q.again = slices.Delete(q.again, i, i+1)
		return j
	}
	for len(q.waiting[w]) > 0 {
		j := q.waiting[w][0]
		if q.waiting[w] = q.waiting[w][1:]; !q.taken[j] {
			return j
		}
	}
	return nil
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
