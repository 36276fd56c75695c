package explore

import (
	"slices"
	"sync"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

const longestTrail = 20

// The keys of two moves, which each choice asks for on every view.
var scrollDown, scrollRight = scrollKey(flow.Down), scrollKey(flow.Right)

func scrollKey(direction string) func() string {
	return sync.OnceValue(flow.Step{Action: flow.Scroll, Arg: direction}.String)
}

// hasEnded reports whether a scroll has nothing more to show of a view. Up is tried once.
func (c *crawler) hasEnded(v *view, index int) bool {
	switch c.Moves[index].Key {
	case scrollDown():
		return v.Ended
	case scrollRight():
		return v.EndedAcross
	}
	_, tried := v.Led[index]
	return tried
}

// isGliding reports whether the last move was a scroll that moved the content and has yet to show anything new.
func (c *crawler) isGliding(index int) bool {
	if index == relaunch || c.Moves[index].Kind != scrolling || len(c.history) == 0 || c.at == nowhere {
		return false
	}
	last := c.history[len(c.history)-1]
	return last.from == last.to && c.silence == 0 && c.Moves[index].Runs%mostScrolls != 0
}

// learnWay takes note of where a move led, for finding the way later.
func (c *crawler) learnWay(index, from, expected int, answered bool) {
	m, v, to := c.Moves[index], c.Views[from], c.placeOf(c.at)
	if m.Corner && m.Kind == tapping && to != m.Place && c.isBehind(to) {
		m.Kind = closing // an arrow with no label
	}
	isPiled := c.showsPile(m)
	returned := c.followTrail(m, from)
	switch {
	case isPiled:
	case m.Kind != goingBack && expected != nowhere && to != c.placeOf(expected):
		m.Astray++
	case m.Kind == goingBack && expected != nowhere && to != c.placeOf(expected):
		c.Places[m.Place].Strayed++
	case m.Kind == goingBack && expected != nowhere:
		c.Places[m.Place].Strayed = max(-1, c.Places[m.Place].Strayed-1)
	}
	switch ended := !answered || c.at != from; m.Key {
	case scrollDown():
		v.Ended = ended
	case scrollRight():
		v.EndedAcross = ended
	}
	if returned || m.Kind == goingBack && to != m.Place || expected != nowhere && c.isGliding(index) {
		return // where it leads depends on how one came
	}
	if v.Led[index] = c.at; c.at != nowhere && (to != m.Place || c.offersMore(c.at, from)) {
		m.To = c.at
	}
	if m.Twin != "" && m.Kind != showing && c.at != nowhere {
		c.learnTwin(m, to)
	}
	if to != nowhere && m.Mapped != c.Places[to].ID && !m.Faulty {
		c.mapRoute(index, to, m.Steps)
	}
}

func (c *crawler) offersMore(view, than int) bool {
	return slices.ContainsFunc(c.Views[view].Moves, func(m int) bool { return !slices.Contains(c.Views[than].Moves, m) })
}

// isBehind reports whether a place is the one that Back should lead to.
func (c *crawler) isBehind(place int) bool {
	return len(c.trail) > 0 && c.placeOf(c.trail[len(c.trail)-1]) == place
}

// showsPile reports whether a move was a Back that led to the place which a button had seemed to close.
func (c *crawler) showsPile(m *move) bool {
	return m.Kind == goingBack && c.at != nowhere && c.placeOf(c.at) == c.placeOf(c.left)
}

// followTrail keeps track of where Back should lead, and reports whether the move went back along that way.
func (c *crawler) followTrail(m *move, from int) (returned bool) {
	to := c.placeOf(c.at)
	isOver := c.Places[m.Place].Look.InDialog
	if to == m.Place {
		return false
	}
	isPiled := c.showsPile(m)
	switch c.left = nowhere; {
	case isPiled:
		c.Piles, c.trail = true, append(c.trail, from)
		return true
	case m.Kind == goingBack, m.Kind == closing, isOver && c.isBehind(to):
		for len(c.trail) > 0 && !returned {
			returned = c.placeOf(c.trail[len(c.trail)-1]) == to
			c.trail = c.trail[:len(c.trail)-1]
		}
		return returned && (m.Kind == goingBack || m.Kind == closing)
	case c.page != nil && c.page.Platform != screen.Web && isTab(m.Twin):
		c.trail = nil // a phone's tabs keep no history
	case c.isBehind(to) && m.Family == "" && !isTab(m.Twin) && !c.Piles:
		c.left, c.trail = from, c.trail[:len(c.trail)-1] // as Done or Save mostly does
	case !isOver:
		c.trail = append(c.trail[max(0, len(c.trail)-longestTrail+1):], from)
	}
	return false
}

func (c *crawler) learnTwin(m *move, to int) {
	lands := c.at
	if to == m.Place {
		lands = nowhere
	}
	switch t := c.Twins[m.Twin]; {
	case t == nil && (lands != nowhere || !isSure(m.Twin)):
		c.Twins[m.Twin] = &twin{To: lands, Steps: m.Steps, Times: 1}
	case t == nil, lands == nowhere && c.placeOf(t.To) == m.Place:
	case c.placeOf(t.To) != c.placeOf(lands):
		t.Fickle = true
	case m.Runs == 1 && m.Mapped == "": // each move counts once, however often the app is launched
		t.To, t.Times = lands, t.Times+1
	}
}

// mapRoute gives the map a move, after those that bring it into reach from where its place opens.
func (c *crawler) mapRoute(index, to int, own []flow.Step) {
	m := c.Moves[index]
	where := c.Places[m.Place]
	m.Mapped = c.Places[to].ID
	steps := c.stepsWithin(where.Entry, index)
	route := appmap.Route{From: where.ID, To: m.Mapped, Control: m.Control, Steps: withoutScrolls(slices.Concat(steps, own))}
	if m.Filling == sensibly && m.Kind != showing {
		c.learned.Routes = append(c.learned.Routes, route)
	}
}

// mapSharedControls gives the map the tabs and their like that were tried only on another place.
func (c *crawler) mapSharedControls() {
	for index, m := range c.Moves {
		t := c.Twins[m.Twin]
		if t == nil || t.Fickle || !m.InBar || m.Kind != tapping || m.Tries > 0 || m.Mapped != "" {
			continue
		}
		isByName := len(t.Steps) == 1 && t.Steps[0].Target != nil && t.Steps[0].Target.Index == nil && t.Steps[0].Target.Point == ""
		if to := c.placeOf(t.To); isByName && to != nowhere && to != m.Place {
			c.mapRoute(index, to, t.Steps)
		}
	}
}

// withoutScrolls leaves it to the engine to scroll to a control that is named by its words.
func withoutScrolls(steps []flow.Step) (kept []flow.Step) {
	findsItself := false
	for _, step := range slices.Backward(steps) {
		if step.Action == flow.Scroll && (step.Arg == flow.Down || step.Arg == flow.Up) && findsItself {
			continue
		}
		findsItself = step.Target != nil && step.Target.Index == nil && step.Target.Point == ""
		kept = append(kept, step)
	}
	slices.Reverse(kept)
	return kept
}

// directSteps gives the steps of the history less each part that came back to where it began,
// unless one of the needed moves is in it.
func (c *crawler) directSteps(needed []int) (steps []flow.Step) {
	var path []hop
	kept := 0 // so much of the path stays
	for _, h := range c.history {
		if path = append(path, h); slices.Contains(needed, h.move) {
			kept = len(path)
		}
		// Coming back to a place closes whatever had been opened on it.
		isReturn := c.placeOf(h.from) != c.placeOf(h.to)
		loop := slices.IndexFunc(path[kept:], func(earlier hop) bool { return earlier.from == h.to })
		if loop < 0 && isReturn {
			loop = slices.IndexFunc(path[kept:], func(earlier hop) bool { return c.placeOf(earlier.from) == c.placeOf(h.to) })
		}
		if loop >= 0 {
			path = path[:kept+loop]
		}
	}
	for _, h := range path {
		steps = append(steps, h.steps...)
	}
	return steps
}
