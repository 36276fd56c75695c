package project

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/maestro"
	"github.com/artemis/artemis/internal/words"
)

const (
	maxUseDepth = 20      // flows within one another
	maxSteps    = 100_000 // in one case, with its sub-flows written out
)

// source is one file that was selected or used.
type source struct {
	path    string
	named   bool // given by its own path, so a case whatever else holds
	used    bool
	folds   bool
	foreign bool // YAML or JSON that is no flow
	// workspace is set for Maestro's config.yaml.
	workspace *workspace

	flow   *flow.Flow
	faults flow.Faults

	linked       bool
	depth, steps int // with its sub-flows
}

// Load reads the flows at paths, which are files or folders, with their sub-flows and data.
// In a folder, a flow that another one uses is not a case of its own.
// Faults in files come all at once, as flow.Faults.
func Load(paths []string) ([]*flow.Flow, error) { return load(paths, math.MaxInt) }

func load(paths []string, foldAbove int) ([]*flow.Flow, error) {
	l := newLoader()
	for _, path := range paths {
		l.find(filepath.Clean(path))
	}
	selected := slices.Clone(l.files)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range selected {
		group.Go(func() error {
			file.folds = len(selected) > foldAbove
			file.read()
			return nil
		})
	}
	_ = group.Wait() // each file keeps its own faults

	selected = slices.DeleteFunc(l.applyWorkspaces(selected), func(file *source) bool { return file.foreign && !file.named })
	for _, file := range selected {
		l.link(file, nil)
	}
	l.checkLocks()
	if err := l.faults.Err(); err != nil {
		return nil, err
	}
	for _, file := range l.files {
		if file.used {
			*file.flow = *Unfold(file.flow)
		}
	}
	var cases []*flow.Flow
	for _, file := range selected {
		if file.named || !file.used {
			cases = append(cases, file.flow)
		}
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("no flow is in %s; a flow is a .yaml, .yml or .json file with steps", cmp.Or(strings.Join(paths, ", "), "the paths given"))
	}
	return cases, nil
}

// LoadText reads a flow as if the text were the file at path, with its sub-flows and data.
func LoadText(path string, text []byte) (*flow.Flow, error) {
	l := newLoader()
	file, _ := l.add(path)
	file.parse(text)
	l.link(file, nil)
	return file.flow, l.faults.Err()
}

// Link loads the sub-flows of steps that have no file, as if they stood in a flow in dir.
func Link(dir string, steps []flow.Step) ([]flow.Step, error) {
	l := newLoader()
	file, _ := l.add(filepath.Join(dir, "(step)"))
	file.flow = &flow.Flow{Steps: steps}
	l.link(file, nil)
	return steps, l.faults.Err()
}

func (s *source) read() {
	text, err := decode(s.path)
	if err != nil {
		s.flow, s.faults = &flow.Flow{File: s.path}, flow.Faults{faultOf(s.path, err)}
		return
	}
	s.parse(text)
}

func (s *source) parse(text []byte) {
	s.flow = &flow.Flow{File: s.path}
	if fault := checkText(s.path, text); fault != nil {
		s.faults = flow.Faults{*fault}
		text = []byte(strings.ReplaceAll(string(text), "\x00", ""))
		s.foreign = !flow.Resembles(text) && !maestro.Is(text)
		return
	}
	if s.readWorkspace(text) {
		s.faults = flow.Faults{{File: s.path, Message: "This is the config of a Maestro workspace, not a flow."}}
		return
	}
	s.flow, s.faults, s.foreign = parseFlow(s.path, text)
	steps := 0
	if s.flow.Walk(func(*flow.Step) { steps++ }); steps > lock.MaxSteps {
		s.faults = append(s.faults, flow.Fault{File: s.path, Message: fmt.Sprintf("The file has more than %d steps. Move some to sub-flows.", lock.MaxSteps)})
	}
	stem := BareName(s.path)
	s.flow.Name = cmp.Or(s.flow.Name, words.Tidy(s.flow.Task), stem)
	if s.flow.DataFile != "" {
		s.faults = append(s.faults, loadData(s.flow)...)
	}
	if s.folds && len(s.faults) == 0 {
		fold(s.flow, text)
	}
}

type loader struct{ finder }

func newLoader() *loader {
	return &loader{finder{byID: map[string]*source{}, walked: map[string]bool{}}}
}

func (l *loader) faultf(file *source, line int, format string, args ...any) {
	l.faults = append(l.faults, flow.Fault{File: file.path, Line: line, Message: fmt.Sprintf(format, args...)})
}

// link sets Sub on each use step of a file. callers are the files that led to it.
func (l *loader) link(file *source, callers []*source) {
	if file.linked {
		return
	}
	file.linked = true
	l.faults = append(l.faults, file.faults...)
	callers = append(callers, file)
	if file.flow.Folded != nil {
		file.steps = file.flow.Folded.Steps
	}
	file.flow.Walk(func(step *flow.Step) {
		file.steps++
		l.linkFile(file, step)
		if step.Action != flow.Use || step.Arg == "" {
			return
		}
		sub := l.subFlow(step, callers)
		if sub == nil {
			return
		}
		l.link(sub, callers)
		switch {
		case sub.depth == maxUseDepth:
			l.faultf(file, step.Line, "Sub-flows may nest at most %d deep.", maxUseDepth)
		case file.steps+sub.steps > maxSteps:
			l.faultf(file, step.Line, "With its sub-flows the flow has more than %d steps. Split it up.", maxSteps)
		case len(sub.flow.Data) > 0:
			l.faultf(file, step.Line, "%s has data rows, so it cannot be a sub-flow. Move them to the flow that uses it.", sub.path)
		default:
			step.Sub = sub.flow
			file.depth, file.steps = max(file.depth, sub.depth+1), file.steps+sub.steps
		}
	})
}

// subFlow gives the file that a use step names, or nil after noting why not.
func (l *loader) subFlow(step *flow.Step, callers []*source) *source {
	file := callers[len(callers)-1]
	path := beside(file.path, step.Arg)
	if fault := checkNamed(file.path, step.Line, path); fault != nil {
		l.faults = append(l.faults, *fault)
		return nil
	}
	sub, first := l.add(path)
	if first {
		sub.read()
	}
	sub.used = true
	if start := slices.Index(callers, sub); start >= 0 {
		var circle []string
		for _, caller := range callers[start:] {
			circle = append(circle, caller.path)
		}
		l.faultf(file, step.Line, "A flow cannot use itself: %s → %s.", strings.Join(circle, " → "), sub.path)
		return nil
	}
	return sub
}

// checkNamed gives a fault of the line that names path, if no file is there.
func checkNamed(file string, line int, path string) *flow.Fault {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() || os.IsPermission(err) {
		return nil
	}
	message := fmt.Sprintf("There is no file %q.", path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // with no folder there is nothing to suggest
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && entry.Name() != filepath.Base(file) && filepath.Ext(entry.Name()) != ".lock" {
			names = append(names, entry.Name())
		}
	}
	name := words.Shorten(filepath.Base(path), 255)
	if meant := cmp.Or(words.Nearest(name, names), words.Nearest(name+".yaml", names)); meant != "" {
		message += fmt.Sprintf(" Did you mean %q?", meant)
	}
	return &flow.Fault{File: file, Line: line, Message: message}
}

// checkLocks refuses two flows that would write one lock, on a disk that ignores case too.
func (l *loader) checkLocks() {
	owners := map[string]*source{}
	for _, file := range l.files {
		if !file.linked {
			continue
		}
		path, _ := filepath.Abs(LockPath(file.path)) // it fails only with no working directory
		if other := owners[strings.ToLower(path)]; other != nil {
			l.faultf(file, 0, "It would share %s with %s. Rename one of them.", LockPath(file.path), other.path)
		}
		owners[strings.ToLower(path)] = file
	}
}
