package export

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"text/template"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

//go:embed all:templates
var builtin embed.FS

const (
	templateSuffix = ".tmpl"
	// mappingFile defines a template for each Op. It is read, and is no file of the export.
	mappingFile = "mapping.tmpl"
)

// renderer writes a suite with one target's templates.
type renderer struct {
	target    Target
	platform  screen.Platform
	templates *template.Template
	files     map[string][]byte // by their path among the templates
	faults    flow.Faults
	library   map[string]string // the code that fills gaps, by its name
	gaps      map[string]*Gap
}

// newRenderer reads a target's templates, and over them those in the project's folder, if it names one.
func newRenderer(target Target, platform screen.Platform, own string) (*renderer, error) {
	r := &renderer{target: target, platform: platform, files: map[string][]byte{}, gaps: map[string]*Gap{}}
	r.templates = template.New("").Option("missingkey=error").Funcs(template.FuncMap{
		"quote": quote, "pattern": pattern, "unscripted": unscripted, "scriptString": scriptString, "wordEdge": wordEdge,
		"last":         func(all []Locator) Locator { return all[len(all)-1] },
		"milliseconds": func(seconds float64) int { return int(seconds * 1000) },
		"indent":       indent, "include": r.include, "steps": r.steps, "mapped": r.mapped,
		"platform": func() screen.Platform { return r.platform },
		"cannot":   func(reason string) (string, error) { return "", gap(reason) },
	})
	var layers []fs.FS
	for _, name := range target.layers {
		layer, _ := fs.Sub(builtin, "templates/"+name) // fails only for a malformed name
		layers = append(layers, layer)
	}
	if own != "" {
		layers = append(layers, os.DirFS(own))
	}
	for _, layer := range layers {
		if err := r.read(layer); err != nil {
			return nil, fmt.Errorf("the templates in %s cannot be used: %w", own, err)
		}
	}
	return r, nil
}

func (r *renderer) read(layer fs.FS) error {
	return fs.WalkDir(layer, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(layer, name)
		if err == nil && strings.HasSuffix(name, templateSuffix) {
			_, err = r.templates.New(name).Parse(string(content))
		}
		if name != mappingFile {
			delete(r.files, strings.TrimSuffix(name, templateSuffix))
			delete(r.files, name+templateSuffix)
			r.files[name] = content
		}
		return err
	})
}

// gap is why a target cannot express a step.
type gap string

func (g gap) Error() string { return string(g) }

func (r *renderer) include(name string, data any) (string, error) {
	var out strings.Builder
	err := r.templates.ExecuteTemplate(&out, name, data)
	return out.String(), err
}

// mapped gives the code for a step from the row of the mapping with that prefix and its Op.
func (r *renderer) mapped(prefix string, step Step) (string, error) {
	if r.templates.Lookup(prefix+step.Op) == nil {
		return "", gap(fmt.Sprintf("%s has no template for %q", r.target.Name, prefix+step.Op))
	}
	return r.include(prefix+step.Op, step)
}

// steps gives the code for steps, each after its line for the log. It notes each that has none.
func (r *renderer) steps(steps []Step) (string, error) {
	var lines []string
	for _, step := range steps {
		code, err := r.mapped("", step)
		if reason, isGap := errors.AsType[gap](err); isGap && step.source != nil {
			code, err = r.fill(step, reason)
		}
		if reason, isGap := errors.AsType[gap](err); isGap && step.source != nil {
			r.faults = append(r.faults, step.source.fault(reason))
		} else if err != nil {
			return "", err
		}
		if step.Title != "" {
			log, err := r.include("log", step)
			if err != nil {
				return "", err
			}
			lines = append(lines, log)
		}
		if code != "" {
			lines = append(lines, code)
		}
	}
	return strings.Join(lines, "\n"), nil
}

func indent(spaces int, code string) string {
	return strings.ReplaceAll(code, "\n", "\n"+strings.Repeat(" ", spaces))
}

// scope is what the template of a file is given: the suite, and what its path is repeated for.
type scope struct {
	*Suite
	File    *File
	Test    *Routine
	Routine *Routine
	Page    *Page
}

// scopes gives a path for each thing that a word in capitals within it stands for.
func scopes(name string, s *Suite) map[string]scope {
	all := map[string]scope{}
	add := func(word string, spelling Name, one scope) {
		spelt := spelling.Snake()
		if strings.HasSuffix(name, ".java") {
			spelt = spelling.Pascal()
		}
		if strings.Contains(name, word) {
			all[strings.Replace(name, word, spelt, 1)] = one
		}
	}
	for _, file := range s.Files {
		add("FILE", file.Name, scope{Suite: s, File: file})
		for i, test := range file.Tests {
			spelling := file.Name
			if len(file.Tests) > 1 {
				spelling = append(slices.Clone(spelling), "row", fmt.Sprint(i+1))
			}
			add("TEST", spelling, scope{Suite: s, File: file, Test: test})
		}
	}
	for _, routine := range s.Routines {
		add("ROUTINE", routine.Name, scope{Suite: s, File: s.Files[0], Routine: routine})
	}
	for _, page := range s.Pages {
		add("PAGE", page.Name, scope{Suite: s, Page: page})
	}
	if !slices.ContainsFunc([]string{"FILE", "TEST", "ROUTINE", "PAGE"}, func(word string) bool { return strings.Contains(name, word) }) {
		all[name] = scope{Suite: s}
	}
	return all
}

// render gives the files of the export by their paths. A template that gives no text makes no file.
func (r *renderer) render(s *Suite) (map[string][]byte, error) {
	if err := r.findGaps(s); err != nil {
		return nil, err
	}
	out := map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		plain, isTemplate := strings.CutSuffix(name, templateSuffix)
		plain = path.Clean(strings.Replace(plain, "SOURCE", r.target.source, 1))
		if !isTemplate {
			out[plain] = r.files[name]
			continue
		}
		for file, data := range scopes(plain, s) {
			code, err := r.include(name, data)
			if err != nil {
				return nil, err
			}
			if code != "" {
				out[file] = []byte(code)
			}
		}
	}
	return out, nil
}
