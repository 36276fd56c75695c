package trace

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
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

	mu      sync.Mutex
	file    *os.File
	journal *journal
	events  int // how many there have been
	// unmasked holds, by their number, the events that the trace does not have as they were
	// given. A secret that comes later may overlap one that was masked.
	unmasked map[int]event
	masking  int // how many secrets the first event was masked of
	lastStep int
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
	r := &Recorder{secrets: secrets, listeners: listeners, file: file, head: run, began: began, unmasked: map[int]event{}}
	r.album, r.journal = newAlbum(dir, &run, secrets), newJournal(file.Name(), file, run)
	if r.journal.err != nil {
		file.Close()
		return nil, fmt.Errorf("cannot record the run in %s: %w", dir, r.journal.err)
	}
	r.tell(func(l Listener) { l.RunBegan(r.journal.run) })
	return r, nil
}

// KeepOutlines has the run keep only an outline of each case that has ended, so that its
// memory does not grow with its steps. Run.Whole gives the rest. It is called before the first case.
func (r *Recorder) KeepOutlines() { r.journal.outlines = true }

func createTrace(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	_, unexplored := ReadExploration(dir)
	if errors.Is(unexplored, errNewer) {
		return nil, fmt.Errorf("%w, or choose another folder", unexplored)
	}
	if err := removeEarlierPictures(dir); err != nil {
		return nil, err
	}
	// The reports would take their verdict from an earlier exploration's results.
	if unexplored == nil {
		if err := os.Remove(filepath.Join(dir, ExplorationFile)); err != nil {
			return nil, err
		}
	}
	return os.Create(filepath.Join(dir, FileName))
}

// removeEarlierPictures refuses a folder whose trace file is someone else's, or a newer release's.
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
	earlier, _, err := readHead(bufio.NewReader(file))
	if err != nil {
		return fmt.Errorf("%s: %w; move it, or choose another folder", FileName, err)
	}
	return removePictures(dir, earlier)
}

func (r *Recorder) tell(news func(Listener)) {
	for _, listener := range r.listeners {
		news(listener)
	}
}

// record masks an event, writes it in one piece and adds it to the run. The caller holds the lock.
func (r *Recorder) record(e event) event {
	if r.events++; r.events == 1 {
		r.masking = len(r.secrets.all())
	}
	e.RunID = r.head.ID
	masked := r.masked(e)
	if r.journal.enter(masked); r.journal.err != nil || !reflect.DeepEqual(e, masked) {
		r.unmasked[r.events] = e
	}
	return masked
}

func (r *Recorder) masked(e event) event {
	e = r.secrets.event(e)
	if e.Step != nil {
		for _, path := range e.Step.Pictures() {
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
	c.Number, c.Started = len(r.journal.run.Cases)+1, cmp.Or(c.Started, began).Round(0)
	r.record(event{Kind: caseBegan, Case: &c})
	recorder := &CaseRecorder{recorder: r, live: r.journal.run.Cases[c.Number-1], began: began}
	r.tell(func(l Listener) { l.CaseBegan(recorder.live) })
	return recorder
}

// Close ends the run and gives it, even with the error of a write that failed.
// It is called once, after the last picture was saved.
func (r *Recorder) Close() (*Run, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.record(event{Kind: runEnded, MS: time.Since(r.began).Milliseconds()})
	err := r.journal.err
	if len(r.secrets.all()) > r.masking {
		err = errors.Join(err, r.maskAgain())
	} else {
		err = errors.Join(err, r.file.Close())
	}
	run := r.journal.run
	r.tell(func(l Listener) { l.RunEnded(run) })
	if err = errors.Join(err, r.album.failure()); err != nil {
		return run, fmt.Errorf("cannot record the run in %s: %w", r.album.dir, err)
	}
	return run, nil
}

// maskAgain builds the run and its trace anew, without the secrets that became known on the way.
func (r *Recorder) maskAgain() error {
	renaming := r.album.dropSecretNames()
	old := r.journal
	draft, err := os.Create(draftOf(old.path))
	defer os.Remove(draftOf(old.path))
	r.journal = newJournal(old.path, draft, r.head) // with no file, it still builds the run
	r.journal.outlines = old.outlines
	reading := r.replay(io.NewSectionReader(r.file, 0, old.size))
	if err = cmp.Or(err, reading, r.journal.err, errors.Join(draft.Close(), r.file.Close())); err == nil {
		err = os.Rename(draft.Name(), old.path)
	}
	if err != nil { // better no trace than one with a secret in it
		err = errors.Join(err, os.Remove(old.path))
	}
	return errors.Join(renaming, err)
}

// replay adds each event to the journal once more, from the trace as it was first written.
func (r *Recorder) replay(trace io.Reader) error {
	lines := json.NewDecoder(trace)
	for number := range r.events + 1 {
		var e event
		err := lines.Decode(&e)
		if given, kept := r.unmasked[number]; kept {
			e = given
		} else if err != nil {
			return err
		}
		if e.Kind != runBegan {
			r.journal.enter(r.masked(e))
		}
	}
	return nil
}
