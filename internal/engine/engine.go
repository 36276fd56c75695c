// Package engine carries out one step: wait, locate, guard, act once, verify.
// It alone judges whether a step did what it says, and it needs no model.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/popup"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// The defaults of Settings.
const (
	DefaultTimeout = 10 * time.Second
	DefaultQuiet   = time.Second
)

// Interrupted is the message of a step whose context ended.
const Interrupted = "The run was interrupted."

// Settings are what a project or a flow may choose.
type Settings struct {
	Timeout time.Duration // of a step that names none
	// Quiet is how long an absence must hold where requests cannot be seen.
	Quiet time.Duration
	// Patience is how long after an action an optional step or a condition still waits.
	Patience time.Duration
	Synonyms [][]string
	Allow    []string // error texts that the implicit checks let through
	// Popups gives the rules by which popups are closed. It is called only when something is in the way.
	Popups func() []popup.Rule
	// Picker is nil when no model is named.
	Picker Picker
	// Mapped gives the fingerprints of the screens that were given a name in the map. It may be nil.
	Mapped func(live *screen.Snapshot, name string) []string
}

// Engine runs the steps of one case on one device.
type Engine struct {
	device   device.Device
	app      device.App
	settings Settings
	finder   locate.Finder
	secrets  *trace.Secrets
	veil     *lock.Veil
	camera   *camera

	eyes
	hands
	setup
	last   *action // the last thing done to the app
	health health
	popups popups
	past   []moment // the screen before each of the latest actions
	shaped bool     // the connection is not normal
	probe  *Probe   // the one under way, if any

	probedAt screen.Point // where the last probe meant to touch
}

// New gives an engine for one case. Its pictures go to the album.
func New(d device.Device, app device.App, settings Settings, secrets *trace.Secrets, veil *lock.Veil, album Album) *Engine {
	settings.Timeout, settings.Quiet = cmp.Or(settings.Timeout, DefaultTimeout), cmp.Or(settings.Quiet, DefaultQuiet)
	return &Engine{
		device: d, app: app, settings: settings, finder: locate.Finder{Synonyms: settings.Synonyms},
		secrets: secrets, veil: veil, camera: newCamera(d, album, secrets), last: &action{at: time.Now()},
	}
}

// Task is a step whose variables have been replaced.
type Task struct {
	flow.Step
	// Recorded is what the step did when it was recorded; nil on its first run.
	Recorded *lock.Entry
	// Elsewhere is what it did on another platform, which can help a first run to heal.
	Elsewhere *lock.Entry
	// Baseline gives the picture that LooksLike compares a screen of that size with, or nil.
	Baseline func(size screen.Point) ([]byte, error)
}

// Outcome is what became of a step.
type Outcome struct {
	// Step is its trace event, less what only the runner knows: its place and its text.
	trace.Step
	// Value is what a read step read.
	Value string
	// Learned is its entry for the lock. Its effect is complete once the next action has begun.
	Learned *lock.Entry
	// Healed is the entry that would replace the recorded one, if the step healed.
	Healed *lock.Entry
	// Candidate is the screen's size, when After is a picture that could become its baseline.
	Candidate screen.Point
	// Harmful is set once something may have arrived that pays, deletes or sends.
	Harmful bool
	// Acted is set once anything was sent to the app that it may have acted on.
	Acted bool
	// Strayed is set when the action before this step did not show its recorded effect.
	Strayed bool
	// PlainText is set when an input's field was found and is known not to be for a password.
	PlainText bool
	// Fatal is set for a failure that no retry can make good, such as a crash.
	Fatal bool
}

// handler gives the code for an action, or nil for one that the runner carries out itself.
func handler(action flow.Action) func(*attempt) error {
	switch action {
	case flow.Tap, flow.DoubleTap, flow.LongPress:
		return (*attempt).touch
	case flow.Input:
		return (*attempt).input
	case flow.Append, flow.Erase:
		return (*attempt).edit
	case flow.SwipeTo:
		return (*attempt).swipeTo
	case flow.Stop, flow.ClearData:
		return (*attempt).stop
	case flow.ClearKeychain:
		return (*attempt).clearKeychain
	case flow.Rotate:
		return (*attempt).rotate
	case flow.Theme:
		return (*attempt).theme
	case flow.Location:
		return (*attempt).location
	case flow.AddMedia:
		return (*attempt).addMedia
	case flow.AssertScreenshot:
		return (*attempt).matchReference
	case flow.Set:
		return (*attempt).set
	case flow.Swipe:
		return (*attempt).swipe
	case flow.Scroll:
		return (*attempt).scroll
	case flow.ScrollTo:
		return (*attempt).scrollTo
	case flow.Back, flow.Press:
		return (*attempt).press
	case flow.HideKeyboard:
		return (*attempt).hideKeyboard
	case flow.Open:
		return (*attempt).open
	case flow.Launch:
		return (*attempt).launch
	case flow.Network:
		return (*attempt).network
	case flow.LooksLike:
		return (*attempt).looksLike
	case flow.Screenshot:
		return (*attempt).screenshot
	case flow.See, flow.NotSee, flow.Assert, flow.Wait:
		return (*attempt).check
	case flow.Read:
		return (*attempt).read
	}
	return nil
}

// Do carries out one step, and then its expectation.
func (e *Engine) Do(ctx context.Context, task Task) Outcome {
	handle := handler(task.Action)
	if handle == nil {
		handle = func(*attempt) error { return fmt.Errorf("the engine has no action %q", task.Action) }
	}
	return e.attempt(ctx, task, func(a *attempt) error {
		if err := handle(a); err != nil || task.Expect == nil {
			return err
		}
		a.extend()
		a.task.Optional = false
		return a.verify(*task.Expect)
	})
}

// Ask reports whether a condition holds once the app has finished what it was doing.
// Unlike a check it does not wait for it to, unless the task has a timeout of its own.
func (e *Engine) Ask(ctx context.Context, task Task) (bool, Outcome) {
	task.Optional = true
	outcome := e.attempt(ctx, task, func(a *attempt) error { return a.verify(*task.Condition) })
	if outcome.Verdict == trace.Skipped {
		outcome.Verdict, outcome.Message, outcome.Details = trace.Passed, "", nil
		return false, outcome
	}
	return outcome.Verdict.Green(), outcome
}

// Look gives the screen once it has come to rest.
func (e *Engine) Look(ctx context.Context) (*screen.Snapshot, Outcome) {
	return e.lookWith(ctx, thorough)
}

func (e *Engine) lookWith(ctx context.Context, c care) (*screen.Snapshot, Outcome) {
	outcome := e.attempt(ctx, Task{}, func(a *attempt) error { return a.awaitRest(c) })
	return e.now, outcome
}

// Has reports whether a target names anything on the screen, waiting for it if patient.
func (e *Engine) Has(ctx context.Context, target flow.Target, patient bool) (match *screen.Element) {
	_ = e.aside(ctx, Task{Step: flow.Step{Options: flow.Options{Optional: !patient}}}, func(a *attempt) error {
		return a.await(func(s *screen.Snapshot) error {
			for _, m := range e.finder.Find(s, target, locate.Touch).Matches {
				match = m.Element
				return nil
			}
			return a.missing(s, target, locate.Touch)
		})
	})
	return match
}

// aside does work that is no step and has no verdict. A crash that it comes upon fails the next step.
func (e *Engine) aside(ctx context.Context, task Task, run func(*attempt) error) (err error) {
	e.attempt(ctx, task, func(a *attempt) error {
		err = run(a)
		if f, judged := errors.AsType[*failure](err); judged && f.fatal && f.verdict == trace.Failed {
			e.health.unreported, e.stale = f, true
		}
		return nil
	})
	return err
}

// Forget drops what the engine has seen, after something else may have changed the app.
func (e *Engine) Forget() { e.stale = true }

// Close restores the connection and stores the last pictures. It works after an interruption too.
func (e *Engine) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), lastPictureTime)
	defer cancel()
	if shaper, ok := e.device.(device.NetworkShaper); ok && e.shaped {
		_ = shaper.ShapeNetwork(ctx, device.NetworkNormal) // closing the device puts it back too
	}
	e.camera.finish(e.now, func() *screen.Snapshot {
		tree, err := e.device.Tree(ctx)
		if err != nil {
			return nil
		}
		return screen.New(tree)
	})
	e.putBack()
}

// attempt is one step under way.
type attempt struct {
	*Engine
	ctx      context.Context
	task     Task
	timeout  time.Duration
	deadline time.Time
	out      Outcome
	calls    callLog

	hidKeyboard  bool
	closedPopups int
	healing      *healing
	picking      picking
	seen         seen // by sight
	ocr          reading
	stillness    stillness
}

func (e *Engine) attempt(ctx context.Context, task Task, run func(*attempt) error) Outcome {
	began := time.Now()
	a := &attempt{Engine: e, ctx: ctx, task: task, timeout: cmp.Or(task.Timeout, e.settings.Timeout)}
	a.extend()
	err := run(a)
	a.out.Verdict, a.out.Log, a.out.MS = trace.Passed, a.calls.lines(), time.Since(began).Milliseconds()
	if e.now != nil {
		a.out.Screen = e.now.Summary()
	}
	if err != nil {
		a.fail(err)
	} else if heal := a.out.Heal; heal != nil {
		a.out.Verdict, a.out.Message = trace.Healed, fmt.Sprintf("Took the %s for the %s. %s", heal.To, heal.From, heal.Why)
	}
	return a.out
}

// extend gives the step its whole timeout again, for what follows its action.
func (a *attempt) extend() { a.deadline = time.Now().Add(a.timeout) }

func (a *attempt) fail(err error) {
	f, judged := errors.AsType[*failure](err)
	switch {
	case a.ctx.Err() != nil:
		f = &failure{verdict: trace.Error, message: Interrupted, fatal: true}
	case !judged:
		f = unreachable("%s", words.Sentence(err.Error()))
		if errors.Is(err, device.ErrUnsupported) {
			f.blame = trace.Test
		}
	}
	a.out.Verdict, a.out.Message, a.out.Details, a.out.Fatal = f.verdict, f.message, f.details, f.fatal
	a.out.Learned, a.out.Healed, a.out.Blame, a.out.Fault = nil, nil, f.blame, f.kind
	if !a.out.Acted {
		a.out.Strayed = a.strayed()
	}
	if heal := a.out.Heal; heal != nil {
		a.note("The step had taken the %s for the %s.", heal.To, heal.From)
	}
	if a.task.Optional && !a.out.Acted && !f.fatal && !f.binding && f.verdict == trace.Failed {
		a.out.Verdict, a.out.Blame = trace.Skipped, ""
	} else if a.now != nil {
		a.out.Listing = strings.Split(strings.TrimSpace(a.now.Text()), "\n")
		if a.out.Candidate == (screen.Point{}) {
			a.out.After = a.camera.of(a.now)
		}
	}
}

func (a *attempt) note(format string, args ...any) {
	a.out.Notes = append(a.out.Notes, fmt.Sprintf(format, args...))
}

// used puts an element on the step's record.
func (a *attempt) used(s *screen.Snapshot, e *screen.Element) {
	locator := e.String()
	if e.ID != "" && e.Label() != "" {
		locator += " #" + e.ID
	}
	b := e.Shown
	a.out.Element = &trace.Element{Locator: locator, Bounds: [4]int{b.Min.X, b.Min.Y, b.Max.X, b.Max.Y}, Screen: [2]int{s.Size.X, s.Size.Y}}
}
