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
)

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
		return project.PathFrom(base, named)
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
