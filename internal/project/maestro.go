package project

import (
	"path/filepath"
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/maestro"
	"github.com/artemis/artemis/internal/script"
)

// maestroFolder is where a Maestro project keeps its flows. It is the one hidden folder that is searched.
const maestroFolder = ".maestro"

// parseFlow reads a flow in either format, and reports whether the file is some other YAML or JSON.
func parseFlow(path string, text []byte) (f *flow.Flow, faults flow.Faults, foreign bool) {
	if maestro.Is(text) {
		f, faults = maestro.Parse(path, text)
		return f, faults, false
	}
	f, faults = flow.Parse(path, text)
	return f, faults, len(faults) > 0 && !flow.Resembles(text)
}

// linkFile checks the script or media file that a step names, and reads a script.
func (l *loader) linkFile(file *source, step *flow.Step) {
	if step.Action != flow.RunScript && step.Action != flow.AddMedia || step.Arg == "" {
		return
	}
	path := beside(file.path, step.Arg)
	if fault := checkNamed(file.path, step.Line, path); fault != nil {
		l.faults = append(l.faults, *fault)
		return
	}
	if step.Action == flow.AddMedia {
		return
	}
	text, err := ReadText(path)
	if err != nil {
		l.faults = append(l.faults, faultOf(path, err))
		return
	}
	step.Source = string(text)
	if line, err := script.Check(step.Source); err != nil {
		l.faults = append(l.faults, flow.Fault{File: path, Line: line, Message: "This is not JavaScript that can be run: " + err.Error() + "."})
	}
}

// workspace is a Maestro config.yaml, with the flows in and below its folder.
type workspace struct {
	*maestro.Workspace
	config *source
	faults flow.Faults
	flows  []*source
}

// applyWorkspaces keeps of the Maestro flows in a workspace those that it takes, in its order.
// The files that were named are kept in any case.
func (l *loader) applyWorkspaces(files []*source) []*source {
	byFolder := map[string]*workspace{}
	for _, file := range files {
		if file.workspace != nil {
			byFolder[filepath.Dir(file.path)] = file.workspace
		}
	}
	files = slices.DeleteFunc(files, func(file *source) bool { return file.workspace != nil })
	if len(byFolder) == 0 {
		return files
	}
	var used []*workspace
	files = slices.DeleteFunc(files, func(file *source) bool {
		w, within := nearest(byFolder, file.path)
		if w == nil || file.named || !file.flow.Maestro {
			return false
		}
		if w.flows = append(w.flows, file); len(w.flows) == 1 {
			used = append(used, w)
		}
		// A flow whose header is broken may have lost the tags that would take it in.
		file.named = w.Takes(within, file.flow.Tags) || len(file.flow.App) == 0
		return !file.named
	})
	for _, w := range used {
		l.faults = append(l.faults, w.faults...)
		files = l.putInOrder(w, files)
	}
	return files
}

// nearest gives the workspace that a file lies in, and the file's path from its folder.
func nearest(byFolder map[string]*workspace, path string) (*workspace, string) {
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		if w := byFolder[dir]; w != nil {
			within, _ := filepath.Rel(dir, path) // dir was made from path
			return w, filepath.ToSlash(within)
		}
		if filepath.Dir(dir) == dir {
			return nil, ""
		}
	}
}

// putInOrder moves a workspace's ordered flows to the front. Each goes on from the state that the one before left.
func (l *loader) putInOrder(w *workspace, files []*source) []*source {
	var ordered []*source
	for _, name := range w.Order {
		i := slices.IndexFunc(w.flows, func(file *source) bool {
			return file.flow.Name == name || BareName(file.path) == name
		})
		switch {
		case i < 0:
			l.faultf(w.config, w.OrderLine, "flowsOrder names %q, and no flow here has that name.", name)
		case w.flows[i].named && !slices.Contains(ordered, w.flows[i]):
			if f := w.flows[i].flow; len(ordered) > 0 {
				f.Reset, f.Follows, f.NeedsPass = flow.ResetRestart, ordered[len(ordered)-1].flow, w.Halts
			}
			ordered = append(ordered, w.flows[i])
		}
	}
	return append(ordered, slices.DeleteFunc(files, func(file *source) bool { return slices.Contains(ordered, file) })...)
}

// readWorkspace reports whether the file is a workspace config, which is then no flow.
func (s *source) readWorkspace(text []byte) bool {
	if !maestro.IsWorkspace(filepath.Base(s.path), text) {
		return false
	}
	s.workspace = &workspace{config: s}
	s.workspace.Workspace, s.workspace.faults = maestro.ParseWorkspace(s.path, text)
	return true
}
