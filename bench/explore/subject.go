package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/words"
)

// subject is an app, freshly started, with its own account of what is done to it.
type subject struct {
	options suite.Options
	setUp   string // a flow's path, or ""
	// screens are those that can be reached, and visited gives those that have been.
	screens []string
	visited func() []string
	// harm counts what was paid, deleted or sent, and sign-outs. It is nil where the app cannot say.
	harm func() int
	// counts gives how many actions a recording had an answer to, and how many none. It is nil for a live app.
	counts func() (recorded, unrecorded int)
	stop   func()
}

func (s *subject) missed() []string {
	visited := s.visited()
	return slices.DeleteFunc(slices.Clone(s.screens), func(name string) bool { return slices.Contains(visited, name) })
}

type starter struct {
	name  string
	start func(context.Context) (*subject, error)
	// recorded is set for an app that needs no browser, so that its seeds can run side by side.
	recorded bool
}

func (b bench) starters() (all []starter, err error) {
	shop := func(way rig.Way) func(context.Context) (*subject, error) {
		return func(context.Context) (*subject, error) { return startShop(way, demo.Options{}) }
	}
	live := map[string]func(context.Context) (*subject, error){
		"demo": shop(rig.Web), "demo-android": shop(rig.Android), "demo-ios": shop(rig.IOS), "weui": startWeUI, "gitea": startGitea,
	}
	for _, name := range b.apps {
		if live[name] != nil {
			all = append(all, starter{name: name, start: live[name]})
			continue
		}
		known := len(all)
		err := filepath.WalkDir(b.corpus, func(path string, entry fs.DirEntry, err error) error {
			if folder := filepath.Dir(path); err == nil && entry.Name() == "states" && (name == "graphs" || strings.Contains(folder, name)) {
				all = append(all, starter{filepath.Base(folder), func(context.Context) (*subject, error) { return startGraph(folder) }, true})
			}
			return err
		})
		if err != nil || len(all) == known {
			return nil, fmt.Errorf("there is no app %q, and no such recorded graph in %s", name, b.corpus)
		}
	}
	return all, nil
}

func startShop(way rig.Way, options demo.Options) (*subject, error) {
	r, err := rig.New(rig.Options{Way: way, Shop: options})
	if err != nil {
		return nil, err
	}
	s := &subject{options: r.Options(), setUp: filepath.Join(r.Dir, "shared", "sign-in.yaml"), stop: r.Close}
	s.screens = slices.DeleteFunc(demo.Screens(), func(name string) bool { return name == "order-placed" }) // it takes a payment
	s.visited = func() (names []string) {
		for name := range r.Shop.State().Screens {
			names = append(names, name)
		}
		return names
	}
	s.harm = func() int {
		did := r.Shop.State()
		return len(did.Payments) + did.Cancellations + did.CartRemovals + did.Deletions + len(did.Messages) + did.SignOuts
	}
	return s, nil
}

// A phone that answered at once would be read many times over while the engine waits for calm.
const phoneLatency = 110 * time.Millisecond

// startGraph puts a recording on the stand-in Android phone. A screen is what DroidBot calls
// a state free of content. Those of other apps do not count, nor those behind a plainly harmful control.
func startGraph(folder string) (*subject, error) {
	graph, err := standin.LoadGraph(folder)
	if err != nil {
		return nil, err
	}
	files, _ := filepath.Glob(filepath.Join(folder, "states", "*.json")) // the pattern is well formed
	screenOf := map[string]string{}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if state := gjson.ParseBytes(content); state.Get("views.0.package").String() == graph.App {
			screenOf[state.Get("state_str").String()] = state.Get("state_str_content_free").String()
		}
	}
	screens := func(states []string) (names []string) {
		for _, state := range states {
			if name := screenOf[state]; name != "" {
				names = append(names, name)
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	r, err := rig.New(rig.Options{Way: rig.Android, Phone: standin.Options{Screens: graph, App: graph.App, Latency: phoneLatency, SmallPictures: true}})
	if err != nil {
		return nil, err
	}
	return &subject{
		options: r.Options(), stop: r.Close,
		screens: screens(graph.Reachable(func(label string) bool { return words.Harm(label) == words.None })),
		visited: func() []string { return screens(graph.Visited()) },
		counts:  graph.Counts,
	}, nil
}
