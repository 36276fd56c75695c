package runs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/trace"
)

// Findings gives the results of the exploration in dir.
func Findings(dir string) (*trace.Exploration, error) {
	x, err := trace.ReadExploration(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the run in %s is not an exploration", dir)
	}
	return x, err
}

func finding(dir string, number int) (*trace.Exploration, *trace.Finding, error) {
	x, err := Findings(dir)
	if err != nil {
		return nil, nil, err
	}
	if number < 1 || number > len(x.Findings) {
		return nil, nil, fmt.Errorf("the exploration has no finding %d", number)
	}
	return x, &x.Findings[number-1], nil
}

// Confirm notes that a person takes a finding, counted from 1, for a fault. The exploration
// then fails, and its reports say so.
func Confirm(dir string, number int) error {
	x, found, err := finding(dir, number)
	if err != nil || found.Standing == trace.Confirmed {
		return err
	}
	run, err := trace.ReadOutlines(dir)
	if err != nil {
		return err
	}
	found.Standing, found.Reason = trace.Confirmed, "A person confirmed it."
	if err := trace.WriteExploration(dir, x, trace.NewSecrets()); err != nil {
		return err
	}
	return report.Write(dir, run)
}

// PinFinding saves the path to a finding, counted from 1, as a flow in flowsDir.
func PinFinding(dir string, number int, flowsDir string) (string, error) {
	_, found, err := finding(dir, number)
	if err != nil {
		return "", err
	}
	if found.Flow == "" {
		return "", fmt.Errorf("finding %d has no flow to pin", number)
	}
	return Pin(dir, found.Flow, flowsDir)
}

// Pin copies a flow that a run made, with its lock, from the run's folder into flowsDir, and
// gives its new path. No person wrote it, so it may run no script but those of the project's own sub-flows.
func Pin(dir, name, flowsDir string) (string, error) {
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	text, err := folder.ReadFile(name)
	if err != nil {
		return "", err
	}
	f, faults := flow.Parse(filepath.Join(dir, name), text)
	if err := faults.Err(); err != nil {
		return "", err
	}
	f.Comment = openingComment(string(text))
	if err := move(f, dir, flowsDir); err != nil {
		return "", fmt.Errorf("%s was not pinned: %w", name, err)
	}
	if _, err := folder.Stat(project.LockPath(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	l, err := project.ReadLock(f.File)
	if err != nil {
		return "", err
	}
	return project.CreateFlow(flowsDir, cmp.Or(f.Name, "pinned"), f, l)
}

func openingComment(text string) (comment string) {
	for line := range strings.Lines(text) {
		said, is := strings.CutPrefix(line, "# ")
		if !is {
			break
		}
		comment += said
	}
	return comment
}

// move makes the paths in a flow of the run in dir hold from flowsDir.
func move(f *flow.Flow, dir, flowsDir string) (refusal error) {
	from := func(base, named string) string {
		if !filepath.IsAbs(named) {
			named = filepath.Join(filepath.Dir(f.File), named)
		}
		base, _ = filepath.Abs(base) // it fails only with no working directory
		named, _ = filepath.Abs(named)
		path, err := filepath.Rel(base, named)
		refusal = cmp.Or(refusal, err)
		return filepath.ToSlash(path)
	}
	f.Walk(func(step *flow.Step) {
		switch {
		case step.Action == flow.Script:
			refusal = errors.New("it has a script step, which only a person can add")
		case step.Action != flow.Use:
		case !strings.HasPrefix(from(dir, step.Arg), "../") || strings.Contains(step.Arg, `\`):
			refusal = errors.New("it uses a sub-flow that is not the project's own")
		default:
			step.Arg = from(flowsDir, step.Arg)
		}
	})
	for platform, app := range f.App {
		if _, err := os.Stat(filepath.Join(filepath.Dir(f.File), app)); err == nil {
			f.App[platform] = from(flowsDir, app)
		}
	}
	return refusal
}
