package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/artemis/artemis/bench/apps"
)

const playwrightVersion = "1.66.1"

// replay times Artemis and Playwright on the same journeys and prints a table.
func replay(ctx context.Context, args []string) error {
	o := options{runs: 3, apps: []string{"weui", "verdaccio", "gitea", "admin-lte"}}
	if err := o.parse("replay", args); err != nil {
		return err
	}
	for _, name := range o.apps {
		if _, err := fs.Stat(journeys, scriptOf(name)); err != nil {
			return fmt.Errorf("%s has no Playwright script to compare with", name)
		}
	}
	library, err := apps.NPM(ctx, "playwright-core", playwrightVersion)
	if err != nil {
		return err
	}
	tools, err := versions(ctx, o.artemis)
	if err != nil {
		return err
	}
	var races []race
	for _, name := range o.apps {
		times, err := runRace(ctx, o, name, library)
		if err != nil {
			return err
		}
		races = append(races, times)
	}
	fmt.Print(speedTable(races))
	fmt.Printf("\nWhole process; median (min–max) of %d interleaved runs after a warm-up.\n%s; %s/%s, %d cores.\n",
		o.runs, tools, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	return nil
}

// runRace records the flow, then lets the two tools take turns. Round 0 is the warm-up.
func runRace(ctx context.Context, o options, name, library string) (race, error) {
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
		theirs, err := r.runPlaywright(ctx, library)
		if err != nil {
			return times, err
		}
		if round > 0 {
			fmt.Fprintf(os.Stderr, "%s: %d/%d Artemis %.2f s, Playwright %.2f s\n", name, round, o.runs, ours.took.Seconds(), theirs.Seconds())
			times.artemis = append(times.artemis, ours.took.Seconds())
			times.playwright = append(times.playwright, theirs.Seconds())
		}
	}
	return times, nil
}

// versions names the programs being compared, as they name themselves.
func versions(ctx context.Context, artemis string) (string, error) {
	chromium, err := apps.Chromium()
	if err != nil {
		return "", err
	}
	var names []string
	for _, tool := range []struct{ prefix, program string }{
		{"", artemis},
		{"playwright-core " + playwrightVersion + " on Node ", "node"},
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
