// Package review keeps what a run proposes, heals, repairs and baselines, and makes permanent
// those that a person accepts.
package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
)

// FileName is the name of the proposals in a run's folder.
const FileName = "proposals.json"

const formatVersion = 1

type file struct {
	Version   int               `json:"version"`
	Proposals []runner.Proposal `json:"proposals"`
}

// Save puts a run's proposals in its folder, in place of those of any earlier run there.
func Save(dir string, proposals []runner.Proposal) error {
	path := filepath.Join(dir, FileName)
	if len(proposals) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	for i, p := range proposals {
		// The folder may be taken to another machine.
		proposals[i].File = filepath.ToSlash(project.Relative(p.File))
	}
	text, err := json.MarshalIndent(file{formatVersion, proposals}, "", " ")
	if err != nil {
		return err
	}
	return project.WriteFile(path, text)
}

// Load reads the proposals of the run in dir.
func Load(dir string) ([]runner.Proposal, error) {
	if _, err := os.Stat(filepath.Join(dir, trace.FileName)); err != nil {
		return nil, fmt.Errorf("%s is not the folder of a run: it has no %s", dir, trace.FileName)
	}
	text, err := os.ReadFile(filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var saved file
	if err := json.Unmarshal(text, &saved); saved.Version > formatVersion {
		return nil, fmt.Errorf("the run in %s was made by a newer Artemis", dir)
	} else if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", filepath.Join(dir, FileName), err)
	}
	for i, p := range saved.Proposals {
		if p.Repair != nil && !isSound(p.Repair) {
			return nil, fmt.Errorf("%s is damaged: a repair has a step that no run proposes", filepath.Join(dir, FileName))
		}
		if p.Baseline == "" && p.Repair == nil && (p.Heal == nil || p.Entry == nil || p.Entry.Element == nil) {
			return nil, fmt.Errorf("%s is damaged: a heal has no element", filepath.Join(dir, FileName))
		}
		saved.Proposals[i].File = filepath.FromSlash(p.File)
	}
	return saved.Proposals, nil
}

// LastRun gives the folder of the project's latest run.
func LastRun(config project.Config) (string, error) {
	runs := project.RunsDir(config)
	entries, _ := os.ReadDir(runs) // no folder is no runs
	var last string
	var lastAt time.Time
	for _, entry := range entries {
		dir := filepath.Join(runs, entry.Name())
		if info, err := os.Stat(filepath.Join(dir, trace.FileName)); err == nil && !info.ModTime().Before(lastAt) {
			last, lastAt = dir, info.ModTime()
		}
	}
	if last == "" {
		return "", fmt.Errorf("there is no run in %s: name the run's folder", project.Relative(runs))
	}
	return project.Relative(last), nil
}
