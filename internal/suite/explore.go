package suite

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/guided"
	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/trace"
)

// ExploreOptions are what an exploration was asked for, besides the Options of any run.
type ExploreOptions struct {
	// Crawl holds the budgets, the seed, the goal and the watcher. The rest of it is filled in.
	Crawl explore.Options
	// SetUp is the flow that runs after each launch. It, Allow and Deny add to the project's.
	SetUp       string
	Allow, Deny []string
	Reset       flow.Reset
	// Build names the build in the map.
	Build string
	// Resume is the folder of an exploration to go on with.
	Resume string
}

// Explored is an exploration that has ended.
type Explored struct {
	*trace.Exploration
	Folder Folder
}

// Explore crawls an app. With no results, the error means that nothing ran; with them, that
// something could not be stored.
func Explore(ctx context.Context, options Options, asked ExploreOptions) (*Explored, error) {
	h := &crawlHost{build: asked.Build}
	saved, err := readCrawl(asked.Resume)
	if err != nil {
		return nil, err
	}
	if asked.Resume != "" {
		options.Out = asked.Resume
	}
	own := options.Config.Explore
	h.deny = slices.Compact(slices.Sorted(slices.Values(slices.Concat(own.Deny, asked.Deny, saved.Deny))))
	crawl := asked.Crawl
	if crawl.Rules, err = explore.ParseRules(slices.Concat(own.Allow, asked.Allow), h.deny); err != nil {
		return nil, err
	}
	setUp := cmp.Or(asked.SetUp, own.SetUp, options.Config.SetUp)
	options.Config.SetUp = "" // the crawl runs it after each launch, and not once for the device
	if crawl.SignsIn, err = h.plan(options, setUp, asked.Reset); err != nil {
		return nil, err
	}
	if _, err := options.OpenModel(); err != nil {
		return nil, err
	}
	if h.maps, err = appmap.Open(appmap.Path(options.Config.Dir)); err != nil {
		return nil, err
	}
	defer h.maps.Close()
	if h.session, err = OpenSession(options); err != nil {
		return nil, err
	}
	crawl.Variables = slices.Sorted(maps.Keys(options.Given))
	for _, variable := range options.Config.Env {
		crawl.Variables = append(crawl.Variables, variable.Name)
	}
	if client := h.session.Model(); client != nil {
		crawl.Advisor = &explore.Advisor{Model: client, Record: h.recordCall}
		if client.Name(model.Perceive) != "" {
			crawl.Advisor.Perceive = guided.DrawnControls
		}
	}
	log, logErr := h.openLog(asked.Resume != "", &crawl)
	results, err := explore.Run(ctx, h, crawl, saved.State)
	h.endCase()
	if h.questions != nil {
		h.questions.End()
	}
	_, closeErr := h.session.Close()
	return &Explored{results.Masked(h.Secrets()), h.session.Folder}, errors.Join(err, logErr, log.Close(), h.unkept, closeErr)
}
