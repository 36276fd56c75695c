package screen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

const longestListedText = 100

// Text is the compact form of the screen for people and models: one numbered line for
// each listed element, and a last line for what scrolling would show.
func (s *Snapshot) Text() string {
	var out strings.Builder
	for _, e := range s.listed {
		fmt.Fprintf(&out, "[%d] %s\n", e.Number, e.Line())
	}
	for _, message := range s.Passing {
		fmt.Fprintf(&out, "toast %q\n", words.Shorten(words.Tidy(message), longestListedText))
	}
	if above, below := s.beyondEdges(); above+below > 0 {
		fmt.Fprintf(&out, "(off screen: %d above, %d below)\n", above, below)
	}
	return out.String()
}

// Line is its role, label, value and states. It never shows a password.
func (e *Element) Line() string {
	parts := []string{string(e.Role)}
	if label := e.Label(); label != "" {
		parts = append(parts, strconv.Quote(words.Shorten(label, longestListedText)))
	} else if e.ID != "" {
		parts = append(parts, "#"+words.Tidy(e.ID))
	}
	if e.Value != "" && !e.Role.IsToggle() && e.Value != e.Label() {
		value := words.Shorten(words.Tidy(e.Value), longestListedText)
		if e.Traits.Has(Password) {
			value = "•••"
		}
		parts = append(parts, "=", strconv.Quote(value))
	}
	return strings.Join(append(parts, e.States()...), " ")
}

// States names the states that a person would notice.
func (e *Element) States() []string {
	var states []string
	if e.Role.IsToggle() || e.Traits.Has(Checked) {
		states = append(states, map[bool]string{true: "on", false: "off"}[e.Traits.Has(Checked)])
	}
	for _, state := range [...]struct {
		name string
		set  bool
	}{
		{"password", e.Traits.Has(Password)},
		{"selected", e.Traits.Has(Selected)},
		{"focused", e.Traits.Has(Focused) && e.Role == Input},
		{"disabled", !e.Enabled()},
		{"drawn", e.Traits.Has(Drawn)},
	} {
		if state.set {
			states = append(states, state.name)
		}
	}
	return states
}

func (s *Snapshot) beyondEdges() (above, below int) {
	for _, e := range s.Elements {
		if e.Sight == Offscreen && e.Matters() {
			if e.Bounds.Min.Y < e.clip.Min.Y {
				above++
			} else {
				below++
			}
		}
	}
	return above, below
}

// Titles gives the names that the screen goes by, best first: the dialog in front, the
// headings that show or that lead the page, the selected tab, and the platform's own title.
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
	for _, e := range s.listed {
		if e.Traits.Has(Selected) && e.IsControl() && !e.Role.IsField() {
			add(e.Label())
		}
	}
	add(s.Title)
	if len(titles) == 0 && len(s.listed) > 0 {
		if i := slices.IndexFunc(s.listed, func(e *Element) bool { return e.Role == Text }); i >= 0 && s.listed[i].Shown.Min.Y < s.Size.Y/6 {
			add(s.listed[i].Label())
		}
	}
	return titles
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
	if n := len(has); n > 0 {
		subject += " with " + strings.Join(has[:n-1], ", ") + map[bool]string{true: " and "}[n > 1] + has[n-1]
	}
	if len(s.Loading()) > 0 {
		subject += ", still loading"
	}
	return subject + "."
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
