package suite

import (
	"context"
	"errors"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/trace"
)

// Devices opens each device once, however many cases use it.
type Devices struct {
	config      project.Config
	environment Environment
	secrets     *trace.Secrets
	open        map[string]device.Device
}

// NewDevices gives a set with none open. The credentials of those it opens are added to secrets.
func NewDevices(config project.Config, environment Environment, secrets *trace.Secrets) *Devices {
	return &Devices{config: config, environment: environment, secrets: secrets, open: map[string]device.Device{}}
}

func (d Destination) key() string { return string(d.Platform) + " " + d.Device }

// Open gives the destination's device.
func (ds *Devices) Open(ctx context.Context, where Destination) (device.Device, error) {
	if d := ds.open[where.key()]; d != nil {
		return d, nil
	}
	way, err := ds.driverFor(ctx, where)
	if err != nil {
		return nil, err
	}
	d, err := way.open(ctx)
	if err != nil {
		return nil, err
	}
	ds.open[where.key()] = d
	return d, nil
}

// Drop closes one device.
func (ds *Devices) Drop(where Destination) error {
	d := ds.open[where.key()]
	if d == nil {
		return nil
	}
	delete(ds.open, where.key())
	return d.Close()
}

// Close closes every device.
func (ds *Devices) Close() error {
	var faults []error
	for _, d := range ds.open {
		faults = append(faults, d.Close())
	}
	clear(ds.open)
	return errors.Join(faults...)
}
