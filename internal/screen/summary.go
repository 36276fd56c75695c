package screen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// Titles gives the names that the screen goes by, best first: the dialog in front, the
// headings that show or that lead the page, or a text that stands for one, the selected tab,
// and the platform's own title.
func (s *Snapshot) Titles() []string {
	var titles []string
	add := func(title string) {
		if title = words.Tidy(title); title != "" && !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	}
	if s.Dialog != nil {
		add(s.Dialog.Label())
	}
	for _, e := range s.Elements {
		if e.Role == Heading && !e.Repeated && (e.Visible() || e.Sight == Offscreen && len(titles) == 0) {
			add(e.Label())
		}
	}
	// A page's own title often holds its brand, which then names no screen.
	if title := s.plainTitle(); title != nil && !words.Within(s.Title, title.Label()) {
		add(title.Label())
	}
	for _, e := range s.listed {
		if e.Traits.Has(Selected) && e.IsControl() && !e.Role.IsField() {
			add(e.Label())
		}
	}
	add(s.Title)
	if len(titles) == 0 {
		add(s.topText())
	}
	return titles
}

// A text that stands for a heading is among the first few things on its page, and has at most this many words or Chinese characters.
const thingsBeforeTitle, longestPlainTitle = 3, 6

// plainTitle gives the text that leads a whole page which marks no heading, or nil.
func (s *Snapshot) plainTitle() *Element {
	isHeading := func(e *Element) bool { return e.Role == Heading && !e.Repeated && s.Present(e) }
	if !s.Whole || s.Dialog != nil || slices.ContainsFunc(s.Elements, isHeading) {
		return nil
	}
	contents := s.Contents()
	inTopBar := slices.DeleteFunc(slices.Clone(contents), func(e *Element) bool { return !e.pinned || e.Bounds.Max.Y > s.Size.Y/7 })
	for _, among := range [][]*Element{inTopBar, contents} {
		for _, e := range among[:min(len(among), thingsBeforeTitle)] {
			label := e.Label()
			if e.Role == Text && !e.Repeated && !e.ChangesByItself() && !e.IsLoadingSign() && e.Inside(Toast) == nil &&
				words.HasLetter(label) && !words.HasDigit(label) && len(words.Split(label)) <= longestPlainTitle {
				return e
			}
		}
	}
	return nil
}

// topText is the first text, when it stands where a title would and is no paragraph.
func (s *Snapshot) topText() string {
	i := slices.IndexFunc(s.listed, func(e *Element) bool { return e.Role == Text && !e.ChangesByItself() })
	if i < 0 || s.listed[i].Shown.Min.Y >= s.Size.Y/6 || len(words.Split(s.listed[i].Label())) > 3*longestPlainTitle {
		return ""
	}
	return s.listed[i].Label()
}

// Summary says in one sentence what the screen is.
func (s *Snapshot) Summary() string {
	if s.IsBlank() {
		return "A blank screen."
	}
	subject := "A screen"
	if s.Dialog != nil {
		subject = "A dialog"
	}
	if titles := s.Titles(); len(titles) > 0 {
		subject += " titled " + strconv.Quote(words.Shorten(titles[0], 40))
	}
	has := s.inventory()
	if s.Keyboard != nil {
		has = append(has, "the keyboard")
	}
	if len(has) > 0 {
		subject += " with " + inProse(has)
	}
	if len(s.Loading()) > 0 {
		subject += ", still loading"
	}
	return subject + "."
}

// inProse writes "a, b and c".
func inProse(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func (s *Snapshot) inventory() []string {
	counts := map[string]int{}
	for _, e := range s.listed {
		switch {
		case e.Role.IsToggle():
			counts["toggle"]++
		case e.Role.IsField():
			counts["field"]++
		case e.IsControl() && e.Role != Heading && e.Role != Toast:
			counts[string(e.Role)]++
		case e.Role == Text:
			counts["text"]++
		}
	}
	var has []string
	for _, kind := range []string{"field", "toggle", "button", "link", "tab", "row", "text"} {
		if n := counts[kind]; n == 1 {
			has = append(has, "1 "+kind)
		} else if n > 1 {
			has = append(has, fmt.Sprintf("%d %ss", n, kind))
		}
	}
	return has
}
