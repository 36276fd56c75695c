// Package ios drives an iPhone or a simulator through WebDriverAgent. On a Mac it also
// boots a simulator, installs and resets apps there, and starts WebDriverAgent.
package ios

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

// Prefix begins the name of a device that is given by WebDriverAgent's URL.
const Prefix = "wda:"

const (
	statusTime = 10 * time.Second
	// sessionTime outlasts the minute that XCTest allows an app to launch.
	sessionTime = 75 * time.Second
)

// Options says which device to drive.
type Options struct {
	// Device is a simulator's UDID, or Prefix and the URL of a running WebDriverAgent.
	Device string
	// Getenv reads the environment; nil means the process's own.
	Getenv func(string) string
	// Run runs Xcode's tools; nil means really running them.
	Run Runner
	// LeaseDir is where leases are kept; see lease.Acquire.
	LeaseDir string
}

// Secrets gives the credentials in the options, to be masked wherever a run writes.
func (o Options) Secrets() []string { return w3c.URLSecrets(strings.TrimPrefix(o.Device, Prefix)) }

func (o Options) withDefaults() Options {
	if o.Getenv == nil {
		o.Getenv = os.Getenv
	}
	if o.Run == nil {
		o.Run = run
	}
	if o.LeaseDir == "" {
		o.LeaseDir = lease.Dir(o.Getenv)
	}
	return o
}

// Device is an iPhone or simulator.
type Device struct {
	*Controls
	name      string
	server    *w3c.Client
	session   *w3c.Client
	simulator *simulator // nil when WebDriverAgent's URL is all that we have
	lease     *lease.Lease
	watch     remote.Watch
	rotation  remote.Rotation
}

// Open takes the device and starts a session that follows whatever is in front.
func Open(ctx context.Context, options Options) (*Device, error) {
	d := &Device{}
	d.watch.Probe = agent{d}
	err := d.connect(ctx, options.withDefaults())
	if err == nil {
		err = d.startSession(ctx, nil)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Device) connect(ctx context.Context, options Options) (err error) {
	address, direct := strings.CutPrefix(options.Device, Prefix)
	if !direct {
		return d.connectSimulator(ctx, options)
	}
	if d.server, err = newClient(address); err != nil {
		return err
	}
	place, _ := remote.Place(d.server)
	if d.lease, err = lease.Acquire(options.LeaseDir, "WebDriverAgent at "+place); err != nil {
		return err
	}
	if d.name, err = status(ctx, d.server); err != nil {
		return fmt.Errorf("WebDriverAgent is not ready at %s; start it, and forward its port if it is on an iPhone: %w",
			d.server.Address(), err)
	}
	return nil
}

func (d *Device) connectSimulator(ctx context.Context, options Options) (err error) {
	if d.simulator, err = findSimulator(ctx, options); err != nil {
		return err
	}
	d.name = d.simulator.title()
	if d.lease, err = lease.Acquire(options.LeaseDir, d.simulator.UDID); err != nil {
		return err
	}
	if err := d.simulator.boot(ctx); err != nil {
		return err
	}
	d.server, err = d.simulator.startAgent(ctx)
	return err
}

// newClient opens a connection for each request, since a forwarded port drops idle ones unseen.
func newClient(address string) (*w3c.Client, error) {
	return w3c.New(w3c.Options{Name: "WebDriverAgent", URL: address, Fresh: true})
}

// status gives the name of the system that WebDriverAgent runs on.
func status(ctx context.Context, server *w3c.Client) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, statusTime)
	defer cancel()
	var answer struct {
		OS struct{ Name, Version string }
	}
	if err := server.Get(ctx, "/status", &answer); err != nil {
		return "", err
	}
	if answer.OS.Name == "" {
		return "", errors.New("what answers is another server; for Appium, write webdriver:URL")
	}
	return answer.OS.Name + " " + answer.OS.Version, nil
}

// startSession replaces the session, which WebDriverAgent ends by itself, as it does the settings.
func (d *Device) startSession(ctx context.Context, capabilities map[string]any) error {
	ctx, cancel := context.WithTimeout(ctx, sessionTime)
	defer cancel()
	session, err := remote.Start(ctx, d.server, capabilities, nil)
	if err != nil {
		return err
	}
	d.session = session
	controls, err := NewControls(ctx, session, agent{d}, nil)
	if err == nil {
		d.Controls = controls
	}
	return err
}

// Info describes the device.
func (d *Device) Info() device.Info { return device.Info{Platform: screen.IOS, Name: d.name} }

// Tree reads the screen, and notices when the app has died.
func (d *Device) Tree(ctx context.Context) (*screen.Tree, error) {
	return d.watch.Read(ctx, d.Controls.Tree)
}

// Screenshot gives the screen in pixels. It needs no session, and so may run beside a launch.
func (d *Device) Screenshot(ctx context.Context) ([]byte, error) { return d.server.Screenshot(ctx) }

// Open follows a link as the system would.
func (d *Device) Open(ctx context.Context, link string) error {
	// A link starts a dead app again, which would hide its death.
	if err := d.watch.Check(ctx); err != nil {
		return err
	}
	return d.session.Act(ctx, "/url", map[string]any{"url": link}, nil)
}

// Events gives the app's crashes.
func (d *Device) Events(ctx context.Context, thorough bool) ([]device.Event, error) {
	return d.watch.Events(ctx, thorough)
}

// Rotate turns the device.
func (d *Device) Rotate(ctx context.Context, landscape bool) error {
	return d.rotation.Turn(ctx, d.session, landscape)
}

// Advice names what a URL alone does not allow.
func (d *Device) Advice() string {
	if d.simulator != nil {
		return ""
	}
	return "Through WebDriverAgent's URL, apps cannot be installed or cleared, and a crash comes with no report. " +
		"For a simulator on this Mac, give its UDID instead."
}

// Close turns the screen back, ends the session, and stops whatever Open started.
func (d *Device) Close() error {
	err := errors.Join(d.rotation.Restore(d.session), remote.End(d.session))
	if d.simulator != nil {
		err = errors.Join(err, d.simulator.close())
	}
	d.session, d.simulator = nil, nil
	return errors.Join(err, d.lease.Release())
}
