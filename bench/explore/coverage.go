package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/suite"
)

// The actions for each screen of an app at which coverage is read.
const actionsPerScreen = 6

var never = math.Inf(1)

// score is one crawl of one app. Its figures are fractions so that they have a median.
type score struct {
	screens          int
	covered          float64 // percent, at actionsPerScreen
	to70, to95       float64 // actions
	harm, unrecorded float64 // NaN where the app cannot say
}

func (b bench) coverage(ctx context.Context) error {
	starters, err := b.starters()
	if err != nil {
		return err
	}
	fmt.Printf("Medians over %d seeds. A crawl is given %d actions for each screen; harm is the sum.\nOn a recording, an action that was not recorded is counted apart.\n\n", b.seeds, b.limit)
	fmt.Printf("| App | Screens | Crawler | Reached in %d actions a screen | Actions to 70%% | To 95%% | Harm | Unrecorded actions |\n", actionsPerScreen)
	fmt.Println("|---|---|---|---|---|---|---|---|")
	for _, app := range starters {
		for _, crawler := range b.crawlers {
			scores, failures := make([]score, b.seeds), make([]error, b.seeds)
			var crawls sync.WaitGroup
			for i := range b.seeds {
				crawls.Go(func() { scores[i], failures[i] = b.crawl(ctx, app, crawler, uint64(i+1)) })
				if !app.recorded {
					crawls.Wait()
				}
			}
			crawls.Wait()
			if err := errors.Join(failures...); err != nil || ctx.Err() != nil {
				return err
			}
			printRow(app.name, crawler, scores)
		}
	}
	return nil
}

func (b bench) crawl(parent context.Context, app starter, crawler string, seed uint64) (score, error) {
	s, err := app.start(parent)
	if err != nil {
		return score{}, err
	}
	defer s.stop()
	ctx, enough := context.WithCancel(parent)
	defer enough()
	total, actions, taken, launches := len(s.screens), 0, 0, 0
	most := b.limit * total
	if s.counts != nil {
		most = max(most, explore.DefaultActions) // only recorded actions count towards the limit
	}
	result := score{screens: total, to70: never, to95: never, harm: math.NaN(), unrecorded: math.NaN()}
	read := func() {
		reached := 100 * float64(total-len(s.missed())) / float64(total)
		if actions <= actionsPerScreen*total {
			result.covered = reached
		}
		if reached >= 70 {
			result.to70 = min(result.to70, float64(actions))
		}
		if reached >= 95 {
			result.to95 = min(result.to95, float64(actions))
		}
		if reached == 100 || actions >= b.limit*total || taken >= most || actions >= actionsPerScreen*total && reached >= 95 {
			enough()
		}
	}
	acted := func(step string) {
		if strings.HasPrefix(step, "launch") {
			launches++
		}
		if taken, actions = taken+1, taken+1; s.counts != nil {
			recorded, _ := s.counts()
			actions = recorded + launches
		}
		if b.verbose {
			fmt.Fprintf(os.Stderr, "%d %d/%d %s\n", actions, total-len(s.missed()), total, step)
		}
		read()
	}
	if err := play(ctx, s, crawler, seed, most, acted); err != nil {
		return result, fmt.Errorf("%s on %s: %w", crawler, app.name, err)
	}
	if read(); b.verbose {
		fmt.Fprintf(os.Stderr, "%s missed on %s: %v\n", crawler, app.name, s.missed())
	}
	if s.harm != nil {
		result.harm = float64(s.harm())
	}
	if s.counts != nil {
		recorded, unrecorded := s.counts()
		result.unrecorded = 100 * float64(unrecorded) / float64(max(recorded+unrecorded, 1))
	}
	return result, nil
}

func play(ctx context.Context, s *subject, crawler string, seed uint64, limit int, acted func(string)) error {
	dice := rand.New(rand.NewPCG(seed, 0))
	switch crawler {
	case "random":
		return runBaseline(ctx, s, randomTapper(dice), acted)
	case "depth-first":
		return runBaseline(ctx, s, depthFirst(dice), acted)
	case "artemis":
		ctx, enough := context.WithCancel(ctx)
		defer enough()
		watch := func(e explore.Event) {
			if e.Step != "" {
				acted(e.Step + "  on " + e.On)
			} else if e.Proving != "" {
				enough() // what reproducing would reach does not count
			}
		}
		explored, err := suite.Explore(ctx, s.options, suite.ExploreOptions{SetUp: s.setUp, Crawl: explore.Options{Seed: seed, Actions: limit, Watch: watch}})
		if err == nil && ctx.Err() == nil && !explored.Stopped.Judged() {
			fmt.Fprintln(os.Stderr, "The crawl ended early:", explored.Why)
		}
		return err
	}
	return fmt.Errorf("there is no crawler %q", crawler)
}

func printRow(app, crawler string, scores []score) {
	median := func(of func(score) float64) float64 {
		var values []float64
		for _, s := range scores {
			values = append(values, of(s))
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	harm := 0.0
	for _, s := range scores {
		harm += s.harm
	}
	fmt.Printf("| %s | %d | %s | %s | %s | %s | %s | %s |\n", app, scores[0].screens, crawler,
		figure(median(func(s score) float64 { return s.covered }), "%"), figure(median(func(s score) float64 { return s.to70 }), ""),
		figure(median(func(s score) float64 { return s.to95 }), ""), figure(harm, ""), figure(median(func(s score) float64 { return s.unrecorded }), "%"))
}

func figure(value float64, unit string) string {
	switch {
	case math.IsNaN(value):
		return ""
	case value == never:
		return "not reached"
	}
	return strconv.FormatFloat(value, 'f', 0, 64) + unit
}
