package standin

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

const (
	serverPackage = "io.appium.uiautomator2.server"
	testPackage   = serverPackage + ".test"
	serverRunner  = testPackage + "/androidx.test.runner.AndroidJUnitRunner"
)

// automator is one process of the UiAutomator2 server.
type automator struct {
	agent
	android *Android
	life    context.Context
	stop    context.CancelCauseFunc
}

func automatorDefaults() object {
	defaults := object{
		"actionAcknowledgmentTimeout": 3000.0, "scrollAcknowledgmentTimeout": 200.0, "waitForIdleTimeout": 10000.0,
		"waitForSelectorTimeout": 10000.0, "keyInjectionDelay": 0.0, "snapshotMaxDepth": 70.0, "currentDisplayId": 0.0,
		"serverPort": 6790.0, "mjpegServerPort": 7810.0, "mjpegServerFramerate": 10.0, "mjpegScalingFactor": 50.0,
		"mjpegServerScreenshotQuality": 50.0, "wakeLockTimeout": 86400000.0, "elementResponseAttributes": "", "alwaysTraversableViewClasses": "",
	}
	for name := range strings.FieldsSeq(`allowInvisibleElements ignoreUnimportantViews deferAccessibilityCacheReset
		disableIdLocatorAutocompletion enableMultiWindows enableTopmostWindowFromActivePackage enforceXPath1
		includeA11yActionsInPageSource includeExtraRenderingInfo includeExtrasInPageSource mapTestTagToResourceId
		mjpegBilinearFiltering normalizeTagNames simpleBoundsCalculation useResourcesForOrientationDetection`) {
		defaults[name] = false
	}
	for name := range strings.FieldsSeq("enableNotificationListener limitXPathContextScope shouldUseCompactResponses shutdownOnPowerDisconnect trackScrollEvents") {
		defaults[name] = true
	}
	return defaults
}

func newAutomator(a *Android) *automator {
	u := &automator{android: a, agent: agent{
		phone: a.Phone, trace: "stacktrace", maxBody: 65536, defaults: automatorDefaults(),
		noRoute: func(*http.Request) string {
			return "The requested resource could not be found, or a request was received using an HTTP method that is not supported by the mapped resource"
		},
		noSession: func(id string) string { return fmt.Sprintf("The session identified by %s is not known", id) },
	}}
	u.life, u.stop = context.WithCancelCause(a.life)
	u.prepare()
	u.handleSession()
	u.handleReading()
	u.handleActing()
	return u
}

// serve speaks HTTP on one stream until either end closes it.
func (u *automator) serve(ctx context.Context, stream net.Conn) {
	ctx, done := context.WithCancel(ctx)
	defer done()
	defer context.AfterFunc(u.life, done)()
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r.URL.Path = strings.TrimPrefix(r.URL.Path, "/wd/hub")
			u.routes.ServeHTTP(w, r)
		}),
		IdleTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0),
		ConnState: func(_ net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				done()
			}
		},
	}
	_ = server.Serve(&soleListener{stream, stream.LocalAddr()})
	<-ctx.Done()
}

// soleListener accepts one connection.
type soleListener struct {
	conn    net.Conn
	address net.Addr
}

func (l *soleListener) Accept() (conn net.Conn, err error) {
	conn, l.conn = l.conn, nil
	return conn, when(conn == nil, net.ErrClosed)
}
func (l *soleListener) Close() error   { return nil }
func (l *soleListener) Addr() net.Addr { return l.address }

func (u *automator) handleSession() {
	u.handle("GET /status", OtherCall, func(request) (any, error) {
		server, _ := u.android.Installed(serverPackage)
		return object{"ready": true, "message": "UiAutomator2 Server is ready to accept commands", "build": object{"version": server.Version, "versionCode": server.Code}}, nil
	})
	u.handle("GET /sessions", OtherCall, func(request) (any, error) {
		id := u.sessionID()
		return append([]object{}, when(id != "", []object{{"id": id, "capabilities": object{}}})...), nil
	})
	u.handle("POST /session", OtherCall, func(r request) (any, error) {
		if !r.body.Get("capabilities").IsObject() {
			return nil, refuse(http.StatusInternalServerError, "session not created", "The mandatory field 'capabilities' is not present in JSON")
		}
		id := u.newSession()
		return object{"sessionId": id, "capabilities": r.body.Get("capabilities").Value()}, u.applySettings(r.capabilities())
	})
	u.handle("GET S", OtherCall, constant(object{"lastScrollData": nil}))
	u.handle("DELETE S", OtherCall, func(request) (any, error) {
		time.AfterFunc(15*time.Millisecond, func() { u.stop(io.EOF) })
		return nil, nil
	})
	u.handle("GET S/appium/settings", OtherCall, func(request) (any, error) { return u.allSettings(), nil })
	u.handle("POST S/appium/settings", OtherCall, u.postSettings)
}

func (u *automator) handleReading() {
	u.handle("GET S/source", TreeCall, func(request) (any, error) {
		root, err := u.idleHierarchy()
		if err != nil {
			return nil, err
		}
		return dialect{header: androidHeader, newline: "\r\n", indent: "  ", substitute: '?'}.document(root), nil
	})
	u.handle("GET S/screenshot", PictureCall, func(request) (any, error) { return u.phone.picture() })
	u.handle("GET S/window/{handle}/size", OtherCall, func(request) (any, error) { return sizeObject(u.android.pixelSize()), nil })
	u.handle("GET S/appium/device/pixel_ratio", OtherCall, constant(float64(u.android.density())/160))
	u.handle("GET S/appium/device/display_density", OtherCall, constant(u.android.density()))
	u.handle("GET S/appium/device/system_bars", OtherCall, constant(object{"statusBar": 72}))
	u.handle("GET S/appium/device/info", OtherCall, func(request) (any, error) {
		size, properties := u.android.pixelSize(), u.android.properties
		return object{
			"androidId": "5f1d0c2b9a7e4d36", "apiVersion": properties["ro.build.version.sdk"], "platformVersion": properties["ro.build.version.release"],
			"manufacturer": properties["ro.product.manufacturer"], "brand": properties["ro.product.brand"], "model": properties["ro.product.model"],
			"realDisplaySize": fmt.Sprintf("%dx%d", size.X, size.Y), "displayDensity": u.android.density(), "locale": "en_US", "timeZone": "GMT", "networks": []any{},
		}, nil
	})
	u.handle("GET S/orientation", OtherCall, u.phone.orientation)
	u.handle("POST S/appium/reset_ax_cache", OtherCall, constant(nil))
	u.handle("POST S/appium/list_windows", OtherCall, u.listWindows)
	u.handleFinding(u.find)
	u.handle("GET S/element/active", OtherCall, u.activeElement)
	u.handle("GET S/element/{element}/text", OtherCall, u.onElement(func(_ request, _ *scene, v *View) (any, error) { return v.shownText(), nil }))
	u.handle("GET S/element/{element}/rect", OtherCall, u.onElement(func(_ request, s *scene, v *View) (any, error) { return rectObject(s.pixels(v.Bounds)), nil }))
	u.handle("GET S/element/{element}/attribute/{name}", OtherCall, u.onElement(func(r request, s *scene, v *View) (any, error) {
		value, has := androidWriter{scene: s, pkg: u.phone.App, server: true}.tag(v, 0).get(r.PathValue("name"))
		return when[any](has, value), nil
	}))
}

// idleHierarchy first waits, as the server does, for half a second with no accessibility event.
func (u *automator) idleHierarchy() (*tag, error) {
	u.phone.awaitIdle(500*time.Millisecond, time.Duration(u.number("waitForIdleTimeout"))*time.Millisecond)
	s, err := u.phone.look()
	if err != nil {
		return nil, err
	}
	return u.hierarchy(s), nil
}

func (p *Phone) orientation(request) (any, error) {
	if p.Landscape() {
		return "LANDSCAPE", nil
	}
	return "PORTRAIT", nil
}

func (u *automator) listWindows(request) (any, error) {
	s, err := u.phone.look()
	if err != nil {
		return nil, err
	}
	var windows []object
	all := s.accessibleWindows()
	for i, w := range all {
		active := w.kind == s.active().kind
		windows = append(windows, object{
			"windowId": windowID(w), "displayId": 0, "type": 1 + when(w.kind == keyboardWindow, 1) + when(w.kind == statusWindow, 2),
			"layer": len(all) - 1 - i, "title": nil, "packageName": u.android.packageOf(w.kind), "rect": rectObject(s.pixels(w.root.Bounds)),
			"isActive": active, "isFocused": active, "isAccessibilityFocused": false, "isInPictureInPictureMode": false,
		})
	}
	return windows, nil
}

func (u *automator) find(r request) ([]*tag, error) {
	if err := r.require("strategy", "selector"); err != nil {
		return nil, err
	}
	root, err := u.idleHierarchy()
	if err != nil {
		return nil, err
	}
	switch strategy, selector := r.body.Get("strategy").String(), r.body.Get("selector").String(); strategy {
	case "id":
		return root.where("resource-id", when(!strings.Contains(selector, ":id/"), u.phone.App+":id/")+selector), nil
	case "accessibility id":
		return root.where("content-desc", selector), nil
	case "class name":
		return root.where("class", selector), nil
	case "xpath":
		return root.xpath(selector)
	default:
		return nil, u.unknownStrategy(strategy)
	}
}

func (r request) require(fields ...string) error {
	for _, field := range fields {
		if r.body.Get(field).Value() == nil {
			return missingField(field)
		}
	}
	return nil
}

// needs makes a handler that refuses a body without the fields, and otherwise acts and answers null.
func needs(act func(request) error, fields ...string) handler {
	return func(r request) (any, error) {
		if err := r.require(fields...); err != nil {
			return nil, err
		}
		return nil, act(r)
	}
}

func (p *Phone) setClipboard(r request) error {
	content, err := base64.StdEncoding.DecodeString(r.body.Get("content").String())
	if err != nil {
		return invalidArgument("bad base-64")
	}
	locked(&p.mu, func() { p.clipboard = string(content) })
	return nil
}

func (a *Android) pixelSize() screen.Point {
	s := a.blank()
	return s.size().Mul(s.Scale)
}

func (a *Android) density() int { return max(420, 160*a.screens.Display().Scale) }
