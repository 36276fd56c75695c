package engine

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
)

// The screen is remembered from before this many actions.
const mostMoments = 30

// moment is the screen just before an action.
type moment struct {
	snapshot *screen.Snapshot
	shot     *shot
}

func (e *Engine) remember() {
	e.past = append(e.past[max(0, len(e.past)-mostMoments+1):], moment{e.now, e.camera.lastShot})
}

// changed compares a target with how it last looked before an action, by the tree and then
// by its picture, since an icon may change in nothing else.
func (a *attempt) changed(s *screen.Snapshot, target *flow.Target) error {
	if len(a.past) == 0 {
		return unjudged("Nothing has been done yet, so nothing can have changed.")
	}
	if err := a.whenRested(s, thorough); err != nil {
		return err
	}
	if target == nil {
		if a.last.before != nil && !a.last.change(s).Empty() || a.pictureChanged() {
			return nil
		}
		return a.unlessOptional(s, waitingf("the screen to change", "The screen has not changed since before the last action."))
	}
	name := locate.Name(*target)
	for _, then := range slices.Backward(a.past) {
		was, found := a.finder.Find(then.snapshot, *target, locate.Read).One()
		if !found || was.Sight() != screen.Visible {
			continue
		}
		// Its label may be the very thing that changed.
		is := s.Twin(was.Element)
		if m, found := a.finder.Find(s, *target, locate.Read).One(); found {
			is = m.Element
		} else if is != nil && !is.Bounds.Overlaps(was.Element.Bounds) {
			is = nil
		}
		if is == nil || !is.Visible() {
			return a.missing(s, *target, locate.Check)
		}
		if a.used(s, is); appearance(is) != appearance(was.Element) || a.looksOther(then, was.Element, is) {
			return nil
		}
		return a.unlessOptional(s, waitingf(name+" to change", "%s has not changed: it is still the %s.", name, is.Line()))
	}
	return unjudged("%s was not on the screen before any of the last %d actions, so there is nothing to compare it with.", name, len(a.past))
}

// appearance is what the tree says of how an element looks. The focus is no part of it.
func appearance(e *screen.Element) string {
	text := e.Content() + "\x00" + e.Label()
	for _, state := range e.States() {
		if state != "focused" {
			text += "\x00" + state
		}
	}
	return text
}
