package suite

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// What an exploration adds to its run's folder.
const (
	crawlFile   = "crawl.json"
	actionsFile = "actions.log"
	findingsDir = "findings"
	screensDir  = "screens"
)

const crawlVersion = 1

// savedCrawl is what an exploration is resumed from.
type savedCrawl struct {
	Version int `json:"version"`
	// Deny outlasts the command that gave it.
	Deny  []string       `json:"deny"`
	State *explore.State `json:"state"`
}

// readCrawl gives nothing for the folder "".
func readCrawl(dir string) (saved savedCrawl, err error) {
	if dir == "" {
		return saved, nil
	}
	path := filepath.Join(dir, crawlFile)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return saved, fmt.Errorf("%s holds no exploration to go on with", dir)
	} else if err != nil {
		return saved, err
	}
	err = json.Unmarshal(content, &saved) // a newer format may not fit, and still tells its version
	switch {
	case saved.Version > crawlVersion:
		return saved, fmt.Errorf("%s has format %d, and this release reads up to %d: upgrade Artemis to open it", path, saved.Version, crawlVersion)
	case err != nil, saved.Version < 1, saved.State == nil, !saved.State.Reopen():
		return saved, fmt.Errorf("%s is damaged: explore again without --resume", path)
	}
	return saved, nil
}

func (h *crawlHost) findingsDir() string { return filepath.Join(h.session.Folder.Dir, findingsDir) }

// Keep implements explore.Host.
func (h *crawlHost) Keep(name string, picture []byte) string {
	path := screensDir + "/" + name + ".jpg"
	err := os.MkdirAll(filepath.Join(h.session.Folder.Dir, screensDir), 0o777)
	if err == nil {
		err = os.WriteFile(filepath.Join(h.session.Folder.Dir, path), picture, 0o666)
	}
	h.unkept = cmp.Or(h.unkept, err)
	return path
}

// Save implements explore.Host. The map comes last, since only it must not be given the same twice.
func (h *crawlHost) Save(state *explore.State, results *trace.Exploration, learned appmap.Addition) error {
	dir := h.session.Folder.Dir
	content, err := json.Marshal(savedCrawl{Version: crawlVersion, Deny: h.deny, State: state})
	if err == nil {
		err = errors.Join(project.WriteFile(filepath.Join(dir, crawlFile), content), trace.WriteExploration(dir, results, h.Secrets()))
	}
	if err != nil || state.App.Name == "" {
		return err
	}
	return h.maps.Map(state.App).Add(h.build, learned, h.Secrets())
}

// openLog has each action of the crawl written to a file as it is taken.
func (h *crawlHost) openLog(resumed bool, crawl *explore.Options) (*os.File, error) {
	mode := os.O_TRUNC
	if resumed {
		mode = os.O_APPEND
	}
	log, err := os.OpenFile(filepath.Join(h.session.Folder.Dir, actionsFile), os.O_CREATE|os.O_WRONLY|mode, 0o666)
	watch := crawl.Watch
	crawl.Watch = func(e explore.Event) {
		if e.Step != "" && log != nil {
			_, err := fmt.Fprintf(log, "%d\t%s\t%s\n", e.Actions, words.Printable(e.On), words.Printable(e.Step))
			h.unkept = cmp.Or(h.unkept, err)
		}
		if watch != nil {
			watch(e)
		}
	}
	return log, err
}
