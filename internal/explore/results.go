package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/trace"
)

// results gives the crawl as it stands.
func (c *crawler) results(stop ending) *trace.Exploration {
	x := &trace.Exploration{
		App: c.App.Name, Platform: string(c.App.Platform), Goal: c.options.Goal, Seed: c.options.Seed,
		Actions: c.Actions, MS: c.MS, ModelCalls: c.Questions, Stopped: stop.Stop, Why: stop.why, Coverage: c.Coverage,
		Notes: slices.Clone(c.Notes),
	}
	for i, depth := range c.depths() {
		p := c.Places[i]
		x.Screens = append(x.Screens, trace.ExploredScreen{ID: p.ID, Name: p.Name, Picture: p.Photo, Depth: depth})
	}
	c.addMoves(x)
	for _, f := range slices.SortedStableFunc(slices.Values(c.Findings), byUrgency) {
		shown := f.Finding
		if shown.Risk = riskOf(f); !f.Settled && shown.Reason == "" {
			shown.Reason = "It has not been tried again from a fresh start."
		}
		if !c.isCleared(f) {
			x.Findings = append(x.Findings, shown)
		}
	}
	for _, item := range c.Held {
		shown := item.HeldBack
		shown.Picture = cmp.Or(shown.Picture, c.Places[item.Place].Photo)
		x.HeldBack = append(x.HeldBack, shown)
	}
	if stop.Stop != "" {
		x.Notes = append(x.Notes, c.advice(stop)...)
	}
	return x
}

// addMoves counts what there is to try on each screen, and gives each pair of screens one edge.
func (c *crawler) addMoves(x *trace.Exploration) {
	counted, joined := map[string]bool{}, map[[2]int]bool{}
	for _, m := range c.Moves {
		if to := c.placeOf(m.To); to != nowhere && to != m.Place && len(m.Steps) > 0 && !joined[[2]int{m.Place, to}] {
			joined[[2]int{m.Place, to}] = true
			x.Edges = append(x.Edges, trace.Edge{From: c.Places[m.Place].ID, To: c.Places[to].ID, Step: m.Steps[len(m.Steps)-1].String()})
		}
		if m.Kind != tapping && m.Kind != toggling && m.Kind != closing || m.Control == "" || m.Data && counted[m.Group] {
			continue
		}
		counted[m.Group] = true
		s := &x.Screens[m.Place]
		if s.Controls++; m.Tries > 0 || m.Data && c.group(m.Group).Tries > 0 || c.novelty(m) == 0 {
			s.Tried++
		}
	}
}

func (c *crawler) advice(stop ending) (notes []string) {
	for _, r := range c.options.Rules {
		if !c.Matched[r.String()] {
			notes = append(notes, fmt.Sprintf("T%s matched nothing.", strings.TrimPrefix(r.String(), "t")))
		}
	}
	if c.options.Goal != "" && stop.Stop != trace.Arrived {
		notes = append(notes, "The goal was not reached. If it lies behind a control that was held back, allow that.")
	}
	return notes
}
