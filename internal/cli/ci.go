package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/trace"
)

const allureHelp = "also write Allure results to this folder"

// publish gives a run to the CI tools: to Allure when a folder is named, and to GitHub when this is one of its jobs.
func (p Process) publish(run *trace.Run, dir, allure string) (err error) {
	if allure != "" {
		err = report.WriteAllure(allure, run, dir)
	}
	if p.Environment.Get("GITHUB_ACTIONS") != "true" {
		return err
	}
	report.Annotate(p.Stderr, run, func(file string) string {
		whole, _ := filepath.Abs(file) // it fails only with no working directory
		if within, err := filepath.Rel(p.Environment.Get("GITHUB_WORKSPACE"), whole); err == nil && filepath.IsLocal(within) {
			file = within
		}
		return filepath.ToSlash(file)
	})
	if path := p.Environment.Get("GITHUB_STEP_SUMMARY"); path != "" {
		err = errors.Join(err, appendTo(path, report.Summary(run)))
	}
	return err
}

func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
