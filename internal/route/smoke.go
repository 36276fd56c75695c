package route

import (
	"slices"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// Smoke gives flows that between them reach every screen to which the map has a safe way, and
// check each screen on the way. It also names the screens that are left out.
func Smoke(whole *appmap.Graph) (flows []*flow.Flow, leftOut []string) {
	g := walkable(whole)
	start := slices.IndexFunc(g.Screens, func(s *appmap.Screen) bool { return s.Start })
	pathTo := func(string) ([]appmap.Route, bool) { return nil, false }
	if start >= 0 {
		pathTo = g.PathsFrom(g.Screens[start].ID)
	}
	var paths [][]appmap.Route
	for i, s := range g.Screens {
		if i == start {
			continue
		}
		if path, found := pathTo(s.ID); found && signOf(g, path[len(path)-1]) != nil {
			paths = append(paths, path)
		} else {
			leftOut = append(leftOut, s.Name)
		}
	}
	slices.SortStableFunc(paths, func(a, b []appmap.Route) int { return len(b) - len(a) })
	checked := map[string]bool{}
	for _, path := range paths {
		end := g.Screen(path[len(path)-1].To)
		if checked[end.ID] {
			continue
		}
		f := &flow.Flow{Name: "Reach " + end.Name, Tags: []string{"smoke"}}
		for _, r := range path {
			f.Steps = append(f.Steps, r.Steps...)
			if sign := signOf(g, r); sign != nil {
				f.Steps, checked[r.To] = append(f.Steps, sign...), true
			}
		}
		flows = append(flows, f)
	}
	return flows, leftOut
}

// signOf gives steps which check that a route has been taken, or nil if the map has nothing
// that tells its end from its start.
func signOf(g *appmap.Graph, r appmap.Route) []flow.Step {
	from, to := g.Screen(r.From), g.Screen(r.To)
	title := titleOf(to)
	heldBefore := slices.ContainsFunc(append([]string{from.Name}, from.Aliases...), func(name string) bool { return words.Within(name, title) })
	if to.NamedBy == appmap.ByTitle && appmap.IsTitle(title) && !words.HasDigit(title) && !heldBefore {
		return []flow.Step{checkOf(titled(title))}
	}
	for _, c := range ownControls(g, to) {
		if !slices.ContainsFunc(from.Controls, func(theirs appmap.Control) bool { return flow.Literal(theirs.Label) == c.Target.Label }) {
			return []flow.Step{{Action: flow.ScrollTo, Target: c.Target}, checkOf(c)}
		}
	}
	return nil
}
