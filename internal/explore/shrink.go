package explore

import (
	"context"
	"slices"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
)

const (
	// So many fresh starts may be spent on making one finding's way shorter.
	mostTrials = 24
	// The way to a move is given up after this many steps.
	longestWay = 30
)

// reproduction is a way to a fault that has been seen to work from a fresh start.
type reproduction struct {
	moves []int // those that matter; the ways between them are found anew each time
	steps []flow.Step
	// direct is the steps less their detours, and has not been seen to work.
	direct []flow.Step
	late   bool // the fault came a while after them
}

// shrinker looks for the shortest way to one finding.
type shrinker struct {
	*crawler
	finding *finding
	trials  int
}

// shrink tries the likeliest short ways first: the last move alone, that move as often as it
// was made, all the moves that changed something, and only then all of them.
func (c *crawler) shrink(ctx context.Context, f *finding) (best reproduction, found bool) {
	if len(f.Trail) == 0 {
		return reproduction{}, true
	}
	s := shrinker{crawler: c, finding: f}
	last := f.Trail[len(f.Trail)-1]
	only := func(keep func(int) bool) []int {
		return slices.DeleteFunc(slices.Clone(f.Trail), func(index int) bool { return index != last && !keep(index) })
	}
	alone := slices.Repeat([]int{last}, f.Needs)
	changing := only(c.mayChangeState)
	candidates := [][]int{alone, only(func(int) bool { return false }), c.withoutUndoneFlips(changing), changing}
	if f.Kind.IsCertain() {
		candidates = append(candidates, f.Trail)
	}
	for i, moves := range candidates {
		if i > 0 && (slices.Equal(moves, candidates[i-1]) || len(moves) < f.Needs) {
			continue
		}
		if best, found = s.try(ctx, moves); found {
			if i >= 2 {
				best = s.dropMoves(ctx, best)
			}
			return s.dropFields(ctx, best), true
		}
	}
	return best, false
}

// mayChangeState tells a move that does something from one that only leads somewhere.
func (c *crawler) mayChangeState(index int) bool {
	m := c.Moves[index]
	staysOn := m.To == nowhere || c.placeOf(m.To) == m.Place
	return m.Answered && !m.Faulty && (m.Kind == toggling || m.Kind == fillingIn || m.Kind == tapping && (staysOn || c.Places[m.Place].Look.InDialog))
}

// withoutUndoneFlips leaves out the pairs in which a switch was flipped and flipped back, which
// dropping moves one at a time cannot. The last move stays.
func (c *crawler) withoutUndoneFlips(moves []int) (kept []int) {
	last := moves[len(moves)-1]
	for _, index := range moves {
		if earlier := slices.Index(kept, index); earlier >= 0 && index != last && c.Moves[index].Kind == toggling {
			kept = slices.Delete(kept, earlier, earlier+1)
		} else {
			kept = append(kept, index)
		}
	}
	return kept
}

// dropMoves leaves out halves of the moves, then quarters, and so on, for as long as the fault stays.
func (s *shrinker) dropMoves(ctx context.Context, best reproduction) reproduction {
	for size := len(best.moves) / 2; size >= 1; size = min(size/2, len(best.moves)/2) {
		for from := 0; from < len(best.moves)-1 && s.trials < mostTrials; {
			fewer := slices.Delete(slices.Clone(best.moves), from, min(from+size, len(best.moves)-1))
			if shorter, found := s.try(ctx, fewer); found {
				best = shorter
			} else {
				from += size
			}
		}
	}
	return best
}

// dropFields leaves each field of a form out in turn.
func (s *shrinker) dropFields(ctx context.Context, best reproduction) reproduction {
	s.omitted = map[string]bool{}
	defer func() { s.omitted = nil }()
	inputs := slices.DeleteFunc(slices.Clone(best.steps), func(step flow.Step) bool { return step.Action != flow.Input })
	for _, input := range inputs {
		if len(inputs) == 1 || s.trials >= 2*mostTrials || s.omitted[input.String()] {
			continue
		}
		s.omitted[input.String()] = true
		if shorter, found := s.try(ctx, best.moves); found {
			best = shorter
		} else {
			delete(s.omitted, input.String())
		}
	}
	return best
}

// try makes the moves from a fresh start, going to each by the shortest known way, until the fault shows.
func (s *shrinker) try(ctx context.Context, moves []int) (reproduction, bool) {
	if s.trials++; s.launch(ctx) != nil {
		return reproduction{}, false
	}
	met := 0
	shows := func(findings []*finding) bool {
		if slices.Contains(findings, s.finding) {
			met++
		}
		return met >= s.finding.Needs
	}
	for i, wanted := range moves {
		if i > 0 && moves[i-1] == wanted {
			s.stepOut(ctx, s.Moves[wanted])
		}
		for range longestWay {
			next, found := s.towards(wanted)
			if !found || ctx.Err() != nil {
				break
			}
			s.byPosition = next.expected == nowhere && next.move != wanted
			findings := s.make(ctx, next.move, next.expected)
			if s.byPosition = false; shows(findings) {
				return s.reproduction(moves[:i+1], false), true
			}
			if next.expected == nowhere {
				break
			}
		}
	}
	if s.live != nil && len(s.history) > 0 && s.finding.Kind.IsCertain() {
		if shows(s.notice(ctx, s.live.Probe(ctx, engine.Probe{Patient: true}), s.at, nil)) {
			return s.reproduction(moves, true), true
		}
	}
	return reproduction{}, false
}

// stepOut leaves the screen that an entry of a drawer has led to, which choosing it again might not open anew.
func (c *crawler) stepOut(ctx context.Context, m *move) {
	if back := c.wayBack(); back != nowhere && c.Places[m.Place].Look.InDialog && m.Opened && c.placeOf(c.at) == c.placeOf(m.To) {
		c.make(ctx, back, c.trail[len(c.trail)-1])
	}
}

// towards gives the next move on the way to making one. For a row of data that has gone from
// its list, as in a feed, that is another row.
func (c *crawler) towards(wanted int) (next choice, found bool) {
	if c.live == nil || c.at == nowhere {
		return next, false
	}
	m, offered := c.Moves[wanted], c.Views[c.at].Moves
	if slices.Contains(offered, wanted) {
		return choice{wanted, nowhere, c.at}, true
	}
	shortest := unreached
	for target, w := range c.ways(false) {
		if w.length < shortest && slices.Contains(c.Views[target].Moves, wanted) {
			shortest, next = w.length, choice{w.move, w.expected, target}
		}
	}
	like := slices.IndexFunc(offered, func(index int) bool { return c.Moves[index].Group == m.Group })
	if m.Data && like >= 0 && (shortest == unreached || c.placeOf(next.expected) != m.Place) {
		return choice{offered[like], nowhere, c.at}, true
	}
	if shortest == unreached && c.placeOf(c.at) != m.Place {
		for target, w := range c.ways(false) {
			if w.length < shortest && c.Views[target].Place == m.Place {
				shortest, next = w.length, choice{w.move, w.expected, target}
			}
		}
	}
	return next, shortest != unreached
}

func (c *crawler) reproduction(moves []int, late bool) reproduction {
	r := reproduction{moves: moves, late: late, direct: c.directSteps(moves)}
	for _, h := range c.history {
		r.steps = append(r.steps, h.steps...)
	}
	return r
}
