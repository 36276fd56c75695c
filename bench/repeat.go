package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/artemis/artemis/bench/apps"
)

// repeat replays each flow many times and prints how often it passed.
func repeat(ctx context.Context, args []string) error {
	o := options{runs: 20, apps: realApps()}
	if err := o.parse("repeat", args); err != nil {
		return err
	}
	var tallies []tally
	var failures []error
	for _, name := range o.apps {
		t, err := countPasses(ctx, o, name)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		tallies, failures = append(tallies, t), append(failures, err)
	}
	fmt.Print(passTable(tallies))
	if slices.ContainsFunc(tallies, func(t tally) bool { return t.modelCalls > 0 }) {
		failures = append(failures, errors.New("a frozen replay called a model"))
	}
	return errors.Join(failures...)
}

// countPasses records the flow and replays it. The error holds every run that failed.
func countPasses(ctx context.Context, o options, name string) (tally, error) {
	t := tally{app: name + " " + apps.Version(name)}
	r, err := newRig(ctx, name)
	if err != nil {
		return t, err
	}
	defer r.close()
	if err := r.record(ctx, o.artemis); err != nil {
		return t, err
	}
	var failures []error
	for t.runs < o.runs && ctx.Err() == nil {
		result, err := r.runArtemis(ctx, o.artemis, "--frozen")
		t.runs++
		t.modelCalls += result.ModelCalls
		if err == nil {
			t.passed++
		}
		failures = append(failures, err)
		fmt.Fprintf(os.Stderr, "%s: %d/%d %s in %.2f s\n", name, t.runs, o.runs, result.Verdict, result.took.Seconds())
	}
	return t, errors.Join(failures...)
}
