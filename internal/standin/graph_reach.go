package standin

import (
	"maps"
	"slices"
	"strings"
)

// Visited names the states that have been shown.
func (g *Graph) Visited() []string {
	return read(&g.mu, func() []string { return slices.Sorted(maps.Keys(g.visited)) })
}

// Reachable names the states that touches, scrolls and Back can lead to from the first,
// without passing through one that within rejects. Of an action's several outcomes only the first is ever shown.
func (g *Graph) Reachable(within func(state string) bool) []string {
	reached := []string{g.first}
	for next := 0; next < len(reached); next++ {
		edges := g.edges[reached[next]]
		for i, e := range edges {
			canBeMade := strings.HasSuffix(e.action, "touch") || strings.HasPrefix(e.action, "scroll") || e.action == "key BACK"
			isShadowed := slices.ContainsFunc(edges[:i], func(earlier edge) bool { return earlier.action == e.action && earlier.bounds == e.bounds })
			if canBeMade && !isShadowed && within(e.to) && !slices.Contains(reached, e.to) {
				reached = append(reached, e.to)
			}
		}
	}
	return reached
}
