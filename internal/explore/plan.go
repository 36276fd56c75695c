package explore

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
)

const (
	// relaunch stands for the move that starts the app afresh.
	relaunch = -2
	// What a launch, a way through a fault, and each time that a move went astray count for in steps.
	launchCost, faultCost, astrayCost = 5, 20, 2
	// A view that could not be reached this often is left until it is seen again.
	mostMisses = 3
	// Back is not relied on from a place where it has gone astray this much more often than not.
	mostStrays = 1
	unreached  = 1 << 30
)

// way is how to reach a view: its length, its first move and where that should lead.
type way struct {
	length, move, expected int
}

// choice is the next move. Expected is nowhere when it is made to see what it does.
type choice struct {
	move, expected int
	target         int // the view that it is on the way to
}

// leadsTo gives the view that a move should lead to from a view, or nowhere.
func (c *crawler) leadsTo(v *view, index int) int {
	m := c.Moves[index]
	if m.Barred {
		return nowhere
	}
	if to, known := v.Led[index]; known {
		return to
	}
	if m.Kind == scrolling || m.Kind == goingBack {
		return nowhere
	}
	if t := c.Twins[m.Twin]; m.Tries == 0 && m.Kind == tapping && t != nil && !t.Fickle && c.placeOf(t.To) != m.Place {
		return t.To
	}
	return m.To
}

func (c *crawler) cost(m *move) int {
	if m.Faulty {
		return faultCost
	}
	return max(1, len(m.Steps)) + m.Astray*astrayCost
}

// ways gives the shortest known way to each view from the present one.
func (c *crawler) ways(mayLaunch bool) []way {
	all := make([]way, len(c.Views))
	for i := range all {
		all[i].length = unreached
	}
	var queue []int
	offer := func(to int, w way) {
		if to != nowhere && w.length < all[to].length {
			all[to], queue = w, append(queue, to)
		}
	}
	if c.live != nil {
		offer(c.at, way{0, nowhere, nowhere})
		if first := c.wayBack(); first != nowhere {
			for i, steps := len(c.trail)-1, 1; i >= 0; i, steps = i-1, steps+1 {
				offer(c.trail[i], way{steps, first, c.trail[len(c.trail)-1]})
				if c.Places[c.placeOf(c.trail[i])].Strayed >= mostStrays {
					break
				}
			}
		}
	}
	if mayLaunch {
		offer(c.Start, way{launchCost, relaunch, c.Start})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		v, so := c.Views[queue[0]], all[queue[0]]
		for _, index := range v.Moves {
			to := c.leadsTo(v, index)
			next := way{so.length + c.cost(c.Moves[index]), so.move, so.expected}
			if so.length == 0 {
				next.move, next.expected = index, to
			}
			offer(to, next)
		}
	}
	return all
}

// wayBack gives the present view's move to the last of the trail, or nowhere.
func (c *crawler) wayBack() int {
	if len(c.trail) == 0 || c.at == nowhere {
		return nowhere
	}
	v, where := c.Views[c.at], c.here()
	back, closer := nowhere, nowhere
	for _, index := range v.Moves {
		m := c.Moves[index]
		_, leadsElsewhere := v.Led[index]
		switch {
		case m.Barred, m.Faulty, leadsElsewhere:
		case m.Kind == goingBack && where.Strayed < mostStrays:
			back = index
		case m.Kind == closing && (closer == nowhere || m.Worth > c.Moves[closer].Worth):
			closer = index
		}
	}
	// A control of the app's own is tried once, since it may be at fault.
	if closer != nowhere && (back == nowhere || where.Look.InDialog || c.Moves[closer].Tries == 0 && c.offered[closer].isBack() && !c.proving) {
		return closer
	}
	return back
}

func (o offer) isBack() bool { return o.element != nil && goesBack(o.element) }

// choose gives the next move towards whatever is worth the most for the steps that it takes.
func (c *crawler) choose() (best choice, found bool) {
	highest := 0.0
	c.flipped = c.flips()
	for target, w := range c.ways(!c.seeking) {
		v := c.Views[target]
		if w.length == unreached || v.Missed >= mostMisses {
			continue
		}
		for _, index := range v.Moves {
			if m := c.Moves[index]; w.move == relaunch && m.Runs > 0 && m.Kind != scrolling {
				continue // a launch would undo what a repeat builds on
			}
			if score := c.worth(v, index, w.length) / float64(1+w.length); score > highest {
				if highest, best = score, (choice{w.move, w.expected, target}); w.length == 0 {
					best.move = index
				}
			}
		}
	}
	return best, highest > 0
}

// stepsWithin gives the steps that bring a move on offer from a view, without leaving its place.
// It gives none if none are needed or known.
func (c *crawler) stepsWithin(from, wanted int) []flow.Step {
	paths := map[int][]flow.Step{from: nil}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		v := c.Views[queue[0]]
		if slices.Contains(v.Moves, wanted) {
			return paths[queue[0]]
		}
		for _, index := range v.Moves {
			to := c.leadsTo(v, index)
			if _, known := paths[to]; !known && c.placeOf(to) == v.Place && len(c.Moves[index].Steps) > 0 {
				paths[to], queue = slices.Concat(paths[queue[0]], c.Moves[index].Steps), append(queue, to)
			}
		}
	}
	return nil
}

// depths gives the fewest known moves from the start to each place.
func (c *crawler) depths() []int {
	depths := make([]int, len(c.Places))
	for i, p := range c.Places {
		depths[i] = p.Depth
	}
	reached := map[int]int{c.Start: 0}
	for queue := []int{c.Start}; len(queue) > 0 && c.Start != nowhere; queue = queue[1:] {
		v := c.Views[queue[0]]
		depths[v.Place] = min(depths[v.Place], reached[queue[0]])
		for _, index := range v.Moves {
			to := c.leadsTo(v, index)
			if _, known := reached[to]; !known && to != nowhere {
				reached[to], queue = reached[queue[0]]+1, append(queue, to)
			}
		}
	}
	return depths
}
