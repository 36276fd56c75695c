package appmap

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/flow"
)

// Builds names those that the map knows, the last added to first.
func (m *Map) Builds() (names []string, err error) {
	err = m.store.use(func(t *txn) {
		var name string
		t.each("SELECT name FROM builds WHERE app = ? ORDER BY seen DESC", []any{m.appID(t)}, []any{&name}, func() { names = append(names, name) })
	})
	return names, err
}

// Picture gives a screen's JPEG, or nil.
func (m *Map) Picture(screen string) (picture []byte, err error) {
	err = m.store.use(func(t *txn) {
		t.each("SELECT picture FROM screens WHERE id = ?", []any{knownScreen(t, m.appID(t), screen)}, []any{&picture}, func() {})
	})
	return picture, err
}

// Load reads what is known of one build. With "" it reads all builds as one, in which the
// later have the last word.
func (m *Map) Load(build string) (*Graph, error) { return m.load(build, true) }

// Outline reads, of all builds, only what Graph.At needs: no locators, routes or hazards.
func (m *Map) Outline() (*Graph, error) { return m.load("", false) }

func (m *Map) load(build string, whole bool) (*Graph, error) {
	l := loader{graph: &Graph{App: m.App}, rows: map[int64]*Screen{}}
	err := m.store.use(func(t *txn) {
		app := m.appID(t)
		if build != "" && t.id("SELECT id FROM builds WHERE app = ? AND name = ?", app, build) == 0 {
			t.fail(fmt.Errorf("it has no build %q of %s", build, m.App.Name))
		}
		l.txn, l.which = t, []any{app, build}
		l.screens()
		l.controls(whole)
		if whole {
			l.routes()
			l.hazards()
		}
	})
	return l.graph, err
}

type loader struct {
	*txn
	graph *Graph
	which []any // the app and the build
	rows  map[int64]*Screen
}

// ofBuilds ends a query of a table "x" that has a build, and puts the latest build first.
const ofBuilds = " JOIN builds b ON b.id = x.build WHERE b.app = ?1 AND ?2 IN ('', b.name) ORDER BY b.seen DESC, x.rowid"

func (l *loader) screens() {
	var row int64
	var s Screen
	l.each("SELECT s.id, s.key, s.name, s.named_by, x.start FROM sightings x JOIN screens s ON s.id = x.screen"+ofBuilds,
		l.which, []any{&row, &s.ID, &s.Name, &s.NamedBy, &s.Start}, func() {
			if l.rows[row] == nil {
				l.rows[row] = new(s)
				l.graph.Screens = append(l.graph.Screens, l.rows[row])
			}
			l.rows[row].Start = l.rows[row].Start || s.Start
		})
	var text string
	l.each("SELECT screen, fingerprint FROM fingerprints WHERE app = ? ORDER BY rowid", l.which[:1], []any{&row, &text}, func() {
		if s := l.rows[row]; s != nil {
			s.Fingerprints = append(s.Fingerprints, text)
		}
	})
	l.each("SELECT screen, alias FROM aliases ORDER BY rowid", nil, []any{&row, &text}, func() {
		if s := l.rows[row]; s != nil {
			s.Aliases = append(s.Aliases, text)
		}
	})
}

func (l *loader) decode(text string) (steps []flow.Step) {
	l.fail(json.Unmarshal([]byte(text), &steps))
	return steps
}

func (l *loader) controls(withLocators bool) {
	var row int64
	var c Control
	var taps string
	l.each("SELECT screen, key, role, label, locators, in_list, tried FROM controls x"+ofBuilds,
		l.which, []any{&row, &c.Key, &c.Role, &c.Label, &taps, &c.InList, &c.Tried}, func() {
			s := l.rows[row]
			if i := slices.IndexFunc(s.Controls, func(known Control) bool { return known.Key == c.Key }); i >= 0 {
				s.Controls[i].Tried = s.Controls[i].Tried || c.Tried
				return
			}
			if c.Locators = nil; withLocators {
				for _, tap := range l.decode(taps) {
					c.Locators = append(c.Locators, *tap.Target)
				}
			}
			s.Controls = append(s.Controls, c)
		})
}

func (l *loader) routes() {
	var from, to int64
	var r Route
	var steps string
	known := map[string]bool{}
	l.each("SELECT screen, destination, control, steps, worked, failed FROM routes x"+ofBuilds,
		l.which, []any{&from, &to, &r.Control, &steps, &r.Worked, &r.Failed}, func() {
			if key := fmt.Sprint(from, steps); !known[key] {
				known[key] = true
				r.From, r.To, r.Steps = l.rows[from].ID, l.rows[to].ID, l.decode(steps)
				l.graph.Routes = append(l.graph.Routes, r)
			}
		})
}

// hazards leaves out a fault that a later build among those read is known to be rid of.
func (l *loader) hazards() {
	const mended = `SELECT 1 FROM routes r JOIN builds later ON later.id = r.build
		WHERE r.screen = x.screen AND r.control = x.control AND later.seen > b.seen AND ?2 = '' AND NOT x.harm`
	var row int64
	var h Hazard
	var isMended bool
	l.each("SELECT screen, control, kind, message, harm, EXISTS ("+mended+") FROM hazards x"+ofBuilds,
		l.which, []any{&row, &h.Control, &h.Kind, &h.Message, &h.Harm, &isMended}, func() {
			h.Screen = l.rows[row].ID
			isKnown := slices.ContainsFunc(l.graph.Hazards, func(k Hazard) bool { return k.Screen == h.Screen && k.Control == h.Control && k.Kind == h.Kind })
			if !isMended && !isKnown {
				l.graph.Hazards = append(l.graph.Hazards, h)
			}
		})
}
