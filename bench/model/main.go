// Model measures how well Artemis and a model turn cases in prose into flows. It drives the
// binary from outside, and the apps' own state says what was done. See docs/models.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/artemis/artemis/bench/apps"
	"github.com/artemis/artemis/internal/device/web"
)

// The parts of the benchmark.
const (
	onGood      = "good"
	onBroken    = "broken"
	onDroidTask = "droidtask"
)

// reference in place of a model runs each case's reference flow, which tests the benchmark itself.
const reference = "reference"

type options struct {
	model, device, artemis string
	out, droidTask         string
	timeout                string
	parts                  []string
	names                  []string
	fresh                  bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func parse(args []string) (o options, err error) {
	flags := flag.NewFlagSet("bench/model [NAME...]", flag.ExitOnError)
	flags.StringVar(&o.model, "model", "scripted/right", "PROVIDER/NAME, "+strings.Join(scriptNames(), ", ")+", or "+reference)
	flags.StringVar(&o.device, "device", "web", "web, or android for the stand-in phone")
	flags.StringVar(&o.artemis, "artemis", "bin/artemis", "the binary to measure")
	flags.StringVar(&o.out, "out", "", "the folder for results, flows and traces (default: under bin/bench-model)")
	flags.StringVar(&o.droidTask, "droidtask", "", "a folder that holds DroidTask's files; without it that part is left out")
	flags.StringVar(&o.timeout, "timeout", "10s", "how long a step may wait")
	flags.BoolVar(&o.fresh, "fresh", false, "run again what already has a result")
	parts := flags.String("parts", "good,broken,droidtask", "the parts to run")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	o.parts, o.names = strings.Split(*parts, ","), flags.Args()
	for _, part := range o.parts {
		if part != onGood && part != onBroken && part != onDroidTask {
			return o, fmt.Errorf("there is no part %q: choose from good, broken and droidtask", part)
		}
	}
	if o.device != "web" && o.device != "android" {
		return o, fmt.Errorf("there is no device %q: choose web or android", o.device)
	}
	if o.isScripted() && !slices.Contains(scriptNames(), o.model) {
		return o, fmt.Errorf("there is no %s: choose from %s", o.model, strings.Join(scriptNames(), ", "))
	}
	if o.out == "" {
		o.out = filepath.Join("bin", "bench-model", regexp.MustCompile(`[^\w.-]+`).ReplaceAllString(o.model+"-"+o.device, "-"))
	}
	if o.out, err = filepath.Abs(o.out); err != nil {
		return o, err
	}
	if o.artemis, err = exec.LookPath(o.artemis); err != nil {
		return o, errors.New("found no binary to measure: run `make build`, or pass -artemis")
	}
	o.artemis, err = filepath.Abs(o.artemis)
	return o, err
}

func (o options) isScripted() bool { return strings.HasPrefix(o.model, "scripted/") }

func run(ctx context.Context, args []string) error {
	o, err := parse(args)
	if err != nil {
		return err
	}
	book, err := openLedger(o)
	if err != nil {
		return err
	}
	b := &bench{options: o, ledger: book, backends: map[string]backend{}}
	defer b.close()
	trials, err := b.plan()
	if err != nil {
		return err
	}
	if err := confineBrowser(o.out); err != nil {
		return err
	}
	var results []result
	for _, t := range trials {
		var r result
		if r, err = b.resultOf(ctx, t); err != nil {
			break
		}
		results = append(results, r)
	}
	fmt.Print(summary(o, results))
	if err != nil {
		return fmt.Errorf("stopped after %d of %d; the same command goes on from there: %w", len(results), len(trials), err)
	}
	return verdict(o, results)
}

// confineBrowser keeps every browser to loopback, the stand-in's too.
func confineBrowser(dir string) error {
	browser, err := apps.Browser(dir)
	if err != nil {
		return err
	}
	return os.Setenv(web.BrowserVariable, browser)
}

// trial is one case in one part.
type trial struct {
	part, name string
	run        func(ctx context.Context, dir string) (result, error)
}

func (b *bench) plan() (trials []trial, err error) {
	cases, err := allCases()
	if err != nil {
		return nil, err
	}
	for _, part := range []string{onGood, onBroken} {
		for _, c := range cases {
			if slices.Contains(b.parts, part) && selected(c.Name, b.names) && (c.Name != longCase || part == onGood) {
				trials = append(trials, trial{part, c.Name, func(ctx context.Context, dir string) (result, error) { return b.tryCase(ctx, dir, c, part) }})
			}
		}
	}
	if slices.Contains(b.parts, onDroidTask) && b.droidTask != "" && b.model != reference {
		tasks, err := loadTasks(b.droidTask)
		if err != nil {
			return nil, err
		}
		for _, t := range tasks {
			if selected(t.name, b.names) {
				trials = append(trials, trial{onDroidTask, t.name, func(ctx context.Context, dir string) (result, error) { return b.tryTask(ctx, dir, t) }})
			}
		}
	}
	if len(trials) == 0 {
		return nil, errors.New("nothing is selected: name an app (shop, weui, verdaccio, gitea, droidtask), a case or a pattern; DroidTask needs -droidtask")
	}
	return trials, nil
}

// resultOf runs a trial unless a real model's result for it is in the ledger.
func (b *bench) resultOf(ctx context.Context, t trial) (result, error) {
	if r, found := b.ledger.find(t.part, t.name); found && !b.fresh && !b.isScripted() && b.model != reference {
		return r, nil
	}
	dir := b.folder(t.part, t.name)
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return result{}, err
	}
	r, err := t.run(ctx, dir)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return result{}, fmt.Errorf("%s: %w", t.name, err)
	}
	r.Part, r.Name = t.part, t.name
	fmt.Fprintln(os.Stderr, r)
	return b.ledger.add(r)
}
