package trace

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// A Listener follows a run as it happens. All that it is given is masked. Calls come one at a
// time; a listener must not change what it is given, nor call the recorder.
type Listener interface {
	RunBegan(*Run)
	CaseBegan(*Case)
	StepStarting(*Case, *Step)
	StepEnded(*Case, *Step)
	CaseEnded(*Case)
	RunEnded(*Run)
}

// A Recorder writes one run to its folder. It is safe for concurrent use.
type Recorder struct {
	secrets   *Secrets
	listeners []Listener
	album     *album
	head      Run
	began     time.Time

	mu       sync.Mutex
	file     *os.File
	run      *Run
	events   []event // as they were given, for secrets that come later
	masking  int     // how many secrets the first event was masked of
	lastStep int
	err      error // the first failure to write
}

// Create starts the trace of run in dir. It replaces the trace and pictures of an earlier run
// there, and touches nothing else. It sets the run's Version, and Started if that is zero.
func Create(dir string, run Run, secrets *Secrets, listeners ...Listener) (*Recorder, error) {
	file, err := createTrace(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot record the run in %s: %w", dir, err)
	}
	began := time.Now()
	run.Version, run.Started = FormatVersion, cmp.Or(run.Started, began).Round(0)
	run.Cases, run.MS, run.Ended = nil, 0, false
	r := &Recorder{secrets: secrets, listeners: listeners, head: run, began: began, file: file, run: &run}
	r.album = newAlbum(dir, &run, secrets)
	if err := json.NewEncoder(file).Encode(r.headEvent()); err != nil {
		file.Close()
		return nil, fmt.Errorf("cannot record the run in %s: %w", dir, err)
	}
	r.tell(func(l Listener) { l.RunBegan(r.run) })
	return r, nil
}

func createTrace(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if err := removeEarlierPictures(dir); err != nil {
		return nil, err
	}
	// The reports would take their verdict from an earlier exploration's results.
	if _, err := ReadExploration(dir); err == nil {
		if err := os.Remove(filepath.Join(dir, ExplorationFile)); err != nil {
			return nil, err
		}
	}
	return os.Create(filepath.Join(dir, FileName))
}

// removeEarlierPictures refuses a folder whose trace file is someone else's.
func removeEarlierPictures(dir string) error {
	file, err := os.Open(filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() == 0 {
		return err
	}
	earlier, err := readHead(bufio.NewReader(file))
	if err != nil && !errors.Is(err, errNewer) {
		return fmt.Errorf("%s: %w; move it, or choose another folder", FileName, err)
	}
	return removePictures(dir, earlier)
}

func (r *Recorder) headEvent() event { return event{Kind: runBegan, RunID: r.head.ID, Run: &r.head} }

func (r *Recorder) tell(news func(Listener)) {
	for _, listener := range r.listeners {
		news(listener)
	}
}

// record masks an event, writes it in one piece and adds it to the run. The caller holds the lock.
func (r *Recorder) record(e event) event {
	if len(r.events) == 0 {
		r.masking = len(r.secrets.all())
	}
	e.RunID = r.head.ID
	r.events = append(r.events, e)
	e = r.masked(e)
	if r.err == nil { // a later line must not hide that one is missing
		r.err = json.NewEncoder(r.file).Encode(e)
	}
	r.err = cmp.Or(r.err, r.run.apply(e))
	return e
}

func (r *Recorder) masked(e event) event {
	e = r.secrets.event(e)
	if e.Step != nil {
		for _, path := range []*string{&e.Step.Before, &e.Step.After, &e.Step.Expected, &e.Step.Difference} {
			*path = r.album.shown(*path)
		}
	}
	return e
}

// Begin starts a case. It sets the case's Number, and Started if that is zero.
func (r *Recorder) Begin(c Case) *CaseRecorder {
	r.mu.Lock()
	defer r.mu.Unlock()
	began := time.Now()
	c.Number, c.Started = len(r.run.Cases)+1, cmp.Or(c.Started, began).Round(0)
	c.Steps, c.MS, c.Ended = nil, 0, false
	r.record(event{Kind: caseBegan, Case: &c})
	recorder := &CaseRecorder{recorder: r, live: r.run.Cases[c.Number-1], began: began}
	r.tell(func(l Listener) { l.CaseBegan(recorder.live) })
	return recorder
}

// Close ends the run and gives it, even with the error of a write that failed.
// It is called once, after the last picture was saved.
func (r *Recorder) Close() (*Run, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.record(event{Kind: runEnded, MS: time.Since(r.began).Milliseconds()})
	err := errors.Join(r.err, r.file.Close())
	if len(r.secrets.all()) > r.masking {
		err = errors.Join(err, r.maskAgain())
	}
	r.tell(func(l Listener) { l.RunEnded(r.run) })
	if err = errors.Join(err, r.album.failure()); err != nil {
		return r.run, fmt.Errorf("cannot record the run in %s: %w", r.album.dir, err)
	}
	return r.run, nil
}

// maskAgain builds the run and its trace anew, without the secrets that became known on the way.
func (r *Recorder) maskAgain() error {
	renaming := r.album.dropSecretNames()
	r.run = new(r.head)
	var trace bytes.Buffer
	lines := json.NewEncoder(&trace)
	err := lines.Encode(r.headEvent())
	for _, e := range r.events {
		e = r.masked(e)
		err = errors.Join(err, r.run.apply(e), lines.Encode(e))
	}
	if err == nil {
		err = replaceFile(r.file.Name(), trace.Bytes())
	}
	if err != nil { // better no trace than one with a secret in it
		err = errors.Join(err, os.Remove(r.file.Name()))
	}
	return errors.Join(renaming, err)
}

// replaceFile writes a file so that a reader finds the old content or the new, never a part.
func replaceFile(path string, content []byte) error {
	draft := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	defer os.Remove(draft)
	if err := os.WriteFile(draft, content, 0o666); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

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
