package engine

import (
	"slices"
	"time"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// care is how sure a step must be that the app has finished with the last action.
type care int

const (
	// brisk is for the next action: the recorded effect, or else a short calm, will do.
	brisk care = iota
	// thorough is for a value, or a check that held before the action too: short timers are waited for.
	thorough
	// searching is for a target that may be gone: as exhaustive, but for the timers that were
	// still running when the flow went on in its recording.
	searching
	// exhaustive is for an absence: nothing that the action started may be left.
	exhaustive
)

const (
	// The screen is calm when nothing on it has changed for this long.
	calm = 100 * time.Millisecond
	// A screen that has not been calm in this long never will be.
	longestUnrest = 1500 * time.Millisecond
	// Timers up to this length are waited for, and for an absence up to longTimer.
	shortTimer, longTimer = 600 * time.Millisecond, 2 * time.Second
	// Beyond this a request is taken for a long poll, and a spinner for an ornament.
	longestLoading = 5 * time.Second
	// A slot that has changed this often since the last action changes by itself.
	restlessChanges = 4
)

// action is the last thing done to the app, and what has been seen of it since.
type action struct {
	at         time.Time
	before     *screen.Snapshot // nil after a launch
	recorded   *lock.Entry
	learned    *lock.Entry // its effect is filled in by conclude
	idleBefore []int64     // the timers that were idle when the actions before it were recorded

	changes   map[uint64]int // by slot
	changedAt time.Time
	answered  bool            // the screen changed soon enough for that to be the action's doing
	loadingAt time.Time       // when a request or a loading sign was last seen
	timers    []time.Duration // those seen running since the screen last changed
	skip      skip
	skipped   time.Duration // of the wait for timers that were not idle
	calmIn    time.Duration // how long the next pause must be, when only calm is wanted
	looks     int
	swept     bool // a search has scrolled since, so the recorded effect no longer says that it has ended
	rested    care // how much care has been satisfied, plus one
	settled   *screen.Snapshot
	messages
	sighted []*screen.Element // what checks saw before the app had finished
}

// follow takes note of a new snapshot.
func (last *action) follow(previous, s *screen.Snapshot) {
	last.looks++
	if last.changes == nil {
		last.changes, last.changedAt, last.loadingAt = map[uint64]int{}, last.at, last.at
	}
	if previous != nil {
		change := screen.Compare(previous, s)
		for _, e := range change.Came {
			last.changes[e.Slot()]++
		}
		if !change.Without(last.restless).Empty() || previous.IsBlank() && last.looks == 1 {
			last.answered = last.answered || time.Since(last.loadingAt) < longestSilence
			last.changedAt, last.timers = time.Now(), nil
		}
	}
	if s.Activity != nil {
		last.timers = append(last.timers, s.Activity.Timers...)
	}
	if a := s.Activity; a != nil && (a.Opening || a.Requests > 0) {
		last.loadingAt = time.Now()
	}
	last.collect(last.before, s)
}

func (last *action) restless(e *screen.Element) bool {
	return last.changes[e.Slot()] >= restlessChanges || e.ChangesByItself()
}

// change is what the action has done so far.
func (last *action) change(s *screen.Snapshot) screen.Change {
	return screen.Compare(last.before, s).Without(func(e *screen.Element) bool { return last.restless(e) || e.IsLoadingSign() })
}

// newLoadingSigns gives the loading signs that were not there before the action.
func (last *action) newLoadingSigns(s *screen.Snapshot) []*screen.Element {
	return slices.DeleteFunc(s.Loading(), func(sign *screen.Element) bool {
		if last.before == nil {
			return false
		}
		old := last.before.Twin(sign)
		return old != nil && old.IsLoadingSign() && old.Sight <= screen.Covered && words.Same(old.Label(), sign.Label())
	})
}

// unrest says what the app is still doing about the last action, or "" when it has
// finished as far as this much care can tell. It gives up just before the step's deadline.
func (a *attempt) unrest(s *screen.Snapshot, c care) string {
	last := a.last
	if activity := s.Activity; activity != nil && activity.Opening {
		last.rested = 0
	}
	if last.rested > c {
		return ""
	}
	doing := a.stillDoing(s, c)
	if doing == "" {
		last.rested = c + 1
		if last.settled == nil && last.before != nil && time.Since(last.at) < a.timeout && !last.change(s).Empty() {
			last.settled = s
		}
	} else if time.Until(a.deadline) < min(a.timeout/10, 250*time.Millisecond) {
		return ""
	}
	return doing
}

func (a *attempt) stillDoing(s *screen.Snapshot, c care) string {
	last, activity := a.last, s.Activity
	if activity == nil {
		activity = &screen.Activity{}
	}
	patient := c >= searching || time.Since(last.at) < longestLoading
	asRecorded := a.showsRecordedEffect(s)
	wentOnWhileLoading := asRecorded && c == brisk && last.isBrief()
	timer := shortTimer
	if c >= searching {
		timer = longTimer
	}
	idle := time.Since(last.loadingAt)
	switch {
	case activity.Opening:
		return "the page to open"
	case activity.Requests > 0 && patient:
		return "the app's requests"
	case len(last.newLoadingSigns(s)) > 0 && time.Since(last.at) < longestLoading && !wentOnWhileLoading:
		last.loadingAt = time.Now()
		a.allowSkip(s)
		return "loading to end"
	case s.IsBlank() && time.Since(last.at) < longestLoading:
		a.allowSkip(s)
		return "the screen to show something"
	case idle < timer+calm && (c > brisk || !asRecorded) && a.awaitsTimer(s, c, timer):
		return "the app's timers"
	case activity.Working && (c > brisk || !asRecorded) && (idle < longestUnrest || !last.answered && idle < longestLoading):
		return "the app's work"
	case s.Activity == nil && c >= searching && idle < a.settings.Quiet,
		s.Activity == nil && c == exhaustive && last.mayStillAnswer(a.settings.Quiet):
		return "a quiet moment"
	case asRecorded && (c == brisk || c != exhaustive && !activity.Moving && activity.Quiet >= stillFor), idle > longestUnrest:
		return ""
	case activity.Moving:
		return "the screen to settle"
	}
	if last.calmIn = last.untilCalm(activity, a.calmFor(s)); last.calmIn > 0 {
		return "the screen to settle"
	}
	return ""
}

// mayStillAnswer reports, where requests cannot be seen, whether the screen changed too lately
// to be called quiet, or has yet to show anything of an action that should show something.
func (last *action) mayStillAnswer(quiet time.Duration) bool {
	silentWhenRecorded := last.recorded != nil && last.recorded.Effect == nil
	unanswered := last.before != nil && !last.answered && !silentWhenRecorded
	return time.Since(last.loadingAt) < 2*quiet && (unanswered || time.Since(last.changedAt) < quiet)
}

// untilCalm gives how much longer nothing must change, by the device's word or by two looks.
func (last *action) untilCalm(activity *screen.Activity, calm time.Duration) time.Duration {
	unchanged := min(activity.Quiet, time.Since(last.at))
	if last.looks > 1 {
		unchanged = max(unchanged, min(time.Since(last.changedAt), time.Since(last.loadingAt)))
	}
	return max(0, calm-unchanged)
}

func (last *action) isBrief() bool {
	return last.recorded != nil && last.recorded.Effect != nil && last.recorded.Effect.Brief
}

// showsRecordedEffect reports whether the app is where the last action took it when it was recorded.
func (a *attempt) showsRecordedEffect(s *screen.Snapshot) bool {
	last := a.last
	if last.recorded == nil || last.swept {
		return false
	}
	effect := last.recorded.Effect
	if effect == nil {
		return true
	}
	if !effect.Reached(a.veil.Census(s)) {
		return false
	}
	hasMarks := effect.HasMarks()
	if effect.Data == "" || last.before == nil {
		return hasMarks
	}
	// Other data than was recorded may be only the first of two changes, unless the marks vouch for it.
	now := a.veil.Effect(last.before, s, last.change(s))
	return now != nil && (now.Data == effect.Data || now.Data != "" && hasMarks)
}

func (a *attempt) awaitRest(c care) error {
	return a.await(func(s *screen.Snapshot) error { return a.whenRested(s, c) })
}

// whenRested gives nil once the app has finished with the last action.
func (a *attempt) whenRested(s *screen.Snapshot, c care) error {
	if doing := a.unrest(s, c); doing != "" {
		return waitingf(doing, "The step ran out of time while waiting for %s.", doing)
	}
	return nil
}
