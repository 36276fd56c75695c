// Bench serves real apps and measures Artemis on them.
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
	"strings"
	"syscall"

	"github.com/artemis/artemis/bench/apps"
)

const usage = `usage:
  go run ./bench serve APP                                  serve an app until Ctrl-C
  go run ./bench replay [-runs 3] [-peer NAME] [APP...]     time replays against playwright, webdriverio, maestro-runner or floor
  go run ./bench repeat [-runs 20] [-artemis PATH] [APP...] count how many replays pass
  go run ./bench bugs [-runs 20] [-artemis PATH]            count how often each planted bug is red
  go run ./bench upgrade [-artemis PATH] [APP...]           record on an old version, run on the new
apps: `

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	switch {
	case len(args) == 2 && args[0] == "serve":
		return serve(ctx, args[1])
	case len(args) > 0 && args[0] == "replay":
		return replay(ctx, args[1:])
	case len(args) > 0 && args[0] == "repeat":
		return repeat(ctx, args[1:])
	case len(args) > 0 && args[0] == "bugs":
		return bugs(ctx, args[1:])
	case len(args) > 0 && args[0] == "upgrade":
		return upgrade(ctx, args[1:])
	}
	return errors.New(usage + strings.Join(apps.Names(), ", "))
}

// serve prints the app's URL and variables, then serves it until the context ends.
func serve(ctx context.Context, name string) error {
	r, err := newRig(ctx, name)
	if err != nil {
		return err
	}
	defer r.close()
	fmt.Printf("URL=%s\nARTEMIS_BROWSER=%s\n", r.app.URL, r.browser)
	for _, pair := range r.app.Variables() {
		fmt.Println(pair)
	}
	<-ctx.Done()
	return nil
}

func realApps() []string { return []string{"weui", "verdaccio", "gitea", "admin-lte"} }

// options are the arguments that the commands share.
type options struct {
	runs    int
	artemis string
	peer    string
	apps    []string
}

// parse reads the arguments over the defaults in o.
func (o *options) parse(command string, args []string) error {
	flags := flag.NewFlagSet(command, flag.ExitOnError)
	flags.IntVar(&o.runs, "runs", o.runs, "how many runs to measure")
	flags.StringVar(&o.artemis, "artemis", "bin/artemis", "the binary to measure")
	if o.peer != "" {
		flags.StringVar(&o.peer, "peer", o.peer, "what to time against")
	}
	if err := flags.Parse(args); err != nil {
		return err
	}
	if o.runs < 1 {
		return errors.New("-runs must be 1 or more")
	}
	if flags.NArg() > 0 {
		o.apps = flags.Args()
	}
	for _, name := range o.apps {
		if err := apps.Known(name); err != nil {
			return err
		}
	}
	path, err := exec.LookPath(o.artemis)
	if err != nil {
		return fmt.Errorf("found no %s; build it with `go build -o bin/artemis ./cmd/artemis`, or pass -artemis", o.artemis)
	}
	o.artemis, err = filepath.Abs(path)
	return err
}
