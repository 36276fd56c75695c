// Package web drives Chromium as a phone. It supplies the common tree and real touches,
// and leaves all judgement to the packages above it.
package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/screen"
)

// The phone's screen, in CSS pixels.
const screenWidth, screenHeight = 390, 844

// Options say which browser to start, and how.
type Options struct {
	Browser string // its path; "" looks for one
	Locale  string // such as "zh-CN"; "" is "en-US"
}

// process is the browser behind a connection.
type process interface {
	// explain adds what it knows to the error of its going.
	explain(error) error
	stop() error
}

// Device is a browser with one context at a time, whose newest tab is the screen.
type Device struct {
	browser process
	name    string
	root    devtools.Session
	locale  string
	version devtools.Pending[browser.GetVersionResult]

	kept      *state
	toRestore json.RawMessage // the local storage that the next launch starts with

	mu        sync.Mutex
	userAgent string
	context   cdp.BrowserContextID
	app       *url.URL
	tabs      []*tab
	opened    chan struct{} // closed and replaced when a tab opens
	events    []device.Event
	network   device.Network
	around    surroundings

	confinedTo string // an origin, or ""
}

// Start starts the browser and returns at once, so that other work overlaps its launch.
func Start(options Options) (*Device, error) {
	path, err := FindBrowser(options.Browser)
	if err != nil {
		return nil, err
	}
	started, err := startChromium(path)
	if err != nil {
		return nil, err
	}
	return connect(started, started.conn, options), nil
}

func connect(started process, conn *devtools.Conn, options Options) *Device {
	d := &Device{
		browser: started, name: fmt.Sprintf("Chromium %d×%d", screenWidth, screenHeight),
		root: devtools.Session{Conn: conn}, locale: cmp.Or(options.Locale, "en-US"), opened: make(chan struct{}),
	}
	devtools.On(d.root, target.AttachedToTarget, d.attached)
	devtools.On(d.root, target.DetachedFromTarget, d.detached)
	d.version = devtools.Start(d.root, browser.GetVersion, cdp.Empty{})
	devtools.Start(d.root, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)})
	return d
}

// Info describes the device.
func (d *Device) Info() device.Info {
	return device.Info{Platform: screen.Web, Name: d.name}
}

// Launch opens the app's URL in a new tab, and unless told to keep its data, in a fresh context.
func (d *Device) Launch(ctx context.Context, app device.App) error {
	address, err := url.Parse(app.Ref)
	if err != nil {
		return fmt.Errorf("the app is not a URL: %w", err)
	}
	if err := d.prepareContext(ctx, app.Clear == nil || *app.Clear); err != nil {
		return d.browser.explain(err)
	}
	d.mu.Lock()
	old, opened, id := d.tabs, d.opened, d.context
	d.tabs, d.app, d.events, d.confinedTo = nil, address, nil, ""
	d.mu.Unlock()
	created := devtools.Start(d.root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: id})
	if err := created.Done(ctx); err != nil {
		return d.browser.explain(err)
	}
	for _, t := range old {
		t.close(d.root)
	}
	select {
	case <-opened:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	t, err := d.front()
	if err == nil {
		err = errors.Join(t.ready.Done(ctx), d.restoreStorage(ctx, t))
	}
	if err != nil {
		return d.browser.explain(err)
	}
	return d.Open(ctx, app.Ref)
}

func (d *Device) prepareContext(ctx context.Context, fresh bool) error {
	if d.context != "" && !fresh {
		return nil
	}
	if d.context != "" {
		devtools.Start(d.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: d.context})
	}
	creating := devtools.Start(d.root, target.CreateBrowserContext, target.CreateBrowserContextParams{})
	userAgent := d.userAgent
	if userAgent == "" {
		version, err := d.version.Wait(ctx)
		if err != nil {
			return err
		}
		_, number, _ := strings.Cut(version.Product, "/")
		userAgent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + number + " Mobile Safari/537.36"
	}
	created, err := creating.Wait(ctx)
	if err != nil {
		return err
	}
	devtools.Start(d.root, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: created.BrowserContextID,
	})
	d.mu.Lock()
	defer d.mu.Unlock()
	d.context, d.userAgent = created.BrowserContextID, userAgent
	return nil
}

func (d *Device) attached(event target.EventAttachedToTarget) {
	session := devtools.Session{Conn: d.root.Conn, ID: event.SessionID}
	d.mu.Lock()
	defer d.mu.Unlock()
	if info := event.TargetInfo; info.Type != "page" || info.Subtype != "" || info.BrowserContextID != d.context {
		release(session)
		return
	}
	t := newTab(session, event.TargetInfo.TargetID, d.app, d.report)
	t.emulatePhone(d.userAgent, d.locale)
	if d.network != "" && d.network != device.NetworkNormal {
		t.shapeNetwork(d.network)
	}
	if d.around != (surroundings{}) {
		d.tell(t)
	}
	if d.confinedTo != "" {
		t.confine(d.confinedTo)
	}
	release(session)
	if n := len(d.tabs); n > 0 {
		t.expectPage()
		d.tabs[n-1].interrupt()
	}
	d.tabs = append(d.tabs, t)
	close(d.opened)
	d.opened = make(chan struct{})
}

func (d *Device) detached(event target.EventDetachedFromTarget) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tabs = slices.DeleteFunc(d.tabs, func(t *tab) bool {
		if t.session.ID == event.SessionID {
			t.interrupt()
		}
		return t.session.ID == event.SessionID
	})
	devtools.Session{Conn: d.root.Conn, ID: event.SessionID}.Forget()
}

// front gives the tab that a person would be looking at.
func (d *Device) front() (*tab, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.tabs) == 0 {
		return nil, errors.New("the app has closed its last tab")
	}
	return d.tabs[len(d.tabs)-1], nil
}

func (d *Device) report(event device.Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.events = append(d.events, event)
}

// Events gives the crashes, exceptions and failed requests since the last call.
// The browser reports them as they happen, so a thorough call has nothing more to ask.
func (d *Device) Events(context.Context, bool) ([]device.Event, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	events := d.events
	d.events = nil
	return events, nil
}

// Close ends the browser and removes its profile.
func (d *Device) Close() error { return d.browser.stop() }
