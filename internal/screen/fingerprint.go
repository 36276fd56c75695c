package screen

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// Fingerprint names the screen by its frame: its controls and headings, the dialog in
// front, the selected tab, and whether its lists are empty. Digits, pictures, body text,
// values, the data in lists and the scroll position are no part of it.
func (s *Snapshot) Fingerprint() string {
	frame, content := map[string]bool{}, map[string]bool{}
	for _, e := range s.Elements {
		mark := s.frameMark(e)
		switch {
		case mark == "":
		case s.Whole || e.Scroller(ScrollsY) == nil:
			frame[mark] = true
		default:
			content[mark] = true
		}
	}
	// A tree of only what shows changes as it scrolls, so its content counts only when
	// nothing else names the screen.
	if !slices.ContainsFunc(slices.Collect(maps.Keys(frame)), func(mark string) bool { return strings.Contains(mark, "\x00") }) {
		maps.Copy(frame, content)
	}
	sum := sha256.Sum256([]byte(strings.Join(slices.Sorted(maps.Keys(frame)), "\n")))
	return hex.EncodeToString(sum[:6])
}

// frameMark is what an element adds to the fingerprint; a NUL in it precedes a label.
func (s *Snapshot) frameMark(e *Element) string {
	if !s.Present(e) || e.Role == Keyboard || e.Inside(Toast) != nil {
		return ""
	}
	role := string(e.Role)
	switch {
	case e.Role == Dialog:
		return role
	case e.Repeated && (e.Parent == nil || !e.Parent.Repeated) && !e.Traits.Has(Selected) && e.Role != Tab:
		return "rows"
	case e.Repeated && !e.Traits.Has(Selected) && e.Role != Tab && e.Role != Input, !e.Matters():
		return ""
	case e.IsControl() && !e.hasText() && !e.Role.IsField() && e.ID != "":
		// An icon's label may be a person's name; its id is not.
		return role + "#" + words.WithoutDigits(e.ID)
	case e.IsControl(), e.Role == Heading, e.Role == Text && s.isFixedText(e):
		label := words.WithoutDigits(words.Key(e.Label()))
		if !words.HasLetter(label) || e.Role == Button && !e.hasText() && e.holdsImage() {
			return role
		}
		return role + map[bool]string{true: "*"}[e.Traits.Has(Selected)] + "\x00" + label
	}
	return ""
}

// isFixedText reports whether a text belongs to a title bar or a dialog and is no clock.
func (s *Snapshot) isFixedText(e *Element) bool {
	inBar := !s.Whole && e.Shown.Max.Y < s.Size.Y/7
	return (inBar || s.Dialog != nil && s.Dialog.Holds(e)) && !strings.ContainsAny(e.Label(), "0123456789")
}

func (e *Element) holdsImage() bool {
	return slices.ContainsFunc(e.Subtree()[1:], func(inner *Element) bool { return inner.Role == Image })
}

// Present reports whether the element belongs to the screen in front, wherever that is
// scrolled: it shows, is off screen, or has only slid under a bar or the keyboard.
func (s *Snapshot) Present(e *Element) bool {
	if e.Sight != Covered {
		return e.Sight <= Offscreen
	}
	return e.Cover.Inside(Keyboard) != nil ||
		e.Cover.Stays(e) && !e.Cover.Traits.Has(Modal) && !fills(e.Cover.Shown, s.Bounds(), 40) && (s.Dialog == nil || s.Dialog.Holds(e))
}
