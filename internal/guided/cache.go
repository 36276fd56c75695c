package guided

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

const (
	cacheVersion     = 1
	mostCacheEntries = 2000
)

// Cache holds one way through each stage from each screen. A way is kept only once its case
// has passed, replaces the one before it, and goes when a case that used it does not pass.
// It is safe for concurrent use.
type Cache struct {
	read  func() ([]byte, error)
	write func([]byte) error

	mu      sync.Mutex
	file    cacheFile
	loaded  bool
	changed bool
}

type cacheFile struct {
	Version int                   `json:"version"`
	Entries map[string]cacheEntry `json:"entries"`
}

type cacheEntry struct {
	Steps []flow.Step `json:"do"`
	Kept  time.Time   `json:"kept"`
}

// NewCache gives a cache that lives in one file. A file that cannot be read is an empty
// cache, and one that a newer release wrote is left as it is.
func NewCache(read func() ([]byte, error), write func([]byte) error) *Cache {
	return &Cache{read: read, write: write}
}

// Name implements Source.
func (*Cache) Name() string { return "cache" }

// Ways implements Source.
func (c *Cache) Ways(stage string, from *screen.Snapshot) [][]flow.Step {
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry, found := c.entries()[cacheKey(stage, from)]; found {
		return [][]flow.Step{entry.Steps}
	}
	return nil
}

func cacheKey(stage string, from *screen.Snapshot) string {
	sum := sha256.Sum256([]byte(string(from.Platform) + "\x00" + from.Fingerprint() + "\x00" + stageKey(stage)))
	return hex.EncodeToString(sum[:12])
}

func (c *Cache) entries() map[string]cacheEntry {
	if !c.loaded {
		text, err := c.read()
		if err != nil || json.Unmarshal(text, &c.file) != nil || c.file.Version != cacheVersion || c.file.Entries == nil {
			c.file.Entries = map[string]cacheEntry{}
		}
		c.loaded = true
	}
	return c.file.Entries
}

func (c *Cache) put(stage string, from *screen.Snapshot, steps []flow.Step) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entries := c.entries()
	entries[cacheKey(stage, from)], c.changed = cacheEntry{steps, time.Now()}, true
	if len(entries) > mostCacheEntries {
		delete(entries, slices.MinFunc(slices.Collect(maps.Keys(entries)), func(a, b string) int { return entries[a].Kept.Compare(entries[b].Kept) }))
	}
}

func (c *Cache) evict(stage string, from *screen.Snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries(), cacheKey(stage, from))
	c.changed = true
}

func (c *Cache) save() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.changed || c.file.Version > cacheVersion {
		return
	}
	c.file.Version, c.changed = cacheVersion, false
	if text, err := json.Marshal(c.file); err == nil {
		_ = c.write(text) // A cache that cannot be written costs a call next time, and no verdict.
	}
}
