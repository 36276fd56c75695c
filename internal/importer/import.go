package importer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
)

// Result accounts for one file.
type Result struct {
	File  string    `json:"file"`
	Parts []Part    `json:"parts"`
	Flows []Written `json:"flows"`
}

// Written is one flow on disk.
type Written struct {
	Path  string `json:"path"`
	Place string `json:"place"`
	// Existed is true when the same flow was already there, so nothing was written.
	Existed bool `json:"existed"`
	// Renamed is true when another file had its name.
	Renamed       bool     `json:"renamed"`
	Sentences     int      `json:"sentences"`
	NeedModel     int      `json:"need_model"`
	Preconditions bool     `json:"preconditions_not_run"`
	Doubts        []string `json:"doubts,omitempty"`

	flow *flow.Flow
	dir  string
	stem string
}

// Import writes the cases of files and folders as flows under out. If any file cannot be
// read, the error is a flow.Faults and nothing is written.
func Import(ctx context.Context, paths []string, out string, o Options) ([]Result, error) {
	files, faults := findFiles(paths)
	files, maestroFlows := splitMaestro(files)
	results := make([]Result, len(files))
	taken := map[string]int{}
	for i, file := range files {
		source, err := Read(file, o)
		if fault, ok := errors.AsType[flow.Fault](err); ok {
			faults = append(faults, fault)
			continue
		}
		dir := out
		if len(files) > 1 && len(source.Cases) > 1 {
			dir = filepath.Join(out, freeStem(taken, "/", project.BareName(file)))
		}
		results[i] = Result{File: file, Parts: source.Parts, Flows: []Written{}}
		for _, c := range source.Cases {
			f := c.Flow(file, o)
			results[i].Flows = append(results[i].Flows, Written{Place: c.Place, Doubts: doubtsOf(c, f), flow: f, dir: dir, stem: freeStem(taken, dir, f.Name),
				Preconditions: c.Preconditions != "" && !o.RunPreconditions})
		}
	}
	if len(faults) > 0 {
		return nil, faults.Err()
	}
	err := saveAll(ctx, results)
	m := &maestroImport{out: out, options: o, taken: taken, became: map[string]string{}}
	for _, file := range maestroFlows {
		if err == nil {
			_, err = m.convert(file)
		}
	}
	return append(results, m.results...), err
}

// findFiles lists the files that are named, and those of the known kinds in the folders that are.
func findFiles(paths []string) (files []string, faults flow.Faults) {
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			files = append(files, root)
			continue
		}
		err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			name := entry.Name()
			aside := filepath.Clean(path) != filepath.Clean(root) && (name[0] == '.' || name == "node_modules" || strings.HasPrefix(name, "~$"))
			if entry.IsDir() && aside {
				return filepath.SkipDir
			}
			if !entry.IsDir() && !aside && (isWorkbook(name) || isMaestro(path) || textReaders[suffix(name)] != nil && suffix(name) != ".txt") {
				files = append(files, path)
			}
			return nil
		})
		if err != nil {
			faults = append(faults, flow.Fault{File: root, Message: fmt.Sprintf("It cannot be read: %v.", err)})
		}
	}
	return files, faults
}

// freeStem gives a name that no other flow of this import has in that folder, so that the
// same import always gives the same names.
func freeStem(taken map[string]int, dir, name string) string {
	const longest = 40 // characters, which leaves room for a number
	stem := []rune(project.Stem(name))
	base := project.Stem(string(stem[:min(len(stem), longest)]))
	free := base
	for taken[filepath.Join(dir, free)] > 0 {
		taken[filepath.Join(dir, base)]++
		free = project.Stem(fmt.Sprint(base, "-", taken[filepath.Join(dir, base)]))
	}
	taken[filepath.Join(dir, free)]++
	return free
}

// doubtsOf gives what a person should look at in the flow of a case.
func doubtsOf(c Case, f *flow.Flow) []string {
	doubts := slices.Compact(c.Doubts)
	texts := []string{f.Comment}
	f.Walk(func(step *flow.Step) { texts = append(texts, step.Arg) })
	for _, text := range texts {
		if _, passwords := flow.HidePasswords(text); len(passwords) > 0 {
			return append(doubts, "A password is spelt out. Runs mask it; if it is a real one, make it ${PASSWORD} before you commit the flow.")
		}
	}
	return doubts
}
