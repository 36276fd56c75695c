package project

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/lock"
)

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

// CachePath is the file in which a project keeps the steps that a model has worked out.
func CachePath(config Config) string {
	return filepath.Join(filepath.Dir(RunsDir(config)), "stages.json")
}
