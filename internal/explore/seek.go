package explore

import (
	"context"
	"errors"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// Found is what became of a search.
type Found struct {
	// Arrived says whether the case is now on a screen that was sought. Steps then lead there
	// from where the search began, with its detours left out.
	Arrived bool
	Steps   []flow.Step
	// Actions counts all that were taken.
	Actions int
	// Learned is for the map of App.
	App     appmap.App
	Learned appmap.Addition
}

// Seek crawls outwards from the screen that a case is on, until arrived holds or the
// options' Actions are spent. It only taps, scrolls and goes back: it fills no form, flips
// no switch and never launches the app, and it holds back as any crawl does. Controls that
// share words with the options' Goal are tried first. Its actions are not in the trace.
func Seek(ctx context.Context, live Case, secrets *trace.Secrets, options Options, arrived func(*screen.Snapshot) bool) (Found, error) {
	c := newCrawler(borrowed{secrets}, options.withDefaults(), nil)
	c.seeking = true
	if err := c.enter(ctx, live); err != nil {
		return Found{}, err
	}
	var found Found
	for {
		if found.Arrived = c.page != nil && arrived(c.page.Snapshot); found.Arrived {
			found.Steps = withoutScrolls(c.directSteps(nil))
			break
		}
		if c.arrived = ""; c.live == nil || c.spent(ctx).Stop != "" || c.advance(ctx).Stop != "" {
			break
		}
	}
	found.Actions, found.App, found.Learned = c.Actions, c.App, c.learned
	return found, ctx.Err()
}

// nearness keeps a search close to where it began.
func (c *crawler) nearness(m *move) float64 {
	if depth := float64(c.Places[m.Place].Depth); c.seeking {
		return 1 / (1 + 2*depth*depth)
	}
	return 1
}

// borrowed is the host of a search in somebody else's case. It stores nothing.
type borrowed struct{ secrets *trace.Secrets }

func (borrowed) Start(context.Context, bool) (Case, error) { return nil, errors.ErrUnsupported }
func (borrowed) Prove(context.Context, Proof) (string, int, error) {
	return "", 0, errors.ErrUnsupported
}
func (borrowed) Keep(string, []byte) string                             { return "" }
func (borrowed) Save(*State, *trace.Exploration, appmap.Addition) error { return nil }
func (b borrowed) Secrets() *trace.Secrets                              { return b.secrets }
