package android

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
)

const (
	nightModeAPI    = 29 // from which an app follows the system's dark mode
	testProviderAPI = 31 // from which the shell can stand in for a provider of locations
	galleryFolder   = "/sdcard/Pictures/"
)

func (d *Device) nightMode(ctx context.Context) (string, error) {
	if d.api < nightModeAPI {
		return "", remote.Unsupported("Android has no dark mode before version 10")
	}
	text, err := d.shell.read(ctx, "cmd", "uimode", "night")
	return cmp.Or(capture(`Night mode: (\w+)`, text), "no"), err
}

// IsDark reports whether the dark mode is switched on.
func (d *Device) IsDark(ctx context.Context) (bool, error) {
	mode, err := d.nightMode(ctx)
	return mode == "yes", err
}

// SetDark switches the dark mode until Close.
func (d *Device) SetDark(ctx context.Context, dark bool) error {
	was, err := d.nightMode(ctx)
	if err != nil {
		return err
	}
	mode := map[bool]string{true: "yes", false: "no"}[dark]
	return d.journal.apply(ctx, "night", []string{"cmd", "uimode", "night", mode}, []string{"cmd", "uimode", "night", was})
}

// MoveTo stands in for the device's providers of locations, until it is given nil.
func (d *Device) MoveTo(ctx context.Context, place *device.Place) (err error) {
	if d.api < testProviderAPI {
		return remote.Unsupported("a location cannot be set before Android 12")
	}
	providers := []string{"gps", "network", "fused"}
	if place == nil {
		for _, provider := range providers {
			err = errors.Join(err, d.journal.undo(ctx, "provider "+provider))
		}
		return errors.Join(err, d.journal.undo(ctx, "mock_location"))
	}
	if d.journal.index("mock_location") < 0 {
		allowance := func(mode string) []string {
			return []string{"appops", "set", "com.android.shell", "android:mock_location", mode}
		}
		if err := d.journal.apply(ctx, "mock_location", allowance("allow"), allowance("default")); err != nil {
			return err
		}
	}
	for _, provider := range providers {
		if err := d.provideLocation(ctx, provider, *place); err != nil {
			return err
		}
	}
	return nil
}

func (d *Device) provideLocation(ctx context.Context, provider string, place device.Place) error {
	command := func(verb string, args ...string) []string {
		return append([]string{"cmd", "location", "providers", verb, provider}, args...)
	}
	if d.journal.index("provider "+provider) < 0 {
		if err := d.journal.apply(ctx, "provider "+provider, command("add-test-provider"), command("remove-test-provider")); err != nil {
			return err
		}
		if err := d.shell.act(ctx, command("set-test-provider-enabled", "true")...); err != nil {
			return err
		}
	}
	return d.shell.act(ctx, command("set-test-provider-location", "--location", place.String())...)
}

// AddMedia copies a file to the device's pictures, and has the gallery take it in.
func (d *Device) AddMedia(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	onDevice := galleryFolder + filepath.Base(path)
	if err := d.shell.Push(ctx, file, onDevice); err != nil {
		return fmt.Errorf("copying %s: %w", path, err)
	}
	address := url.URL{Scheme: "file", Path: onDevice}
	return d.shell.act(ctx, "am", "broadcast", "-a", "android.intent.action.MEDIA_SCANNER_SCAN_FILE", "-d", address.String())
}
