package engine

import (
	"context"
	"errors"

	"github.com/artemis/artemis/internal/trace"
)

// Picture gives the screen as a JPEG with its secrets painted over, and stores nothing.
func (e *Engine) Picture(ctx context.Context) (picture []byte, err error) {
	err = e.aside(ctx, Task{}, func(a *attempt) (err error) {
		if a.now == nil || a.stale {
			if err := a.look(); err != nil {
				return err
			}
		}
		taken := &shot{size: a.now.Size}
		a.camera.include(taken, a.now)
		if taken.picture, err = a.device.Screenshot(ctx); err != nil {
			return err
		}
		// The picture shows some moment between two reads, and either may know where a secret is.
		if !a.secrets.Empty() {
			if err := a.look(); err != nil {
				return err
			}
			a.camera.include(taken, a.now)
		}
		if taken.unsafe {
			return errors.New("the picture could not be cleared of secrets")
		}
		picture, err = trace.AsJPEG(taken.picture, taken.hidden(), taken.size)
		return err
	})
	return picture, err
}
