// Package appmap remembers an app's screens, their controls, the routes between them and
// the hazards on the way. Both modes add to it, and a replay never needs it. Whoever uses
// what it says checks that against the live screen.
package appmap

import (
	"cmp"
	"net"
	"net/url"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// App is an app on one platform. Each has a map of its own.
type App struct {
	Name     string // a package, a bundle id or a host
	Platform screen.Platform
}

// AppOf gives the app that a screen belongs to. The port of a site is no part of it.
func AppOf(s *screen.Snapshot) App {
	name := cmp.Or(s.App, "app")
	if address, err := url.Parse(name); err == nil && address.Host != "" {
		if name = address.Hostname(); net.ParseIP(name).IsLoopback() {
			name = "localhost"
		}
	}
	return App{Name: name, Platform: s.Platform}
}

// Screen is one kind of screen.
type Screen struct {
	// ID is the fingerprint under which it was first seen. Wherever the map takes a screen's
	// ID, any of its fingerprints will do.
	ID           string
	Fingerprints []string
	Name         string
	NamedBy      Author
	Aliases      []string
	Start        bool // the app opens on it, after any set-up
	Controls     []Control
	// Picture is a JPEG with its secrets painted over. Load leaves it out: see Map.Picture.
	Picture []byte
}

// Author is who gave a name. A later one in the list overrules an earlier one.
type Author int

// The authors.
const (
	ByTitle Author = iota
	ByModel
	ByPerson
)

// Control is something on a screen that a person acts on.
type Control struct {
	Key      string // see KeyOf
	Role     screen.Role
	Label    string
	Locators []flow.Target // the most stable first
	InList   bool          // it is in a list or a run of like rows, and so may be data
	Tried    bool          // some run has acted on it
}

// Route is a way from one screen straight to another. Its steps may use ${NAME}.
type Route struct {
	From, To string
	Control  string // the key of the control that its last step works, if any
	Steps    []flow.Step
	// Worked counts the runs that took it, and Failed the tries that have gone wrong since the last of them.
	Worked, Failed int
}

// Hazard is a reason to keep away from a control.
type Hazard struct {
	Screen  string
	Control string // its key
	Kind    string // a kind of fault, such as "crash", or of harm, such as "pay"
	Message string
	// Harm is set for what the control is meant to do. A fault is forgotten once a route through the control works.
	Harm bool
}

// Addition is what a run has learned. The screens of its routes and hazards must be in it,
// or in the map already.
type Addition struct {
	Screens []Screen
	Routes  []Route
	Hazards []Hazard
}
