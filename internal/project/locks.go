package project

import (
	"errors"
	"fmt"
	"io/fs"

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
