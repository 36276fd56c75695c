package engine

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// A field gets this long to take the focus, and again to show what was typed.
const fieldTime = 700 * time.Millisecond

func (a *attempt) input() error {
	field, err := a.focusField()
	if err != nil {
		return err
	}
	return a.fill(field)
}

// fill makes a field that has the focus hold the step's text.
func (a *attempt) fill(field *screen.Element) error {
	text := a.task.Arg
	a.edited, a.typed = field, text
	boxes := codeBoxes(field, text)
	if a.secrets.In(text) {
		a.camera.conceal(append(boxes, field))
	}
	var first string
	for _, byKey := range []bool{boxes != nil, true} {
		typing := device.Typing{Field: field.Node, Text: text, ByKey: byKey}
		if err := a.act("type the text", func(ctx context.Context) error { return a.device.Type(ctx, typing) }); err != nil {
			return err
		}
		held, after, err := a.readBack(field, boxes != nil)
		switch {
		case err != nil || after == nil || holdsText(after, held, text):
			return err
		case byKey && held == first && after.MaxLength == 0 && held != "" && strings.HasPrefix(text, held):
			a.note("The field kept only the first %d characters, both times, so that was taken for its limit.", utf8.RuneCountInString(held))
			return nil
		case byKey && (after.Traits.Has(screen.Password) || a.secrets.In(text)):
			return appFault("The %s did not keep the text that was typed.", after)
		case byKey:
			return appFault("The %s holds %q, not %q.", after, held, text)
		}
		field, first = after, held
	}
	return nil
}

// focusField gives the step's field once it has the focus, tapping it if need be.
func (a *attempt) focusField() (field *screen.Element, err error) {
	if a.task.Target == nil {
		err = a.await(func(s *screen.Snapshot) error {
			if err := a.whenRested(s, brisk); err != nil {
				return err
			}
			if field = a.focused(s); field == nil {
				return a.unlessOptional(s, waitingf("a field to have the focus", "No field has the focus. Tap one first, or name one with `into`."))
			}
			return nil
		})
		if err == nil {
			a.used(a.now, field)
			a.classify(field)
		}
		return field, err
	}
	at, err := a.aim(*a.task.Target, locate.Fill)
	if err != nil {
		return nil, err
	}
	if field = at.Element; field != nil {
		a.classify(field)
		if field.Traits.Has(screen.Focused) {
			return field, nil
		}
	}
	if err := a.tap(at.point); err != nil {
		return nil, err
	}
	return a.awaitFocus(field)
}

// classify makes the text a secret, before it is typed or shown, if its field is for one.
func (a *attempt) classify(field *screen.Element) {
	if field.Traits.Has(screen.Password) && a.task.Types() {
		a.secrets.Add(a.task.Arg)
	}
	a.out.PlainText = !field.Traits.Has(screen.Password)
	a.veil.Hide("", a.task.Arg)
}

// awaitFocus follows a tap on a field, which may have put another in its place, as a search box often does.
func (a *attempt) awaitFocus(tapped *screen.Element) (field *screen.Element, err error) {
	err = a.await(func(s *screen.Snapshot) error {
		var twin *screen.Element
		if tapped != nil {
			twin = a.sameField(s, tapped)
		}
		focused, waited := s.Focused(), time.Since(a.last.at) > fieldTime
		switch {
		case twin != nil && (twin == focused || focused == nil && (s.Keyboard != nil || waited && s.Activity == nil)):
			field = twin // not every platform says which field has the focus
		case focused != nil && (twin == nil || !s.Present(twin)) && a.last.before.Twin(focused) == nil || focused != nil && tapped == nil:
			field = focused
		default:
			return waitingf("the field to take the focus", "%s did not take the focus.", locate.Name(*a.task.Target))
		}
		return nil
	})
	if err == nil {
		a.classify(field)
	}
	return field, err
}

// sameField finds a field again, though the app may have built it anew.
func (a *attempt) sameField(s *screen.Snapshot, field *screen.Element) *screen.Element {
	if twin := s.Twin(field); twin != nil && twin.Role == field.Role && (twin.Handle != 0 || twin.Hint == field.Hint) {
		return twin
	}
	if a.task.Target != nil {
		target := *a.task.Target
		target.Value, target.Focused, target.Checked = nil, nil, nil
		purpose := locate.Choose
		if a.task.Action == flow.Input {
			purpose = locate.Fill
		}
		if m, one := a.finder.Find(s, target, purpose).One(); one {
			return m.Element
		}
	}
	return nil
}

// readBack gives what the field holds once it has the text, or has had time to get it.
// The field is nil when the typing itself took the app elsewhere, as a one-time code does.
func (a *attempt) readBack(field *screen.Element, spread bool) (held string, after *screen.Element, err error) {
	err = a.await(func(s *screen.Snapshot) error {
		waited := time.Since(a.last.at) > min(fieldTime, a.timeout/2)
		if after = a.sameField(s, field); after == nil && s.Focused() != nil && s.Focused().Bounds.Overlaps(field.Bounds) {
			after = s.Focused()
		}
		if after == nil {
			if err := a.whenRested(s, thorough); err != nil || !s.CutOff {
				return err
			}
			return waiting("the field", func() *failure { return unjudged("The field could not be read back.") })
		}
		held = after.Value
		if spread {
			held = ""
			for _, box := range codeBoxes(after, a.task.Arg) {
				held += box.Value
			}
		}
		// A field that is about to be rewritten by a timer has not kept the text yet.
		pending := a.awaitsTimer(s, thorough, shortTimer/2)
		if waited || holdsText(after, held, a.task.Arg) && !pending {
			return nil
		}
		return waitingf("the field to hold the text", "The field could not be read back in time.")
	})
	return held, after, err
}

// codeBoxes gives the row of one-character fields that a longer text is spread over, or nil.
func codeBoxes(field *screen.Element, text string) []*screen.Element {
	if field.MaxLength != 1 || utf8.RuneCountInString(text) < 2 {
		return nil
	}
	for holder := range field.Ancestors() {
		boxes := slices.DeleteFunc(slices.Clone(holder.Subtree()), func(e *screen.Element) bool {
			return e.Role != screen.Input || e.MaxLength != 1 || e.Order() < field.Order() || !screen.SameLine(e.Bounds, field.Bounds)
		})
		if len(boxes) > 1 {
			return boxes
		}
	}
	return nil
}

// holdsText allows a field to cut the text at its limit or to reformat it, but not to lose any.
func holdsText(field *screen.Element, held, typed string) bool {
	if limit := field.MaxLength; limit > 0 && len(held) < len(typed) && codeBoxes(field, typed) == nil &&
		utf8.RuneCountInString(held) >= limit && words.Reformats(typed, held, true) {
		return true
	}
	if field.Traits.Has(screen.Password) && strings.Trim(held, "•●*·") == "" && field.MaxLength >= 0 {
		// A phone shows only dots, and some show nothing.
		count := utf8.RuneCountInString(held)
		return count == utf8.RuneCountInString(typed) || count == len(utf16.Encode([]rune(typed))) ||
			count == field.MaxLength && count < len(typed)
	}
	return words.Reformats(typed, held, false)
}
