// Package webdriver drives Android and iOS through any W3C WebDriver endpoint that has
// Appium's UiAutomator2 or XCUITest driver behind it: an Appium server or a device cloud.
package webdriver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

// phone is what differs between the platforms.
type phone interface {
	device.KeyboardHider
	device.ValueSetter
	Tree(ctx context.Context) (*screen.Tree, error)
	Touch(ctx context.Context, gesture device.Gesture) error
	Type(ctx context.Context, typing device.Typing) error
	Press(ctx context.Context, key string) error
}

// Device is a phone behind an endpoint.
type Device struct {
	phone
	info       device.Info
	server     *w3c.Client
	session    mobile
	sessionApp string // the id of the app that the capabilities had the endpoint install
	lease      *lease.Lease
	logs       logs
	watch      remote.Watch
	rotation   remote.Rotation
	network    network
	closed     bool
}

// Open starts a session. Whatever happens next, Close ends it.
func Open(ctx context.Context, options Options) (*Device, error) {
	d := &Device{}
	if err := d.open(ctx, options); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Device) open(ctx context.Context, options Options) error {
	wanted, err := options.capabilities()
	if err != nil {
		return err
	}
	if d.server, err = newClient(options); err != nil {
		return err
	}
	if id := leaseID(d.server, wanted); id != "" && !options.Pooled {
		if d.lease, err = lease.Acquire(options.LeaseDir, id); err != nil {
			return err
		}
	}
	var granted map[string]any
	if d.session.Client, err = remote.Start(ctx, d.server, wanted, &granted); err != nil {
		return explainStart(d.server, wanted, err)
	}
	if err := checkAlerts(wanted, granted); err != nil { // a server may have defaults of its own
		return err
	}
	d.info = device.Info{
		Platform: cmp.Or(platformOf(wanted["platformName"]), platformOf(granted["platformName"])),
		Name:     cmp.Or(text(granted, "deviceModel", "deviceName", "udid"), d.server.Address()),
	}
	if capability(wanted, "appium:app") != nil {
		d.sessionApp = text(granted, "appPackage", "bundleId")
	}
	d.logs = logs{session: d.session, platform: d.info.Platform}
	d.watch.Probe = &d.logs
	switch d.info.Platform {
	case screen.Android:
		d.phone, err = newAndroid(ctx, d.session)
	case screen.IOS:
		own := text(granted, "bundleId")
		d.phone, err = newIOS(ctx, xcuitest{d.session, func() bool { return own != "" && own == d.watch.App() }})
	default:
		err = fmt.Errorf("the session is on %q; set the capability platformName to Android or iOS", d.info.Platform)
	}
	if err != nil {
		return err
	}
	return d.logs.discard(ctx) // and so learn whether there are any
}

// newClient keeps connections to a cloud, where a new one costs several round trips.
func newClient(options Options) (*w3c.Client, error) {
	return w3c.New(w3c.Options{URL: options.URL, Secrets: options.Secrets()})
}

// leaseID names the device, or is "" where the endpoint hands out devices by itself.
// On this machine a udid is the name that the other drivers lease the device by.
func leaseID(server *w3c.Client, capabilities map[string]any) string {
	place, local := remote.Place(server)
	switch udid := text(capabilities, "udid"); {
	case udid != "" && local:
		return udid
	case udid != "":
		return udid + " at " + place
	case local:
		return "the device behind " + place
	}
	return ""
}

func explainStart(server *w3c.Client, capabilities map[string]any, err error) error {
	refusal, _ := errors.AsType[*w3c.Error](err)
	var fix string
	switch {
	case errors.Is(err, w3c.ErrLost):
		fix = "check that the server runs"
	case refusal == nil:
		return err
	case refusal.Status == http.StatusUnauthorized || refusal.Status == http.StatusForbidden:
		fix = "check the user name and key"
	case refusal.Status == http.StatusNotFound:
		fix = "check whether the URL needs /wd/hub at its end"
	case capabilities["platformName"] == nil && capabilities["browserName"] == nil:
		fix = "give the device capabilities, platformName among them, under devices in artemis.yaml"
	default:
		fix = "check the capabilities"
	}
	return fmt.Errorf("no session at %s; %s: %w", server.Address(), fix, err)
}

// Info describes the device.
func (d *Device) Info() device.Info { return d.info }

// Tree reads the screen, and notices when the app has died.
func (d *Device) Tree(ctx context.Context) (*screen.Tree, error) {
	return d.watch.Read(ctx, d.phone.Tree)
}

// Screenshot gives the screen in pixels.
func (d *Device) Screenshot(ctx context.Context) ([]byte, error) { return d.session.Screenshot(ctx) }

// Open follows a link.
func (d *Device) Open(ctx context.Context, link string) error {
	// A link starts a dead app again, which would hide its death.
	if err := d.watch.Check(ctx); err != nil {
		return err
	}
	d.forgetToasts(ctx)
	return d.follow(ctx, link, d.watch.App())
}

// Events gives the app's crashes and hangs.
func (d *Device) Events(ctx context.Context, thorough bool) ([]device.Event, error) {
	return d.watch.Events(ctx, thorough)
}

// Rotate turns the device.
func (d *Device) Rotate(ctx context.Context, landscape bool) error {
	return d.rotation.Turn(ctx, d.session.Client, landscape)
}

// Advice says what is missed when the endpoint keeps its logs to itself.
func (d *Device) Advice() string {
	if !d.logs.withheld {
		return ""
	}
	return "This endpoint gives no device logs, so a crash is noticed only if the app stays dead, and a hang is not named. " +
		"Turn its log capture on."
}

// Close puts the screen and the network back, and ends the session even if that fails.
func (d *Device) Close() error {
	if d.closed {
		return nil
	}
	d.closed = true
	err := errors.Join(d.network.restore(d.session), d.rotation.Restore(d.session.Client), remote.End(d.session.Client))
	if d.server != nil {
		d.server.Close()
	}
	return errors.Join(err, d.lease.Release())
}

// Doctor starts a session, reads the screen and ends the session.
func Doctor(ctx context.Context, options Options) []device.Finding {
	var findings remote.Findings
	d, err := Open(ctx, options)
	if err != nil {
		findings.NoteOpen("session", err, "Check the URL, its credentials and the capabilities; the server's own log says more.")
		return findings
	}
	findings.Note("session", fmt.Sprintf("%s (%s) at %s", d.info.Name, d.info.Platform, d.server.Address()), nil, "")
	findings.Note("device logs", cmp.Or(d.Advice(), "readable"), nil, "")
	findings.NoteScreen(ctx, d)
	return findings
}
