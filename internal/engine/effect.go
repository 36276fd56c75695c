package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/align"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// conclude learns the effect of the last action, now that the flow is going on from it.
func (e *Engine) conclude() {
	last := e.last
	if last.before != nil && e.now != nil {
		e.health.noteLoading(last.newLoadingSigns(e.now))
	}
	if last.learned == nil || e.now == nil {
		return
	}
	end := e.now
	last.learned.IdleTimers, last.learned.LeftTimers = last.idleTimers(end), leftTimers(end)
	if last.before == nil {
		last.learned.Effect = e.veil.Opening(end)
		return
	}
	if last.settled != nil && time.Since(last.at) > longestLoading {
		end = last.settled // what came much later came of waiting, and a replay must not demand it
	}
	effect := e.veil.Effect(last.before, end, last.change(end))
	if used := last.learned.Element; used != nil {
		last.learned.Opens = align.Opens(cmp.Or(used.Called, used.Label), end, last.change(end))
	}
	passed := slices.ContainsFunc(last.sighted, func(seen *screen.Element) bool {
		twin := e.now.Twin(seen)
		return seen.Inside(screen.Toast) == nil && (twin == nil || !twin.Visible() || twin.Label() != seen.Label())
	})
	if effect == nil && e.pictureChanged() {
		effect = &lock.Effect{Data: lock.PictureData}
	}
	if effect != nil {
		effect.Brief = passed || end != e.now || len(last.newLoadingSigns(end)) > 0
	}
	last.learned.Effect, last.learned = effect, nil
}

// strayed reports whether most of what the last action brought when it was recorded is missing.
func (e *Engine) strayed() bool {
	last := e.last
	if last.recorded == nil || last.recorded.Effect == nil || last.isBrief() || last.swept || last.before == nil || e.now == nil {
		return false
	}
	return !last.recorded.Effect.MostlyCame(e.veil.Census(e.now))
}

// actAndVerify is act for a step that must do what it did when it was recorded.
func (a *attempt) actAndVerify(what string, call func(context.Context) error) error {
	if err := a.act(what, call); err != nil {
		return err
	}
	return a.await(a.hadEffect)
}

// hadEffect gives nil once the action has done something, if it did when it was recorded.
// A healed one must have done the same thing.
func (a *attempt) hadEffect(s *screen.Snapshot) error {
	last := a.last
	if last.recorded == nil || last.recorded.Effect == nil || last.before == nil || a.task.AnyEffect {
		return nil
	}
	effect := last.recorded.Effect
	came, went := effect.Shown(a.veil.Census(s))
	if s.Dialog != nil && last.before.Dialog == nil && came == 0 && len(effect.Came) > 0 {
		// A popup is not the effect, and may be hiding it.
		if err := a.closePopup(s, nil); err != nil {
			return err
		}
	}
	if a.healing != nil {
		return a.hadSameEffect(s, effect)
	}
	cameBefore, wentBefore := effect.Shown(a.veil.Census(last.before))
	switch {
	case came > cameBefore, went > wentBefore, effect.HasMarks() && came == len(effect.Came) && went == len(effect.Went):
		return nil
	case effect.Brief && len(last.newLoadingSigns(s)) > 0:
		return nil
	case last.change(s).Empty() && len(s.Passing) == 0:
		if a.pictureChanged() {
			return nil
		}
	case !effect.HasMarks(), effect.Brief, a.unrest(s, brisk) == "" && a.isActionsDoing(s):
		return nil
	}
	return waiting("the step's effect", func() *failure {
		f := appFault("The step had no effect, and it had one when it was recorded.")
		return f.with(effect.Describe()...).with("If that is as it should be, add `effect: any` to the step, or run with --record.")
	}).forApp()
}

// A change that begins this long after the app has finished with an action is not its doing.
const longestSilence = 1500 * time.Millisecond

// isActionsDoing tells a change that is not the recorded one from a carousel that turns
// while a dead button is waited for.
func (a *attempt) isActionsDoing(s *screen.Snapshot) bool {
	change := a.last.change(s)
	isLarge := len(change.Came) > mostInMessage || len(change.Came) != len(change.Went)
	return isLarge || a.last.answered
}

func (a *attempt) hadSameEffect(s *screen.Snapshot, effect *lock.Effect) error {
	now := a.veil.Effect(a.last.before, s, a.last.change(s))
	if now == nil && a.pictureChanged() {
		now = &lock.Effect{Data: lock.PictureData}
	}
	if effect.Resembles(now, a.veil.Census(s), a.healing.translated, a.healing.band == align.Sure) {
		return nil
	}
	return waiting("the recorded effect", func() *failure {
		heal := a.out.Heal
		return appFault("The %s is gone, and the %s did not do what it did.", heal.From, heal.To).with(effect.Describe()...)
	})
}
