package android

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/artemis/artemis/internal/project"
)

// journal keeps, on the host, how to undo each change to a device. An entry is written before
// its change is made and dropped after it is undone, so a kill at any moment loses nothing.
type journal struct {
	path    string
	shell   shell
	changes []change
}

const journalVersion = 1

// journalFile is a journal as it is stored.
type journalFile struct {
	Version int      `json:"version"`
	Changes []change `json:"changes"`
}

type change struct {
	Name string   `json:"name"`
	Undo []string `json:"undo"` // a command that does no harm if run twice
}

func loadJournal(cacheDir string, sh shell) (*journal, error) {
	digest := sha256.Sum256([]byte(sh.Serial))
	j := &journal{path: filepath.Join(cacheDir, "android", fmt.Sprintf("changes-%x.json", digest[:12])), shell: sh}
	data, err := os.ReadFile(j.path)
	if errors.Is(err, fs.ErrNotExist) {
		return j, nil
	} else if err != nil {
		return nil, err
	}
	var stored journalFile
	err = json.Unmarshal(data, &stored)
	if stored.Version > journalVersion {
		return nil, &problem{"A newer Artemis has left changes on " + sh.Serial, "Run `artemis doctor` of that release, which puts them back"}
	}
	j.changes = stored.Changes
	if err != nil || stored.Version < 1 || slices.ContainsFunc(j.changes, func(c change) bool { return len(c.Undo) == 0 }) {
		return nil, &problem{"The record of what an earlier run changed on " + sh.Serial + " is damaged",
			"Check the device's animations, rotation and network, then delete " + j.path}
	}
	return j, nil
}

func (j *journal) empty() bool { return len(j.changes) == 0 }

func (j *journal) index(name string) int {
	return slices.IndexFunc(j.changes, func(c change) bool { return c.Name == name })
}

// note records how to undo a change. The first note under a name stands, as it knows the original state.
func (j *journal) note(name string, undo ...string) error {
	if j.index(name) >= 0 {
		return nil
	}
	return j.save(append(slices.Clone(j.changes), change{name, undo}))
}

// apply notes a change and makes it.
func (j *journal) apply(ctx context.Context, name string, do, undo []string) error {
	first := j.index(name) < 0
	if err := j.note(name, undo...); err != nil {
		return err
	}
	err := j.shell.act(ctx, do...)
	if first && isRefusal(err) {
		return errors.Join(err, j.forget(name))
	}
	return err
}

// undo takes a change back, if it was made. It is kept for later if the device cannot be reached.
func (j *journal) undo(ctx context.Context, name string) error {
	i := j.index(name)
	if i < 0 {
		return nil
	}
	_, err := retry(ctx, func() (any, error) { return nil, j.shell.act(ctx, j.changes[i].Undo...) })
	if err != nil && !isRefusal(err) {
		return fmt.Errorf("the device's settings were not put back; the next run on it will do that: %w", err)
	}
	return errors.Join(err, j.forget(name))
}

// undoAll takes the changes back, the latest first.
func (j *journal) undoAll(ctx context.Context) error {
	var failures []error
	for !j.empty() {
		last := j.changes[len(j.changes)-1].Name
		failures = append(failures, j.undo(ctx, last))
		if j.index(last) >= 0 {
			break
		}
	}
	return errors.Join(failures...)
}

func (j *journal) forget(name string) error {
	return j.save(slices.DeleteFunc(slices.Clone(j.changes), func(c change) bool { return c.Name == name }))
}

func (j *journal) save(changes []change) error {
	data, err := json.Marshal(journalFile{journalVersion, changes})
	if err == nil && len(changes) > 0 {
		err = project.WriteFile(j.path, data)
	} else if err == nil {
		err = os.RemoveAll(j.path)
	}
	if err == nil {
		j.changes = changes
	}
	return err
}
