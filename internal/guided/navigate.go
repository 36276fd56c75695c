package guided

import (
	"context"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

const byMap = "map"

// Navigator knows routes to screens, and needs no model.
type Navigator interface {
	// Navigate carries out words that only name a screen to go to, and reports whether a
	// check has shown that it is there. If not, it may still have moved.
	Navigate(ctx context.Context, words string, terrain runner.Terrain) (arrived bool, err error)
}

// navigate lets the Navigator try a stage.
func (k *Case) navigate(ctx context.Context, p *progress) (arrived bool, err error) {
	terrain, is := k.stage.(runner.Terrain)
	if !is || k.Navigator == nil || p.leadsIn || p.has(refers) {
		return false, nil
	}
	if arrived, err = k.Navigator.Navigate(ctx, p.String(), stageTerrain{terrain, k, p}); arrived {
		k.moves = nil
	}
	return arrived, err
}

// stageTerrain puts a Navigator's steps on the stage's record.
type stageTerrain struct {
	runner.Terrain
	k *Case
	p *progress
}

func (t stageTerrain) Look(ctx context.Context) (*screen.Snapshot, error) {
	err := t.k.look(ctx)
	return t.k.now, err
}

func (t stageTerrain) Do(ctx context.Context, step flow.Step) (flow.Step, error) {
	m := move{Step: step, origin: byMap, stage: t.p.number, seen: t.k.now, element: t.k.find(t.k.now, step)}
	return step, t.k.perform(ctx, t.p, m)
}
