// Package route joins guided runs to the map. It takes known routes for sentences that name
// a screen, and adds to the map where cases have been. The map is not trusted: each hop
// is checked on the live screen, and run by the engine.
package route

import (
	"os"
	"sync"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// Settings are what an Atlas is lent.
type Settings struct {
	Path    string // of the store
	Secrets *trace.Secrets
	Finder  locate.Finder
	// Veto says why a control must be left alone, or gives "".
	Veto func(*screen.Snapshot, *screen.Element) string
	// IsData reports whether a control is a row of data, and not an entry of a menu.
	IsData func(*screen.Element) bool
	// Note is told of what goes wrong with the map, which changes no verdict.
	Note func(error)
}

// Atlas is a project's maps during one run. It opens them when they are first needed, and is
// safe for concurrent use.
type Atlas struct {
	Settings

	mu     sync.Mutex
	store  *appmap.Store
	broken bool
	// known is the maps as the run found them, so that no case depends on those before it.
	known func() []*appmap.Graph

	writing sync.WaitGroup
	backlog chan struct{}
	pen     sync.Mutex // guards ledgers
	ledgers map[appmap.App]*ledger
}

// So many cases may wait to be written before a worker has to.
const longestBacklog = 32

// NewAtlas touches no file. The Atlas must be closed.
func NewAtlas(settings Settings) *Atlas {
	a := &Atlas{Settings: settings, backlog: make(chan struct{}, longestBacklog), ledgers: map[appmap.App]*ledger{}}
	a.known = sync.OnceValue(a.load)
	return a
}

// Exists reports whether the project has a map.
func (a *Atlas) Exists() bool {
	_, err := os.Stat(a.Path)
	return err == nil
}

// open gives nil when the store cannot be used.
func (a *Atlas) open() *appmap.Store {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.store == nil && !a.broken {
		var err error
		a.store, err = appmap.Open(a.Path)
		a.broken = err != nil
		a.Note(err)
	}
	return a.store
}

func (a *Atlas) load() (graphs []*appmap.Graph) {
	if !a.Exists() {
		return nil
	}
	store := a.open()
	if store == nil {
		return nil
	}
	apps, err := store.Apps()
	a.Note(err)
	for _, app := range apps {
		graph, err := store.Map(app).Load("")
		if a.Note(err); err == nil {
			graphs = append(graphs, graph)
		}
	}
	return graphs
}

// Fingerprints gives those of the live app's screens that a person or a model gave a name. A
// title is left to the live screen, since the map takes the pages of one template for one.
func (a *Atlas) Fingerprints(live *screen.Snapshot, name string) (all []string) {
	for _, g := range a.known() {
		for _, s := range g.Screens {
			if g.App == appmap.AppOf(live) && s.NamedBy != appmap.ByTitle && words.Same(s.Name, name) {
				all = append(all, s.Fingerprints...)
			}
		}
	}
	return all
}

// later writes to the store beside the run, one thing at a time.
func (a *Atlas) later(write func(*appmap.Store) error) {
	a.backlog <- struct{}{}
	a.writing.Go(func() {
		a.pen.Lock()
		defer a.pen.Unlock()
		if store := a.open(); store != nil {
			a.Note(write(store))
		}
		<-a.backlog
	})
}

// Add stores what was learned of an app, beside the run.
func (a *Atlas) Add(app appmap.App, learned appmap.Addition) {
	a.later(func(store *appmap.Store) error { return store.Map(app).Add(appmap.RunsBuild, learned, a.Secrets) })
}

// Close waits for what is still to be written.
func (a *Atlas) Close() {
	a.writing.Wait()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.store != nil {
		a.Note(a.store.Close())
		a.store = nil
	}
}
