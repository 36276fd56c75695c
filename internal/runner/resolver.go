package runner

import (
	"context"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// Resolver works out a sentence that has no direct form and no entry in the lock.
// One is lent to the runner for each case, which is how a replay is known to need no model.
type Resolver interface {
	// Resolve carries the whole sentence out through the stage. When it returns nil, the
	// steps that it did are what the sentence means from then on. An error from Stage.Do
	// is returned as it is; a Doubt makes the verdict "review", and any other "error".
	Resolve(ctx context.Context, request Request, stage Stage) error
	// Ended says what became of the case.
	Ended(green bool)
}

// Doubt is why a person must look at a sentence before it can pass.
type Doubt string

func (d Doubt) Error() string { return string(d) }

// Request is a sentence to work out.
type Request struct {
	// Sentence is as written, with ${NAME} in place of variables and passwords.
	Sentence string
	// CheckOnly is set for a condition, which must check and must not act.
	CheckOnly bool
	// MustCheck is set when nothing else in the case checks anything.
	MustCheck bool
	// Next is the check or step that the flow goes on with, which may bear the sentence out, or nil.
	Next *flow.Step
}

// Stage is the live app as a Resolver may use it.
type Stage interface {
	// Look gives the screen once it has come to rest.
	Look(ctx context.Context) (*screen.Snapshot, error)
	// Picture gives the screen as a JPEG with its secrets painted over.
	Picture(ctx context.Context) ([]byte, error)
	// Begin says which words of the sentence the next steps are for.
	Begin(words string)
	// Do runs one step on the engine, which alone judges it, and gives it as the lock will
	// have it. The step may use ${NAME}.
	// An error that wraps ErrRefused means that nothing was done, and another step may be tried.
	Do(ctx context.Context, step flow.Step) (flow.Step, error)
	// Expand gives the text with its variables replaced. The result may hold secrets.
	Expand(text string) (string, error)
	// Variables names those that the case was given.
	Variables() []string
	// Keep sets a variable for the rest of the case.
	Keep(name, value string)
	// Popups tells of each popup that a rule has closed.
	Popups() []string
	// Mask gives the text with every secret hidden. All that goes to a model passes through it.
	Mask(text string) string
	// Called puts a request to a model on record.
	Called(call trace.ModelCall)
}
