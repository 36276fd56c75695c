package web

import (
	"context"
	"fmt"
	"net/url"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/flow"
)

const noPage, accuracyMetres = "about:blank", 5.0

// surroundings are what every tab is told of the phone that it is on.
type surroundings struct {
	dark  bool
	place *device.Place
}

// Stop leaves the app's pages for an empty one, and drops its cookies and storage if asked to.
func (d *Device) Stop(ctx context.Context, app device.App) error {
	return d.Launch(ctx, device.App{Ref: noPage, Clear: new(app.Clear != nil && *app.Clear)})
}

// Start opens the app or a link of it. To resume an app whose page is open does nothing.
func (d *Device) Start(ctx context.Context, app device.App, opening device.Opening) error {
	if len(opening.Arguments)+len(flow.Demanded(opening.Permissions)) > 0 {
		return fmt.Errorf("a page cannot be given arguments or permissions: %w", device.ErrUnsupported)
	}
	address, err := url.Parse(app.Ref)
	if err != nil || opening.Link == "" && (!opening.Resume || d.app == nil || d.app.Host != address.Host) {
		return d.Launch(ctx, app)
	}
	if opening.Link == "" {
		return nil
	}
	link, err := address.Parse(opening.Link)
	if err != nil || link.Scheme != "http" && link.Scheme != "https" {
		return fmt.Errorf("a browser can be started only with an http: or https: link: %w", device.ErrUnsupported)
	}
	return d.Launch(ctx, device.App{Ref: link.String(), Clear: app.Clear})
}

// IsDark reports whether pages are told to prefer a dark scheme.
func (d *Device) IsDark(context.Context) (bool, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.around.dark, nil
}

// SetDark sets the scheme that pages are told to prefer.
func (d *Device) SetDark(ctx context.Context, dark bool) error {
	return d.surround(ctx, func(s *surroundings) { s.dark = dark })
}

// MoveTo gives pages a location, and the permission to ask for it.
func (d *Device) MoveTo(ctx context.Context, place *device.Place) error {
	return d.surround(ctx, func(s *surroundings) { s.place = place })
}

func (d *Device) surround(ctx context.Context, change func(*surroundings)) error {
	d.mu.Lock()
	change(&d.around)
	var commands []devtools.Waiter
	for _, t := range d.tabs {
		commands = append(commands, d.tell(t)...)
	}
	d.mu.Unlock()
	return d.browser.explain(devtools.All(ctx, commands...))
}

// tell gives a tab its surroundings. The caller holds d.mu.
func (d *Device) tell(t *tab) []devtools.Waiter {
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: map[bool]string{true: "dark", false: "light"}[d.around.dark]}
	position, setting := emulation.SetGeolocationOverrideParams{}, browser.PermissionSettingPrompt
	if place := d.around.place; place != nil {
		position = emulation.SetGeolocationOverrideParams{Latitude: &place.Latitude, Longitude: &place.Longitude, Accuracy: new(accuracyMetres)}
		setting = browser.PermissionSettingGranted
	}
	return []devtools.Waiter{
		devtools.Start(t.session, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}}),
		devtools.Start(t.session, emulation.SetGeolocationOverride, position),
		devtools.Start(d.root, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: "geolocation"}, Setting: setting, BrowserContextID: d.context,
		}),
	}
}
