// Package rig puts an app on a stand-in phone and runs flows on it, for tests and benchmarks.
//
//	r := rig.Start(t, rig.Options{Way: rig.Android, Shop: demo.Options{Build: demo.Redesign}})
//	run, err := r.Run(ctx, "checkout.yaml")
//
// Options gives the same for a suite.Session, and Args and Env for the command line.
package rig

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/device/ios"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// Way is a driver, with what it drives.
type Way string

// The ways.
const (
	Web           Way = "web" // the shop in a browser, with no phone
	Android       Way = "android"
	Fallback      Way = "fallback" // Android with no server
	IOS           Way = "ios"
	AppiumAndroid Way = "appium-android"
	AppiumIOS     Way = "appium-ios"
)

// Options say what to set up.
type Options struct {
	Way  Way
	Shop demo.Options
	// Phone describes the phone. With no Screens it shows the shop, which needs a browser.
	Phone standin.Options
	// Remembers lets the app keep its data from one launch to the next, as an installed app does.
	// Otherwise each case starts afresh, also where the driver cannot wipe an app.
	Remembers bool
	// Appium is the server for the ways through it.
	Appium *standin.Appium
	// ADB is the server to attach an Android phone to. With none, the rig starts its own.
	ADB *standin.ADBServer
}

// Rig is an app on a device, and a project to run flows from.
type Rig struct {
	// Phone is nil on the web. It is part of Android or IOS, of which the other is nil.
	Phone   *standin.Phone
	Android *standin.Android
	IOS     *standin.IOS
	Shop    *demo.Shop // nil when the phone shows other screens

	App, Device string   // as --app and --device take them
	Env         []string // the process's own, with what leads to the device and the shop's PASSWORD
	// Dir is the project's folder. It holds the shop's flows, and goes with Close.
	Dir    string
	Config project.Config

	closers []func()
}

// New sets a rig up. Its error wraps exec.ErrNotFound when a program that it needs is missing.
func New(options Options) (*Rig, error) {
	dir, err := os.MkdirTemp("", "rig-")
	if err != nil {
		return nil, err
	}
	r := &Rig{Dir: dir, Config: project.Config{Dir: dir}}
	r.closers = append(r.closers, func() { _ = os.RemoveAll(dir) })
	r.Env = append(os.Environ(), "PASSWORD="+demo.Password, lease.CacheVariable+"="+filepath.Join(dir, ".cache"),
		suite.ModelVariable+"=", "ANDROID_SERIAL=", "ADB_SERVER_SOCKET=", "ANDROID_ADB_SERVER_ADDRESS=", "ARTEMIS_ANDROID_SERVER=")
	if err := r.setUp(options); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Start sets a rig up for the length of a test. It skips the test when a program is missing,
// and fails it if the phone was sent anything that it does not know.
func Start(t testing.TB, options Options) *Rig {
	t.Helper()
	if _, err := web.FindBrowser(os.Getenv(web.BrowserVariable)); err != nil && options.Phone.Screens == nil {
		t.Skipf("skipped: %v", err)
	}
	r, err := New(options)
	standin.Need(t, err)
	t.Cleanup(func() {
		if r.Close(); r.Phone != nil && len(r.Phone.Unknown()) > 0 {
			t.Errorf("the stand-in phone was sent what it does not know: %q", r.Phone.Unknown())
		}
	})
	return r
}

func (r *Rig) setUp(options Options) error {
	phone := options.Phone
	phone.Forgetful = !options.Remembers
	if phone.Screens == nil {
		if err := r.serveShop(options.Shop); err != nil || options.Way == Web {
			return err
		}
		app, err := standin.NewWeb(r.App)
		if err != nil {
			return err
		}
		phone.Screens, r.closers = app, append(r.closers, func() { _ = app.Close() })
	}
	switch options.Way {
	case Android, Fallback, AppiumAndroid:
		return r.plugAndroid(options, phone)
	case IOS, AppiumIOS:
		return r.plugIOS(options, phone)
	}
	return fmt.Errorf("the way %q leads to no phone", options.Way)
}

func (r *Rig) serveShop(options demo.Options) error {
	url, shop, stop, err := demo.Serve(options)
	if err != nil {
		return err
	}
	r.App, r.Shop, r.closers = url, shop, append(r.closers, stop)
	return os.CopyFS(r.Dir, demo.Flows())
}

func (r *Rig) plugAndroid(options Options, phone standin.Options) (err error) {
	server := options.ADB
	if server == nil {
		if server, err = standin.NewADBServer(); err != nil {
			return err
		}
		r.closers = append(r.closers, server.Close)
	}
	phone.ServerInstalled = phone.ServerInstalled || options.Way == Android
	if r.Android, err = standin.NewAndroid(phone); err != nil {
		return err
	}
	r.use(r.Android.Phone, r.Android.Serial)
	r.closers = append(r.closers, func() { server.Detach(r.Android) })
	if err := server.Attach(r.Android); err != nil {
		return err
	}
	r.Env = append(r.Env, server.Env()...)
	switch options.Way {
	case Fallback:
		r.Env = append(r.Env, "ARTEMIS_ANDROID_SERVER=off")
	case AppiumAndroid:
		return r.goThrough(options.Appium, r.Android.Capabilities())
	}
	return nil
}

func (r *Rig) plugIOS(options Options, phone standin.Options) (err error) {
	if r.IOS, err = standin.NewIOS(phone); err != nil {
		return err
	}
	r.use(r.IOS.Phone, ios.Prefix+r.IOS.URL)
	if options.Way == AppiumIOS {
		return r.goThrough(options.Appium, r.IOS.Capabilities())
	}
	return nil
}

func (r *Rig) use(phone *standin.Phone, name string) {
	r.Phone, r.App, r.Device, r.closers = phone, phone.App, name, append(r.closers, phone.Unplug)
}

// goThrough names the phone in the project's settings, as a user of Appium does.
func (r *Rig) goThrough(server *standin.Appium, capabilities map[string]any) error {
	if server == nil {
		return errors.New("this way needs Options.Appium")
	}
	r.Device = "lab"
	r.Config.Devices = map[string]project.Endpoint{r.Device: {URL: server.URL, Capabilities: capabilities}}
	settings, err := json.Marshal(map[string]any{"devices": map[string]any{r.Device: map[string]any{"url": server.URL, "capabilities": capabilities}}})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(r.Dir, project.ConfigFile), settings, 0o600)
}

// Args gives the arguments that lead a command, run in Dir with Env, to the app.
func (r *Rig) Args() []string {
	if r.Device == "" {
		return []string{"--app", r.App}
	}
	return []string{"--app", r.App, "--device", r.Device}
}

// Options gives those of a run on the app. A relative path is within Dir.
func (r *Rig) Options(paths ...string) suite.Options {
	options := suite.Options{App: r.App, Device: r.Device, Config: r.Config, Environment: r.Env, Version: "test"}
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(r.Dir, path)
		}
		options.Paths = append(options.Paths, path)
	}
	return options
}

// Run runs flows as the command line does, and so writes their locks.
func (r *Rig) Run(ctx context.Context, paths ...string) (*trace.Run, error) {
	return Run(ctx, r.Options(paths...))
}

// Run is Rig.Run for options that have been changed.
func Run(ctx context.Context, options suite.Options, listeners ...trace.Listener) (*trace.Run, error) {
	plan, err := suite.Prepare(options)
	if err != nil {
		return nil, err
	}
	folder := plan.NewFolder()
	if run, err := plan.Run(ctx, folder, listeners...); err != nil {
		return run, err
	}
	return trace.Read(folder.Dir) // with every step
}

// Close stops all that the rig started. The phone's records can still be read.
func (r *Rig) Close() {
	for _, closer := range slices.Backward(r.closers) {
		closer()
	}
	r.closers = nil
}
