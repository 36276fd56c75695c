package engine

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

func (a *attempt) check() error {
	switch a.task.Action {
	case flow.See:
		return a.verify(flow.Condition{Test: flow.Visible, Target: a.task.Target})
	case flow.NotSee:
		return a.verify(flow.Condition{Test: flow.Absent, Target: a.task.Target})
	}
	return a.verify(*a.task.Condition)
}

// verify waits until a condition holds, all of its parts on one snapshot.
func (a *attempt) verify(condition flow.Condition) error {
	err := a.await(func(s *screen.Snapshot) error { return a.holds(s, condition) })
	if err == nil && !a.out.Acted {
		a.out.After = a.camera.of(a.now)
	}
	return err
}

func (a *attempt) holds(s *screen.Snapshot, c flow.Condition) error {
	switch c.Test {
	case flow.Visible:
		return a.sees(s, *c.Target)
	case flow.Absent:
		return a.seesNo(s, *c.Target)
	case flow.OnScreen:
		return a.isOn(s, c.Args[0])
	case flow.Changed:
		return a.changed(s, c.Target)
	case flow.NotBlank:
		return a.notBlank(s, c.Target)
	case flow.NetworkIdle:
		if s.Activity != nil && s.Activity.Requests > 0 {
			return waitingf("the app's requests", "The app still has %d requests under way.", s.Activity.Requests)
		}
		return a.whenRested(s, exhaustive)
	case flow.OnPlatform:
		if !slices.Contains(c.Args, string(s.Platform)) {
			return failed("The platform is %s.", s.Platform)
		}
		return nil
	case flow.Still:
		return a.isMotionless(s)
	case flow.HasTheme:
		return a.hasTheme(c.Args[0])
	case flow.Truthy:
		return isTrue(c.Args[0])
	case flow.All:
		for _, part := range c.Parts {
			if err := a.holds(s, part); err != nil {
				return err
			}
		}
		return nil
	case flow.Stated:
		return unjudged("%q needs a model to turn it into checks.", c.Args[0])
	}
	return compare(c)
}

func compare(c flow.Condition) error {
	holds, err := c.Compare()
	switch {
	case err != nil:
		return unjudged("%s", words.Sentence(err.Error()))
	case !holds:
		return failed("%s does not hold for %q and %q.", c.Test, c.Args[0], c.Args[1])
	}
	return nil
}

// judge passes at once what the last action made true. What was true before it too proves
// nothing until the app has finished, and neither does the answer to a question.
func (a *attempt) judge(s *screen.Snapshot, test func(*screen.Snapshot) bool, otherwise *notYet) error {
	if !test(s) {
		return a.unlessOptional(s, otherwise)
	}
	if before := a.last.before; before != nil && test(before) || a.isQuestion() {
		return a.whenRested(s, thorough)
	}
	return nil
}

// seesOtherwise tries what a person would when a target is not in view: to close a popup
// over it, to know it under a new id, and to read it off a drawing.
func (a *attempt) seesOtherwise(s *screen.Snapshot, target flow.Target) error {
	missing := a.missing(s, target, locate.Check)
	if a.isQuestion() || a.unrest(s, brisk) != "" {
		return missing
	}
	if err := a.closePopupOver(s, target); err != nil {
		return err
	}
	if e := a.healCheck(s, target); e != nil {
		a.recordCheck(s, e, target)
		return nil
	}
	if sighted := a.bySight(s, target); sighted != nil {
		if sighting, seen := a.finder.Seen(sighted, target); seen && sighting.Element != nil {
			a.used(sighted, sighting.Element)
			a.note("Read %s by sight.", locate.Name(target))
			return a.whenRested(s, thorough)
		}
	}
	return a.withSightAdvice(missing)
}

// recordCheck puts what a check saw in the trace, and in the lock if it was found by an id, which may heal.
func (a *attempt) recordCheck(s *screen.Snapshot, e *screen.Element, target flow.Target) {
	if a.out.Acted {
		return
	}
	a.used(s, e)
	if target.PlainID() != "" && a.task.Action == flow.See && (a.task.Recorded == nil || a.healing != nil) {
		a.keep(a.veil.Record(s, e), e)
	}
}

func (a *attempt) sees(s *screen.Snapshot, target flow.Target) error {
	sighting, seen := a.finder.Seen(s, target)
	if !seen {
		return a.seesOtherwise(s, target)
	}
	err := a.judge(s, func(s *screen.Snapshot) bool {
		earlier, seen := a.finder.Seen(s, target)
		return seen && (s == a.now || earlier.Element != nil)
	}, nil)
	if err != nil {
		return err
	}
	if e := sighting.Element; e != nil {
		a.last.sighted, a.last.checked = append(a.last.sighted, e), append(a.last.checked, e.Label())
		a.health.excuse(s, e)
		a.popups.checked = a.popups.checked || s.Dialog != nil && s.Dialog.Holds(e)
		a.recordCheck(s, e, target)
	} else {
		a.last.checked = append(a.last.checked, sighting.Message)
		a.calls.add("saw " + sighting.String())
	}
	return nil
}

// seesNo proves an absence, which takes a good look: a whole read of a screen that shows
// something, with no keyboard on it, after the app has finished.
func (a *attempt) seesNo(s *screen.Snapshot, target flow.Target) error {
	name := locate.Name(target)
	passing := s.Passing
	if s.Passing = a.last.unchecked(); a.task.Action == flow.Wait || a.isQuestion() {
		s.Passing = nil // these ask about now
	}
	sighting, seen := a.finder.Trace(s, target)
	s.Passing = passing
	switch {
	case seen && sighting.Element == nil:
		return failed("%s was shown, in %s.", name, sighting)
	case seen:
		return a.unlessOptional(s, waiting(name+" to go", func() *failure {
			a.used(s, sighting.Element)
			return failed("%s is on the screen, in the %s.", name, sighting)
		}))
	case locate.Undecided(s, target):
		return a.missing(s, target, locate.Check)
	case s.CutOff:
		return waiting("a whole read", func() *failure {
			return unjudged("The screen could not be read whole, so the absence of %s is not proven.", name)
		})
	case s.Missed != "" && a.task.Action != flow.Wait && !a.isQuestion():
		return waiting("every toast to be read", func() *failure { return unjudged("%s, so the absence of %s is not proven.", s.Missed, name) })
	case s.IsBlank():
		return waitingf("the screen to show something", "The screen is blank, which proves nothing about %s.", name)
	case s.Keyboard != nil:
		return a.withoutKeyboard(s)
	case s.Activity != nil && s.Activity.Opening:
		return waitingf("the page to open", "The page did not finish opening, so the absence of %s is not proven.", name)
	case len(a.last.newLoadingSigns(s)) > 0 && a.last.before != nil && !a.health.excuses(a.last.newLoadingSigns(s)):
		return waitingf("loading to end", "The screen is still loading, so the absence of %s is not proven.", name)
	}
	if err := a.whenRested(s, exhaustive); err != nil {
		return err
	}
	if s.Dialog != nil && !a.popups.checked && !a.isQuestion() {
		if err := a.closePopup(s, nil); err != nil {
			return err
		}
	}
	return a.seesNoneDrawn(s, target)
}

// isQuestion reports whether the step only asks about the screen, and so must not change it.
func (a *attempt) isQuestion() bool {
	return a.task.Action == flow.When || a.task.Action == flow.Repeat
}

func (a *attempt) notBlank(s *screen.Snapshot, target *flow.Target) error {
	if target == nil {
		shows := func(s *screen.Snapshot) bool { return !s.IsBlank() && len(s.Loading()) < max(1, len(s.Listed())) }
		return a.judge(s, shows, waitingf("the screen to show something", "The screen is blank."))
	}
	filled := func(s *screen.Snapshot) bool {
		return slices.ContainsFunc(a.finder.Find(s, *target, locate.Read).Matches, func(m locate.Match) bool {
			pictured := slices.ContainsFunc(m.Element.Subtree(), func(e *screen.Element) bool { return e.Node.Role == screen.Image && e.Visible() })
			return m.Sight() == screen.Visible && (m.Element.Content() != "" || pictured)
		})
	}
	return a.judge(s, filled, waitingf("content", "%s is blank or not on the screen.", locate.Name(*target)))
}

func (a *attempt) read() error {
	if err := a.awaitRest(thorough); err != nil {
		return err
	}
	m, err := a.bringIntoView(*a.task.Target, "")
	if err != nil {
		return err
	}
	a.out.Value = m.Element.Content()
	if m.Element.Traits.Has(screen.Password) || flow.IsSecretName(a.task.Arg) {
		a.secrets.Add(a.out.Value)
	}
	a.out.After = a.camera.of(a.now)
	return nil
}
