package suite

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/android"
	"github.com/artemis/artemis/internal/device/ios"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/device/webdriver"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
)

// platformOfDevice tells the platform from the form of a device's name, or gives "".
func platformOfDevice(name string) screen.Platform {
	switch {
	case slices.Contains(flow.Platforms, name):
		return screen.Platform(name)
	case strings.HasPrefix(name, ios.Prefix), ios.IsUDID(name):
		return screen.IOS
	}
	return ""
}

// driver is the way to one device.
type driver struct {
	open   func(context.Context) (device.Device, error)
	doctor func(context.Context) []device.Finding
}

func driverOf[O any, D device.Device](options O, open func(context.Context, O) (D, error), doctor func(context.Context, O) []device.Finding) driver {
	return driver{
		open:   func(ctx context.Context) (device.Device, error) { return open(ctx, options) },
		doctor: func(ctx context.Context) []device.Finding { return doctor(ctx, options) },
	}
}

// driverFor never looks for phones when the app is a URL.
func (ds *Devices) driverFor(ctx context.Context, where Destination) (driver, error) {
	getenv := ds.environment.Get
	switch options, isEndpoint, err := ds.endpoint(where); {
	case isEndpoint && ds.config.Devices[where.Device].Platform() == screen.Web:
		return driverOf(options, webdriver.OpenBrowser, webdriver.BrowserDoctor), err
	case isEndpoint:
		return driverOf(options, webdriver.Open, webdriver.Doctor), err
	case where.Platform == screen.Web:
		return driverOf(web.Options{Browser: getenv(web.BrowserVariable), Locale: ds.config.Locale}, openBrowser, browserDoctor), nil
	}
	// The Android driver chooses among its own devices, and honours ANDROID_SERIAL.
	isAndroid := where.Platform == screen.Android || where.Platform == "" && getenv("ANDROID_SERIAL") != ""
	if where.Device == "" && !isAndroid {
		only, err := ds.onlyPhone(ctx, where.Platform)
		if err != nil {
			return driver{}, err
		}
		where.Device, where.Platform = only.ID, only.Platform
	}
	if where.Platform == screen.IOS {
		options := ios.Options{Device: where.Device, Getenv: getenv}
		for _, secret := range options.Secrets() {
			ds.secrets.Add(secret)
		}
		return driverOf(options, ios.Open, ios.Doctor), nil
	}
	return driverOf(android.Options{Serial: where.Device, Getenv: getenv}, android.Open, android.Doctor), nil
}

func openBrowser(_ context.Context, options web.Options) (*web.Device, error) {
	return web.Start(options)
}

// endpoint gives the options for a device behind a WebDriver server, and makes its credentials secret.
func (ds *Devices) endpoint(where Destination) (options webdriver.Options, is bool, err error) {
	endpoint, named := ds.config.Devices[where.Device]
	if address, given := strings.CutPrefix(where.Device, webdriver.Prefix); given {
		endpoint = project.Endpoint{URL: address}
	} else if !named {
		return options, false, nil
	}
	pooled := endpoint.Sessions > 0
	endpoint, err = endpoint.Expand(func(name string) (string, bool) {
		value := ds.environment.Get(name)
		if flow.IsSecretName(name) {
			ds.secrets.Add(value)
		}
		return value, value != ""
	})
	options = webdriver.Options{
		URL: endpoint.URL, Capabilities: endpoint.Capabilities, Platform: where.Platform,
		LeaseDir: lease.Dir(ds.environment.Get), Pooled: pooled, Locale: ds.config.Locale,
	}
	for _, secret := range options.Secrets() {
		ds.secrets.Add(secret)
	}
	return options, true, err
}

// onlyPhone gives the one phone that is attached. Several are never guessed between.
func (ds *Devices) onlyPhone(ctx context.Context, platform screen.Platform) (device.Found, error) {
	found, err := ds.phones(ctx, platform)
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0 && err != nil:
		return device.Found{}, err
	case len(found) == 0:
		return device.Found{}, errors.New(`no phone, emulator or simulator was found: "artemis doctor" says what is missing`)
	}
	var names []string
	for _, one := range found {
		names = append(names, fmt.Sprintf("%s (%s)", one.ID, one.Name))
	}
	return device.Found{}, fmt.Errorf("%d devices are attached: choose one with --device: %s", len(found), strings.Join(names, ", "))
}

// phones lists the attached phones of a platform, or of both for "".
func (ds *Devices) phones(ctx context.Context, platform screen.Platform) (found []device.Found, err error) {
	if platform != screen.IOS {
		if found, err = android.List(ctx, android.Options{Getenv: ds.environment.Get}); errors.Is(err, adb.ErrNoServer) {
			err = nil // a machine with no adb has no Android phones
		}
	}
	if platform != screen.Android {
		simulators, simulatorErr := ios.List(ctx, ios.Options{Getenv: ds.environment.Get})
		found, err = append(found, simulators...), errors.Join(err, simulatorErr)
	}
	return found, err
}

// List gives every device that a run could be given. It may give some along with an error.
func (ds *Devices) List(ctx context.Context) ([]device.Found, error) {
	found, err := ds.phones(ctx, "")
	for _, name := range slices.Sorted(maps.Keys(ds.config.Devices)) {
		found = append(found, device.Found{ID: name, Platform: ds.config.Devices[name].Platform(), Name: "WebDriver endpoint"})
	}
	browser := device.Found{ID: string(screen.Web), Platform: screen.Web}
	path, missing := web.FindBrowser(ds.environment.Get(web.BrowserVariable))
	if browser.Name = path; missing != nil {
		browser.Problem = missing.Error()
	}
	return append(found, browser), err
}
