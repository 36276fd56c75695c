package review

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

// Accept writes one proposal of the run in dir into its lock, flow or baseline. It refuses one
// whose step or entry has changed since that run.
func Accept(dir string, p runner.Proposal) error {
	f, l, err := load(p.File)
	if err != nil {
		return err
	}
	if p.Repair != nil {
		return acceptRepair(f, l, p)
	}
	if p.Heal == nil {
		return acceptBaseline(dir, p)
	}
	_, slot := runner.NewBook(f, l, false).Find(p.Step, p.Nth)
	if slot == nil {
		return errors.New("the step has been edited since that run")
	}
	if err := replace(slot, p); err != nil {
		return err
	}
	return project.WriteLock(f.File, l)
}

func load(path string) (*flow.Flow, *lock.Lock, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, nil, fmt.Errorf("%s is not here: accept from the folder in which the run was started", path)
	}
	flows, err := project.Load([]string{path})
	if err != nil {
		return nil, nil, err
	}
	l, err := project.ReadLock(flows[0].File)
	return flows[0], l, err
}

func replace(slot *lock.Slot, p runner.Proposal) error {
	own := slot.Entries[p.Platform]
	old := own
	if p.Part > 0 {
		if own == nil || p.Part > len(own.Resolved) {
			return errors.New("the sentence has been recorded anew since that run")
		}
		old = own.Resolved[p.Part-1].Entry
	}
	var has *lock.Mark
	if old != nil {
		has = old.Element
	}
	if !sameMark(has, p.Was) && !sameMark(has, p.Entry.Element) {
		return errors.New("the step has been recorded anew since that run")
	}
	entry := *p.Entry
	if entry.Resolved = nil; old != nil {
		entry.Resolved = old.Resolved
	}
	switch {
	case p.Part > 0:
		own.Resolved[p.Part-1].Entry = &entry
	case slot.Entries == nil:
		slot.Entries = map[screen.Platform]*lock.Entry{p.Platform: &entry}
	default:
		slot.Entries[p.Platform] = &entry
	}
	return nil
}

func sameMark(a, b *lock.Mark) bool { return a == nil && b == nil || a != nil && b != nil && *a == *b }

func acceptBaseline(dir string, p runner.Proposal) error {
	picture, err := os.OpenInRoot(dir, filepath.FromSlash(p.Picture))
	if err != nil {
		return err
	}
	defer picture.Close()
	content, err := io.ReadAll(picture)
	if err != nil {
		return err
	}
	return project.WriteFile(runner.BaselinePath(p.File, p.Baseline, p.Platform, p.Size), content)
}
