package webdriver

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/ios"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

const (
	// stopTime replaces Appium's half second, after which it calls an Android app still running.
	stopTime = 10 * time.Second
	// frontTime is how long an Android app may take to show a window.
	frontTime = 10 * time.Second
)

// identify gives an app's package or bundle id, and whether its data is to be wiped.
func (d *Device) identify(app device.App) (id string, wipe bool, err error) {
	wipe = app.Clear != nil && *app.Clear
	switch kind := remote.KindOf(app.Ref); {
	case kind == remote.Link:
		return "", false, remote.ErrLinkAsApp
	case kind != remote.File:
		return app.Ref, wipe, nil
	case d.sessionApp == "":
		return "", false, remote.Unsupported("%s cannot be installed through an endpoint; name it in the capability appium:app, "+
			"and give its package or bundle id as the app", app.Ref)
	}
	return d.sessionApp, wipe || app.Clear == nil, nil
}

// Stop ends an app, and wipes its data if asked to.
func (d *Device) Stop(ctx context.Context, app device.App) error {
	id, wipe, err := d.identify(app)
	if err != nil {
		return err
	}
	if id == d.watch.App() {
		d.watch.Begin("")
	}
	args := appArgs(d.info.Platform, id)
	if d.info.Platform == screen.Android {
		args["timeout"] = stopTime.Milliseconds()
	}
	if err := d.session.tell(ctx, "terminateApp", args); err != nil || !wipe {
		return err
	}
	return d.clear(ctx, id)
}

func (d *Device) clear(ctx context.Context, id string) error {
	err := d.session.tell(ctx, "clearApp", appArgs(d.info.Platform, id))
	if w3c.HasCode(err, w3c.UnknownMethod, w3c.UnknownCommand, w3c.UnsupportedOperation) {
		return remote.Unsupported(`this endpoint cannot clear the data of %s, as on any real iPhone; use "reset: restart"`, id)
	}
	return err
}

// Launch starts the app afresh.
func (d *Device) Launch(ctx context.Context, app device.App) error {
	return d.Start(ctx, app, device.Opening{})
}

// Start starts the app, after stopping it unless it is to be resumed.
func (d *Device) Start(ctx context.Context, app device.App, opening device.Opening) error {
	id, _, err := d.identify(app)
	switch {
	case err != nil:
		return err
	case len(flow.Demanded(opening.Permissions)) > 0:
		return remote.Unsupported("permissions cannot be set through an endpoint; answer their dialogs instead")
	case len(opening.Arguments) > 0 && d.info.Platform == screen.Android:
		return remote.Unsupported("an Android app cannot be given arguments through an endpoint")
	}
	if d.watch.Begin(""); !opening.Resume {
		if err := d.Stop(ctx, app); err != nil {
			return err
		}
	}
	if err := d.logs.discard(ctx); err != nil {
		return err
	}
	if err := d.bringUp(ctx, id, opening); remote.Refused(err) {
		return fmt.Errorf("cannot launch %s; check that it is installed: %w", id, err)
	} else if err != nil {
		return err
	}
	d.watch.Begin(id)
	return nil
}

func (d *Device) bringUp(ctx context.Context, id string, opening device.Opening) error {
	var earlier *screen.Tree
	if d.info.Platform == screen.Android {
		earlier, _ = d.phone.Tree(ctx) // to learn what is in front, and which toast is older than the launch
	}
	d.forgetToasts(ctx)
	args := appArgs(d.info.Platform, id)
	switch {
	case opening.Link != "":
		return d.follow(ctx, opening.Link, id)
	case d.info.Platform == screen.Android:
		return d.activate(ctx, id, earlier)
	case opening.Resume:
		return d.session.act(ctx, "activateApp", args)
	case len(opening.Arguments) > 0:
		args["arguments"] = ios.CommandLine(opening.Arguments)
	}
	return d.session.act(ctx, "launchApp", args)
}

// activate waits for the earlier screen to give way, since Appium answers before an Android app
// has even a process. An app that dies as it starts leaves that screen, and its watch tells why.
func (d *Device) activate(ctx context.Context, id string, earlier *screen.Tree) error {
	if err := d.session.act(ctx, "activateApp", appArgs(screen.Android, id)); err != nil {
		return err
	}
	knownOther := earlier != nil && earlier.App != id // so that a system dialog over the app will do too
	_, err := remote.Poll(ctx, frontTime, func() (bool, error) {
		tree, err := d.phone.Tree(ctx)
		return err == nil && (tree.App == id || knownOther && tree.App != earlier.App), err
	})
	if errors.Is(err, device.ErrNotReady) {
		return nil
	}
	return err
}

// follow opens a link as the system would, except that an Android app which takes the link gets it.
func (d *Device) follow(ctx context.Context, link, app string) error {
	if d.info.Platform == screen.Android && app != "" {
		err := d.session.act(ctx, "deepLink", map[string]any{"url": link, "package": app})
		if !w3c.Mentions(err, "unable to resolve Intent") {
			return err
		}
	}
	return d.session.act(ctx, "deepLink", map[string]any{"url": link})
}

func (d *Device) forgetToasts(ctx context.Context) {
	if android, ok := d.phone.(*android); ok {
		android.reader.BeforeAction(ctx)
	}
}
