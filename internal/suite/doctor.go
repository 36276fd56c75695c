package suite

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/android"
	"github.com/artemis/artemis/internal/device/ios"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/screen"
)

// Checkup is what the doctor found on the way to one kind of device.
type Checkup struct {
	Subject  string           `json:"subject"`
	Findings []device.Finding `json:"findings"`
}

// Healthy reports whether every link holds.
func (c Checkup) Healthy() bool {
	for _, finding := range c.Findings {
		if !finding.OK {
			return false
		}
	}
	return len(c.Findings) > 0
}

// Doctor checks each link to the named device, or with no name, to each kind that this machine can have.
func (ds *Devices) Doctor(ctx context.Context, name string) []Checkup {
	var checkups []Checkup
	names := []string{name}
	if name == "" {
		names = []string{string(screen.Web), string(screen.Android)}
		if runtime.GOOS == "darwin" {
			names = append(names, string(screen.IOS))
		}
	}
	for _, name := range names {
		findings := ds.examine(ctx, name)
		for i, finding := range findings {
			findings[i].Detail, findings[i].Fix = ds.secrets.Mask(finding.Detail), ds.secrets.Mask(finding.Fix)
		}
		checkups = append(checkups, Checkup{Subject: ds.secrets.Mask(name), Findings: findings})
	}
	return checkups
}

func (ds *Devices) examine(ctx context.Context, name string) []device.Finding {
	switch screen.Platform(name) {
	case screen.Android:
		return android.Doctor(ctx, android.Options{Getenv: ds.environment.Get})
	case screen.IOS:
		return ios.Doctor(ctx, ios.Options{Getenv: ds.environment.Get})
	}
	way, err := ds.driverFor(ctx, Destination{Device: name, Platform: platformOfDevice(name)})
	if err != nil {
		return []device.Finding{{Link: "settings", Detail: err.Error(), Fix: "Set the variable in the environment."}}
	}
	return way.doctor(ctx)
}

func browserDoctor(ctx context.Context, options web.Options) []device.Finding {
	path, err := web.FindBrowser(options.Browser)
	if err != nil {
		return []device.Finding{{Link: "browser", Detail: "not found", Fix: err.Error()}}
	}
	findings := []device.Finding{{Link: "browser", OK: true, Detail: path}}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	d, err := web.Start(options)
	if err == nil {
		err = errors.Join(d.Launch(ctx, device.App{Ref: "about:blank"}), d.Close())
	}
	if err != nil {
		return append(findings, device.Finding{Link: "screen", Detail: err.Error(), Fix: "Run the browser by hand to see why, or set " + web.BrowserVariable + " to another."})
	}
	return append(findings, device.Finding{Link: "screen", OK: true, Detail: d.Info().Name})
}
