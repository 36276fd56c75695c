package screen

import (
	"fmt"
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
		states = append(states, e.onOrOff())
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

func (e *Element) onOrOff() string {
	if e.Traits.Has(Checked) {
		return "on"
	}
	return "off"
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
