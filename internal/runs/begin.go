package runs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/trace"
)

// Begin starts a run in dir, in place of any earlier one. It refuses a folder whose
// index.html is someone's own page.
func Begin(dir string, run trace.Run, secrets *trace.Secrets, listeners ...trace.Listener) (*trace.Recorder, error) {
	if !isRun(dir) && report.HasOtherPage(dir) {
		return nil, fmt.Errorf("%s is not a report, and the run's would replace it: choose another folder", filepath.Join(dir, report.PageName))
	}
	recorder, err := trace.Create(dir, run, secrets, listeners...)
	if err != nil {
		return nil, err
	}
	// A run that is killed must not leave an earlier one's green reports behind.
	hasReports := slices.ContainsFunc(report.Files(), func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
	if hasReports {
		_ = errors.Join(report.Write(dir, &run), review.Save(dir, nil)) // the run's end meets the same fault, and reports it
	}
	return recorder, nil
}
