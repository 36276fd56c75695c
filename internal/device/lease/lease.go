// Package lease lets one run at a time hold a device. A lease is a file lock, so the
// system releases it when its process ends, even by a kill.
package lease

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// ErrHeld is wrapped by the error for a device that another run holds.
var ErrHeld = errors.New("in use by another run")

// Lease is the hold on one device.
type Lease struct{ lock *flock.Flock }

// Acquire takes the device, or fails at once and names its holder. The id is shown in
// that message, so it must hold no credentials. Leases are kept in dir; when that is
// empty, in the user's cache folder, where all of the user's projects see them.
func Acquire(dir, id string) (*Lease, error) {
	if dir == "" {
		dir = Dir(os.Getenv)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot reserve %s: %w", id, err)
	}
	digest := sha256.Sum256([]byte(id))
	path := filepath.Join(dir, fmt.Sprintf("%x", digest[:12]))
	lock := flock.New(path + ".lock")
	taken, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot reserve %s: %w", id, err)
	}
	// The holder is named in a second file, since Windows lets nobody read a locked one.
	// That name only adds to a message, so failing to read or write it stops nothing.
	if !taken {
		holder, _ := os.ReadFile(path + ".holder")
		return nil, fmt.Errorf("%s is %w%s; wait for it to end, or choose another device", id, ErrHeld, holder)
	}
	folder, _ := os.Getwd()
	holder := fmt.Sprintf(" (process %d in %s, since %s)", os.Getpid(), folder, time.Now().Format(time.DateTime))
	_ = os.WriteFile(path+".holder", []byte(holder), 0o600)
	return &Lease{lock}, nil
}

// Release lets the device go. It may be called again, and on nil.
func (l *Lease) Release() error {
	if l == nil {
		return nil
	}
	return l.lock.Unlock()
}

// CacheVariable names the environment variable that moves CacheDir.
const CacheVariable = "ARTEMIS_CACHE"

// CacheDir is the folder for what all of a user's runs share: leases, and what was changed on a device.
func CacheDir(getenv func(string) string) string {
	if dir := getenv(CacheVariable); dir != "" {
		return dir
	}
	cache, err := os.UserCacheDir()
	if err != nil { // a service account may have no home
		return filepath.Join(os.TempDir(), fmt.Sprintf("artemis-%d", os.Getuid()))
	}
	return filepath.Join(cache, "artemis")
}

// Dir is where leases are kept.
func Dir(getenv func(string) string) string { return filepath.Join(CacheDir(getenv), "leases") }
