package shell

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing/fstest"
)

// Errno is a failure in the words of Android's C library.
type Errno string

func (e Errno) Error() string { return string(e) }

// The failures.
const (
	ErrMissing  Errno = "No such file or directory"
	ErrReadOnly Errno = "Read-only file system"
	ErrDenied   Errno = "Permission denied"
	ErrIsDir    Errno = "Is a directory"
	ErrFull     Errno = "No space left on device"
)

// Files is a phone's storage as the shell user sees it, held in memory.
type Files struct {
	mu    sync.Mutex
	files fstest.MapFS
	// Full makes every write by the shell user fail.
	Full atomic.Bool
}

// NewFiles gives the storage of a new phone.
func NewFiles() *Files {
	f := &Files{files: fstest.MapFS{"dev/null": {}}}
	for _, folder := range []string{"data/local/tmp", "sdcard/Download", "system/bin", "proc/net"} {
		f.files[folder] = &fstest.MapFile{Mode: fs.ModeDir}
	}
	return f
}

func key(name string) string { return path.Join(".", path.Clean("/"+name)) }

// ReadFile gives a file's content.
func (f *Files) ReadFile(name string) ([]byte, error) {
	if f.IsDir(name) {
		return nil, ErrIsDir
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if file := f.files[key(name)]; file != nil {
		return slices.Clone(file.Data), nil
	}
	return nil, ErrMissing
}

// ReadDir lists a folder.
func (f *Files) ReadDir(name string) ([]fs.DirEntry, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.files.ReadDir(key(name))
}

// IsDir reports whether the name is a folder's.
func (f *Files) IsDir(name string) bool {
	_, err := f.ReadDir(name)
	return err == nil
}

// WriteFile writes a file where the shell user may.
func (f *Files) WriteFile(name string, data []byte) error {
	switch k := key(name); {
	case k == "dev/null":
		return nil
	case f.IsDir(name):
		return ErrIsDir
	case f.Full.Load():
		return ErrFull
	case strings.HasPrefix(k, "data/local/tmp/"), strings.HasPrefix(k, "sdcard/"):
		f.Put(name, data)
		return nil
	case strings.HasPrefix(k, "data/"):
		return ErrDenied
	}
	return ErrReadOnly
}

// Put writes a file anywhere, as the system may.
func (f *Files) Put(name string, data []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.files[key(name)] = &fstest.MapFile{Data: data}
}

// Remove deletes a file.
func (f *Files) Remove(name string) error {
	if _, err := f.ReadFile(name); err != nil {
		return err
	}
	if err := f.WriteFile(name, nil); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.files, key(name))
	return nil
}

func (f *Files) open(name string, keep bool) (io.Writer, error) {
	var old []byte
	if keep {
		old, _ = f.ReadFile(name)
	}
	return appender{f, name}, f.WriteFile(name, old)
}

type appender struct {
	files *Files
	name  string
}

func (a appender) Write(data []byte) (int, error) {
	old, _ := a.files.ReadFile(a.name)
	return len(data), a.files.WriteFile(a.name, append(old, data...))
}
