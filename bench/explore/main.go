// Explore measures the explorer beside a random tapper and a plain depth-first crawler on the
// same engine. What counts as a screen, and what harm was done, is taken from each app itself.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/artemis/artemis/bench/apps"
	"github.com/artemis/artemis/internal/device/web"
)

type bench struct {
	corpus         string
	apps, crawlers []string
	seeds          int
	limit          int // of actions, for each screen of the app
	soak           int
	verbose        bool
}

func main() {
	var b bench
	flag.StringVar(&b.corpus, "graphs", "../shared/corpus/graphs", "for coverage: the folder with DroidBot's recordings")
	parts := flag.String("parts", "coverage,faults,speed", "what to measure: any of coverage, faults, speed and memory")
	names := flag.String("apps", "demo,weui,gitea,graphs", "for coverage: demo, demo-android, demo-ios, weui, gitea, graphs, or part of one graph's folder")
	crawlers := flag.String("crawlers", "artemis,random,depth-first", "for coverage: which to run")
	flag.IntVar(&b.seeds, "seeds", 5, "for coverage: how many seeds")
	flag.IntVar(&b.limit, "limit", actionsPerScreen, "for coverage: the most actions for each screen of the app")
	flag.IntVar(&b.soak, "soak", 8000, "for memory: how many actions")
	flag.BoolVar(&b.verbose, "v", false, "list each action, and the screens that were missed")
	flag.Parse()
	b.apps, b.crawlers = strings.Split(*names, ","), strings.Split(*crawlers, ",")
	if err := b.run(strings.Split(*parts, ",")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (b bench) run(parts []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "bench-explore-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	browser, err := apps.Browser(dir)
	if err := errors.Join(err, os.Setenv(web.BrowserVariable, browser)); err != nil {
		return err
	}
	measures := map[string]func(context.Context) error{"coverage": b.coverage, "faults": b.faults, "speed": b.speed, "memory": b.memory}
	for _, part := range parts {
		measure := measures[part]
		if measure == nil {
			return fmt.Errorf("there is no part %q", part)
		}
		if err := errors.Join(measure(ctx), ctx.Err()); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}
