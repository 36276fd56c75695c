package trace

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Read gives the run that is recorded in dir. A trace that was cut off gives what had finished.
func Read(dir string) (*Run, error) { return read(dir, false) }

// ReadOutlines is Read for a run of any size: of each case that has ended it keeps the outline.
func ReadOutlines(dir string) (*Run, error) { return read(dir, true) }

func read(dir string, outlines bool) (*Run, error) {
	path := filepath.Join(dir, FileName)
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the run in %s: %w", dir, err)
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	run, size, err := readHead(lines)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	b := &builder{path: path, run: run, size: size, outlines: outlines}
	for number := 2; ; number++ {
		line, readErr := lines.ReadBytes('\n')
		last := errors.Is(readErr, io.EOF)
		if readErr != nil && !last {
			return nil, readErr
		}
		if last && !json.Valid(line) {
			return run, nil
		}
		var e event
		if err = json.Unmarshal(line, &e); err == nil {
			err = b.add(e, len(line))
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: the trace is damaged: %w", path, number, err)
		}
	}
}

var (
	errNotATrace = errors.New("this is not an Artemis trace")
	errNewer     = errors.New("upgrade Artemis to open it")
)

// readHead reads the first line of a trace, and gives its length too.
func readHead(lines *bufio.Reader) (*Run, int64, error) {
	line, err := lines.ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, 0, err
	}
	var head event
	err = json.Unmarshal(line, &head) // a newer format may not fit, and still tells its version
	run := cmp.Or(head.Run, &Run{})
	switch {
	case head.Kind == runBegan && run.Version > FormatVersion:
		return nil, 0, fmt.Errorf("the trace has format %d, and this release reads up to %d: %w", run.Version, FormatVersion, errNewer)
	case err != nil, head.Kind != runBegan, run.Version < 1:
		return nil, 0, errNotATrace
	}
	return run, int64(len(line)), nil
}
