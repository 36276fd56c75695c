package engine

import (
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/popup"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

const (
	mostPopupsInStep = 4
	// The same popup is closed this often in a case; after that it is the app's fault.
	mostOfOnePopup = 3
	// A popup that was tapped gets this long to go before it counts as having come back.
	popupExit = 700 * time.Millisecond
)

// popups is what has been done about the popups of a case.
type popups struct {
	closed  map[string]int // by title
	rules   []string       // the names of those that were used
	last    *screen.Element
	lastAt  time.Time
	denying bool // the case has launched its app with every permission denied
	checked bool // a check since the last action saw something in the dialog in front
}

// UsedRules gives the names of the popup rules that have closed something.
func (e *Engine) UsedRules() []string { return e.popups.rules }

// whenClear gives nil once the app is at rest with no popup in front, for a step with no
// target. A popup that the flow has just checked is the step's own business.
func (a *attempt) whenClear(s *screen.Snapshot) error {
	if err := a.whenRested(s, brisk); err != nil || s.Dialog == nil || a.popups.checked {
		return err
	}
	return a.closePopup(s, nil)
}

// closePopupOver closes a popup that covers the target, or that may be all that a phone's tree holds.
func (a *attempt) closePopupOver(s *screen.Snapshot, target flow.Target) error {
	for _, m := range a.finder.Find(s, target, locate.Check).Matches {
		if m.Aim.Cover != nil {
			return a.closePopup(s, m.Aim.Cover)
		}
	}
	if s.Dialog == nil || a.task.Optional || s.Whole && a.unrest(s, exhaustive) != "" {
		return nil
	}
	return a.closePopup(s, nil)
}

// closePopup closes what is in the way, or with nil the dialog in front, if a rule says how.
// It gives nil when no rule does, and otherwise a reason to look again or to fail.
func (a *attempt) closePopup(s *screen.Snapshot, blocker *screen.Element) error {
	if a.settings.Popups == nil {
		return nil
	}
	found, ok := popup.Match(s, blocker, a.popupRules())
	if !ok {
		return nil
	}
	p, title := &a.popups, found.Dialog.Label()
	again := waitingf("the popup to go", "The %s popup %q did not close.", found.Rule.Kind, title)
	if p.last != nil && p.last.Label() == title && time.Since(p.lastAt) < popupExit {
		return again
	}
	if p.closed[title] >= mostOfOnePopup || a.closedPopups >= mostPopupsInStep {
		return appFault("The %s popup %q keeps coming back, and is in the way.", found.Rule.Kind, title)
	}
	at, err := (&search{attempt: a}).guardPopup(s, found.Button)
	if err != nil {
		return err
	}
	if p.closed == nil {
		p.closed = map[string]int{}
	}
	p.closed[title]++
	a.closedPopups++
	p.last, p.lastAt, p.rules = found.Dialog, time.Now(), append(p.rules, found.Rule.Name)
	a.note("Closed the %s popup %q with its %s (rule %s).", found.Rule.Kind, words.Shorten(title, 60), found.Button, found.Rule.Name)
	if err := a.send("close a popup", a.gesture(device.Gesture{Kind: device.Tap, From: at})); err != nil {
		return err
	}
	// What the popup held up may only start now.
	a.last.rested, a.last.settled, a.last.loadingAt = 0, nil, time.Now()
	a.deadline, again.atOnce = a.deadline.Add(popupExit), true
	return again
}

// popupRules gives the rules, which must not allow what the launch denied and the device could not.
func (a *attempt) popupRules() []popup.Rule {
	rules := slices.Clone(a.settings.Popups())
	for i, rule := range rules {
		if a.popups.denying && rule.Kind == popup.Permission {
			rules[i].Tap = rule.Deny
		}
	}
	return rules
}

func (f *search) guardPopup(s *screen.Snapshot, button *screen.Element) (screen.Point, error) {
	m, name := locate.Match{Element: button, Aim: button}, "the popup's "+button.String()
	points, _ := s.Reach(button)
	if len(points) == 0 || !button.Enabled() || !f.isStill(s, m, flow.Target{}) {
		return screen.Point{}, waitingf(name, "A popup is in the way, and its %s cannot be tapped.", button)
	}
	f.camera.of(s)
	return f.confirmHit(s, m, points, name)
}

// errorDialog is a dialog that reported an error.
type errorDialog struct {
	title, text string
	excused     bool
}

// noteErrorDialog keeps an error dialog on record until it has been excused and has gone.
func (a *attempt) noteErrorDialog(s *screen.Snapshot) {
	h := &a.health
	dialog, shown := popup.ErrorDialog(s)
	h.errors = slices.DeleteFunc(h.errors, func(d errorDialog) bool { return d.excused && (!shown || d.title != dialog.Label()) })
	if !shown || slices.ContainsFunc(h.errors, func(d errorDialog) bool { return d.title == dialog.Label() }) {
		return
	}
	var texts []string
	for _, e := range s.Listed() {
		if dialog.Holds(e) && e != dialog && e.Owner == nil {
			texts = append(texts, e.Label())
		}
	}
	d := errorDialog{title: dialog.Label(), text: strings.Join(texts, " ")}
	if allowed := a.allowed(d.title + " " + d.text); allowed != "" {
		a.note("Allowed by %q: the error dialog %q.", allowed, d.title)
		d.excused = true
	}
	h.errors = append(h.errors, d)
}

// excuseError takes a check of a dialog's own text, not of its buttons, as expecting it.
func (h *health) excuseError(s *screen.Snapshot, seen *screen.Element) {
	if s.Dialog == nil || !s.Dialog.Holds(seen) || seen.Owner != nil && s.Dialog.Holds(seen.Owner) && seen.Owner != s.Dialog {
		return
	}
	if dialog, shown := popup.ErrorDialog(s); shown {
		for i := range h.errors {
			h.errors[i].excused = h.errors[i].excused || h.errors[i].title == dialog.Label()
		}
	}
}

// unexcusedError fails on an error dialog whose text the flow has not checked. It does so once,
// so that a retry or an after hook can close the dialog.
func (a *attempt) unexcusedError() *failure {
	for i, d := range a.health.errors {
		if !d.excused {
			a.health.errors[i].excused = true
			fault := appFault("The app showed the error dialog %q.", d.title).as(trace.ErrorDialog)
			if d.text != d.title {
				fault = fault.with(words.Shorten(d.text, 300))
			}
			fault.binding = true
			return fault.with("If the case expects it, check its text with `see` before the next action.")
		}
	}
	return nil
}
