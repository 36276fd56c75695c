package webdriver

import (
	"context"
	"fmt"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/ios"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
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
	if err := d.session.tell(ctx, "terminateApp", appArgs(d.info.Platform, id)); err != nil || !wipe {
		return err
	}
	return d.clear(ctx, id)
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
	if android, ok := d.phone.(*android); ok {
		_, _ = android.Tree(ctx) // only to learn which toast is older than the launch
	}
	d.forgetToasts(ctx)
	start, args := d.startCommand(id, opening)
	if err := d.session.act(ctx, start, args); remote.Refused(err) {
		return fmt.Errorf("cannot launch %s; check that it is installed: %w", id, err)
	} else if err != nil {
		return err
	}
	d.watch.Begin(id)
	return nil
}

func (d *Device) startCommand(id string, opening device.Opening) (name string, args map[string]any) {
	args = appArgs(d.info.Platform, id)
	switch {
	case opening.Link != "":
		return "deepLink", map[string]any{"url": opening.Link}
	case opening.Resume || d.info.Platform != screen.IOS:
		return "activateApp", args
	case len(opening.Arguments) > 0:
		args["arguments"] = ios.CommandLine(opening.Arguments)
	}
	return "launchApp", args
}
