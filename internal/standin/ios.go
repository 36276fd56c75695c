package standin

import (
	"context"
	"fmt"
	"io"
	"log"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"
)

const springBoard = "com.apple.springboard"

// IOS is an iPhone that runs WebDriverAgent.
type IOS struct {
	*Phone
	URL string

	agent  *agent
	server *http.Server
	// The rest is guarded by Phone.mu.
	missing bool
	tested  bool // the session was made for the app
	awaited bool // the app was not told to end, so a session that was made for it fails when it is dead
	ends    bool // the session's end is the app's too
}

// NewIOS switches a phone on. Unplug it afterwards.
func NewIOS(options Options) (*IOS, error) {
	listener, err := listen()
	if err != nil {
		return nil, err
	}
	i := &IOS{URL: "http://" + listener.Addr().String(), missing: options.AppMissing}
	i.Phone = newPhone(options, i)
	i.agent = &agent{
		phone: i.Phone, trace: "traceback", maxBody: 1 << 30, defaults: wdaDefaults(), describes: true,
		noRoute:   func(r *http.Request) string { return "Unhandled endpoint: " + r.URL.Path + " -- " + i.URL + "/" },
		noSession: func(string) string { return "Session does not exist" },
	}
	i.agent.prepare()
	i.handleSession()
	i.handleApps()
	i.handleReading()
	i.handleActing()
	i.handleAlerts()
	i.server = &http.Server{Handler: i.agent.routes, ErrorLog: log.New(io.Discard, "", 0)}
	context.AfterFunc(i.life, i.killServer)
	go i.watch()
	go func() { _ = i.server.Serve(listener) }()
	return i, nil
}

// StartIOS gives a phone for the length of a test, which it fails if the phone was sent a route that it does not know.
func StartIOS(t testing.TB, options Options) *IOS {
	t.Helper()
	i, err := NewIOS(options)
	if err != nil {
		t.Fatal(err)
	}
	i.closeAfter(t)
	return i
}

// Settings gives WebDriverAgent's settings.
func (i *IOS) Settings() map[string]any { return i.agent.allSettings() }

// HasSession reports whether a session is open.
func (i *IOS) HasSession() bool { return i.agent.sessionID() != "" }

func (i *IOS) killServer()            { _ = i.server.Close() }
func (i *IOS) appCrashed(int, string) {}

func wdaDefaults() object {
	defaults := object{
		"waitForIdleTimeout": 10.0, "animationCoolOffTimeout": 2.0, "snapshotMaxDepth": 50.0, "accessibilityDeadline": 0.0,
		"maxTypingFrequency": 60.0, "screenshotQuality": 3.0, "mjpegServerFramerate": 10.0, "mjpegScalingFactor": 100.0,
		"shouldUseCompactResponses": true, "elementResponseAttributes": "type,label", "defaultActiveApplication": "auto",
		"defaultAlertAction": "", "acceptAlertButtonSelector": "", "dismissAlertButtonSelector": "", "screenshotOrientation": "auto",
		"snapshotMaxChildren": float64(math.MaxInt32), "mjpegServerScreenshotQuality": 25.0, "mjpegFixOrientation": false,
		"activeAppDetectionPoint": "64.00,64.00", "autoClickAlertSelector": "", "useClearTextShortcut": true, "limitXPathContextScope": true,
	}
	for name := range strings.FieldsSeq(`respectSystemAlerts useFirstMatch boundElementsByIndex reduceMotion keyboardAutocorrection
		keyboardPrediction includeHittableInPageSource includeNativeFrameInPageSource includeMinMaxValueInPageSource
		includeNativeAccessibilityElementInPageSource includeCustomActionsInPageSource enforceCustomSnapshots`) {
		defaults[name] = false
	}
	return defaults
}

// both adds a route with a session and without.
func (i *IOS) both(pattern string, kind CallKind, serve handler) {
	i.agent.handle(pattern, kind, serve)
	i.agent.handle(strings.Replace(pattern, " /", " S/", 1), kind, serve)
}

func (i *IOS) handleSession() {
	a := i.agent
	a.handle("GET /status", OtherCall, constant(object{
		"ready": true, "state": "success", "message": "WebDriverAgent is ready to accept commands", "device": "iphone",
		"os":    object{"name": "iOS", "version": "18.2", "sdkVersion": "18.2", "testmanagerdVersion": 65535},
		"ios":   object{"ip": "127.0.0.1"},
		"build": object{"version": "16.12.7", "productBundleIdentifier": "com.facebook.WebDriverAgentRunner"},
	}))
	a.handle("GET /wda/healthcheck", OtherCall, needs(i.home))
	a.handle("POST /session", OtherCall, i.createSession)
	a.handle("GET S", OtherCall, func(request) (any, error) { return i.sessionInfo(), nil })
	a.handle("DELETE S", OtherCall, needs(func(request) error {
		i.endSession()
		return nil
	}))
	a.handle("GET S/appium/settings", OtherCall, func(request) (any, error) { return a.allSettings(), nil })
	a.handle("POST S/appium/settings", OtherCall, func(r request) (any, error) {
		_, err := a.postSettings(r)
		return a.allSettings(), err
	})
	a.handle("POST S/timeouts", OtherCall, constant(nil))
	i.both("GET /wda/locked", OtherCall, constant(false))
	i.both("GET /wda/device/info", OtherCall, constant(object{
		"name": "Stand-in", "model": "iPhone", "uuid": "5D1E0C2B-9A7E-4D36-8B11-0F6A2C7D9E40", "isSimulator": false,
		"currentLocale": "en_US", "timeZone": "GMT", "userInterfaceIdiom": 0, "userInterfaceStyle": "light",
	}))
}

func (i *IOS) sessionInfo() object {
	return object{"sessionId": i.agent.sessionID(), "capabilities": object{"device": "iphone", "sdkVersion": "18.2"}}
}

func (i *IOS) endSession() {
	if read(&i.mu, func() bool { return i.ends }) {
		i.stopApp()
	}
	locked(&i.mu, func() { i.tested, i.ends = false, false })
	locked(&i.agent.mu, func() { i.agent.session = "" })
}

func (i *IOS) createSession(r request) (any, error) {
	i.endSession()
	if !r.body.Get("capabilities").IsObject() {
		return nil, refuse(http.StatusInternalServerError, "session not created", "'capabilities' is mandatory to create a new session")
	}
	capabilities := r.capabilities()
	if bundle, _ := capabilities["bundleId"].(string); bundle != "" {
		if capabilities["forceAppLaunch"] != false {
			i.stopApp()
		}
		if err := i.launch(bundle); err != nil {
			return nil, refuse(http.StatusInternalServerError, "session not created", "%v", err)
		}
		locked(&i.mu, func() { i.tested, i.ends = true, capabilities["shouldTerminateApp"] != false })
	}
	i.agent.newSession()
	if timeout, ok := capabilities["waitForIdleTimeout"]; ok {
		return i.sessionInfo(), i.agent.applySettings(object{"waitForIdleTimeout": timeout})
	}
	return i.sessionInfo(), nil
}

func (i *IOS) launch(bundle string) error {
	if bundle == springBoard {
		return i.home(request{})
	}
	if bundle != i.App || i.missing {
		return fmt.Errorf(`Error Domain=FBSOpenApplicationServiceErrorDomain Code=1 "The request to open "%s" failed." Application info provider (FBSApplicationLibrary) returned nil for "%[1]s"`, bundle) //nolint:staticcheck // the system's words
	}
	locked(&i.mu, func() { i.awaited = true })
	return i.Launch()
}

func (i *IOS) home(request) error {
	i.goHome()
	return nil
}

func (i *IOS) handleApps() {
	a := i.agent
	launch := needs(func(r request) error { return i.launch(r.body.Get("bundleId").String()) }, "bundleId")
	a.handle("POST S/wda/apps/launch", OtherCall, launch)
	a.handle("POST S/wda/apps/activate", OtherCall, launch)
	a.handle("POST S/wda/apps/terminate", OtherCall, func(r request) (any, error) {
		if r.body.Get("bundleId").String() != i.App {
			return false, r.require("bundleId")
		}
		locked(&i.mu, func() { i.awaited = false })
		return i.stopApp() != 0, nil
	})
	a.handle("POST S/wda/apps/state", OtherCall, func(r request) (any, error) {
		const notRunning, suspended, foreground = 1, 2, 4
		switch now, bundle := i.now(), r.body.Get("bundleId").String(); {
		case bundle == springBoard, bundle == i.App && now.inFront:
			return foreground, nil
		case bundle == i.App && now.pid != 0:
			return suspended, nil
		}
		return notRunning, r.require("bundleId")
	})
	i.both("GET /wda/activeAppInfo", OtherCall, func(request) (any, error) {
		bundle, pid := i.activeApp()
		return object{"pid": pid, "bundleId": bundle, "name": "", "processArguments": object{"args": []any{}, "env": object{}}}, nil
	})
	a.handle("POST S/url", OtherCall, needs(func(r request) error {
		if link := r.body.Get("url").String(); !handlesLink(link) || i.missing {
			return refuse(http.StatusInternalServerError, "unknown error", "The operation couldn’t be completed. (LSApplicationWorkspaceErrorDomain error 115.)")
		}
		return i.start(r.body.Get("url").String())
	}, "url"))
	a.handle("POST /wda/homescreen", KeysCall, needs(i.home))
}

// activeApp gives the app that WebDriverAgent reads. By default, a session that was made for the app keeps to it under a system alert.
func (i *IOS) activeApp() (bundle string, pid int) {
	tested := read(&i.mu, func() bool { return i.tested })
	if now := i.now(); now.inFront && (now.overlay == nil || tested && !i.agent.flag("respectSystemAlerts")) {
		return i.App, now.pid
	}
	return springBoard, 58
}

// alive makes a handler fail when the session's own app has died.
func (i *IOS) alive(serve handler) handler {
	return func(r request) (any, error) {
		if read(&i.mu, func() bool { return i.tested && i.awaited && i.pid == 0 }) {
			return nil, refuse(http.StatusBadRequest, "invalid element state", "The application under test with bundle id '%s' is not running, possibly crashed", i.App)
		}
		return serve(r)
	}
}

// coolOff waits, for as long as a setting allows, for the animations of the last action to end.
func (i *IOS) coolOff(setting string) {
	i.awaitIdle(300*time.Millisecond, time.Duration(i.agent.number(setting)*float64(time.Second)))
}
