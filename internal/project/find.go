package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
)

// finder lists the files that paths select.
type finder struct {
	files  []*source
	byID   map[string]*source
	walked map[string]bool
	faults flow.Faults
}

// identify gives one name for a file, however it was reached.
func identify(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path
}

// add gives the file at path, and whether this is the first time that it is met.
func (f *finder) add(path string) (file *source, first bool) {
	id := identify(path)
	if file := f.byID[id]; file != nil {
		return file, false
	}
	file = &source{path: path}
	f.byID[id] = file
	f.files = append(f.files, file)
	return file, true
}

func (f *finder) find(path string) {
	switch info, err := os.Stat(path); {
	case err != nil:
		matches, _ := filepath.Glob(path) // the shells of Windows leave a pattern to the program
		if len(matches) == 0 || slices.Contains(matches, path) {
			f.faults = append(f.faults, faultOf(path, err))
			return
		}
		for _, match := range matches {
			f.find(match)
		}
	case info.IsDir():
		f.walk(path)
	default:
		file, _ := f.add(path)
		file.named = true
	}
}

func (f *finder) walk(dir string) {
	id := identify(dir)
	if f.walked[id] {
		return
	}
	f.walked[id] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		f.faults = append(f.faults, faultOf(dir, err))
	}
	for _, entry := range entries {
		name, kind := entry.Name(), entry.Type()
		if strings.HasPrefix(name, ".") && name != maestroFolder || name == "node_modules" || name == ConfigFile {
			continue
		}
		path := filepath.Join(dir, name)
		if kind&os.ModeSymlink != 0 {
			kind = 0 // a broken link is read, and so reported
			if info, err := os.Stat(path); err == nil {
				kind = info.Mode().Type()
			}
		}
		if kind.IsDir() {
			f.walk(path)
		} else if kind.IsRegular() && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))) {
			f.add(path)
		}
	}
}
