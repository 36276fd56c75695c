package studio

import (
	"fmt"
	"path/filepath"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/maestro"
	"github.com/artemis/artemis/internal/project"
)

// pathOf gives a path that opens from the working directory for one that a page names, from the project's folder.
func (s *Studio) pathOf(name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("%q is not a path within the project", name)
	}
	path := project.Relative(filepath.Join(s.dir, name))
	_, err := s.nameOf(path)
	return path, err
}

// nameOf is the reverse of pathOf, and as strict.
func (s *Studio) nameOf(path string) (string, error) { return project.Within(s.options.Config, path) }

func (s *Studio) read(path string) ([]byte, error) {
	name, err := s.nameOf(path)
	if err != nil {
		return nil, err
	}
	return s.root.ReadFile(name)
}

func (s *Studio) confineRuns() error {
	_, err := s.nameOf(project.RunsDir(s.options.Config))
	return err
}

// confine refuses a flow that would have any file outside the project read or written, before one is.
func (s *Studio) confine(f *flow.Flow) error { return s.confineOnce(f, map[string]bool{}) }

func (s *Studio) confineOnce(f *flow.Flow, seen map[string]bool) error {
	for _, path := range []string{f.File, project.LockPath(f.File)} {
		if _, err := s.nameOf(path); err != nil {
			return err
		}
	}
	for _, path := range project.Named(f) {
		name, err := s.nameOf(path)
		if err != nil {
			return err
		}
		if seen[name] {
			continue
		}
		seen[name] = true
		// What cannot be read is reported when the flow is loaded.
		text, _ := project.ReadText(path)
		if maestro.Is(text) {
			return fmt.Errorf("%s is a Maestro flow, which the studio does not run", name)
		}
		named, _ := flow.Parse(path, text)
		if err := s.confineOnce(named, seen); err != nil {
			return err
		}
	}
	return nil
}

// load reads a text as the flow at path.
func (s *Studio) load(path string, text []byte) (*flow.Flow, error) {
	// What Parse cannot read, such as a Maestro flow, may name files that confine does not see.
	f, faults := flow.Parse(path, text)
	if err := faults.Err(); err != nil {
		return nil, err
	}
	if err := s.confine(f); err != nil {
		return nil, err
	}
	return project.LoadText(path, text)
}

// checkSaved refuses the flow at path if load would.
func (s *Studio) checkSaved(path string) error {
	if _, err := s.nameOf(path); err != nil {
		return err
	}
	text, err := project.ReadText(path)
	if err == nil {
		_, err = s.load(path, text)
	}
	return err
}
