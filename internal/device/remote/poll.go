package remote

import (
	"context"
	"errors"
	"time"

	"github.com/artemis/artemis/internal/device"
)

const (
	pollPause = 100 * time.Millisecond
	// Moment covers the time that the focus takes to move, or a report to be written.
	Moment = time.Second
)

// Poll looks until the look is satisfied or fails, or one that began after the limit is not satisfied.
func Poll(ctx context.Context, limit time.Duration, look func() (bool, error)) (bool, error) {
	for began := time.Now(); ; {
		last := time.Since(began) >= limit
		done, err := look()
		if done || last || err != nil && !errors.Is(err, device.ErrNotReady) {
			return done, err
		}
		if err := Pause(ctx); err != nil {
			return false, err
		}
	}
}

// Pause waits between two looks, unless ctx ends first.
func Pause(ctx context.Context) error { return Sleep(ctx, pollPause) }

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
