package report

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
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

// writeFile replaces a file once all of its new content is written.
func writeFile(path string, render func(io.Writer) error) error {
	draft, err := os.Create(fmt.Sprintf("%s.%d.tmp", path, os.Getpid()))
	if err == nil {
		defer os.Remove(draft.Name())
		content := bufio.NewWriter(draft)
		err = cmp.Or(render(content), content.Flush(), draft.Close())
	}
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	return nil
}
