package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// A device that could not be opened this often in a row is set aside.
const mostFailedOpens = 2

// worker runs one case at a time, on a device of its own.
type worker struct {
	device   string          // as --device names it
	platform screen.Platform // "" when it takes any
	account  map[string]string

	devices *Devices
	refusal map[string]refusal // by destination
	setUp   map[setUpKey]bool  // where the project's set-up still holds
}

// refusal is why a device would not open, and how often in a row.
type refusal struct {
	cause error
	count int
}

// job is a case on its way to one final result. Only the worker that has taken it touches it.
type job struct {
	selected
	workers []*worker // those that can run it

	record    *trace.CaseRecorder // nil until it has begun
	trail     runner.Trail
	restarted bool
	retries   int
	again     string // why it starts again

	next *job  // in its sequence
	halt error // why it must not run
}

// work runs jobs until there are none left. It lets its devices go whenever it has nothing to
// do, since another worker may be waiting for one in a Grid's queue.
func (r *running) work(ctx context.Context, w *worker) error {
	w.devices, w.refusal = NewDevices(r.Config, r.Environment, r.secrets), map[string]refusal{}
	if r.Config.Devices[w.device].Sessions > 1 {
		r.queueForDevice(ctx, w)
	}
	var faults []error
	for more := true; more; more = r.queue.await(w) {
		for j := r.queue.take(w); j != nil; j = r.queue.take(w) {
			ended := r.attempt(ctx, w, j)
			if ended {
				faults = append(faults, r.conclude(ctx, j))
				r.queue.follow(j, w)
				j.record = nil // it holds every step
				r.unfinished.Done()
			}
			r.queue.release(j, !ended)
		}
		faults = append(faults, w.devices.Close())
	}
	return errors.Join(faults...)
}

// queueForDevice waits for the worker's device while it holds no job, so that the workers
// which have theirs can run them all.
func (r *running) queueForDevice(ctx context.Context, w *worker) {
	first, has := r.queue.first(w)
	if !has {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-r.queue.drained:
			cancel()
		case <-ctx.Done():
		}
	}()
	if c, err := r.ready(first, w); err == nil {
		_, _ = w.open(ctx, c.where) // its first job meets the error, if it lasts
	}
}

// attempt runs a job once, and reports whether that has ended it.
func (r *running) attempt(ctx context.Context, w *worker, j *job) (ended bool) {
	if ctx.Err() != nil || r.stopped.Load() && j.record == nil {
		if j.record != nil {
			j.giveUp("", errors.New("the run was interrupted"))
		}
		return true
	}
	c, err := r.ready(j.selected, w)
	var d device.Device
	if err == nil && j.halt == nil {
		if d, err = w.open(ctx, c.where); err != nil && ctx.Err() == nil && len(j.workers) > 1 {
			j.leave(w)
			return false
		}
	}
	if j.record == nil {
		heading := c.heading(d)
		if d != nil {
			heading.Device = r.nameOf(w, d)
		}
		heading.Past = slices.DeleteFunc(r.past(j.key), func(past trace.Result) bool { return past.Platform != heading.Platform })
		j.record = r.recorder.Begin(heading)
	}
	if j.halt != nil {
		j.giveUp("", j.halt)
		return true
	}
	if err == nil {
		c.books, err = r.shelf.borrow(runner.Flows(c.flow, r.setUp))
	}
	if err != nil {
		j.giveUp(trace.Environment, err)
		return true
	}

	if r.modeOf(j.flow).Mode == project.Exploring {
		r.explore(ctx, w, j, c)
		return true
	}
	run := r.runnerCase(c, d, j.record)
	run.MayRestart, run.MayRetry = !j.restarted, j.retries < r.Retries
	if j.again != "" {
		run.Note = fmt.Sprintf("Started again on %s, %s.", r.nameOf(w, d), j.again)
	}
	r.useSetUp(ctx, w, &run)
	run.KeepsTrail = r.remembers
	result := runner.Run(ctx, run)
	j.trail = result.Trail
	switch {
	case result.Restart:
		_ = w.devices.Drop(c.where) // it is lost, so it cannot be closed well
		j.restarted, j.again = true, "since "+r.nameOf(w, d)+" was lost"
		j.leave(w)
		return false
	case result.Retry:
		j.retries++
		j.again = fmt.Sprintf("as retry %d of %d", j.retries, r.Retries)
		return false
	}
	r.findings.add(result)
	if failure := j.record.Case().Failure(); failure != nil && failure.Blame == trace.Environment {
		_ = w.devices.Drop(c.where) // the next case opens it anew
	}
	return true
}

// open gives the worker's device, unless that has been set aside.
func (w *worker) open(ctx context.Context, where Destination) (device.Device, error) {
	last := w.refusal[where.key()]
	if last.count >= mostFailedOpens {
		return nil, last.cause
	}
	d, err := w.devices.Open(ctx, where)
	if delete(w.refusal, where.key()); err != nil && ctx.Err() == nil {
		w.refusal[where.key()] = refusal{err, last.count + 1}
	}
	return d, err
}

// leave hands the job to the other workers, if it has any.
func (j *job) leave(w *worker) {
	if len(j.workers) > 1 {
		j.workers = slices.DeleteFunc(slices.Clone(j.workers), func(other *worker) bool { return other == w })
	}
}

func (j *job) giveUp(blame trace.Blame, cause error) {
	j.record.Step(trace.Step{
		File: j.flow.File, Line: 1, Phase: trace.Launching, Text: "launch",
		Verdict: trace.Error, Blame: blame, Message: words.Sentence(cause.Error()),
	})
	j.record.End()
}
