package runner

import (
	"context"
	"slices"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// scout keeps what the engine learns of each action of a search, for those that turn out to be the way.
type scout struct {
	*run
	at    place
	taken []stride
}

// stride is one action, between two screens. They are nil where they are not known.
type stride struct {
	lock.Resolved
	from, to *screen.Snapshot
}

func (s *scout) Probe(ctx context.Context, p engine.Probe) engine.Probed {
	probed := s.probe(ctx, s.at, p)
	if before, _ := s.engine.Around(); probed.Acted && before != nil && probed.After != nil {
		s.taken = append(s.taken, stride{lock.Resolved{Step: p.Step, Entry: s.engine.Learning()}, before, probed.After})
	}
	return probed
}

func (s *scout) Picture(ctx context.Context) ([]byte, error) { return s.engine.Picture(ctx) }

// detour gives the way as a flow should take it, with what was learned of each step.
func (s *scout) detour(way []flow.Step) (detour []lock.Resolved) {
	for _, one := range s.fromLastTab(s.forwards(s.strides(way))) {
		detour = append(detour, one.Resolved)
	}
	return detour
}

// strides pairs the steps of a way with the last time that they were taken in that order.
func (s *scout) strides(way []flow.Step) []stride {
	strides, taken := make([]stride, len(way)), slices.Clone(s.taken)
	slices.Reverse(taken)
	for i, step := range slices.Backward(way) {
		strides[i].Step = step
		if at := slices.IndexFunc(taken, func(t stride) bool { return t.Step.String() == step.String() }); at >= 0 {
			strides[i], taken = taken[at], taken[at+1:]
		}
	}
	return strides
}

// forwards replaces all up to the last Back by taps that led to the same screen, if any did:
// Back may have led there only because the search had been there.
func (s *scout) forwards(way []stride) []stride {
	for i, one := range slices.Backward(way) {
		if one.Step.Action == flow.Back && one.to != nil {
			if taps, found := s.tapsTo(one.to.Fingerprint()); found {
				return append(taps, way[i+1:]...)
			}
			break
		}
	}
	return way
}

// tapsTo gives the fewest taps of the search that lead from its first screen to another.
func (s *scout) tapsTo(fingerprint string) (taps []stride, found bool) {
	start := s.taken[0].from.Fingerprint()
	ways := map[string][]stride{start: nil}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, one := range s.taken {
			to := one.to.Fingerprint()
			if _, known := ways[to]; !known && one.Step.Action == flow.Tap && one.from.Fingerprint() == queue[0] {
				ways[to], queue = append(slices.Clip(ways[queue[0]]), one), append(queue, to)
			}
		}
	}
	taps, found = ways[fingerprint]
	return taps, found
}

// fromLastTab leaves out what comes before a tap on a tab that the first screen has too.
func (s *scout) fromLastTab(way []stride) []stride {
	for i, one := range slices.Backward(way) {
		if one.from == nil || one.Step.Action != flow.Tap {
			continue
		}
		there, isThere := s.finder().Find(one.from, *one.Step.Target, locate.Touch).One()
		here, isHere := s.finder().Find(s.taken[0].from, *one.Step.Target, locate.Touch).One()
		if isThere && isHere && here.Element.Control().Role == screen.Tab && here.Element.Visible() && here.Element.Bounds == there.Element.Bounds {
			return way[i:]
		}
	}
	return way
}
