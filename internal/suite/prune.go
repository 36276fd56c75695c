package suite

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/trace"
)

// A run whose trace has been written to within this time may still be going.
const stillGoing = time.Hour

// prune removes the oldest runs of the project's own folder beyond the number that it keeps.
func prune(config project.Config, thisRun string) error {
	if config.KeepRuns == 0 {
		return nil
	}
	entries, _ := os.ReadDir(project.RunsDir(config)) // no folder is no runs
	var faults []error
	kept := 0
	// Their names begin with their time.
	for i := len(entries) - 1; i >= 0; i-- {
		name := entries[i].Name()
		dir := filepath.Join(project.RunsDir(config), name)
		_, notOurs := time.Parse(folderTime, name[:min(len(name), len(folderTime))])
		info, err := os.Stat(filepath.Join(dir, trace.FileName))
		if notOurs != nil || err != nil || !entries[i].IsDir() {
			continue
		}
		if kept++; kept <= config.KeepRuns || name == thisRun {
			continue
		}
		if run, err := trace.ReadOutlines(dir); err == nil && (run.Ended || time.Since(info.ModTime()) > stillGoing) {
			faults = append(faults, os.RemoveAll(dir))
		}
	}
	return errors.Join(faults...)
}
