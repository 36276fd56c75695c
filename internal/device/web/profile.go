package web

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	profilePrefix = "artemis-browser-"
	inUseName     = "in-use"
	logName       = "browser.log" // made once the profile is marked as in use
)

// profile is a browser's temporary folder. The system drops its mark of being in use when
// this process ends, so a later run can remove what a killed one left.
type profile struct {
	dir   string
	log   *os.File
	inUse *flock.Flock
	swept chan struct{}
}

func newProfile() (*profile, error) {
	dir, err := os.MkdirTemp("", profilePrefix)
	if err != nil {
		return nil, err
	}
	p := &profile{dir: dir, inUse: flock.New(filepath.Join(dir, inUseName)), swept: make(chan struct{})}
	_ = p.inUse.Lock() // where files cannot be locked, no run takes a profile for abandoned
	if p.log, err = os.Create(filepath.Join(dir, logName)); err != nil {
		return nil, errors.Join(err, p.inUse.Unlock(), os.RemoveAll(dir))
	}
	go func() {
		defer close(p.swept)
		removeAbandonedProfiles(filepath.Dir(dir))
	}()
	return p, nil
}

// remove tries again for a moment, since a dying child may still write or hold a file.
func (p *profile) remove() (err error) {
	<-p.swept
	closing := errors.Join(p.log.Close(), p.inUse.Unlock())
	for range 20 {
		if err = removeProfile(p.dir); err == nil {
			break
		}
		time.Sleep(25 * time.Millisecond)
	}
	return errors.Join(closing, err)
}

// removeAbandonedProfiles is housekeeping: what it cannot do is left for the next run.
func removeAbandonedProfiles(tempDir string) {
	entries, _ := os.ReadDir(tempDir)
	for _, entry := range entries {
		dir := filepath.Join(tempDir, entry.Name())
		if entry.IsDir() && strings.HasPrefix(entry.Name(), profilePrefix) && isAbandoned(dir) {
			_ = removeProfile(dir)
		}
	}
}

func isAbandoned(dir string) bool {
	if _, err := os.Stat(filepath.Join(dir, logName)); err != nil {
		// It is being made, or it is what a dying browser wrote after its profile was removed.
		info, err := os.Stat(dir)
		return err == nil && time.Since(info.ModTime()) > time.Hour
	}
	inUse := flock.New(filepath.Join(dir, inUseName), flock.SetFlag(os.O_RDONLY))
	free, _ := inUse.TryLock()
	return free && inUse.Unlock() == nil
}

// removeProfile also removes the folder elsewhere in which Chromium keeps the profile's socket.
// A browser that is killed leaves that behind.
func removeProfile(dir string) error {
	const socketName, cookieName = "SingletonSocket", "SingletonCookie"
	if socket, err := os.Readlink(filepath.Join(dir, socketName)); err == nil && filepath.Base(socket) == socketName {
		outside := filepath.Dir(socket)
		for _, path := range []string{socket, filepath.Join(outside, cookieName), outside} {
			_ = os.Remove(path) // the browser may have removed it
		}
	}
	return os.RemoveAll(dir)
}
