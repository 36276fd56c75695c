package android

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

// List gives the devices that the adb server knows, ready or not. Where there is no server
// and none can be started, the error wraps adb.ErrNoServer.
func List(ctx context.Context, options Options) ([]device.Found, error) {
	server, err := connect(ctx, options.complete())
	if err != nil {
		return nil, err
	}
	listings, err := server.Devices(ctx)
	var found []device.Found
	for _, listing := range listings {
		entry := device.Found{ID: listing.Serial, Platform: screen.Android, Name: cmp.Or(listing.Model, listing.Serial)}
		if err := checkState(listing); err != nil {
			entry.Problem = err.Error() + "."
		}
		found = append(found, entry)
	}
	return found, err
}

func connect(ctx context.Context, options Options) (*adb.Server, error) {
	server, err := adb.Locate(options.Getenv)
	if err != nil {
		return nil, err
	}
	return server, server.Ensure(ctx)
}

// choose gives the device with that serial, or the only one. One that is not ready still counts,
// since it may be the one that was meant.
func choose(ctx context.Context, server *adb.Server, serial string) (adb.Listing, error) {
	listings, err := server.Devices(ctx)
	if err != nil {
		return adb.Listing{}, err
	}
	var serials []string
	var matches []adb.Listing
	for _, listing := range listings {
		serials = append(serials, listing.Serial)
		if serial == "" || listing.Serial == serial {
			matches = append(matches, listing)
		}
	}
	switch attached := strings.Join(serials, ", "); {
	case len(matches) == 1:
		return matches[0], checkState(matches[0])
	case len(listings) == 0:
		err = &problem{"No Android device is attached", "Start an emulator, or plug in a phone with USB debugging turned on"}
	case len(matches) == 0:
		err = &problem{fmt.Sprintf("No Android device has the serial %q", serial), "Choose one of: " + attached}
	case serial == "":
		err = &problem{"Several Android devices are attached: " + attached, "Choose one with --device or ANDROID_SERIAL"}
	default:
		err = &problem{fmt.Sprintf("Several Android devices have the serial %q", serial), "Unplug all but one"}
	}
	return adb.Listing{}, err
}

func checkState(listing adb.Listing) error {
	switch serial := listing.Serial; listing.State {
	case "device":
		return nil
	case "unauthorized", "authorizing":
		return &problem{serial + " is unauthorised", "Unlock it and accept \"Allow USB debugging\". If nothing asks, revoke the USB debugging authorisations in Developer options and plug it in again"}
	case "offline", "connecting":
		return &problem{serial + " is offline", "Wait until it has started up, plug it in again, or run `adb reconnect offline`"}
	case "no permissions":
		return &problem{"This user may not open " + serial, "Install the udev rules for Android, join the group plugdev, and plug it in again"}
	default:
		return &problem{serial + " is in " + listing.State + " mode", "Restart it into Android"}
	}
}
