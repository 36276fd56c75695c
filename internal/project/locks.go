package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
)

// ReadLock reads the lock of a flow file. One that does not exist yet is empty.
func ReadLock(flowFile string) (*lock.Lock, error) {
	text, err := ReadText(LockPath(flowFile))
	if errors.Is(err, fs.ErrNotExist) {
		return &lock.Lock{}, nil
	} else if err != nil {
		return nil, err
	}
	return lock.Parse(text)
}

// LockFault words the error of ReadLock.
func LockFault(flowFile string, err error) flow.Fault {
	fix := "Restore it, or run with --record."
	if errors.Is(err, lock.ErrNewer) {
		fix = "Upgrade Artemis."
	}
	return flow.Fault{File: LockPath(flowFile), Line: 1, Message: fmt.Sprintf("This lock cannot be used: %s. %s", err, fix)}
}

// WriteLock replaces the lock of a flow file in one step.
func WriteLock(flowFile string, l *lock.Lock) error {
	text, err := l.Text()
	if err != nil {
		return err
	}
	return WriteFile(LockPath(flowFile), text)
}

// mostEntriesWalked bounds the search for locks, since a folder with no artemis.yaml may be a whole home.
const mostEntriesWalked = 50_000

// Locks reads every lock in the project's folder. One that cannot be read is left out here,
// and reported when its flow runs.
func Locks(config Config) (locks []*lock.Lock) {
	walked := 0
	_ = filepath.WalkDir(config.Dir, func(path string, entry fs.DirEntry, unreadable error) error { // the function gives no error
		walked++
		switch {
		case walked > mostEntriesWalked:
			return fs.SkipAll
		case entry == nil || unreadable != nil && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() && path != config.Dir && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Type().IsRegular() && filepath.Ext(path) == ".lock":
			if l, err := ReadLock(path); err == nil {
				locks = append(locks, l)
			}
		}
		return nil
	})
	return locks
}
