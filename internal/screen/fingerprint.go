package screen

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/artemis/artemis/internal/words"
)

// Fingerprint names the screen by its frame: its controls and headings, the dialog in
// front, the selected tab, and whether its lists are empty. Digits, pictures, body text,
// values, the data in lists and the scroll position are no part of it.
func (s *Snapshot) Fingerprint() string {
	sum := sha256.Sum256([]byte(strings.Join(s.Frame(), "\n")))
	return hex.EncodeToString(sum[:6])
}

// Frame gives the marks that the fingerprint is made of, sorted. Each starts with a role, or with "rows".
func (s *Snapshot) Frame() []string {
	frame, content := map[string]bool{}, map[string]bool{}
	named := false
	if title := s.plainTitle(); title != nil {
		frame["text "+lettersOf(title.Label())] = true
	}
	for _, e := range s.Elements {
		if !s.Present(e) || e.Inside(Keyboard) != nil || e.Inside(Toast) != nil {
			continue
		}
		if e.isMenuItem() {
			content["button "+lettersOf(e.Label())] = true
		}
		switch kind, name := s.frameMark(e); {
		case kind == "":
		case s.outlastsScrolling(e):
			frame[kind+" "+name], named = true, named || name != ""
		default:
			content[kind+" "+name] = true
		}
	}
	// A tree of only what shows changes as it scrolls, and a menu may be
	// data, so such content counts only when nothing else names the screen.
	if !named {
		maps.Copy(frame, content)
	}
	return slices.Sorted(maps.Keys(frame))
}

// isMenuItem reports whether it is a plain row of a dialog, or one of a run of plain buttons that the platform does not call a list.
func (e *Element) isMenuItem() bool {
	if !e.IsRow() || e.says() == 0 || !e.saysOneThing() {
		return false
	}
	dialog := e.snapshot.Dialog
	return dialog != nil && dialog.Holds(e) || e.Node.Role == Button && e.Inside(List) == nil
}

// outlastsScrolling reports whether the tree will hold the element wherever the screen is scrolled.
// Android puts bars and tabs inside the scroller of a collapsing page, though they stay.
func (s *Snapshot) outlastsScrolling(e *Element) bool {
	isChrome := (e.Role == Tab || e.Inside(Bar) != nil) && e.Inside(Row) == nil
	return s.Whole || e.Scroller(ScrollsY) == nil || e.Role == Dialog || isChrome
}

// frameMark is what an element adds to the fingerprint: its kind, or "" for nothing, and its name if it has a lasting one.
func (s *Snapshot) frameMark(e *Element) (kind, name string) {
	kind = string(e.Role)
	isData := e.Repeated && !e.Traits.Has(Selected) && e.Role != Tab
	scrollsContent := !s.Whole && e.Traits.Has(ScrollsY) && e.says() > 0
	switch {
	case e.Role == Dialog:
		return kind, ""
	case isData && e.IsRow(), scrollsContent:
		// A list that has grown long enough to scroll is still the same list.
		return "rows", ""
	case isData && e.Role != Input, !e.Matters(), e.ChangesByItself():
		return "", ""
	case !e.IsControl() && e.Role != Heading && !s.isFixedText(e):
		return "", ""
	}
	if e.Traits.Has(Selected) {
		kind += " selected"
	}
	isIcon := e.IsControl() && !e.hasText() && !e.Role.IsField()
	switch {
	case isIcon && e.ID != "":
		// An icon's label may be a person's name; its id is not.
		return kind + " #" + words.WithoutDigits(e.ID), ""
	case isIcon && e.Role == Button && (e.holdsImage() || e.isAvatar()):
		return kind, ""
	}
	return kind, lettersOf(e.Label())
}

// lettersOf drops the counts, prices and badges from a label.
func lettersOf(label string) string {
	return strings.Join(strings.FieldsFunc(words.Key(label), func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

// isFixedText reports whether a text belongs to a title bar or a dialog and has no number in it.
func (s *Snapshot) isFixedText(e *Element) bool {
	inTitleBar := !s.Whole && e.Visible() && e.Shown.Max.Y < s.Size.Y/7
	inDialog := s.Dialog != nil && s.Dialog.Holds(e)
	return e.Role == Text && (inTitleBar || inDialog) && !words.HasDigit(e.Label())
}

var avatarWords = []string{"avatar", "profile picture", "profile photo", "signed in as", "头像"}

func (e *Element) isAvatar() bool {
	return slices.ContainsFunc(avatarWords, func(word string) bool { return words.Within(e.Label(), word) })
}

func (e *Element) holdsImage() bool {
	return slices.ContainsFunc(e.Subtree()[1:], func(inner *Element) bool { return inner.Role == Image })
}
