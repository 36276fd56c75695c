package guided

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// Source knows ways through stages, and needs no model. Each step that it gives is found on
// the live screen and guarded before it runs. Where one is not there, the model takes over.
type Source interface {
	// Name says where its steps come from, as in "library".
	Name() string
	// Ways gives lists of steps that may carry a stage out from the screen, the best first.
	Ways(stage string, from *screen.Snapshot) [][]flow.Step
}

// recall gives the first known way through a stage that can begin on the present screen.
func (k *Case) recall(p *progress) []move {
	sources := slices.Clone(k.Sources)
	if k.Cache != nil && !k.Anew {
		sources = append(sources, k.Cache)
	}
	for _, source := range sources {
		for _, way := range source.Ways(p.key, k.now) {
			if way = k.joined(p, way); len(way) == 0 {
				continue
			}
			moves := make([]move, len(way))
			for i, step := range way {
				moves[i] = move{Step: step, origin: source.Name(), stage: p.number, last: i == len(way)-1}
			}
			return moves
		}
	}
	return nil
}

// joined gives a way from the first of its steps that the screen offers. Only taps that lead
// there are skipped. It gives none when the way has a step that this case may not or cannot take.
func (k *Case) joined(p *progress, way []flow.Step) []flow.Step {
	for _, step := range way {
		spec, _ := flow.Spec(step.Action)
		_, unset := k.expandStep(step)
		isKey := step.Action == flow.Press && step.Arg != "Enter"
		if unset != nil || !spec.ForModel || step.Optional || isKey || spec.Kind == flow.Acts && p.isCheck && step.Action != flow.ScrollTo {
			return nil
		}
	}
	if p.isCheck && !slices.ContainsFunc(way, func(step flow.Step) bool { return step.Action != flow.ScrollTo && step.Action != flow.Read }) {
		return nil
	}
	for i, step := range way {
		if p.isCheck || !needsElement(step) || k.find(k.now, step) != nil {
			return way[i:]
		}
		if step.Action != flow.Tap || k.shares([]string{step.Target.Label}, only(p.tokens, token.names)) {
			break
		}
	}
	return nil
}
