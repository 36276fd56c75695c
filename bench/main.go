// Bench serves real apps and measures Artemis on them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/artemis/artemis/bench/apps"
)

const usage = `usage:
  go run ./bench serve APP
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
	}
	return errors.New(usage + strings.Join(apps.Names(), ", "))
}

// serve prints the app's URL and variables, then serves it until the context ends.
func serve(ctx context.Context, name string) error {
	dir, err := os.MkdirTemp("", "artemis-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	browser, err := apps.Browser(dir)
	if err != nil {
		return err
	}
	app, err := apps.Start(ctx, name)
	if err != nil {
		return err
	}
	defer app.Stop()
	fmt.Println(strings.Join(append([]string{"URL=" + app.URL, "ARTEMIS_BROWSER=" + browser}, app.Variables()...), "\n"))
	<-ctx.Done()
	return nil
}
