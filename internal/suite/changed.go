package suite

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/route"
)

// buildsPrefix starts a --changed that names two builds. No revision has a colon.
const buildsPrefix = "builds:"

// mapped is one app's map, with where its cases went.
type mapped struct {
	*appmap.Map
	graph  *appmap.Graph
	visits map[string]appmap.Visit
}

// change is what --changed has found to be touched.
type change struct {
	// doubt, when set, is why every case is picked.
	doubt string
	flows map[*flow.Flow]bool
	tags  []string
	// touches is nil when no screen is touched. The screen is nil if the map does not have it.
	touches func(*appmap.Screen) bool
	maps    []*mapped
}

// changed narrows this machine's share of the cases, so that its own map cannot alter the split.
func (p *Plan) changed(flows []*flow.Flow, cases []selected) ([]selected, error) {
	if p.Select.Changed == "" {
		return cases, nil
	}
	c := &change{flows: map[*flow.Flow]bool{}}
	store, err := openMaps(p.Config)
	if err == nil {
		defer store.Close()
		c.maps, err = readMaps(store)
	}
	if builds, named := strings.CutPrefix(p.Select.Changed, buildsPrefix); !named {
		err = p.changeInGit(c, flows) // with no map to read, no case's screens are known
	} else if err == nil {
		err = c.between(builds)
	}
	if err != nil {
		return nil, fmt.Errorf("--changed: %w", err)
	}
	picked, leftOut := c.pick(cases)
	p.leftOut = len(leftOut)
	switch p.Chosen = []string{fmt.Sprintf("--changed picks %d of %d cases.", len(picked), len(cases))}; {
	case c.doubt != "":
		p.Chosen[0] += " " + c.doubt
	case len(picked) == 0 && p.shard == nil && !p.Select.AllowEmpty:
		return nil, fmt.Errorf("the change touches none of the %d cases, so nothing was run. With --allow-empty that is no error", len(cases))
	case len(leftOut) > 0:
		p.Chosen = append(append(p.Chosen, "Left out, since the change touches none of their files, tags and screens:"), leftOut...)
	}
	return picked, nil
}

func readMaps(store *appmap.Store) (all []*mapped, err error) {
	apps, err := store.Apps()
	for _, app := range apps {
		m := &mapped{Map: store.Map(app)}
		if m.graph, err = m.Load(""); err != nil {
			return nil, err
		}
		if m.visits, err = m.Visits(); err != nil {
			return nil, err
		}
		all = append(all, m)
	}
	return all, err
}

// pick also takes the cases that a picked one must follow.
func (c *change) pick(cases []selected) (picked []selected, leftOut []string) {
	keys, needed := map[string]bool{}, map[*flow.Flow]bool{}
	for _, one := range cases {
		keys[one.key] = c.doubt != "" || c.flows[one.flow] || hasTag(one.flow, c.tags...) || c.touches != nil && c.mayBeOnItsScreens(one)
		for before := one.flow.Follows; keys[one.key] && before != nil; before = before.Follows {
			needed[before] = true
		}
	}
	for _, one := range cases {
		if keys[one.key] || needed[one.flow] {
			picked = append(picked, one)
		} else {
			leftOut = append(leftOut, "  "+one.key)
		}
	}
	return picked, leftOut
}

// mayBeOnItsScreens holds unless the case has passed as it now is, and only on untouched screens.
func (c *change) mayBeOnItsScreens(one selected) bool {
	known := false
	for _, m := range c.maps {
		visit, ran := m.visits[one.key]
		if !ran {
			continue
		}
		isTouched := func(fingerprint string) bool { return c.touches(m.graph.Screen(fingerprint)) }
		if known = true; !isCurrent(visit, one.flow) || slices.ContainsFunc(slices.Collect(maps.Keys(visit.Touched)), isTouched) {
			return true
		}
	}
	return !known
}

// between takes every screen for touched that the two explorations did not both find the same.
func (c *change) between(builds string) error {
	old, now, _ := strings.Cut(builds, "..")
	if old == "" || now == "" || old == now {
		return errors.New("name two builds, as in builds:1.4..1.5")
	}
	same, compared := map[*appmap.Screen]bool{}, false
	for _, m := range c.maps {
		was, errOld := m.Load(old)
		is, errNow := m.Load(now)
		if errOld != nil || errNow != nil {
			continue
		}
		compared = true
		for _, s := range appmap.Compare(was, is).Same {
			same[m.graph.Screen(s.ID)] = true
		}
	}
	if !compared {
		return fmt.Errorf("no app's map has both the builds %q and %q: explore each with --build", old, now)
	}
	c.touches = func(s *appmap.Screen) bool { return s == nil || !same[s] }
	return nil
}

func (p *Plan) changeInGit(c *change, flows []*flow.Flow) error {
	repository, err := findCheckout(p.Config.Dir, p.Environment)
	if err != nil {
		return err
	}
	paths, err := repository.changedSince(p.Select.Changed)
	if err != nil {
		return err
	}
	// A job that compares a commit with itself would never run a case.
	if len(paths) == 0 {
		return fmt.Errorf("no file differs from %s: name the revision that the change started from", p.Select.Changed)
	}
	owners := map[string][]*flow.Flow{}
	for _, f := range flows {
		for _, file := range filesOf(f, p.setUp) {
			owners[repository.pathOf(file)] = append(owners[repository.pathOf(file)], f)
		}
	}
	settings := repository.pathOf(filepath.Join(p.Config.Dir, project.ConfigFile))
	var screens []string
	for _, path := range paths {
		// A baseline belongs to the flow that its folder is named after, as that flow's lock does.
		stem, _, _ := strings.Cut(path, ".baselines/")
		own := slices.Concat(owners[path], owners[stem+".lock"])
		for _, f := range own {
			c.flows[f] = true
		}
		rules := slices.DeleteFunc(slices.Clone(p.Config.Changes), func(rule project.ChangeRule) bool { return !rule.Covers(path) })
		for _, rule := range rules {
			c.tags, screens = append(c.tags, rule.Tags...), append(screens, rule.Screens...)
		}
		if path == settings {
			c.doubt = "The settings have changed."
		} else if len(own)+len(rules) == 0 {
			c.doubt = fmt.Sprintf("%s has changed, and the table changes in %s does not say what it touches.", path, project.ConfigFile)
		}
	}
	c.onScreens(slices.Compact(slices.Sorted(slices.Values(screens))))
	for _, tag := range c.tags {
		if !slices.ContainsFunc(flows, func(f *flow.Flow) bool { return hasTag(f, tag) }) {
			c.doubt = fmt.Sprintf("The change touches the tag %q, which none of these flows has.", tag)
		}
	}
	return nil
}

func (c *change) onScreens(names []string) {
	touched := map[*appmap.Screen]bool{nil: true}
	for _, name := range names {
		c.touches = func(s *appmap.Screen) bool { return touched[s] }
		found := false
		for _, m := range c.maps {
			for _, s := range route.Called(m.graph, name) {
				touched[s], found = true, true
			}
		}
		if !found {
			c.doubt = fmt.Sprintf("The change touches the screen %q, which this machine's map does not have.", name)
		}
	}
}
