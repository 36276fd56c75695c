package importer

import (
	"bytes"
	"errors"
	"path/filepath"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/maestro"
	"github.com/artemis/artemis/internal/project"
)

func isMaestro(file string) bool {
	if suffix(file) != ".yaml" && suffix(file) != ".yml" {
		return false
	}
	text, err := project.ReadText(file)
	return err == nil && maestro.Is(text)
}

// maestroImport converts Maestro flows, and before each the flows that it runs.
type maestroImport struct {
	out     string
	options Options
	taken   map[string]int
	// became has the path of each flow that was met: of its conversion or, failing that, its own.
	became  map[string]string
	results []Result
}

// convert leaves a flow as it is, and says why, when an Artemis flow cannot say all that it does.
func (m *maestroImport) convert(file string) (string, error) {
	file, err := filepath.Abs(file)
	if err != nil || m.became[file] != "" {
		return m.became[file], err
	}
	m.became[file] = file
	text, err := project.ReadText(file)
	if err != nil || !maestro.Is(text) {
		return file, nil //nolint:nilerr // check reports a sub-flow that is missing
	}
	lines := bytes.Count(bytes.TrimRight(text, "\n"), []byte("\n")) + 1
	result := Result{File: project.Relative(file), Parts: []Part{{Rows: lines, Imported: lines, Skipped: []Skipped{}}}, Flows: []Written{}}
	f, faults := maestro.Convert(file, text)
	if len(faults) > 0 {
		reason := linePlace(faults[0].Line) + ": " + faults[0].Message
		result.Parts[0].Imported, result.Parts[0].Skipped = 0, []Skipped{{From: 1, To: lines, Rows: lines, Reason: reason}}
		m.results = append(m.results, result)
		return file, nil
	}
	if err := m.repoint(f, file); err != nil {
		return "", err
	}
	if f.Comment = "From " + filepath.Base(file); m.options.App != "" {
		f.App = flow.App{"": m.options.App}
	}
	name := project.BareName(file)
	w := Written{Place: linePlace(1), flow: f, dir: m.out, stem: freeStem(m.taken, m.out, name)}
	if !w.findSame() {
		if err := w.save(); err != nil {
			return "", err
		}
	}
	result.Flows = append(result.Flows, w)
	m.results = append(m.results, result)
	m.became[file], err = filepath.Abs(w.Path)
	return m.became[file], err
}

// repoint makes the paths in a flow lead from its new folder.
func (m *maestroImport) repoint(f *flow.Flow, file string) (failed error) {
	f.Walk(func(step *flow.Step) {
		if step.Action != flow.Use && step.Action != flow.AddMedia {
			return
		}
		path := filepath.FromSlash(step.Arg)
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(file), path)
		}
		var err error
		if step.Action == flow.Use {
			path, err = m.convert(path)
		}
		step.Arg, failed = project.PathFrom(m.out, path), errors.Join(failed, err)
	})
	return failed
}

func splitMaestro(files []string) (others, flows []string) {
	for _, file := range files {
		if isMaestro(file) {
			flows = append(flows, file)
		} else {
			others = append(others, file)
		}
	}
	return others, flows
}
