package runner

import (
	"context"

	"github.com/artemis/artemis/internal/flow"
)

// Specialist is a Resolver that can work out only some sentences. To the others it is as none.
type Specialist interface {
	Resolver
	Takes(sentence string) bool
}

// resolves reports whether anything was lent that could work a sentence out.
func (r *run) resolves(sentence string) bool {
	if specialist, is := r.Resolver.(Specialist); is {
		return specialist.Takes(sentence)
	}
	return r.Resolver != nil
}

// Terrain is a Stage on which a known route can be checked before it is taken. The runner's stages are.
type Terrain interface {
	Stage
	// ScrollFor looks for a target by scrolling, and fails nothing if it is not there.
	ScrollFor(ctx context.Context, target flow.Target) bool
	// HasActed reports whether the case has done anything since its launch.
	HasActed() bool
}

func (s *stage) ScrollFor(ctx context.Context, target flow.Target) bool {
	return s.engine.ScrollFor(ctx, target)
}

func (s *stage) HasActed() bool { return s.history.lastAction != "" }
