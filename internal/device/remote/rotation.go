package remote

import (
	"context"
	"fmt"

	"github.com/artemis/artemis/internal/w3c"
)

// Rotation turns a device and remembers how it lay before.
type Rotation struct{ original string }

// Turn brings the device to landscape or portrait.
func (r *Rotation) Turn(ctx context.Context, session *w3c.Client, landscape bool) error {
	if r.original == "" {
		if err := session.Get(ctx, "/orientation", &r.original); err != nil {
			return err
		}
	}
	wanted := "PORTRAIT"
	if landscape {
		wanted = "LANDSCAPE"
	}
	err := orient(ctx, session, wanted)
	if Refused(err) {
		return fmt.Errorf("the screen did not turn; the app may not allow it, or rotation may be locked: %w", err)
	}
	return err
}

// Restore undoes every turn.
func (r *Rotation) Restore(session *w3c.Client) error {
	if r.original == "" || session == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), CloseTime)
	defer cancel()
	original := r.original
	r.original = ""
	if err := orient(ctx, session, original); err != nil {
		return fmt.Errorf("cannot turn the screen back: %w", err)
	}
	return nil
}

func orient(ctx context.Context, session *w3c.Client, orientation string) error {
	return session.Act(ctx, "/orientation", map[string]any{"orientation": orientation}, nil)
}
