package suite

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

// ErrNoLook is wrapped by the error of a Glance that the device, not the arguments, is to blame for.
var ErrNoLook = errors.New("the screen could not be read")

// Glance gives a device's screen once it is at rest. It launches the app that the options
// name, or the project's web app; a phone is otherwise left as it is.
func Glance(ctx context.Context, options Options) (_ *screen.Snapshot, err error) {
	p := newPlan(options)
	nothing := &flow.Flow{}
	variables, err := runner.NewVariables(nothing, nil, runner.Sources{Project: p.Config.Env, Environment: p.Environment}, p.secrets)
	if err != nil {
		return nil, err
	}
	where, err := p.destination(nothing, variables, p.Device)
	launches := options.App != "" || where.Platform == screen.Web
	if err != nil && launches {
		return nil, err
	}
	devices := NewDevices(p.Config, p.Environment, p.secrets)
	defer func() { err = errors.Join(err, devices.Close()) }()
	d, err := devices.Open(ctx, where)
	if err != nil {
		return nil, fmt.Errorf("%w: %s", ErrNoLook, p.secrets.Mask(err.Error()))
	}
	app := device.App{Ref: where.AppFor(d.Info().Platform), Clear: new(false)}
	e := engine.New(d, app, p.settings(), p.secrets, &lock.Veil{Secret: p.secrets.In}, noAlbum{})
	defer e.Close()
	outcome := engine.Outcome{}
	if launches {
		outcome = e.Do(ctx, engine.Task{Step: flow.Step{Action: flow.Launch}})
	}
	var s *screen.Snapshot
	if !launches || outcome.Verdict.Green() {
		s, outcome = e.Look(ctx)
	}
	if !outcome.Verdict.Green() {
		return nil, fmt.Errorf("%w: %s", ErrNoLook, p.secrets.Mask(outcome.Message))
	}
	return s, nil
}

// noAlbum keeps no pictures.
type noAlbum struct{}

func (noAlbum) NewPicture(string) string { return "" }

func (noAlbum) SavePicture(string, []byte, []image.Rectangle, image.Point) error { return nil }
