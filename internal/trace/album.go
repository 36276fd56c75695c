package trace

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const picturesDir = "pictures"

// NewPicture reserves a path for a picture, relative to the run's folder.
// Name is empty, or the user's name for a screenshot.
func (c *CaseRecorder) NewPicture(name string) string { return c.recorder.album.reserve(name) }

// SavePicture stores a JPEG or PNG picture as a JPEG at a path from NewPicture, with the
// rectangles of hide painted over. Those are in the units of screenSize.
// A picture that cannot be cleared of them is not written.
func (c *CaseRecorder) SavePicture(path string, picture []byte, hide []image.Rectangle, screenSize image.Point) error {
	convert := asEvidence
	if s := c.recorder.album.slotOf(path); s != nil && s.name != "" {
		convert = AsJPEG
	}
	content, err := convert(picture, hide, screenSize)
	if err != nil {
		return fmt.Errorf("cannot keep the picture: %w", err)
	}
	return c.recorder.album.save(path, content)
}

// An album names and stores the pictures of a run.
type album struct {
	dir     string
	prefix  string
	secrets *Secrets

	mu    sync.Mutex
	count int              // of the paths that were handed out
	slots map[string]*slot // of the pictures with names, by the path that was handed out
	err   error            // the first failure to write
}

// A slot is the place of one picture.
type slot struct {
	number int
	name   string // as the user gave it
	path   string
}

func newAlbum(dir string, run *Run, secrets *Secrets) *album {
	return &album{dir: dir, prefix: picturePrefix(run), secrets: secrets, slots: map[string]*slot{}}
}

// picturePrefix starts the file name of each picture of a run, and tells them from all other files.
func picturePrefix(run *Run) string {
	return fmt.Sprintf("%08x-", crc32.ChecksumIEEE(fmt.Append(nil, run.ID, run.Started.UnixNano())))
}

func removePictures(dir string, run *Run) error {
	folder, prefix := filepath.Join(dir, picturesDir), picturePrefix(run)
	files, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, file := range files {
		if strings.HasPrefix(file.Name(), prefix) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, file.Name())))
		}
	}
	return err
}

func (a *album) reserve(name string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.count++
	s := &slot{number: a.count, name: name}
	if s.path = a.pathOf(s); name != "" {
		a.slots[s.path] = s
	}
	return s.path
}

// slotOf gives the slot whose path was handed out, or nil.
func (a *album) slotOf(path string) *slot {
	a.mu.Lock()
	defer a.mu.Unlock()
	if s := a.slots[path]; s != nil {
		return new(*s)
	}
	number, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(path, picturesDir+"/"+a.prefix), ".jpg"))
	if s := (&slot{number: number, path: path}); number >= 1 && number <= a.count && a.pathOf(s) == path {
		return s
	}
	return nil
}

// pathOf keeps the letters and digits of the slot's name, as far as they are no secret.
func (a *album) pathOf(s *slot) string {
	const longestName = 48 // characters, which at four bytes each fit any file system
	parts := strings.FieldsFunc(a.secrets.Mask(s.name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	name := fmt.Sprintf("%04d-%.*s", s.number, longestName, strings.Join(parts, "-"))
	return picturesDir + "/" + a.prefix + strings.TrimRight(name, "-") + ".jpg"
}

// shown gives the path under which a step's picture goes into the trace.
func (a *album) shown(path string) string {
	if s := a.slotOf(path); s != nil {
		return s.path
	}
	a.secrets.each(&path)
	return path
}

func (a *album) save(path string, content []byte) error {
	if a.slotOf(path) == nil {
		return fmt.Errorf("the picture path %q was not reserved", a.secrets.Mask(path))
	}
	if a.dir == "" {
		return nil // see Unrecorded
	}
	err := WritePicture(a.dir, path, content)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.err = cmp.Or(a.err, err)
	return err
}

func (a *album) failure() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.err
}

// dropSecretNames renames the pictures whose names have turned out to hold a secret.
func (a *album) dropSecretNames() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	var failures error
	for _, s := range a.slots {
		if path := a.pathOf(s); path != s.path {
			if err := os.Rename(filepath.Join(a.dir, s.path), filepath.Join(a.dir, path)); !errors.Is(err, fs.ErrNotExist) {
				failures = errors.Join(failures, err)
			}
			s.path = path
		}
	}
	return failures
}
