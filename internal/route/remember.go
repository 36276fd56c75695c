package route

import (
	"reflect"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Runs add no screen to a map that has this many, since its titles are then data.
const mostScreens = 2000

// Ended is a case that has ended.
type Ended struct {
	Key   string
	Green bool
	Trail runner.Trail
	// Source gives a digest of its files.
	Source func() string
}

// ledger is one app's map as it is being added to.
type ledger struct {
	*appmap.Map
	visits map[string]appmap.Visit
	graph  *appmap.Graph // nil until it is needed
}

// footing is a footprint within the app.
type footing struct {
	runner.Footprint
	fingerprint string
	element     *screen.Element // nil when the step used no control
	// follows is set when nothing but the footing before it has acted since.
	follows bool
}

// Remember adds to the map where a case has been, beside the run. Nothing else may read its screens any more.
func (a *Atlas) Remember(c Ended) {
	first := slices.IndexFunc(c.Trail.Footprints, func(f runner.Footprint) bool { return f.Screen != nil && !f.Screen.IsBlank() })
	if first < 0 {
		return
	}
	a.later(func(store *appmap.Store) (err error) {
		app := appmap.AppOf(c.Trail.Footprints[first].Screen)
		if a.ledgers[app] == nil {
			l := &ledger{Map: store.Map(app)}
			if l.visits, err = l.Visits(); err != nil {
				return err
			}
			a.ledgers[app] = l
		}
		return a.enter(a.ledgers[app], c)
	})
}

// enter writes nothing for a case that went where it did the last time.
func (a *Atlas) enter(l *ledger, c Ended) error {
	if slices.ContainsFunc(c.Trail.Footprints, func(f runner.Footprint) bool { return f.Varies }) {
		if err := l.read(); err != nil {
			return err
		}
	}
	key, footings := a.Secrets.Mask(c.Key), l.footingsOf(c.Trail)
	visit := appmap.Visit{Source: c.Source(), Whole: c.Green && !c.Trail.Cut, Touched: map[string][]string{}}
	for _, f := range footings {
		if visit.Touch(f.fingerprint, ""); f.element != nil {
			visit.Touch(f.fingerprint, appmap.KeyOf(f.element))
		}
	}
	if reflect.DeepEqual(l.visits[key], visit) {
		return nil
	}
	if err := l.read(); err != nil {
		return err
	}
	if len(l.graph.Screens) < mostScreens {
		learned := appmap.Addition{Screens: l.screensOf(footings)}
		if c.Green {
			a.addRoutes(&learned, footings)
		}
		if err := l.Add(appmap.RunsBuild, learned, a.Secrets); err != nil {
			l.graph = nil // it has screens that were not stored
			return err
		}
	}
	l.visits[key] = visit
	return l.SetVisit(key, visit)
}

func (l *ledger) read() (err error) {
	if l.graph == nil {
		l.graph, err = l.Outline()
	}
	return err
}

func (l *ledger) footingsOf(trail runner.Trail) (footings []footing) {
	follows := false
	for _, f := range trail.Footprints {
		inApp := f.Screen != nil && !f.Screen.IsBlank() && appmap.AppOf(f.Screen) == l.App
		if inApp {
			footings = append(footings, footing{f, l.fingerprintOf(f), controlOf(f), follows})
		}
		follows = inApp
	}
	return footings
}

// fingerprintOf takes a screen that varies for one with the same controls, or each run would add another.
func (l *ledger) fingerprintOf(f runner.Footprint) string {
	own := f.Screen.Fingerprint()
	if f.Varies && l.graph.Screen(own) == nil {
		if same := l.graph.Template(f.Screen); same != nil {
			return same.ID
		}
	}
	return own
}

// controlOf finds the element that the trace has of a step.
func controlOf(f runner.Footprint) *screen.Element {
	if f.Element == nil {
		return nil
	}
	b := f.Element.Bounds
	for _, e := range f.Screen.Elements {
		if e.Shown == screen.Box(b[0], b[1], b[2], b[3]) && strings.HasPrefix(f.Element.Locator, e.String()) && e.Control().IsControl() {
			return e.Control()
		}
	}
	return nil
}

// screensOf gives the screens that a case was on. One that the map recognises gains the fingerprint.
func (l *ledger) screensOf(footings []footing) (screens []appmap.Screen) {
	added := map[string]bool{}
	for i, f := range footings {
		if added[f.fingerprint] {
			continue
		}
		if added[f.fingerprint] = true; f.Varies && l.graph.Screen(f.fingerprint) != nil {
			continue
		}
		seen := appmap.ScreenOf(f.Screen)
		seen.Fingerprints, seen.Start = []string{f.fingerprint}, i == 0
		if known := l.graph.At(f.Screen); known == nil {
			l.graph.Screens = append(l.graph.Screens, new(seen))
		} else if seen.ID = known.ID; !slices.Contains(known.Fingerprints, f.fingerprint) {
			known.Fingerprints = append(known.Fingerprints, f.fingerprint)
		}
		screens = append(screens, seen)
	}
	return screens
}

// addRoutes takes a tap for a route when it was the only action on its screen: after others,
// as in a form, it may need them.
func (a *Atlas) addRoutes(learned *appmap.Addition, footings []footing) {
	prepared := false
	for i, f := range footings {
		if i > 0 && (!f.follows || footings[i-1].fingerprint != f.fingerprint && !fills(footings[i-1].Action)) {
			prepared = false
		}
		to := landing(footings[i+1:])
		if f.Action == flow.Tap && f.element != nil && !prepared && to != "" && to != f.fingerprint {
			a.addRoute(learned, f, to)
		}
		prepared = prepared || f.Action != "" && f.Action != flow.Scroll
	}
}

func fills(action flow.Action) bool { return action == flow.Input || action == flow.Set }

// landing gives the screen on which the case next acted or ended, or "".
func landing(rest []footing) (fingerprint string) {
	for _, f := range rest {
		if !f.follows {
			break
		}
		if fingerprint = f.fingerprint; f.Action != "" {
			break
		}
	}
	return fingerprint
}

func (a *Atlas) addRoute(learned *appmap.Addition, f footing, to string) {
	if a.Veto(f.Screen, f.element) != "" || a.IsData(f.element) || words.HasDigit(f.element.Label()) {
		return
	}
	target := locate.Describe(f.Screen, f.element)
	// The explorer words a route so too, and the map then has it once.
	described := flow.Target{Description: f.element.Label()}
	if m, one := a.Finder.Find(f.Screen, described, locate.Touch).One(); described.Description != "" && one && m.Element.Control() == f.element {
		target = described
	}
	for _, text := range []*string{&target.Description, &target.Label, &target.In, &target.ID} {
		*text = flow.Literal(*text)
	}
	steps := []flow.Step{{Action: flow.Tap, Target: &target}}
	learned.Routes = append(learned.Routes, appmap.Route{From: f.fingerprint, To: to, Control: appmap.KeyOf(f.element), Steps: steps})
}
