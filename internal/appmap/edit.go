package appmap

import (
	"errors"

	"github.com/artemis/artemis/internal/words"
)

// Rename gives a screen a person's name for it. Its old name becomes an alias.
func (m *Map) Rename(screen, name string) error {
	if name = words.Tidy(name); name == "" {
		return errors.New("a screen's name cannot be empty")
	}
	return m.store.use(func(t *txn) { rename(t, knownScreen(t, m.appID(t), screen), name, ByPerson) })
}

func rename(t *txn, screen int64, name string, by Author) {
	t.exec("INSERT OR IGNORE INTO aliases SELECT id, name FROM screens WHERE id = ?", screen)
	t.exec("DELETE FROM aliases WHERE screen = ? AND alias = ?", screen, name)
	t.exec("UPDATE screens SET name = ?, named_by = ? WHERE id = ?", name, by, screen)
}

// Alias gives a screen one more name to be found by.
func (m *Map) Alias(screen, alias string) error {
	return m.store.use(func(t *txn) { addAlias(t, knownScreen(t, m.appID(t), screen), alias) })
}

// Merge makes two screens one, under the name of the first, for later runs too.
func (m *Map) Merge(keep, other string) error {
	return m.store.use(func(t *txn) {
		app := m.appID(t)
		kept, gone := knownScreen(t, app, keep), knownScreen(t, app, other)
		if kept == gone {
			return
		}
		t.exec("INSERT OR IGNORE INTO aliases SELECT id, name FROM screens WHERE id = ?", gone)
		t.exec(`UPDATE sightings SET start = 1 WHERE screen = ? AND build IN (SELECT build FROM sightings WHERE screen = ? AND start)`, kept, gone)
		for _, table := range []string{"fingerprints", "aliases", "sightings", "controls", "routes", "hazards"} {
			t.exec("UPDATE OR IGNORE "+table+" SET screen = ? WHERE screen = ?", kept, gone)
		}
		t.exec("UPDATE routes SET destination = ? WHERE destination = ?", kept, gone)
		t.exec("DELETE FROM routes WHERE screen = destination")
		t.exec("DELETE FROM aliases WHERE screen = ?1 AND alias = (SELECT name FROM screens WHERE id = ?1)", kept)
		t.exec("UPDATE screens SET picture = coalesce(picture, (SELECT picture FROM screens WHERE id = ?2)) WHERE id = ?1", kept, gone)
		t.exec("DELETE FROM screens WHERE id = ?", gone)
	})
}

// Fail notes that a route did not lead where the map says. See Graph.Path.
func (m *Map) Fail(route Route) error {
	return m.store.use(func(t *txn) {
		t.exec("UPDATE routes SET failed = failed + 1 WHERE screen = ? AND steps = ?", knownScreen(t, m.appID(t), route.From), encode(t, route.Steps))
	})
}
