// Package apps installs real apps by other people into the user's cache folder
// and serves them on loopback, for benchmarks and end-to-end tests.
package apps

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// App is a running app.
type App struct {
	URL string
	// Env holds the variables that the app's flows need.
	Env map[string]string

	stop  func()
	reset func(ctx context.Context, url string) error // nil when its pages can change nothing
}

// Stop ends the app and deletes its state.
func (a *App) Stop() { a.stop() }

// Reset undoes what visitors have done to the app's seeded state.
func (a *App) Reset(ctx context.Context) error {
	if a.reset == nil {
		return nil
	}
	return a.reset(ctx, a.URL)
}

// Get reads a path of the app as the seeded user. What is not found is empty.
func (a *App) Get(ctx context.Context, path string) ([]byte, error) {
	answer, err := exchange(ctx, http.MethodGet, a.URL+path, nil, true)
	if errors.Is(err, errNotFound) {
		return nil, nil
	}
	return answer, err
}

// Variables returns Env as sorted NAME=value pairs.
func (a *App) Variables() []string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(a.Env)) {
		pairs = append(pairs, name+"="+a.Env[name])
	}
	return pairs
}

// The account that every app with a login is seeded with.
const (
	user     = "qa01"
	password = "Tulip-4821-river"
	email    = "qa01@example.test"
)

var catalog = map[string]struct {
	version string
	start   func(ctx context.Context, version string) (*App, error)
}{
	"weui":          {"2.6.26", startWeUI},
	"weui-old":      {"1.1.3", startWeUI},
	"verdaccio":     {"6.8.0", startVerdaccio},
	"verdaccio-old": {"4.13.2", startVerdaccio},
	"gitea":         {"1.25.5", startGitea},
	"admin-lte":     {"2.4.18", startAdminLTE},
}

// Names lists the apps that Start knows.
func Names() []string { return slices.Sorted(maps.Keys(catalog)) }

// Version returns the pinned version of the named app.
func Version(name string) string { return catalog[name].version }

// Known returns an error, with the choices, if no app has this name.
func Known(name string) error {
	if _, ok := catalog[name]; !ok {
		return fmt.Errorf("there is no app %q; choose from %s", name, strings.Join(Names(), ", "))
	}
	return nil
}

// Start installs the named app if need be and serves it with fresh state.
// The context bounds the start; the app then runs until Stop.
func Start(ctx context.Context, name string) (*App, error) {
	if err := Known(name); err != nil {
		return nil, err
	}
	app, err := catalog[name].start(ctx, Version(name))
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", name, err)
	}
	return app, nil
}
