// Package project reads and writes a project's files: flows, their data, and artemis.yaml.
package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/moby/sys/atomicwriter"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/artemis/artemis/internal/flow"
)

const maxFileSize = 64 << 20

// LockPath gives the path of a flow's lock.
func LockPath(flowFile string) string {
	return strings.TrimSuffix(flowFile, filepath.Ext(flowFile)) + ".lock"
}

// WriteFile replaces a file in one step, so that a reader or a crash never meets half of it.
// It makes missing folders, keeps the file's permissions and writes through a symbolic link.
func WriteFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	err := atomicwriter.WriteFile(path, data, mode)
	// Windows replaces no file that is open, as in another run or a virus scanner.
	for tries := 0; err != nil && runtime.GOOS == "windows" && tries < 20; tries++ {
		time.Sleep(50 * time.Millisecond)
		err = atomicwriter.WriteFile(path, data, mode)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // its path is that of the draft
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// ReadText reads a file in UTF-8, or in UTF-16 with a byte-order mark, and gives it in UTF-8
// without the mark. The error for a missing file is fs.ErrNotExist to errors.Is.
func ReadText(path string) ([]byte, error) {
	text, err := decode(path)
	if err != nil {
		return nil, err
	}
	if fault := checkText(path, text); fault != nil {
		return nil, *fault
	}
	return text, nil
}

// ReadFile is os.ReadFile for a file that a user names, which may be of any size.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(content) > maxFileSize {
		return nil, flow.Fault{File: path, Message: fmt.Sprintf("The file is larger than %d MB.", maxFileSize>>20)}
	}
	return content, err
}

func decode(path string) ([]byte, error) {
	raw, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), raw)
	return text, err
}

func checkText(path string, text []byte) *flow.Fault {
	line := 0
	for content := range bytes.Lines(text) {
		if line++; !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
			return &flow.Fault{File: path, Line: line, Message: "The file is not UTF-8 text. Save it as UTF-8."}
		}
	}
	return nil
}

// faultOf turns the error of reading a file into a fault of that file.
func faultOf(path string, err error) flow.Fault {
	if fault, ok := errors.AsType[flow.Fault](err); ok {
		return fault
	}
	if errors.Is(err, fs.ErrNotExist) {
		return flow.Fault{File: path, Message: "There is no such file or folder."}
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return flow.Fault{File: path, Message: fmt.Sprintf("It cannot be read: %v.", err)}
}

// beside resolves a path that a file names, in the spelling of any system.
func beside(file, named string) string {
	named = filepath.FromSlash(strings.ReplaceAll(named, `\`, "/"))
	if filepath.IsAbs(named) {
		return filepath.Clean(named)
	}
	return filepath.Join(filepath.Dir(file), named)
}

// Named gives the paths of the files that a flow names itself: its sub-flows, data and media.
func Named(f *flow.Flow) (paths []string) {
	if f.DataFile != "" {
		paths = append(paths, beside(f.File, f.DataFile))
	}
	f.Walk(func(step *flow.Step) {
		if step.Arg != "" && (step.Action == flow.Use || step.Action == flow.AddMedia) {
			paths = append(paths, beside(f.File, step.Arg))
		}
	})
	return paths
}
