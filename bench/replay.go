package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/artemis/artemis/bench/apps"
)

// replay times Artemis and a peer on the same journeys and prints a table.
func replay(ctx context.Context, args []string) error {
	o := options{runs: 3, apps: realApps(), peer: "playwright"}
	if err := o.parse("replay", args); err != nil {
		return err
	}
	other, err := peerNamed(o.peer)
	if err != nil {
		return err
	}
	if o.apps = slices.DeleteFunc(o.apps, other.lacks); len(o.apps) == 0 {
		return fmt.Errorf("%s has no journey for these apps", other.title)
	}
	library, err := other.install(ctx)
	if err != nil {
		return err
	}
	tools, err := versions(ctx, o.artemis, other)
	if err != nil {
		return err
	}
	var races []race
	for _, name := range o.apps {
		times, err := runRace(ctx, o, other, name, library)
		if err != nil {
			return err
		}
		races = append(races, times)
	}
	fmt.Print(speedTable(other.title, races))
	fmt.Printf("\nWhole process; median (min–max) of %d interleaved runs after a warm-up.\n%s; %s/%s, %d cores.\n",
		o.runs, tools, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	return nil
}

// runRace records the flow, then lets the two tools take turns. Round 0 is the warm-up.
func runRace(ctx context.Context, o options, other peer, name, library string) (race, error) {
	times := race{app: name + " " + apps.Version(name)}
	r, err := newRig(ctx, name)
	if err != nil {
		return times, err
	}
	defer r.close()
	if err := r.record(ctx, o.artemis); err != nil {
		return times, err
	}
	for round := range o.runs + 1 {
		ours, err := r.runArtemis(ctx, o.artemis, "--frozen")
		if err != nil {
			return times, err
		}
		theirs, err := other.run(ctx, r, library, other.journey(name), ours)
		if err != nil {
			return times, err
		}
		if round > 0 {
			fmt.Fprintf(os.Stderr, "%s: %d/%d Artemis %.2f s, %s %.2f s\n", name, round, o.runs, ours.took.Seconds(), other.title, theirs.Seconds())
			times.artemis = append(times.artemis, ours.took.Seconds())
			times.peer = append(times.peer, theirs.Seconds())
		}
	}
	return times, nil
}

// versions names the programs being compared, as they name themselves.
func versions(ctx context.Context, artemis string, other peer) (string, error) {
	chromium, err := apps.Chromium()
	if err != nil {
		return "", err
	}
	var names []string
	for _, tool := range []struct{ prefix, program string }{
		{"", artemis},
		{other.title + " " + other.version + "; Node ", "node"},
		{"", chromium},
	} {
		out, err := exec.CommandContext(ctx, tool.program, "--version").Output()
		if err != nil {
			return "", fmt.Errorf("%s --version: %w", tool.program, err)
		}
		names = append(names, tool.prefix+strings.TrimSpace(string(out)))
	}
	return strings.Join(names, "; "), nil
}
