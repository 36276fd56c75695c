package web

import (
	"context"
	"time"
)

// AwaitChange returns after a frame in which the page changed, or after the limit.
func (d *Device) AwaitChange(ctx context.Context, limit time.Duration) error {
	t, err := d.front()
	if err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, limit+100*time.Millisecond)
	defer cancel()
	if _, err := t.evaluate(bounded, 0, true, "awaitChange", (limit + time.Millisecond - 1).Milliseconds()); err != nil {
		// The next read reports whatever is wrong; this only keeps it from spinning.
		time.Sleep(5 * time.Millisecond)
	}
	return context.Cause(ctx)
}

// Hurry skips the time until the page's next timer. It leaves a page with a socket, or with any
// request under way, since a timer may be waiting for the answer.
func (d *Device) Hurry(ctx context.Context, limit time.Duration) (skipped time.Duration) {
	t, err := d.front()
	if err != nil || !t.requests.beginHurry() {
		return 0
	}
	for _, f := range t.frames {
		ms, _ := call[float64](ctx, t, f.context, "hurry", limit.Milliseconds()) // the next read reports whatever is wrong
		skipped = max(skipped, milliseconds(ms))
	}
	return skipped
}
