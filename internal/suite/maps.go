package suite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/route"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

var errNoMap = errors.New(`this project has no map yet: run its flows, or "artemis explore" its app`)

// openMaps makes no store where there is none.
func openMaps(config project.Config) (*appmap.Store, error) {
	if _, err := os.Stat(appmap.Path(config.Dir)); err != nil {
		return nil, errNoMap
	}
	return appmap.Open(appmap.Path(config.Dir))
}

// OpenedMap is the map of one of a project's apps. It must be closed.
type OpenedMap struct {
	*appmap.Map
	*appmap.Store
	config project.Config
}

// OpenMap opens the map of the one app that fits. The app and the platform may be "".
func OpenMap(config project.Config, app, platform string) (*OpenedMap, error) {
	store, err := openMaps(config)
	if err != nil {
		return nil, err
	}
	apps, err := store.Apps()
	var names []string
	for _, a := range apps {
		names = append(names, fmt.Sprintf("%s on %s", a.Name, a.Platform))
	}
	wanted := appmap.AppOf(&screen.Snapshot{Tree: &screen.Tree{App: app}})
	apps = slices.DeleteFunc(apps, func(a appmap.App) bool {
		return app != "" && a.Name != wanted.Name || platform != "" && string(a.Platform) != platform
	})
	switch {
	case err != nil:
	case len(names) == 0:
		err = errNoMap
	case len(apps) != 1:
		err = fmt.Errorf("say which map with --app or --platform: there is %s", strings.Join(names, ", "))
	default:
		return &OpenedMap{store.Map(apps[0]), store, config}, nil
	}
	return nil, errors.Join(err, store.Close())
}

// Explored names the builds that were explored, the latest first.
func (m *OpenedMap) Explored() ([]string, error) {
	builds, err := m.Builds()
	return slices.DeleteFunc(builds, func(name string) bool { return name == appmap.RunsBuild }), err
}

// FindScreen gives the one screen with a name, an alias or an id.
func FindScreen(g *appmap.Graph, name string) (*appmap.Screen, error) {
	if s := g.Screen(name); s != nil {
		return s, nil
	}
	var choices []string
	switch named := g.Named(name); len(named) {
	case 1:
		return named[0], nil
	case 0:
		for _, s := range g.Screens {
			choices = append(choices, s.Name)
		}
		if meant := words.Nearest(name, choices); meant != "" {
			return nil, fmt.Errorf("the map has no screen %q. Did you mean %q?", name, meant) //nolint:revive // a question
		}
		return nil, fmt.Errorf("the map has no screen %q", name)
	default:
		for _, s := range named {
			choices = append(choices, s.Name+" ["+s.ID+"]")
		}
		return nil, fmt.Errorf("%q is the name of several screens, so give the id of one: %s", name, strings.Join(choices, ", "))
	}
}

// Covered is the coverage of a suite.
type Covered struct {
	appmap.Coverage
	Cases int `json:"cases"`
	// Unknown names the cases that have not passed on this app as they now are.
	Unknown []string `json:"unknown"`
}

// Cover gives what the cases at paths touched when they last ran.
func (m *OpenedMap) Cover(g *appmap.Graph, paths []string) (Covered, error) {
	flows, err := project.Load(paths)
	if err != nil {
		return Covered{}, err
	}
	visits, err := m.Visits()
	covered, p := Covered{Unknown: []string{}}, newPlan(Options{Config: m.config})
	var known []appmap.Visit
	for _, f := range flows {
		for _, c := range p.casesOf(f) {
			if covered.Cases++; isCurrent(visits[c.key], f) {
				known = append(known, visits[c.key])
			} else {
				covered.Unknown = append(covered.Unknown, c.key)
			}
		}
	}
	covered.Coverage = g.Coverage(known)
	return covered, err
}

func isCurrent(visit appmap.Visit, f *flow.Flow) bool {
	return visit.Whole && visit.Source == sourceOf(f)
}

// WriteSmoke saves a map's smoke flows in dir, less those that are there already. Each starts
// with the set-up flow, unless that is "". It also names the screens that none reaches.
func WriteSmoke(g *appmap.Graph, dir, setUp string) (saved, leftOut []string, err error) {
	var first []flow.Step
	if setUp != "" {
		if _, err := project.Load([]string{setUp}); err != nil {
			return nil, nil, err
		}
		first = []flow.Step{{Action: flow.Use, Arg: flow.Literal(project.PathFrom(dir, setUp))}}
	}
	there := map[string]bool{}
	entries, _ := os.ReadDir(dir) // no folder holds no flow
	for _, entry := range entries {
		text, _ := project.ReadText(filepath.Join(dir, entry.Name())) // what cannot be read is no smoke flow
		there[string(text)] = true
	}
	flows, leftOut := route.Smoke(g)
	for _, f := range flows {
		if f.Steps = slices.Concat(first, f.Steps); there[string(f.Text())] {
			continue
		}
		path, err := project.CreateFlow(dir, f.Name, f, nil)
		if err != nil {
			return saved, leftOut, err
		}
		saved = append(saved, path)
	}
	return saved, leftOut, nil
}
