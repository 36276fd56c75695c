// Standin serves the demo shop as a stand-in Android phone, an iPhone or both, until it is interrupted.
// The shop starts afresh at each launch.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/standin"
)

func main() {
	platforms := flag.String("platform", "android,ios", "the phones to serve")
	build := flag.String("build", string(demo.Good), "the shop's build: good, redesign or buggy")
	latency := flag.Duration("latency", 0, "the delay of each call")
	flag.Parse()
	if err := run(strings.Split(*platforms, ","), demo.Build(*build), standin.Options{Latency: *latency, Forgetful: true}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(platforms []string, build demo.Build, options standin.Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	url, _, stopShop, err := demo.Serve(demo.Options{Build: build})
	if err != nil {
		return err
	}
	defer stopShop()
	for _, platform := range platforms {
		app, err := standin.NewWeb(url)
		if err != nil {
			return err
		}
		defer app.Close()
		options.Screens = app
		unplug, err := serve(platform, options)
		if err != nil {
			return err
		}
		defer unplug()
	}
	fmt.Printf("export PASSWORD=%s\n", demo.Password)
	<-ctx.Done()
	return nil
}

func serve(platform string, options standin.Options) (unplug func(), err error) {
	switch platform {
	case "android":
		return serveAndroid(options)
	case "ios":
		phone, err := standin.NewIOS(options)
		if err != nil {
			return nil, err
		}
		fmt.Printf("# iOS: --device wda:%s --app %s\n", phone.URL, phone.App)
		return func() { finish(phone.Phone) }, nil
	}
	return nil, fmt.Errorf("%q is not a platform. Use android or ios", platform)
}

func serveAndroid(options standin.Options) (unplug func(), err error) {
	phone, err := standin.NewAndroid(options)
	if err != nil {
		return nil, err
	}
	server, err := standin.NewADBServer()
	if err != nil {
		return nil, err
	}
	if err := server.Attach(phone); err != nil {
		server.Close()
		return nil, err
	}
	fmt.Printf("export %s\n# Android: --device %s --app %s\n", strings.Join(server.Env(), " "), phone.Serial, phone.App)
	return func() {
		for _, change := range phone.Changes() {
			fmt.Println("# left changed:", change)
		}
		finish(phone.Phone)
		server.Close()
	}, nil
}

func finish(phone *standin.Phone) {
	phone.Unplug()
	for _, unknown := range phone.Unknown() {
		fmt.Println("# unknown:", unknown)
	}
}
