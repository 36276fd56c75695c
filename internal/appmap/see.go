package appmap

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	blankName, untitledName, menuName = "Blank screen", "Untitled", "Menu"

	longestName = 60
	// Of the controls in a screen's lists, this many are kept.
	mostInLists = 60
)

// ScreenOf gives what the map keeps of a live screen, but for its picture. It holds no value of a field.
func ScreenOf(s *screen.Snapshot) Screen {
	seen := Screen{ID: s.Fingerprint(), Name: NameOf(s)}
	for _, title := range s.Titles() {
		isChosen := slices.ContainsFunc(s.Listed(), func(e *screen.Element) bool { return e.Role == screen.Tab && e.Label() == title })
		if s.Dialog == nil && title != seen.Name && (isChosen || title == s.Title) {
			seen.Aliases = append(seen.Aliases, words.Shorten(title, longestName))
		}
	}
	namer, known, inLists := locate.NewNamer(s), map[string]bool{}, 0
	for _, e := range s.Contents() {
		if !e.IsControl() || e.Repeated && inLists == mostInLists {
			continue
		}
		if key := KeyOf(e); !known[key] {
			if known[key] = true; e.Repeated {
				inLists++
			}
			label := words.Shorten(e.Label(), longestName)
			seen.Controls = append(seen.Controls, Control{Key: key, Role: e.Role, Label: label, Locators: namer.Locators(e), InList: e.Repeated})
		}
	}
	return seen
}

// NameOf is what a screen is called until a model or a person names it.
func NameOf(s *screen.Snapshot) string {
	if s.IsBlank() {
		return blankName
	}
	// A menu is not named after its first entry, as the screen that this leads to is.
	if d := s.Dialog; d != nil && slices.ContainsFunc(d.Subtree()[1:], func(e *screen.Element) bool { return e.IsControl() && e.Label() == d.Label() }) &&
		!slices.ContainsFunc(d.Sayers(), func(e *screen.Element) bool { return e.Owner == nil && e.Label() == d.Label() }) {
		return menuName
	}
	for _, title := range s.Titles() {
		if words.HasLetter(title) {
			return words.Shorten(title, longestName)
		}
	}
	return untitledName
}

// IsTitle reports whether a name from NameOf is one that the screen shows.
func IsTitle(name string) bool { return name != blankName && name != untitledName && name != menuName }

// KeyOf tells a control from the others of its screen, and is the same on the next visit.
// Namesakes in the rows of one list share a key.
func KeyOf(e *screen.Element) string {
	name := words.Key(words.WithoutDigits(e.Label()))
	name = strings.Trim(name, "#()[]+") // a badge
	if locate.StableID(e.ID) && !e.Repeated {
		name = cmp.Or(name, "#"+e.ID)
	}
	if name == "" {
		name = e.Class + "#" + words.WithoutDigits(e.ID) + " " + e.Label()
		if !e.Repeated {
			name += screen.FormatBounds(screen.Box(e.Bounds.Min.X, 0, e.Bounds.Max.X, e.Bounds.Dy()))
		}
	}
	sum := sha256.Sum256([]byte(string(e.Role) + " " + name))
	return hex.EncodeToString(sum[:6])
}
