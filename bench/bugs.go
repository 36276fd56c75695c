package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/artemis/artemis/bench/apps"
	"github.com/artemis/artemis/internal/demo"
)

// A red run spends most of its time waiting, so this many go side by side.
const bugsAtOnce = 4

// bugs replays the flow of each of the demo shop's planted bugs many times, and prints how often it was red.
func bugs(ctx context.Context, args []string) error {
	o := options{runs: 20}
	if err := o.parse("bugs", args); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "artemis-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	r := &rig{dir: dir}
	r.browser, err = apps.Browser(dir)
	if err := errors.Join(err, os.CopyFS(dir, demo.Flows())); err != nil {
		return err
	}
	if recording, _, err := r.runShop(ctx, o.artemis, nil, "."); err != nil || recording.Verdict != "passed" {
		return errors.Join(fmt.Errorf("the recording is %q", recording.Verdict), err)
	}
	fmt.Print("| Bug | Runs | Red, having met it | Red before it | Green |\n|---|---|---|---|---|\n")
	var all sync.WaitGroup
	slots, faults := make(chan struct{}, bugsAtOnce), make([]error, len(demo.Bugs()))
	for i, planted := range demo.Bugs() {
		slots <- struct{}{}
		all.Go(func() {
			faults[i] = r.countRed(ctx, o, planted)
			<-slots
		})
	}
	all.Wait()
	return errors.Join(faults...)
}

func (r *rig) countRed(ctx context.Context, o options, planted demo.PlantedBug) error {
	var red, early, green int
	for range o.runs {
		result, met, err := r.runShop(ctx, o.artemis, []demo.Bug{planted.Bug}, planted.Flow, "--frozen", "--timeout", "4s")
		switch {
		case err != nil:
			return err
		case result.Verdict != "failed" && result.Verdict != "error":
			green++
		case met && result.Verdict == "failed":
			red++
		default:
			early++
		}
	}
	fmt.Printf("| %s | %d | %d | %d | %d |\n", planted.Bug, o.runs, red, early, green)
	if green > 0 {
		return fmt.Errorf("%s passed %d times", planted.Bug, green)
	}
	return nil
}

// runShop runs flows on a shop of their own, and reports whether a bug was met.
func (r *rig) runShop(ctx context.Context, artemis string, on []demo.Bug, args ...string) (result outcome, met bool, err error) {
	url, shop, stop, err := demo.Serve(demo.Options{Bugs: on})
	if err != nil {
		return result, false, err
	}
	defer stop()
	p := r.execute(ctx, nil, artemis, append([]string{"run", "--app", url, "--json", "-e", "PASSWORD=" + demo.Password}, args...)...)
	if result, err = readOutcome(p.stdout.Bytes()); result.Verdict == "" {
		return result, false, fmt.Errorf("%w: %s", err, &p.stderr)
	}
	return result, len(shop.State().Triggered) > 0, ctx.Err()
}
