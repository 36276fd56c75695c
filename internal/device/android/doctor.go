package android

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
)

const firstLookTime = 5 * time.Second

// Doctor checks each link from this machine to the screen of the named device, or of every
// device. It installs and starts the server as a run would, and touches no app.
func Doctor(ctx context.Context, options Options) []device.Finding {
	options = options.complete()
	var notes findings
	server, err := connect(ctx, options)
	if err != nil {
		notes.add("adb server", "", err)
		return notes
	}
	notes.add("adb server", "answers at "+server.Address(), nil)
	listings, err := server.Devices(ctx)
	if err != nil || options.Serial != "" || len(listings) == 0 {
		only, err := choose(ctx, server, options.Serial)
		if only.Serial == "" {
			notes.add("Android device", "", err)
			return notes
		}
		listings = []adb.Listing{only}
	}
	for _, listing := range listings {
		notes.examine(ctx, server, listing, options)
	}
	return notes
}

type findings []device.Finding

// add notes a link that works as described, or else its error, and reports whether it works.
func (f *findings) add(link, detail string, err error) bool {
	finding := device.Finding{Link: link, OK: err == nil, Detail: detail}
	if known, ok := errors.AsType[*problem](err); ok {
		finding.Detail, finding.Fix = known.cause, known.fix+"."
	} else if err != nil {
		finding.Detail = err.Error()
	}
	*f = append(*f, finding)
	return finding.OK
}

func (f *findings) examine(ctx context.Context, server *adb.Server, listing adb.Listing, options Options) {
	add := func(link, detail string, err error) bool { return f.add(listing.Serial+": "+link, detail, err) }
	if !add("connection", "attached and authorised", checkState(listing)) {
		return
	}
	d, err := open(ctx, server, listing, options)
	if err != nil {
		add("automation", "", err)
		return
	}
	add("automation", d.name, nil)
	if _, limited := d.agent.(*fallback); !limited {
		add("UiAutomator2 server", "version "+serverVersion+" runs", nil)
	}
	for _, l := range d.limits {
		add(l.link, "", l.problem)
	}
	detail, err := d.firstLook(ctx)
	add("screen", detail, err)
	picture, err := d.Screenshot(ctx)
	add("screenshot", fmt.Sprintf("%d KB", (len(picture)+1023)>>10), err)
	add("input", "accepted", d.shell.input(ctx, "keyevent", wakeKey))
	_, err = d.shell.read(ctx, logcat("-d", "-t", "1")...)
	add("crash log", "readable", err)
	add("clean-up", "settings put back", d.Close())
}

func (d *Device) firstLook(ctx context.Context) (detail string, err error) {
	_, interrupted := remote.Poll(ctx, firstLookTime, func() (bool, error) {
		tree, failure := d.Tree(ctx)
		if err = failure; err == nil {
			detail = fmt.Sprintf("%d×%d, showing %s", tree.Size.X, tree.Size.Y, tree.App)
			if tree.App == "com.android.systemui" {
				err = &problem{"The lock screen or the notification shade is in front", "Unlock the device and go to its home screen"}
			}
		}
		return !errors.Is(err, device.ErrNotReady), nil
	})
	if errors.Is(err, device.ErrNotReady) {
		err = &problem{err.Error(), "Unlock the device and go to a screen that is at rest"}
	}
	return detail, errors.Join(err, interrupted)
}
