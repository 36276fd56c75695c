package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

// Destination is an app and the device that it is to run on.
type Destination struct {
	// Platform is "" when only the device can tell, as for a bare package or bundle id.
	Platform screen.Platform
	Device   string // as --device names it; "" is the only one there is
	App      flow.App
}

// AppFor gives the app to launch on a platform.
func (d Destination) AppFor(platform screen.Platform) string {
	return cmp.Or(d.App[string(platform)], d.App[""])
}

// platformOfApp tells the platform from the form of an app's name, or gives "".
func platformOfApp(ref string) screen.Platform {
	switch extension := strings.ToLower(filepath.Ext(strings.TrimRight(ref, `/\`))); {
	case strings.Contains(ref, "://"):
		return screen.Web
	case extension == ".apk":
		return screen.Android
	case extension == ".ipa", extension == ".app" && isFile(ref):
		return screen.IOS
	}
	return ""
}

// isFile tells MyApp.app from the package com.example.app.
func isFile(ref string) bool {
	_, err := os.Stat(ref)
	return err == nil || strings.ContainsAny(ref, `/\`)
}

// NewDestination pairs an app with a device, and refuses a pair that cannot work.
func NewDestination(app flow.App, deviceName string) (Destination, error) {
	d := Destination{App: app, Device: deviceName, Platform: platformOfDevice(deviceName)}
	if slices.Contains(flow.Platforms, deviceName) {
		d.Device = ""
	}
	named := slices.DeleteFunc(slices.Sorted(maps.Keys(app)), func(platform string) bool { return platform == "" })
	if d.Platform == "" && len(named) == 1 {
		d.Platform = screen.Platform(named[0])
	}
	if d.Platform == "" && len(named) > 1 {
		if deviceName == "" {
			return d, fmt.Errorf("the app is named for %s: choose with --device", strings.Join(named, " and "))
		}
		return d, nil
	}
	ref := d.AppFor(d.Platform)
	shownDevice, _, _ := strings.Cut(deviceName, "://") // the rest may hold credentials
	switch implied := platformOfApp(ref); {
	case len(app) == 0:
		return d, errors.New("no app is named: give `app` in the flow or in artemis.yaml, or use --app")
	case ref == "":
		return d, fmt.Errorf("no app is named for %s", d.Platform)
	case implied != screen.Web && (d.Platform == screen.Web || strings.HasPrefix(ref, "localhost") || strings.Contains(ref, ":") && !isFile(ref)):
		return d, fmt.Errorf("the app %q is not a URL: start it with http:// or https://", ref)
	case implied == screen.Web && d.Device != "", implied != "" && d.Platform != "" && implied != d.Platform:
		return d, fmt.Errorf("the app %q is for %s, and cannot run on the device %q", ref, implied, shownDevice)
	case implied != "":
		d.Platform = implied
	}
	return d, nil
}

// destination takes the app from the command line, the flow or the project, in that order.
func (p *Plan) destination(f *flow.Flow, variables *runner.Variables, deviceName string) (Destination, error) {
	if p.App != "" {
		return p.pair(flow.App{"": p.App}, deviceName)
	}
	named, dir := f.App, filepath.Dir(f.File)
	if len(named) == 0 {
		named, dir = p.Config.App, p.Config.Dir
	}
	app := flow.App{}
	for platform, written := range named {
		ref, err := variables.App(f, platform, written)
		if err != nil {
			return Destination{}, err
		}
		// A file's path is relative to the file that names it.
		if beside := filepath.Join(dir, ref); !filepath.IsAbs(ref) && platformOfApp(ref) != screen.Web && filepath.Ext(ref) != "" {
			if _, err := os.Stat(beside); err == nil {
				ref = beside
			}
		}
		app[platform] = ref
	}
	return p.pair(app, deviceName)
}

// pair is NewDestination for a device that may be one of the project's endpoints.
func (p *Plan) pair(app flow.App, deviceName string) (Destination, error) {
	platform := p.Config.Devices[deviceName].Platform()
	if platform == "" {
		return NewDestination(app, deviceName)
	}
	where, err := NewDestination(app, string(platform))
	where.Device = deviceName
	return where, err
}
