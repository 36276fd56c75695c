package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/align"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// The real control gets this long to turn up on a screen that shows no sign of loading.
const healPatience = 400 * time.Millisecond

// healing is the element that a step is about to take in place of the one it names.
type healing struct {
	recorded   *lock.Entry
	band       align.Band
	confidence float64
	why        string
	translated bool
}

// recover looks for a target that the tree does not have, in this order: after a popup is
// closed, after scrolling, by aligning with the recorded screen, and by sight.
func (f *search) recover(s *screen.Snapshot, target flow.Target, purpose locate.Purpose) (locate.Match, error) {
	if f.missedAt.IsZero() {
		f.missedAt = time.Now()
	}
	if s.Dialog != nil {
		if err := f.closePopup(s, nil); err != nil {
			return locate.Match{}, err
		}
	}
	wait := f.lookFurther(s, target, purpose)
	if again, patient := errors.AsType[*notYet](wait); !f.searched || patient && again.atOnce {
		return locate.Match{}, wait
	}
	e, refusal := f.heal(s, target, purpose)
	switch {
	case e != nil && time.Since(f.missedAt) < healPatience:
		f.healing = nil
		return locate.Match{}, wait
	case e != nil:
		return locate.Match{Element: e, Aim: e}, nil
	}
	if m, found := f.findBySight(s, target, purpose); found {
		return m, nil
	}
	if err := f.sweepForHeal(s, target); err != nil {
		return locate.Match{}, err
	}
	if e := f.picked(s); e != nil {
		return locate.Match{Element: e, Aim: e}, nil
	}
	return locate.Match{}, withDetail(f.withSightAdvice(wait), refusal)
}

// sweepForHeal goes down the content a second time, for a tree of only what shows, since
// the recorded screen can be aligned only with the same part of the present one.
func (f *search) sweepForHeal(s *screen.Snapshot, target flow.Target) error {
	scroller := mainScroller(s, unit(flow.Down))
	if s.Whole || scroller == nil || f.healable(target) == nil || f.unrest(s, searching) != "" || f.sweptAt != nil && samePlace(f.sweptAt, s) {
		return nil
	}
	if moved, err := f.move(s, scroller, screen.Point{Y: scroller.Shown.Dy() / 2}); err != nil || !moved {
		return err
	}
	again := waitingf(locate.Name(target), "%s is not on the screen.", locate.Name(target))
	f.sweptAt, again.atOnce = s, true
	return again
}

// healable gives the entry that a step's own target may be healed from, or nil.
func (a *attempt) healable(target flow.Target) *lock.Entry {
	recorded := cmp.Or(a.task.Recorded, a.task.Elsewhere)
	isOwn := a.task.Target != nil && *a.task.Target == target
	mayChange := target.PlainID() != "" || a.task.Action != flow.Read && a.task.Action != flow.See && target.PlainWords() != ""
	if !isOwn || !mayChange || a.task.Exact || a.task.Optional || recorded == nil || recorded.Element == nil {
		return nil
	}
	return recorded
}

// heal gives the element that the recorded one has become, or else why there is none.
// It answers only once the app has finished loading.
func (a *attempt) heal(s *screen.Snapshot, target flow.Target, purpose locate.Purpose) (*screen.Element, string) {
	recorded := a.healable(target)
	if a.picking.among = nil; recorded == nil || a.unrest(s, searching) != "" || len(a.last.newLoadingSigns(s)) > 0 || s.CutOff {
		return nil, ""
	}
	eligible := func(e *screen.Element) bool { return a.fits(s, target, purpose, recorded.Element, e) }
	match := align.Find(align.Request{Recorded: recorded, Screen: s, Veil: a.veil, Eligible: eligible})
	if match.Element == nil {
		match = a.matchPicture(s, recorded, match, eligible)
	}
	isTouch := a.task.Action == flow.Tap || a.task.Action == flow.DoubleTap || a.task.Action == flow.LongPress
	confirmable := isTouch && recorded.Effect != nil && !a.task.AnyEffect
	switch {
	case match.Element == nil:
		if confirmable {
			a.picking.recorded, a.picking.among = recorded, match.Possible
		}
		return nil, "Not healed: " + match.Why
	case match.Band != align.Sure && !confirmable:
		return nil, fmt.Sprintf("Not healed: the %s is only likely to be it, and nothing would confirm that.", match.Element)
	}
	a.healing = &healing{recorded: recorded, band: match.Band, confidence: match.Confidence, why: match.Why, translated: match.Translated}
	return match.Element, ""
}

// fits reports whether every key of a target that may not heal holds on an element.
func (a *attempt) fits(s *screen.Snapshot, target flow.Target, purpose locate.Purpose, recorded *lock.Mark, e *screen.Element) bool {
	if purpose == locate.Fill && e.Role != screen.Input || purpose == locate.Choose && !e.IsControl() {
		return false
	}
	if a.task.Action == flow.See || a.task.Action == flow.Read {
		// Only the id of a check may change; its text must still be there.
		if target = target.WithID(e.ID); target == (flow.Target{}) {
			return true
		}
		return slices.ContainsFunc(a.finder.Find(s, target, purpose).Matches, func(m locate.Match) bool { return m.Element == e })
	}
	return a.finder.FitsRenamed(s, target, purpose, cmp.Or(recorded.Called, recorded.Label), e)
}

// healCheck finds the element of a check under its new id.
func (a *attempt) healCheck(s *screen.Snapshot, target flow.Target) *screen.Element {
	if a.task.Action != flow.See || target.PlainID() == "" {
		return nil
	}
	// An element that still has the id and fails the check is a failure, not a rename.
	if slices.ContainsFunc(s.Elements, func(e *screen.Element) bool { return e.ID == target.PlainID() || e.Alias == target.PlainID() }) {
		return nil
	}
	e := a.findAccepted(s, target, locate.Check)
	if e == nil {
		e, _ = a.heal(s, target, locate.Check)
	}
	if e == nil || !e.Visible() || a.whenRested(s, thorough) != nil {
		a.healing = nil
		return nil
	}
	return e
}

// findAccepted gives the element that a person accepted in place of the step's own words.
func (a *attempt) findAccepted(s *screen.Snapshot, target flow.Target, purpose locate.Purpose) *screen.Element {
	recorded := a.recordedElement(target)
	if recorded == nil || !a.task.Recorded.Accepted {
		return nil
	}
	idAlone := target.PlainWords() == "" && recorded.ID != "" && (a.task.Action == flow.See || a.task.Action == flow.Read)
	same := slices.DeleteFunc(slices.Clone(s.Elements), func(e *screen.Element) bool {
		if e.Role != recorded.Type || !s.Present(e) || !e.Matters() && e.ID == "" {
			return true
		}
		m := a.veil.Mark(e)
		m.Row, _ = a.veil.Within(e)
		named := idAlone || m.Name() == recorded.Name()
		identified := m.ID == recorded.ID || !idAlone && recorded.Name() != ""
		inRow := m.Row == recorded.Row || target.Index != nil || target.In != ""
		return !named || !identified || !inRow || !a.fits(s, target, purpose, recorded, e)
	})
	if len(same) > 1 {
		same = slices.DeleteFunc(same, func(e *screen.Element) bool { return a.veil.Mark(e).ID != recorded.ID })
	}
	if len(same) != 1 {
		return nil
	}
	return same[0]
}

// turnedHarmful refuses a control that has kept its id and has come to pay, delete or sign out.
func (a *attempt) turnedHarmful(e *screen.Element, target flow.Target) *failure {
	recorded := a.recordedElement(target)
	if recorded == nil || recorded.Label == "" || target.PlainID() == "" || target.HasWords() {
		return nil
	}
	now := e.Control().Label()
	if harm := words.Harm(now); harm != words.None && a.veil.Mark(e).Name() != recorded.Name() && words.Harm(recorded.Label) != harm {
		return failed("#%s was the %s when it was recorded, and now it would %s: it is the %s.", target.PlainID(), recorded, harm, e.Control()).
			with("If that is right, run with --record.")
	}
	return nil
}

// keep makes an entry the step's own on a first run, or the proposal of its heal.
func (a *attempt) keep(entry *lock.Entry, e *screen.Element) {
	h := a.healing
	if h == nil {
		a.out.Learned = entry
		return
	}
	from, to := h.recorded.Element.String(), entry.Element.String()
	if label := entry.Element.Label; label == "" || strings.Contains(label, "#") && !strings.Contains(label, "${") {
		to = e.String()
	}
	if from == to || a.task.Target.PlainID() != "" {
		from, to = withID(from, h.recorded.Element.ID), withID(to, e.ID)
	}
	// The recorded effect stands until the new one is learned, which a case that fails first never does.
	entry.Accepted, entry.Effect, a.out.Healed = true, h.recorded.Effect, entry
	a.out.Heal = &trace.Heal{From: from, To: to, Why: h.why, Band: h.band.String(), Confidence: h.confidence}
}

func withID(name, id string) string {
	if id == "" || strings.HasSuffix(name, "#"+id) {
		return name
	}
	return name + " #" + id
}

// withDetail adds a line to what a wait will say if it fails.
func withDetail(err error, detail string) error {
	if again, patient := errors.AsType[*notYet](err); patient && detail != "" {
		explain := again.explain
		again.explain = func() *failure { return explain().with(detail) }
	}
	return err
}
