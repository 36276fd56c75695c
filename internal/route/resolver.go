package route

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

// Resolver takes a known route for a sentence that only names a screen, and hands any other to Next.
type Resolver struct {
	Atlas    *Atlas
	Platform screen.Platform
	// Next is nil when there is no model.
	Next runner.Resolver
}

// Takes implements runner.Specialist.
func (r Resolver) Takes(sentence string) bool { return r.Next != nil || r.knows(sentence) }

func (r Resolver) knows(sentence string) bool {
	return namesIn(sentence) != nil && slices.ContainsFunc(r.Atlas.known(), func(g *appmap.Graph) bool {
		return g.App.Platform == r.Platform && r.Atlas.destinationOf(g, sentence).screens != nil
	})
}

// Resolve implements runner.Resolver.
func (r Resolver) Resolve(ctx context.Context, request runner.Request, stage runner.Stage) error {
	var err error = noWay("the map knows no such screen")
	if terrain, is := stage.(runner.Terrain); is && !request.CheckOnly && r.knows(request.Sentence) {
		stage.Begin(request.Sentence)
		err = r.Atlas.travel(ctx, request.Sentence, terrain)
	}
	switch _, lost := errors.AsType[noWay](err); {
	case !lost:
		return err
	case r.Next != nil:
		return r.Next.Resolve(ctx, request, stage)
	}
	return fmt.Errorf("%w, and no model is named. Explore the app again, write the taps as steps, or run once with --model", err)
}

// Ended implements runner.Resolver.
func (r Resolver) Ended(green bool) {
	if r.Next != nil {
		r.Next.Ended(green)
	}
}

// Navigate takes a known route for one stage of a longer sentence.
func (a *Atlas) Navigate(ctx context.Context, words string, terrain runner.Terrain) (arrived bool, err error) {
	if namesIn(words) == nil || len(a.known()) == 0 {
		return false, nil
	}
	err = a.travel(ctx, words, terrain)
	if _, lost := errors.AsType[noWay](err); lost {
		return false, nil
	}
	return err == nil, err
}
