package standin

import (
	"maps"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// Visited names the states that have been shown.
func (g *Graph) Visited() []string {
	return read(&g.mu, func() []string { return slices.Sorted(maps.Keys(g.visited)) })
}

// Reachable names the app's states that can be reached from the first without leaving the app,
// by Back, typing, scrolling and touching the controls whose labels may be touched.
func (g *Graph) Reachable(mayTouch func(label string) bool) []string {
	return g.reachableFrom(g.first, mayTouch)
}

func (g *Graph) reachableFrom(first string, mayTouch func(label string) bool) []string {
	reached := []string{first}
	for next := 0; next < len(reached); next++ {
		root, edges := g.states[reached[next]], g.edges[reached[next]]
		for i, e := range edges {
			fits := screen.Centre(e.bounds).In
			switch hit := root.hit(screen.Centre(e.bounds)); {
			case strings.HasSuffix(e.action, "touch") && hit != nil && hit.Role != screen.Input && mayTouch(hit.name()):
				fits = root.worksAs(screen.Centre(e.bounds))
			case e.action == "key BACK":
				fits = screen.Rect.Empty
			case e.action != "set_text" && !strings.HasPrefix(e.action, "scroll"):
				continue
			}
			// Of an action's several outcomes only the first is ever shown.
			isShown := !slices.ContainsFunc(edges[:i], func(earlier edge) bool { return earlier.action == e.action && fits(earlier.bounds) })
			if isShown && g.owners[e.to] == g.App && !slices.Contains(reached, e.to) {
				reached = append(reached, e.to)
			}
		}
	}
	return reached
}
