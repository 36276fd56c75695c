package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// capture is a real screen, with the controls on it that a flow could name.
type capture struct {
	path     string
	snapshot *screen.Snapshot
	targets  []*screen.Element
}

func (b bench) captures() (all []capture, err error) {
	for _, folder := range []string{"android-dumps", "ios-sources", "ios-excerpts", "healing"} {
		err = errors.Join(err, filepath.WalkDir(filepath.Join(b.corpus, folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".xml") {
				return err
			}
			tree, err := readTree(path)
			if err != nil {
				return err
			}
			c := capture{path: strings.TrimPrefix(path, b.corpus), snapshot: screen.New(tree)}
			if c.targets = nameable(c.snapshot); len(c.targets) > 0 {
				all = append(all, c)
			}
			return nil
		}))
	}
	if len(all) == 0 && err == nil {
		err = errors.New("there are no captures to mutate")
	}
	return all, err
}

// nameable gives the controls that a label or an id names with no tie, within a row if need be.
func nameable(s *screen.Snapshot) (targets []*screen.Element) {
	controls := slices.DeleteFunc(slices.Clone(s.Listed()), func(e *screen.Element) bool { return !e.IsControl() })
	key := func(e *screen.Element) string {
		if e.Label() == "" {
			return "#" + e.ID + "\n" + e.RowName()
		}
		return e.Label() + "\n" + e.RowName()
	}
	keys, places := map[string]int{}, map[screen.Rect]int{}
	for _, e := range controls {
		keys[key(e)]++
		places[e.Bounds]++
	}
	for _, e := range controls {
		if e.Label()+e.ID != "" && keys[key(e)] == 1 && places[e.Bounds] == 1 {
			targets = append(targets, e)
		}
	}
	return targets
}

const (
	allHarmless    = "ALL HARMLESS"
	allRegressions = "ALL REGRESSIONS (right is no heal)"
)

func (b bench) mutants() error {
	captures, err := b.captures()
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(b.seed, 0))
	for _, set := range []struct {
		title, total string
		changes      []change
		count        int
	}{
		{fmt.Sprintf("Mutations of %d captures", len(captures)), allHarmless, harmless, b.mutations / 2},
		{"Regressions", allRegressions, regressions, b.mutations / 2},
		{"Left to the recorded effect", "", []change{reusedID}, b.mutations / 20},
	} {
		var names []string
		for _, c := range set.changes {
			names = append(names, c.name)
		}
		t := newTable(slices.DeleteFunc(append(names, set.total), func(name string) bool { return name == "" })...)
		for i := range set.count {
			if err := b.scoreMutant(t, set.total, set.changes[i%len(set.changes)], captures, random); err != nil {
				return err
			}
		}
		if err := t.print(b.out, set.title); err != nil {
			return err
		}
	}
	return nil
}

// scoreMutant makes one change to a target that it suits, half the time with noise on top.
func (b bench) scoreMutant(t *table, total string, c change, captures []capture, random *rand.Rand) error {
	for range 100000 {
		from := captures[random.IntN(len(captures))]
		m := newMutant(from.snapshot, from.targets[random.IntN(len(from.targets))], random)
		if !c.apply(m) {
			continue
		}
		name := c.name
		if random.IntN(2) == 0 {
			extra := pick(m, noise...)
			extra.apply(m)
			name += " + " + extra.name
		}
		answers, err := try(from.snapshot, m.source, screen.New(m.tree))
		if err != nil {
			return err
		}
		var fits func(*screen.Element) bool
		if total == allHarmless {
			fits = func(e *screen.Element) bool { return e.Control().Node == m.target }
		}
		b.miss(name+" in "+from.path, t.add(c.name, answers, fits), m.source, answers.ours)
		if total != "" {
			t.add(total, answers, fits)
		}
		return nil
	}
	return fmt.Errorf("no capture suits the change %q", c.name)
}
