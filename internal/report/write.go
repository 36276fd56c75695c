package report

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/artemis/artemis/internal/trace"
)

// PageName is the name of the web page in a run's folder.
const PageName = "index.html"

const junitName = "junit.xml"

// Files names what Write writes.
func Files() []string { return []string{PageName, junitName, TimingsName} }

// Write puts junit.xml, timings.json and index.html in the run's folder. The run may be unfinished.
// When the folder holds an exploration's results, both take their verdict from those.
func Write(dir string, run *trace.Run) error {
	explored, err := trace.ReadExploration(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return errors.Join(
		writeFile(filepath.Join(dir, junitName), func(w io.Writer) error { return writeJUnit(w, run, explored) }),
		writeFile(filepath.Join(dir, TimingsName), func(w io.Writer) error { return writeTimings(w, run) }),
		writeFile(filepath.Join(dir, PageName), func(w io.Writer) error { return writePage(w, dir, run, explored) }),
	)
}

func writeFile(path string, render func(io.Writer) error) error {
	if err := trace.ReplaceFile(path, render); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	return nil
}
