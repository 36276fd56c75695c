package engine

import (
	"context"

	"github.com/artemis/artemis/internal/screen"
)

// Glimpse is the screen as a person who watches a case is shown it.
type Glimpse struct {
	// Snapshot may show secrets.
	Snapshot *screen.Snapshot
	// Picture is a JPEG with the secrets painted over, or nil when there can be none.
	Picture []byte
}

// Peek reads the screen anew, at once or when it has come to rest. It judges nothing.
func (e *Engine) Peek(ctx context.Context, atRest bool) (*screen.Snapshot, error) {
	e.Forget()
	err := e.aside(ctx, Task{}, func(a *attempt) error {
		if atRest {
			return a.awaitRest(thorough)
		}
		return a.look()
	})
	return e.now, err
}

// Glimpse is Peek with a picture.
func (e *Engine) Glimpse(ctx context.Context, atRest bool) (Glimpse, error) {
	if _, err := e.Peek(ctx, atRest); err != nil {
		return Glimpse{}, err
	}
	picture, _ := e.Picture(ctx) // the elements are of use without it
	return Glimpse{e.now, picture}, nil
}
