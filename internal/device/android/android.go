// Package android drives an Android phone or emulator through the user's adb server. It reads
// and acts through Appium's UiAutomator2 server, or failing that through the device's own
// `uiautomator dump` and `input`.
package android

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/screen"
)

const closeTime = 20 * time.Second

// Options say which device to use.
type Options struct {
	// Serial names the device. When empty it is ANDROID_SERIAL, or else the only one attached.
	Serial string
	// Getenv reads the environment; nil means the process's own.
	Getenv func(string) string
	// CacheDir holds leases, journals and the server's files; "" is in the user's cache folder.
	CacheDir string
}

func (o Options) complete() Options {
	if o.Getenv == nil {
		o.Getenv = os.Getenv
	}
	if o.CacheDir == "" {
		o.CacheDir = lease.CacheDir(o.Getenv)
	}
	o.Serial = strings.TrimSpace(cmp.Or(o.Serial, o.Getenv("ANDROID_SERIAL")))
	return o
}

// agent is the means by which the screen is read and touched.
type agent interface {
	// follow is told of an app that is about to start, whose toasts so far are old.
	follow(ctx context.Context, app string)
	// beforeAction makes the toasts so far old.
	beforeAction(ctx context.Context)
	tree(ctx context.Context) (*screen.Tree, error)
	touch(ctx context.Context, gesture device.Gesture) error
	enter(ctx context.Context, typing device.Typing) error
	press(ctx context.Context, keycode int) error
	stop(ctx context.Context) error
}

// Device is one Android device, held by this run.
type Device struct {
	shell   shell
	name    string
	api     int
	lease   *lease.Lease
	journal *journal
	agent   agent
	limits  []limit

	app       string               // the package last launched
	component string               // its first activity
	installed map[string]installed // by path
	watch     *watch
	webViews  webViews
}

// limit is something that the driver works without, and how to lift that.
type limit struct {
	link string
	*problem
}

// Open takes hold of a device, puts back what a killed run left changed, and starts the agent.
func Open(ctx context.Context, options Options) (*Device, error) {
	options = options.complete()
	server, err := connect(ctx, options)
	if err != nil {
		return nil, err
	}
	listing, err := choose(ctx, server, options.Serial)
	if err != nil {
		return nil, err
	}
	return open(ctx, server, listing, options)
}

func open(ctx context.Context, server *adb.Server, listing adb.Listing, options Options) (*Device, error) {
	held, err := lease.Acquire(filepath.Join(options.CacheDir, "leases"), listing.Serial)
	if err != nil {
		return nil, err
	}
	d := &Device{shell: shell{server.Device(listing.Serial)}, lease: held, installed: map[string]installed{}}
	if err := d.prepare(ctx, listing, options); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Device) prepare(ctx context.Context, listing adb.Listing, options Options) (err error) {
	if err := d.identify(ctx, listing); err != nil {
		return err
	}
	if d.journal, err = loadJournal(options.CacheDir, d.shell); err != nil {
		return err
	}
	// What the device refuses to undo now, such as a grant to an app that has gone, stops no new run.
	if err := d.journal.undoAll(ctx); err != nil && !d.journal.empty() {
		return err
	}
	if err := d.startAgent(ctx, options); err != nil {
		return err
	}
	if err := d.stopAnimations(ctx); err != nil {
		return err
	}
	return d.wake(ctx)
}

func (d *Device) identify(ctx context.Context, listing adb.Listing) error {
	if modern, err := d.shell.HasShell(ctx); err != nil {
		return err
	} else if !modern {
		return &problem{listing.Serial + " runs Android 6 or older", "Use a device with Android 7 or later"}
	}
	level, err := d.shell.read(ctx, "getprop", "ro.build.version.sdk")
	if err != nil {
		return err
	}
	if d.api, err = strconv.Atoi(level); err != nil {
		return &problem{listing.Serial + " does not tell its Android version", "Wait until it has started up"}
	}
	d.name = fmt.Sprintf("%s (API %d)", cmp.Or(listing.Model, listing.Serial), d.api)
	return nil
}

func (d *Device) startAgent(ctx context.Context, options Options) error {
	err := installServer(ctx, d.shell, d.api, options)
	if why, ok := errors.AsType[noServer](err); ok {
		d.agent = &fallback{shell: d.shell}
		d.limits = append(d.limits, limit{"UiAutomator2 server", &problem{why.cause + ". " + fallbackLimits, why.fix}})
		return nil
	} else if err != nil {
		return err
	}
	started, err := startServer(ctx, d.shell, d.api, d.journal)
	if err == nil {
		d.agent = started
	}
	return err
}

// Info describes the device.
func (d *Device) Info() device.Info { return device.Info{Platform: screen.Android, Name: d.name} }

// Advice says what the driver cannot do on this device, and how to lift that.
func (d *Device) Advice() string {
	var lines []string
	for _, l := range d.limits {
		lines = append(lines, l.Error()+".")
	}
	return strings.Join(lines, "\n")
}

// Close stops the agent and puts the settings back. It has its own deadline, so it works after
// an interruption. What cannot be put back now is left to the next Open.
func (d *Device) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), closeTime)
	defer cancel()
	d.watch.stop()
	d.webViews.close()
	var err error
	if d.journal != nil { // it is nil once the device is no longer ours
		if d.agent != nil { // the agent goes first, since Android resets the rotation as it leaves
			err = d.agent.stop(ctx)
		}
		err = cmp.Or(d.journal.undoAll(ctx), err)
		d.journal = nil
	}
	return errors.Join(err, d.lease.Release())
}

// problem is a failure that a person can mend.
type problem struct{ cause, fix string }

func (p *problem) Error() string { return p.cause + ". " + p.fix }
