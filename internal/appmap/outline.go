package appmap

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// OutlineVersion is the version of the outline that this release writes.
const OutlineVersion = 1

// Outline is a map as it is shown and exported.
type Outline struct {
	Version  int             `json:"version"`
	App      string          `json:"app"`
	Platform screen.Platform `json:"platform"`
	Screens  []OutlineScreen `json:"screens"`
}

// OutlineScreen is a screen with all that starts on it.
type OutlineScreen struct {
	ID       string          `json:"id"`
	Name     string          `json:"name"`
	Aliases  []string        `json:"aliases,omitempty"`
	Start    bool            `json:"start,omitempty"`
	Controls []string        `json:"controls"`
	Routes   []OutlineRoute  `json:"routes"`
	Hazards  []OutlineHazard `json:"hazards"`
}

// OutlineRoute is a route, with its steps in shorthand.
type OutlineRoute struct {
	To     string   `json:"to"`
	ToName string   `json:"to_name"`
	Steps  []string `json:"steps"`
	Failed int      `json:"failed,omitempty"`
}

// OutlineHazard is a hazard, with its control in words.
type OutlineHazard struct {
	Control string `json:"control"`
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

func (c Control) String() string {
	if c.Label == "" && len(c.Locators) > 0 {
		return fmt.Sprint(c.Role, " ", c.Locators[0])
	}
	return fmt.Sprintf("%s %q", c.Role, c.Label)
}

func (s *Screen) nameOf(control string) string {
	if i := slices.IndexFunc(s.Controls, func(c Control) bool { return c.Key == control }); i >= 0 {
		return s.Controls[i].String()
	}
	return "a control"
}

// Outline gives the map with the screens that the app opens on first, and the rest by name.
func (g *Graph) Outline() Outline {
	o := Outline{Version: OutlineVersion, App: g.App.Name, Platform: g.App.Platform, Screens: []OutlineScreen{}}
	byName := slices.SortedStableFunc(slices.Values(g.Screens), func(a, b *Screen) int { return strings.Compare(a.Name, b.Name) })
	for _, start := range []bool{true, false} {
		for _, s := range byName {
			if s.Start == start {
				o.Screens = append(o.Screens, g.OutlineOf(s))
			}
		}
	}
	return o
}

// OutlineOf gives one screen of the outline.
func (g *Graph) OutlineOf(s *Screen) OutlineScreen {
	o := OutlineScreen{ID: s.ID, Name: s.Name, Aliases: s.Aliases, Start: s.Start, Controls: []string{}, Routes: []OutlineRoute{}, Hazards: []OutlineHazard{}}
	for _, c := range s.Controls {
		o.Controls = append(o.Controls, c.String())
	}
	for _, r := range g.Routes {
		if r.From != s.ID {
			continue
		}
		route := OutlineRoute{To: r.To, ToName: g.Screen(r.To).Name, Failed: r.Failed}
		for _, step := range r.Steps {
			route.Steps = append(route.Steps, step.String())
		}
		o.Routes = append(o.Routes, route)
	}
	for _, h := range g.Hazards {
		if h.Screen == s.ID {
			o.Hazards = append(o.Hazards, OutlineHazard{s.nameOf(h.Control), h.Kind, h.Message})
		}
	}
	return o
}

// Text gives a screen's name, routes and hazards, a line for each.
func (s OutlineScreen) Text() string {
	lines := []string{s.Name + "  [" + s.ID + "]"}
	if s.Start {
		lines[0] += "  the app opens here"
	}
	if len(s.Aliases) > 0 {
		lines = append(lines, "  also called "+strings.Join(s.Aliases, ", "))
	}
	for _, r := range s.Routes {
		line := "  " + strings.Join(r.Steps, ", ") + " → " + r.ToName
		if r.Failed > 0 {
			line += "  (it failed when last tried)"
		}
		lines = append(lines, line)
	}
	for _, h := range s.Hazards {
		lines = append(lines, "  ! "+h.Control+": "+words.Tidy(h.Message))
	}
	return strings.Join(lines, "\n")
}

// Mermaid gives a flowchart. Every sign in a name is written as its number, so none is syntax.
func (o Outline) Mermaid() string {
	quote := func(text string) string {
		var quoted strings.Builder
		for _, r := range words.Tidy(text) {
			if r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r) {
				quoted.WriteRune(r)
			} else {
				fmt.Fprintf(&quoted, "#%d;", r)
			}
		}
		return `"` + quoted.String() + `"`
	}
	return "flowchart LR\n" + o.draw("  s%d[%s]\n", "  s%[1]d -->|%[3]s| s%[2]d\n", quote)
}

// DOT gives a graph for Graphviz.
func (o Outline) DOT() string {
	escapes := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	quote := func(text string) string { return `"` + escapes.Replace(words.Printable(words.Tidy(text))) + `"` }
	return "digraph {\n  rankdir=LR\n  node [shape=box]\n" + o.draw("  s%d [label=%s]\n", "  s%d -> s%d [label=%s]\n", quote) + "}\n"
}

func (o Outline) draw(node, edge string, quote func(string) string) string {
	var text strings.Builder
	numbers := map[string]int{}
	for i, s := range o.Screens {
		numbers[s.ID] = i + 1
		fmt.Fprintf(&text, node, i+1, quote(s.Name))
	}
	for _, s := range o.Screens {
		for _, r := range s.Routes {
			fmt.Fprintf(&text, edge, numbers[s.ID], numbers[r.To], quote(strings.Join(r.Steps, ", ")))
		}
	}
	return text.String()
}
