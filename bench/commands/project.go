//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

const signIn = `  - input: {into: Username, text: qa01}
  - set: {target: Remember me, to: on}
  - tap: Sign in
    expect: Welcome
  - Tap Sign out
  - Check that "Sample" is shown
`

// seed is a flow that has passed on a stand-in iPhone. Locks and traces are copies of what it left.
type seed struct {
	*rig.Rig
	lock   []byte
	run    *trace.Run
	runDir string
}

func newSeed(ctx context.Context) (*seed, error) {
	r, err := rig.New(rig.Options{Way: rig.IOS, Phone: standin.Options{Screens: standin.SampleApp(), SmallPictures: true}})
	if err != nil {
		return nil, err
	}
	s, options := &seed{Rig: r, runDir: filepath.Join(r.Dir, "run")}, r.Options("seed.yaml")
	options.Out = s.runDir
	if err = write(r.Dir, "seed.yaml", "steps:\n"+signIn); err == nil {
		s.run, err = rig.Run(ctx, options)
	}
	if err == nil {
		s.lock, err = os.ReadFile(filepath.Join(r.Dir, "seed.lock"))
	}
	if err != nil {
		r.Close()
	}
	return s, err
}

func write(dir, name, text string) error {
	path := filepath.Join(dir, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
}

func flowName(i int) string { return fmt.Sprintf("flows/case-%04d.yaml", i) }

func flows(s *seed, dir string, size int) (err error) {
	for i := 0; i < size && err == nil; i++ {
		err = errors.Join(write(dir, flowName(i), "app: "+s.App+"\nsteps:\n"+signIn), write(dir, project.LockPath(flowName(i)), string(s.lock)))
	}
	return err
}

func oneFlow(s *seed, dir string, _ int) error { return flows(s, dir, 1) }

func longFlow(_ *seed, dir string, steps int) error {
	return write(dir, flowName(0), "steps:\n"+strings.Repeat(signIn, steps/strings.Count(signIn, "  - ")))
}

func dataRows(_ *seed, dir string, rows int) error {
	table := repeated(rows, func(i int) string { return fmt.Sprintf("qa%d,%d\n", i, i) })
	text := "data: rows.csv\nsteps:\n  - assert: {equal: [\"${NUMBER}\", 1]}\n" + signIn
	return errors.Join(write(dir, "flows/rows.csv", "ACCOUNT,NUMBER\n"+table), write(dir, flowName(0), text))
}

// run gives a folder with a trace and no reports, as a run that was killed leaves. Its cases share their pictures.
func run(name string) generator {
	return func(s *seed, dir string, cases int) error {
		copied, steps := *s.run, 0
		copied.ID, copied.Planned, copied.Cases = name, cases, nil
		for i := range cases {
			c := *s.run.Cases[0]
			c.Number, c.Name, c.File, c.Key, c.Steps = i+1, fmt.Sprint("Case ", i), flowName(i), flowName(i), nil
			for _, step := range s.run.Cases[0].Steps {
				steps++
				own := *step
				own.Number, own.File = steps, c.File
				c.Steps = append(c.Steps, &own)
			}
			copied.Cases = append(copied.Cases, &c)
		}
		dir = filepath.Join(dir, name)
		if err := os.CopyFS(filepath.Join(dir, "pictures"), os.DirFS(filepath.Join(s.runDir, "pictures"))); err != nil {
			return err
		}
		_, err := trace.Save(dir, &copied, copied.WholeCases())
		return err
	}
}

// heals proposes another label for one button in each flow.
func heals(s *seed, dir string, size int) error {
	l, err := lock.Parse(s.lock)
	if err != nil {
		return err
	}
	slot := l.Steps[3]
	was := slot.Entries[screen.IOS]
	var proposals []runner.Proposal
	for i := range size {
		entry, element := *was, *was.Element
		element.Label, entry.Element, entry.Accepted = "Log in "+letters(i), &element, true
		proposals = append(proposals, runner.Proposal{
			File: flowName(i), Line: 5, Platform: screen.IOS, Step: slot.Step, Was: was.Element, Entry: &entry,
			Heal: &trace.Heal{From: was.Element.String(), To: element.String(), Band: "sure"},
		})
	}
	return review.Save(filepath.Join(dir, "run"), proposals)
}

// letters spells a number, since digits are no part of an element's identity.
func letters(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(n))
}

// screens gives a map in which each screen leads to five more.
func screens(s *seed, dir string, size int) error {
	const ways = 5
	name := func(i int) string { return "Aisle " + letters(i) }
	id := func(i int) string { return fmt.Sprintf("%012x", i) }
	var learned appmap.Addition
	for i := range size {
		one := appmap.Screen{ID: id(i), Fingerprints: []string{id(i)}, Name: name(i), Start: i == 0}
		for to := ways*i + 1; to <= ways*(i+1); to++ {
			target := flow.Target{Label: name(to)}
			one.Controls = append(one.Controls, appmap.Control{Key: "button " + name(to), Role: screen.Button, Label: name(to), Locators: []flow.Target{target}})
			if to < size {
				learned.Routes = append(learned.Routes, appmap.Route{From: id(i), To: id(to), Control: "button " + name(to), Steps: []flow.Step{{Action: flow.Tap, Target: &target}}})
			}
		}
		learned.Screens = append(learned.Screens, one)
	}
	store, err := appmap.Open(appmap.Path(dir))
	if err != nil {
		return err
	}
	return errors.Join(store.Map(appmap.App{Name: s.App, Platform: screen.IOS}).Add(appmap.FirstBuild, learned, trace.NewSecrets()), store.Close())
}
