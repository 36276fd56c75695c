package studio

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/maestro"
	"github.com/artemis/artemis/internal/project"
)

// flowsFolder is where new flows go.
const flowsFolder = "flows"

// document is a flow in a page's editor, saved or not.
type document struct {
	Name string `json:"name"` // its path from the project's folder
	File string `json:"file"` // its path as a trace has it
	Text string `json:"text"` // with \n between its lines
	// Revision tells whether the file has been changed by anything else.
	Revision string `json:"revision"`
}

func isFlowName(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name))) && path.Base(name) != project.ConfigFile
}

func (s *Studio) listFlows(nothing) ([]string, error) {
	names := []string{}
	err := fs.WalkDir(s.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case isFlowName(name):
			if _, err := s.openFlow(document{Name: name}); err == nil {
				names = append(names, name)
			}
		}
		return nil
	})
	return names, err
}

func (s *Studio) openFlow(asked document) (document, error) {
	file, err := s.pathOf(asked.Name)
	if err != nil {
		return document{}, err
	}
	info, err := s.root.Stat(asked.Name)
	if err != nil || !isFlowName(asked.Name) || !info.Mode().IsRegular() || info.Size() > flow.MaxFileSize {
		return document{}, fmt.Errorf("there is no flow %s", asked.Name)
	}
	raw, err := s.root.ReadFile(asked.Name)
	if err != nil {
		return document{}, err
	}
	text, err := project.ReadText(file)
	if err != nil {
		return document{}, err
	}
	if !flow.Resembles(text) || maestro.Is(text) {
		return document{}, fmt.Errorf("%s is not an Artemis flow", asked.Name)
	}
	return document{Name: asked.Name, File: file, Text: strings.ReplaceAll(string(text), "\r\n", "\n"), Revision: revisionOf(raw)}, nil
}

func revisionOf(content []byte) string {
	digest := sha256.Sum256(content)
	return hex.EncodeToString(digest[:])
}

type newFlow struct{ Title, App string }

// createFlow gives the start of a flow under a free name. Nothing is written until it is saved.
func (s *Studio) createFlow(asked newFlow) (document, error) {
	f := &flow.Flow{Name: strings.TrimSpace(asked.Title)}
	if f.Name == "" {
		return document{}, errors.New("the flow needs a name")
	}
	if app := strings.TrimSpace(asked.App); app != "" {
		f.App = flow.App{"": app}
	} else {
		f.App = s.options.AppToWrite(filepath.Join(s.dir, flowsFolder))
	}
	for n := 1; ; n++ {
		name := path.Join(flowsFolder, project.Stem(f.Name)+strings.TrimSuffix(fmt.Sprint("-", n), "-1")+".yaml")
		file, err := s.pathOf(name)
		if _, taken := s.root.Lstat(name); err != nil || taken != nil {
			return document{Name: name, File: file, Text: string(f.Text()) + "steps:\n"}, err
		}
	}
}

// saveFlow writes the text as it is, with the file's own line endings, whether or not it has faults.
func (s *Studio) saveFlow(d document) (document, error) {
	file, err := s.pathOf(d.Name)
	if err != nil {
		return d, err
	}
	content := []byte(d.Text)
	switch old, err := s.root.ReadFile(d.Name); {
	case !isFlowName(d.Name), d.Revision == "" && path.Dir(d.Name) != flowsFolder:
		return d, fmt.Errorf("a new flow is a .yaml file in the folder %s", flowsFolder)
	case len(content) > flow.MaxFileSize:
		return d, fmt.Errorf("a flow may have at most %d MB", flow.MaxFileSize>>20)
	case errors.Is(err, fs.ErrNotExist) && path.Dir(d.Name) == flowsFolder:
	case err != nil:
		return d, err
	case revisionOf(old) != d.Revision:
		return d, fmt.Errorf("%s has changed on disk, so it was not saved: copy your edits, and open it again", d.Name)
	case bytes.Contains(old, []byte("\r\n")):
		content = bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n"))
	}
	d.Revision = revisionOf(content)
	return d, project.WriteFile(file, content)
}

// draft loads a document, which may have no steps yet.
func (s *Studio) draft(d document) (*flow.Flow, error) {
	file, err := s.pathOf(d.Name)
	if err != nil {
		return nil, err
	}
	if parsed, _ := flow.Parse(file, []byte(d.Text)); len(parsed.Steps) == 0 {
		if padded, err := appendStep(d.Text, flow.Step{Action: flow.Back}); err == nil {
			f, err := s.load(file, []byte(padded))
			if f != nil {
				f.Steps = nil
			}
			return f, err
		}
	}
	return s.load(file, []byte(d.Text))
}

type problem struct {
	Line    int    `json:"line"` // 0 when it is in another file
	Message string `json:"message"`
}

type checked struct {
	Problems []problem `json:"problems"`
	Unset    []string  `json:"unset"` // the variables that a run would lack
}

func (s *Studio) checkFlow(d document) (checked, error) {
	out := checked{Problems: []problem{}, Unset: []string{}}
	f, err := s.draft(d)
	faults, inFiles := errors.AsType[flow.Faults](err)
	if err != nil && !inFiles {
		out.Problems = append(out.Problems, problem{Message: err.Error()})
	}
	for _, fault := range faults {
		if filepath.Clean(fault.File) == filepath.Clean(d.File) {
			out.Problems = append(out.Problems, problem{fault.Line, fault.Message})
		} else {
			out.Problems = append(out.Problems, problem{Message: fault.Error()})
		}
	}
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		out.Unset = append(out.Unset, s.options.Unset(f)...)
	}
	return out, nil
}

// give sets a variable for as long as the studio runs. No page is ever told its value.
func (s *Studio) give(v flow.Variable) (nothing, error) {
	if !flow.IsName(v.Name) {
		return nothing{}, fmt.Errorf("%q is not the name of a variable", v.Name)
	}
	return nothing{}, s.job(acting, func(context.Context) error {
		s.update(func(*state) { s.given[v.Name] = v.Value })
		return nil
	})
}
