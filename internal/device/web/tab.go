package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/screen"
)

// errInterrupted ends a wait for a page that an alert or another tab has come in front of.
var errInterrupted = errors.New("something came in front of the page")

// tab is one page, with what its events have told of it.
type tab struct {
	session  devtools.Session
	id       target.ID
	requests *requests
	ready    devtools.Waiter // until then, a page would start without the page script

	mu       sync.Mutex
	contexts map[cdp.FrameID]runtime.ExecutionContextID
	foreign  map[runtime.ExecutionContextID]bool // frames of other sites, whose faults are not the app's
	opening  bool
	crashed  bool
	alert    *alert
	attended context.Context // ends at an interruption
	abandon  context.CancelFunc
	// onPage is called once, when the tab's next page has begun.
	onPage func()

	// Only the goroutine that reads and acts uses these.
	frames   []frame
	lastTree *screen.Tree
	flungAt  time.Time
	shutter  devtools.Waiter // until then, the last picture could still catch what is done next
}

func newTab(session devtools.Session, id target.ID, app *url.URL, report func(device.Event)) *tab {
	t := &tab{
		session: session, id: id, requests: watchRequests(session, app, report),
		contexts: map[cdp.FrameID]runtime.ExecutionContextID{}, foreign: map[runtime.ExecutionContextID]bool{},
	}
	t.attended, t.abandon = context.WithCancel(context.Background())
	t.watchContexts(app)
	t.watchNavigation()
	t.watchAlerts()
	t.watchFaults(report)
	devtools.Start(session, page.Enable, page.EnableParams{})
	devtools.Start(session, runtime.Enable, cdp.Empty{})
	t.ready = devtools.Start(session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: pageScript(), RunImmediately: new(true)})
	return t
}

func (t *tab) emulatePhone(userAgent, locale string) {
	devtools.Start(t.session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: screenWidth, Height: screenHeight, ScreenWidth: screenWidth, ScreenHeight: screenHeight, DeviceScaleFactor: 1, Mobile: true,
	})
	devtools.Start(t.session, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5})
	devtools.Start(t.session, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: userAgent, AcceptLanguage: locale})
	devtools.Start(t.session, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: locale})
}

// release lets a target run, which starts paused so that nothing of it is missed.
func release(session devtools.Session) {
	devtools.Start(session, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

func (t *tab) close(root devtools.Session) {
	t.session.Forget()
	devtools.Start(root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
}

func (t *tab) mainFrame() cdp.FrameID { return cdp.FrameID(t.id) }

func (t *tab) locked(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
}

func (t *tab) watchContexts(app *url.URL) {
	devtools.On(t.session, runtime.ExecutionContextCreated, func(event runtime.EventExecutionContextCreated) {
		var about struct {
			IsDefault bool
			FrameID   cdp.FrameID
		}
		if json.Unmarshal(event.Context.AuxData, &about) == nil && about.IsDefault {
			t.locked(func() {
				t.contexts[about.FrameID] = event.Context.ID
				t.foreign[event.Context.ID] = strings.HasPrefix(event.Context.Origin, "http") && !sameSite(app, event.Context.Origin)
			})
		}
	})
	devtools.On(t.session, runtime.ExecutionContextsCleared, func(runtime.EventExecutionContextsCleared) {
		t.locked(func() {
			clear(t.contexts)
			clear(t.foreign)
		})
	})
}

// expectPage marks a tab that a link has just opened, whose page is still to come.
func (t *tab) expectPage() { t.locked(func() { t.opening = true }) }

func (t *tab) watchNavigation() {
	setOpening := func(frame cdp.FrameID, opening bool) {
		if frame == t.mainFrame() {
			t.locked(func() { t.opening = opening })
		}
	}
	devtools.On(t.session, page.FrameStartedLoading, func(e page.EventFrameStartedLoading) { setOpening(e.FrameID, true) })
	devtools.On(t.session, page.FrameRequestedNavigation, func(e page.EventFrameRequestedNavigation) {
		if e.Disposition == page.ClientNavigationDispositionCurrentTab && strings.HasPrefix(e.URL, "http") {
			setOpening(e.FrameID, true)
		}
	})
	devtools.On(t.session, page.FrameStoppedLoading, func(e page.EventFrameStoppedLoading) { setOpening(e.FrameID, false) })
	devtools.On(t.session, page.NavigatedWithinDocument, func(e page.EventNavigatedWithinDocument) {
		if e.NavigationType != page.NavigatedWithinDocumentNavigationTypeHistoryAPI {
			setOpening(e.FrameID, false)
		}
	})
	devtools.On(t.session, page.DomContentEventFired, func(page.EventDomContentEventFired) { setOpening(t.mainFrame(), false) })
	devtools.On(t.session, page.FrameNavigated, func(e page.EventFrameNavigated) {
		if e.Frame.ID == t.mainFrame() {
			t.requests.forgetOtherPages(e.Frame.LoaderID)
			t.locked(func() {
				if t.onPage != nil {
					t.onPage()
					t.onPage = nil
				}
			})
			// Asked for any earlier, before the first page has a renderer, this crashes it.
			devtools.Start(t.session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
		}
	})
}

func (t *tab) watchFaults(report func(device.Event)) {
	devtools.On(t.session, runtime.ExceptionThrown, func(event runtime.EventExceptionThrown) {
		var foreign bool
		t.locked(func() { foreign = t.foreign[event.ExceptionDetails.ExecutionContextID] })
		if !foreign {
			detail := exceptionText(event.ExceptionDetails)
			message, _, _ := strings.Cut(detail, "\n")
			report(device.Event{Kind: device.Exception, Message: message, Detail: detail})
		}
	})
	devtools.On(t.session, inspector.TargetCrashed, func(inspector.EventTargetCrashed) {
		t.locked(func() { t.crashed = true })
		report(device.Event{Kind: device.Crash, Message: "the page crashed"})
		t.interrupt()
	})
}

func exceptionText(details *runtime.ExceptionDetails) string {
	switch thrown := details.Exception; {
	case thrown == nil:
		return details.Text
	case thrown.Description != "":
		return thrown.Description
	default:
		return details.Text + " " + string(thrown.Value)
	}
}

// interrupt ends every wait for the page.
func (t *tab) interrupt() {
	t.locked(func() {
		t.abandon()
		t.attended, t.abandon = context.WithCancel(context.Background())
	})
}

// attend gives a context that also ends, with errInterrupted, when the page stops answering
// because something came in front of it.
func (t *tab) attend(parent context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(parent)
	var stop func() bool
	t.locked(func() {
		if t.alert != nil || t.crashed {
			cancel(errInterrupted)
		}
		stop = context.AfterFunc(t.attended, func() { cancel(errInterrupted) })
	})
	return ctx, func() {
		stop()
		cancel(nil)
	}
}
