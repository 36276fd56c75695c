package runner

import (
	"context"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// Resolver works out a sentence that has no direct form and no entry in the lock.
// It is lent to the runner, which is how a replay is known to need no model.
type Resolver interface {
	// Resolve carries the whole sentence out through the stage. When it returns nil, the
	// steps that it did are what the sentence means from then on. An error from Stage.Do
	// is returned as it is; any other makes the verdict "error".
	Resolve(ctx context.Context, request Request, stage Stage) error
}

// Request is a sentence to work out.
type Request struct {
	// Sentence is as written, with ${NAME} in place of variables and passwords.
	Sentence string
	// CheckOnly is set for a condition, which must check and must not act.
	CheckOnly bool
	// MustCheck is set when nothing else in the case checks anything.
	MustCheck bool
}

// Stage is the live app as a Resolver may use it.
type Stage interface {
	// Look gives the screen once it has come to rest.
	Look(ctx context.Context) (*screen.Snapshot, error)
	// Do runs one step on the engine, which alone judges it. The step may use ${NAME}.
	// An error that wraps ErrRefused means that nothing was done, and another step may be tried.
	Do(ctx context.Context, step flow.Step) error
	// Expand gives the text with its variables replaced. The result may hold secrets.
	Expand(text string) (string, error)
	// Mask gives the text with every secret hidden. All that goes to a model passes through it.
	Mask(text string) string
	// Called puts a request to a model on record.
	Called(call trace.ModelCall)
}
