// Package explore crawls an app with no case to follow. It only chooses the next step: the
// engine carries it out and judges it. It comes back with the app's screens, what it held
// back from, and each fault as the shortest flow that shows it.
package explore

import (
	"cmp"
	"context"
	"time"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/trace"
)

// The default budgets.
const (
	DefaultActions = 800
	DefaultScreens = 300
	DefaultTime    = 30 * time.Minute
)

// Options say how to crawl. A budget of zero is the default.
type Options struct {
	Actions, Screens int
	Time             time.Duration
	Seed             uint64
	Goal             string
	Rules            Rules
	// Variables names those that may be typed into fields of the same name.
	Variables []string
	// SignsIn is set when the set-up signs in, so that a sign-in screen means that it must run again.
	SignsIn bool
	// Advisor is nil when there is no model.
	Advisor *Advisor
	// Watch, if set, is told of each thing that happens.
	Watch func(Event)
}

func (o Options) withDefaults() Options {
	o.Actions, o.Screens, o.Time = cmp.Or(o.Actions, DefaultActions), cmp.Or(o.Screens, DefaultScreens), cmp.Or(o.Time, DefaultTime)
	return o
}

// Event is one thing that happened in a crawl, with the counts after it. It holds no secret.
type Event struct {
	Actions, Screens, Findings int

	// One of these is set.
	Step      string // was taken, on the screen On
	NewScreen string
	Finding   string
	Proving   string // the message of the finding that is now being reproduced

	On string
}

// Case is a launched app. A *runner.Live is one.
type Case interface {
	Probe(ctx context.Context, p engine.Probe) engine.Probed
	Picture(ctx context.Context) ([]byte, error)
}

// Host is what a crawl needs of the run around it.
type Host interface {
	// Start ends the last case, launches the app and runs the set-up. After a lost device it
	// opens that anew. A step that fails is a *runner.StepError.
	Start(ctx context.Context, lost bool) (Case, error)
	// Prove ends the last case and runs a proof from a fresh start. Only if that fails as it
	// should is it saved as a flow with a lock, whose path is then given.
	Prove(ctx context.Context, p Proof) (path string, caseNumber int, err error)
	// Keep stores a JPEG, and gives its path in the run's folder.
	Keep(name string, picture []byte) string
	// Save stores the crawl as it stands, and adds to the map what was learned since the last call.
	Save(state *State, results *trace.Exploration, learned appmap.Addition) error
	Secrets() *trace.Secrets
}

// Proof is the steps that show a fault, after the set-up.
type Proof struct {
	Name, Comment string
	Steps         []flow.Step
	// Lead is how many of the steps come before the action that goes wrong. They make the lock.
	Lead int
	// Fails reports whether a red step is the fault that is meant.
	Fails func(*trace.Step) bool
}

// Run crawls until a budget is spent or nothing is left, and then reproduces what it found.
// With a state from Host.Save it goes on from there, and the budgets count from the first start.
// It gives results even with an error, which says what could not be stored.
func Run(ctx context.Context, host Host, options Options, from *State) (*trace.Exploration, error) {
	c := newCrawler(host, options.withDefaults(), from)
	stop := c.crawl(ctx)
	c.mark()
	c.mapSharedControls()
	if stop.Stop != trace.LostDevice {
		c.proveAll(ctx)
	}
	if ctx.Err() != nil {
		stop = ending{trace.Interrupted, "The run was interrupted."}
	}
	results := c.results(stop)
	results.MS = time.Since(c.began).Milliseconds() // with the proofs, which the budget leaves out
	return results, host.Save(c.State, results, c.learned)
}
