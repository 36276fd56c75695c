package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

const (
	saveEvery = 3 * time.Second
	// After this many steps in a row that the app did not answer it is launched anew, and after twice as many given up.
	longestSilence = 60
	// The app is launched anew after this many moves, so that the way to any fault stays short enough to replay.
	longestSession = 400
	mostLosses     = 3 // of the device
)

// crawler is a crawl under way.
type crawler struct {
	*State
	host    Host
	options Options
	guard   *guard
	live    Case // nil when the app must be launched
	lost    int  // how often the device was
	isLost  bool

	placeByPrint map[string]int
	viewByKey    map[string]int
	moveByKey    map[string]int

	at      int // the present view, or nowhere
	page    *page
	offered map[int]offer
	trail   []int // the views that Back should lead to, the nearest last
	left    int   // the view that a button last returned from, which may yet be under the present one
	history []hop // since the launch
	silence int
	flipped int    // as flips last gave it
	arrived string // why the goal is taken to be reached

	drawings []drawing

	seeking    bool // from a case that is not the crawl's own, and is never launched anew
	proving    bool
	byPosition bool            // controls are named by their place, since their words do not last
	omitted    map[string]bool // the fields that are left out of forms

	began, savedAt time.Time
	learned        appmap.Addition
}

// hop is a move that was made.
type hop struct {
	move, from, to int
	steps          []flow.Step
}

// ending is why a crawl stopped, or with no Stop, that it goes on.
type ending struct {
	trace.Stop
	why string
}

func newCrawler(host Host, options Options, state *State) *crawler {
	if state == nil {
		state = &State{Start: nowhere, Groups: map[string]*group{}, Twins: map[string]*twin{}}
		state.Texts, state.Hazards, state.Matched = map[string]string{}, map[string]bool{}, map[string]bool{}
		state.Warned = map[string]bool{}
	}
	c := &crawler{
		State: state, host: host, options: options, guard: &guard{rules: options.Rules, matched: state.Matched, warned: state.Warned}, at: nowhere, left: nowhere,
		placeByPrint: map[string]int{}, viewByKey: map[string]int{}, moveByKey: map[string]int{},
		began: time.Now().Add(-time.Duration(state.MS) * time.Millisecond), savedAt: time.Now(),
	}
	for i, p := range c.Places {
		for _, fingerprint := range p.Fingerprints {
			c.placeByPrint[fingerprint] = i
		}
	}
	for i, v := range c.Views {
		c.viewByKey[v.Key] = i
	}
	for i, m := range c.Moves {
		c.moveByKey[fmt.Sprint(m.Place, " ", m.Key)] = i
	}
	return c
}

func (c *crawler) crawl(ctx context.Context) ending {
	if err := c.launch(ctx); err != nil {
		c.noteLaunchFault(err)
		return ending{trace.CannotLaunch, "The app could not be started. " + words.Sentence(err.Error())}
	}
	for {
		if stop := c.spent(ctx); stop.Stop != "" {
			return stop
		}
		if stop := c.advance(ctx); stop.Stop != "" {
			return stop
		}
		if time.Since(c.savedAt) > saveEvery {
			c.save()
		}
	}
}

func (c *crawler) spent(ctx context.Context) ending {
	switch o := c.options; {
	case ctx.Err() != nil:
		return ending{Stop: trace.Interrupted}
	case c.arrived != "":
		return ending{trace.Arrived, c.arrived}
	case c.Actions >= o.Actions:
		return ending{trace.OutOfActions, fmt.Sprintf("The budget of %d actions is spent.", o.Actions)}
	case len(c.Places) >= o.Screens:
		return ending{trace.OutOfScreens, fmt.Sprintf("The budget of %d screens is spent.", o.Screens)}
	case time.Since(c.began) >= o.Time:
		return ending{trace.OutOfTime, fmt.Sprintf("The budget of %s is spent.", o.Time)}
	case c.silence >= 2*longestSilence:
		return ending{trace.NoProgress, fmt.Sprintf("The app answered none of the last %d actions.", c.silence)}
	case c.lost > mostLosses:
		return ending{trace.LostDevice, fmt.Sprintf("The device was lost %d times.", c.lost)}
	}
	return ending{}
}

// advance makes one move: the best that is left to try, or the next on the way to it.
func (c *crawler) advance(ctx context.Context) ending {
	if len(c.history) >= longestSession || c.silence == longestSilence {
		c.silence++
		c.live = nil
	}
	next, found := c.choose()
	switch {
	case !found && !slices.ContainsFunc(c.Moves, func(m *move) bool { return m.Answered }):
		return ending{trace.NoProgress, "Nothing that could be tried changed the screen."}
	case !found:
		return ending{trace.Exhausted, "Everything within reach has been tried."}
	case next.move == relaunch:
		c.count("launch")
		if err := c.launch(ctx); err != nil && ctx.Err() == nil {
			if err = c.launch(ctx); err != nil {
				return ending{trace.LostDevice, "The app could not be started again. " + words.Sentence(err.Error())}
			}
		}
	default:
		c.make(ctx, next.move, next.expected)
	}
	if next.expected != nowhere && c.at != next.expected && !c.isGliding(next.move) {
		c.Views[next.target].Missed++
	}
	return ending{}
}

var errNothingShown = errors.New("it shows nothing")

// launch starts the app afresh.
func (c *crawler) launch(ctx context.Context) (err error) {
	c.at, c.left, c.page, c.trail, c.history = nowhere, nowhere, nil, nil, nil
	for _, m := range c.Moves {
		m.Runs = 0
	}
	live, err := c.host.Start(ctx, c.isLost)
	if c.live, c.isLost = nil, err != nil; err != nil {
		return err
	}
	return c.enter(ctx, live)
}

// enter takes the screen that a case is on for the start.
func (c *crawler) enter(ctx context.Context, live Case) error {
	seen := live.Probe(ctx, engine.Probe{})
	switch {
	case seen.After == nil || seen.Fault == trace.Crash:
		return &runner.StepError{Step: &seen.Step}
	case seen.After.IsBlank():
		return errNothingShown
	case c.Home == "":
		c.Home, c.App = seen.After.App, appmap.AppOf(seen.After)
	case c.isOutside(seen.After):
		return fmt.Errorf("it opened as %s, and not as %s", seen.After.App, c.Home)
	}
	c.live, c.guard.opening = live, !c.seeking
	c.arrive(ctx, seen.After, nil)
	if c.Start = c.at; c.at != nowhere {
		c.learned.Screens = append(c.learned.Screens, appmap.Screen{ID: c.here().ID, Name: c.here().Name, Start: !c.seeking})
		c.notice(ctx, seen, nowhere, nil)
	}
	return nil
}

func (c *crawler) here() *place { return c.Places[c.placeOf(c.at)] }

func (c *crawler) count(step string) {
	if c.proving {
		return
	}
	c.Actions++
	event := Event{Step: c.mask(step)}
	if c.at != nowhere {
		event.On = c.here().Name
	}
	c.tell(event)
}

func (c *crawler) tell(event Event) {
	if c.options.Watch != nil {
		event.Actions, event.Screens, event.Findings = c.Actions, len(c.Places), len(c.Findings)
		c.options.Watch(event)
	}
}

func (c *crawler) mask(text string) string { return c.host.Secrets().Mask(text) }

func (c *crawler) note(format string, args ...any) {
	if text := c.mask(fmt.Sprintf(format, args...)); !slices.Contains(c.Notes, text) {
		c.Notes = append(c.Notes, text)
	}
}

// mark adds a point to the coverage curve.
func (c *crawler) mark() {
	c.MS = time.Since(c.began).Milliseconds()
	c.Coverage = append(c.Coverage, trace.Progress{Actions: c.Actions, Screens: len(c.Places), MS: c.MS})
}

// save keeps what could not be stored for the next try. The last try reports its error.
func (c *crawler) save() {
	if !c.proving {
		c.MS = time.Since(c.began).Milliseconds()
	}
	if c.host.Save(c.State, c.results(ending{}), c.learned) == nil {
		c.learned = appmap.Addition{}
	}
	c.savedAt = time.Now()
}
