package appmap

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// Add stores what a run learned of a build, all of it or none. The build "" is the one last
// added to. Secrets are masked in names, and a locator or route that spells one is left out.
func (m *Map) Add(build string, learned Addition, secrets *trace.Secrets) error {
	return m.store.use(func(t *txn) {
		t.exec("INSERT OR IGNORE INTO apps (name, platform) VALUES (?, ?)", m.App.Name, m.App.Platform)
		a := adder{txn: t, secrets: secrets, app: m.appID(t)}
		a.enterBuild(secrets.Mask(build))
		for _, s := range learned.Screens {
			a.screen(s)
		}
		for _, route := range learned.Routes {
			a.route(route)
		}
		for _, h := range learned.Hazards {
			t.exec("INSERT OR REPLACE INTO hazards VALUES (?, ?, ?, ?, ?, ?)",
				a.sighted(h.Screen), a.build, h.Control, h.Kind, secrets.Mask(h.Message), h.Harm)
		}
	})
}

// FirstBuild names the build of a map to which nobody has named one.
const FirstBuild = "first"

type adder struct {
	*txn
	secrets    *trace.Secrets
	app, build int64
}

func (a *adder) enterBuild(name string) {
	if name == "" {
		name = FirstBuild
		a.each("SELECT name FROM builds WHERE app = ? AND name != ? ORDER BY seen DESC LIMIT 1", []any{a.app, RunsBuild}, []any{&name}, func() {})
	}
	seen := max(time.Now().UnixMilli(), a.id("SELECT coalesce(max(seen), 0) + 1 FROM builds"))
	a.build = a.id("INSERT INTO builds (app, name, seen) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET seen = ?3 RETURNING id", a.app, name, seen)
}

// sighted gives the row of a screen, which the build is from then on known to have.
func (a *adder) sighted(fingerprint string) int64 {
	id := knownScreen(a.txn, a.app, fingerprint)
	a.exec("INSERT OR IGNORE INTO sightings VALUES (?, ?, 0)", id, a.build)
	return id
}

func (a *adder) screen(s Screen) {
	name, fingerprints := a.secrets.Mask(s.Name), append([]string{s.ID}, s.Fingerprints...)
	var id int64
	for i := 0; i < len(fingerprints) && id == 0; i++ {
		id = screenID(a.txn, a.app, fingerprints[i])
	}
	if id == 0 {
		id = a.id("INSERT INTO screens (app, key, name, named_by) VALUES (?, ?, ?, ?) RETURNING id", a.app, s.ID, name, s.NamedBy)
	} else if s.NamedBy > Author(a.id("SELECT named_by FROM screens WHERE id = ?", id)) {
		rename(a.txn, id, name, s.NamedBy)
	}
	for _, fingerprint := range fingerprints {
		a.exec("INSERT OR IGNORE INTO fingerprints VALUES (?, ?, ?)", a.app, fingerprint, id)
	}
	for _, alias := range s.Aliases {
		if !a.secrets.In(alias) {
			addAlias(a.txn, id, alias)
		}
	}
	if s.Picture != nil {
		a.exec("UPDATE screens SET picture = ? WHERE id = ?", s.Picture, id)
	}
	a.exec("INSERT INTO sightings VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET start = start OR ?3", id, a.build, s.Start)
	for _, c := range s.Controls {
		a.control(id, c)
	}
}

func addAlias(t *txn, screen int64, alias string) {
	t.exec("INSERT OR IGNORE INTO aliases SELECT id, ?2 FROM screens WHERE id = ?1 AND name != ?2 AND ?2 != ''", screen, words.Tidy(alias))
}

// control stores each locator as a tap on it, since steps have a stored form already.
func (a *adder) control(screen int64, c Control) {
	var taps []flow.Step
	for _, target := range c.Locators {
		taps = append(taps, flow.Step{Action: flow.Tap, Target: &target})
	}
	taps = slices.DeleteFunc(taps, func(tap flow.Step) bool { return !a.mayKeep(tap) })
	a.exec(`INSERT INTO controls VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
		ON CONFLICT DO UPDATE SET label = ?5, locators = ?6, in_list = ?7, tried = tried OR ?8`,
		screen, a.build, c.Key, c.Role, a.secrets.Mask(c.Label), encode(a.txn, taps), c.InList, c.Tried)
}

// mayKeep reports whether a step spells no secret, runs no program and can be read back.
func (a *adder) mayKeep(step flow.Step) bool {
	spec, known := flow.Spec(step.Action)
	stored, err := json.Marshal(step)
	return known && (spec.Kind == flow.Acts || spec.Kind == flow.Checks) && step.Action != flow.Script &&
		err == nil && !a.secrets.In(string(stored)) && json.Unmarshal(stored, new(flow.Step)) == nil
}

func (a *adder) route(r Route) {
	if len(r.Steps) == 0 || slices.ContainsFunc(r.Steps, func(step flow.Step) bool { return !a.mayKeep(step) }) {
		return
	}
	from, to, steps := a.sighted(r.From), a.sighted(r.To), encode(a.txn, r.Steps)
	a.exec("DELETE FROM hazards WHERE screen = ? AND build = ? AND control = ? AND NOT harm", from, a.build, r.Control)
	a.exec("UPDATE controls SET tried = 1 WHERE screen = ? AND build = ? AND key = ?", from, a.build, r.Control)
	if from != to {
		a.exec(`INSERT INTO routes VALUES (?1, ?2, ?3, ?4, ?5, 1, 0)
			ON CONFLICT DO UPDATE SET worked = iif(destination = ?4, worked + 1, 1), destination = ?4, failed = 0`,
			from, a.build, steps, to, r.Control)
	}
}

func encode(t *txn, steps []flow.Step) string {
	text, err := json.Marshal(steps)
	t.fail(err)
	return string(text)
}
