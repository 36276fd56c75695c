package ios

import (
	"context"
	"path/filepath"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
)

// simulate runs one of simctl's commands, for a thing that only a simulator allows.
func (d *Device) simulate(ctx context.Context, thing, verb string, args ...string) (string, error) {
	if d.simulator == nil {
		return "", remote.Unsupported("%s needs a simulator; give its UDID as the device", thing)
	}
	return d.simulator.do(ctx, verb, args...)
}

// IsDark reports whether a simulator has the dark appearance.
func (d *Device) IsDark(ctx context.Context) (bool, error) {
	appearance, err := d.simulate(ctx, "the dark mode", "ui", "appearance")
	return appearance == "dark", err
}

// SetDark sets a simulator's appearance.
func (d *Device) SetDark(ctx context.Context, dark bool) error {
	_, err := d.simulate(ctx, "the dark mode", "ui", "appearance", map[bool]string{true: "dark", false: "light"}[dark])
	return err
}

// MoveTo sets a simulator's location, or with nil clears it.
func (d *Device) MoveTo(ctx context.Context, place *device.Place) error {
	args := []string{"clear"}
	if place != nil {
		args = []string{"set", place.String()}
	}
	_, err := d.simulate(ctx, "setting a location", "location", args...)
	return err
}

// AddMedia adds a file to a simulator's photos.
func (d *Device) AddMedia(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err == nil {
		_, err = d.simulate(ctx, "adding media", "addmedia", path)
	}
	return err
}

// ClearKeychain empties a simulator's keychain.
func (d *Device) ClearKeychain(ctx context.Context) error {
	_, err := d.simulate(ctx, "clearing the keychain", "keychain", "reset")
	return err
}
