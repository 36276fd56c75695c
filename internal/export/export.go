package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

// Options say what to export to.
type Options struct {
	Target   Target
	Platform screen.Platform // by default, the first of the target's that a lock has
	App      string          // overrides that of the flows
	// Templates is a folder whose files replace or add to the target's.
	Templates string
	Config    project.Config

	drafts map[string]string // code on trial, over that of the library
}

// Export is a project of tests, not yet on disk.
type Export struct {
	Target Target
	Suite  *Suite
	Files  map[string][]byte
	// Unrecorded lists the flows that have not passed on the platform, and so lack ids and effects.
	Unrecorded []string

	secrets map[string]string // those that the flows spell out, by their names in the environment
}

// New makes the export of flows. The steps that it cannot express are its error, as flow.Faults.
func New(flows []*flow.Flow, o Options) (*Export, error) {
	books, recorded := map[*flow.Flow]*runner.Book{}, map[*flow.Flow][]screen.Platform{}
	for _, top := range flows {
		for _, f := range runner.Flows(top) {
			if books[f] != nil {
				continue
			}
			l, err := project.ReadLock(f.File)
			if err != nil {
				return nil, flow.Faults{project.LockFault(f.File, err)}
			}
			books[f], recorded[f] = runner.NewBook(f, l, false), platformsOf(l)
		}
	}
	platform, err := choosePlatform(o, slices.Concat(slices.Collect(maps.Values(recorded))...))
	if err != nil {
		return nil, err
	}
	r, err := newRenderer(o.Target, platform, o.Templates)
	if err != nil {
		return nil, err
	}
	kept, err := readLibrary(o.Config)
	if err != nil {
		return nil, err
	}
	r.library = merged(kept.Code[shelfOf(o.Target, platform)], o.drafts)
	c := compile(flows, compiler{config: o.Config, app: o.App, books: books}, platform)
	e := &Export{Target: o.Target, Suite: c.suite, secrets: map[string]string{}}
	if e.Files, err = r.render(c.suite); err != nil {
		return nil, err
	}
	for value, name := range c.vault.names {
		e.secrets[name] = value
	}
	for _, f := range flows {
		if !slices.Contains(recorded[f], platform) {
			e.Unrecorded = append(e.Unrecorded, f.File)
		}
	}
	return e, append(c.faults, r.faults...).Err()
}

func platformsOf(l *lock.Lock) (platforms []screen.Platform) {
	for _, slot := range l.Steps {
		platforms = slices.AppendSeq(platforms, maps.Keys(slot.Entries))
	}
	return platforms
}

func choosePlatform(o Options, recorded []screen.Platform) (screen.Platform, error) {
	able := o.Target.Platforms
	if o.Platform != "" && !slices.Contains(able, o.Platform) {
		return "", fmt.Errorf("%s is for %s, and not for %q", o.Target.Name, strings.Trim(fmt.Sprint(able), "[]"), o.Platform)
	}
	if o.Platform != "" {
		return o.Platform, nil
	}
	return able[max(0, slices.IndexFunc(able, func(p screen.Platform) bool { return slices.Contains(recorded, p) }))], nil
}

// Needs lists the variables that the environment must hold when the export runs.
func (e *Export) Needs() []string {
	var needs []string
	if slices.ContainsFunc(e.Suite.Files, func(f *File) bool { return f.App == "" }) {
		needs = append(needs, e.Target.prefix+"APP")
	}
	for _, name := range e.Suite.Needs {
		needs = append(needs, e.Target.prefix+name)
	}
	return needs
}

func (e *Export) names() []string { return slices.Sorted(maps.Keys(e.Files)) }

// Write saves the files under dir. Unless told to replace them, it writes nothing when one
// that is there has other content, since an export is meant to be edited.
func (e *Export) Write(dir string, replace bool) error {
	var changed, clashing []string
	for _, name := range e.names() {
		old, err := os.ReadFile(filepath.Join(dir, name))
		if err == nil && bytes.Equal(old, e.Files[name]) {
			continue
		}
		if changed = append(changed, name); !errors.Is(err, fs.ErrNotExist) {
			clashing = append(clashing, name)
		}
	}
	if len(clashing) > 0 && !replace {
		return fmt.Errorf("%s already has other content in %s, so nothing was written. Choose another folder, or replace them with --force", dir, strings.Join(clashing, ", "))
	}
	for _, name := range changed {
		if err := project.WriteFile(filepath.Join(dir, name), e.Files[name]); err != nil {
			return err
		}
	}
	return nil
}

// Run runs the export that is in dir. It is given the secrets that the flows spell out.
// When its tests fail, the error is an *exec.ExitError.
func (e *Export) Run(ctx context.Context, dir string, environment []string, output io.Writer) error {
	command := exec.CommandContext(ctx, e.Target.Command[0], e.Target.Command[1:]...)
	command.Dir, command.Stdout, command.Stderr, command.Env = dir, output, output, slices.Clone(environment)
	for _, pair := range environment {
		if name, _, _ := strings.Cut(pair, "="); name == "APP" || slices.Contains(e.Suite.Needs, name) {
			command.Env = append(command.Env, e.Target.prefix+pair)
		}
	}
	for name, value := range e.secrets {
		command.Env = append(command.Env, e.Target.prefix+name+"="+value)
	}
	return command.Run()
}
