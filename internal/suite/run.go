package suite

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/artemis/artemis/internal/history"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/runs"
	"github.com/artemis/artemis/internal/trace"
)

const folderTime = "2006-01-02-150405"

// Folder is where a run keeps its trace and reports.
type Folder struct {
	ID  string
	Dir string // opens from the working directory
}

// NewFolder names the run's folder.
func (p *Plan) NewFolder() Folder {
	id := time.Now().Format(folderTime) + "-" + strings.ToLower(rand.Text()[:4])
	if p.Out != "" {
		return Folder{ID: id, Dir: p.Out}
	}
	return Folder{ID: id, Dir: project.Relative(filepath.Join(project.RunsDir(p.Config), id))}
}

// running is a plan under way.
type running struct {
	*Plan
	id, dir  string
	recorder *trace.Recorder
	queue    *queue
	history  *history.Store // nil where none is kept
	stopped  atomic.Bool    // no more cases are to start
	// unfinished counts the jobs that have not ended.
	unfinished sync.WaitGroup
}

// Run runs every case. It gives the run even with an error, which then says what could not
// be stored; only a folder that cannot be used gives none. The run has outlines of its cases:
// trace.Run.Whole gives their steps.
func (p *Plan) Run(ctx context.Context, folder Folder, listeners ...trace.Listener) (*trace.Run, error) {
	begun := trace.Run{ID: folder.ID, Tool: p.Version, Strict: p.Strict, Planned: len(p.jobs), FailFast: p.FailFast, Shard: p.shard, Started: time.Now()}
	begun.LeftOut, begun.MayBeEmpty = p.leftOut, p.Select.AllowEmpty
	recorder, err := runs.Begin(folder.Dir, begun, p.secrets, listeners...)
	if err != nil {
		return nil, err
	}
	recorder.KeepOutlines()

	r := &running{Plan: p, id: folder.ID, dir: folder.Dir, recorder: recorder}
	if p.Config.Found || p.Out == "" {
		r.history = new(history.Of(p.Config))
	}
	r.queue = newQueue(chain(r.inOrder(), p.EachDevice))
	closed := make(chan error, len(p.workers))
	r.unfinished.Add(len(p.jobs))
	for _, w := range p.workers {
		go func() { closed <- r.work(ctx, w) }()
	}
	r.unfinished.Wait()
	// The reports are written while the devices close.
	run, err := recorder.Close()
	faults := []error{err, report.Write(folder.Dir, run), review.Save(folder.Dir, p.findings.proposals.All)}
	p.findings.note(prune(p.Config, folder.ID))
	p.atlas.Close()
	project.HideFromGit(p.Config)
	for range p.workers {
		faults = append(faults, <-closed)
	}
	return run, errors.Join(faults...)
}

// inOrder puts the longest jobs first, so that the workers end together. One worker keeps the order of the files.
func (r *running) inOrder() []*job {
	if !r.Parallel() {
		return r.jobs
	}
	var cases []selected
	for _, j := range r.jobs {
		cases = append(cases, j.selected)
	}
	weights := weigh(cases, func(key string) int64 { return cmp.Or(trace.Usual(r.past(key)), r.timings.MS[key]) })
	return slices.SortedStableFunc(slices.Values(r.jobs), func(a, b *job) int { return cmp.Compare(weights[b.key], weights[a.key]) })
}

func (r *running) past(key string) []trace.Result {
	if r.history == nil {
		return nil
	}
	return r.history.Past(r.secrets.Mask(key))
}

// conclude stores what an ended job leaves. One that never began leaves nothing.
func (r *running) conclude(ctx context.Context, j *job) error {
	err := r.shelf.giveBack(runner.Flows(j.flow, r.setUp), !r.Frozen)
	if j.record == nil {
		return err
	}
	r.remember(j)
	c := j.record.Case()
	if r.FailFast && !c.Verdict().Green() && !c.Quarantined {
		r.stopped.Store(true)
	}
	if r.history != nil && ctx.Err() == nil {
		if err := r.history.Add(r.id, c); err != nil {
			r.findings.note(fmt.Errorf("this run is not in the history: %w", err))
		}
	}
	return err
}

// Verdict is that of a run and the error that came with it. A green run that could not leave
// its locks and reports behind is an error.
func Verdict(run *trace.Run, err error) trace.Verdict {
	if verdict := run.Verdict(); err == nil || !verdict.Green() {
		return verdict
	}
	return trace.Error
}
