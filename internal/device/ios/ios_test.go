package ios

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
	"github.com/artemis/artemis/internal/w3c/w3ctest"
)

func TestATapCostsTheTouchAndOneTree(t *testing.T) {
	server := scriptAgent(t)
	d := launch(t, server)
	must(t, d.Touch(t.Context(), device.Gesture{Kind: device.Tap, From: screen.Point{X: 200, Y: 122}}))
	look(t, d)
	_, err := d.Events(t.Context(), false)
	must(t, err)
	if got := server.Routes(); !slices.Equal(got, []string{"POST /actions", "GET /source"}) {
		t.Errorf("got %q", got)
	}
}

func TestLaunchBindsASessionToTheAppAndTurnsWaitsOff(t *testing.T) {
	server := scriptAgent(t)
	must(t, launch(t, server).Launch(t.Context(), device.App{Ref: "com.example.app"}))
	sent := fmt.Sprint(server.Bodies("POST /session"), server.Bodies("POST /appium/settings"))
	for _, want := range []string{
		`"bundleId":"com.example.app"`, `"forceAppLaunch":true`, `"waitForIdleTimeout":0`, `"animationCoolOffTimeout":0`, `"respectSystemAlerts":true`,
	} {
		if !strings.Contains(sent, want) {
			t.Errorf("no %s in %s", want, sent)
		}
	}
}

func TestWhatAURLCannotDoIsRefusedBeforeAnythingIsSent(t *testing.T) {
	server := scriptAgent(t)
	d := launch(t, server)
	for want, err := range map[string]error{
		"reset: restart": d.Launch(t.Context(), device.App{Ref: shop, Clear: new(true)}),
		"cannot install": d.Launch(t.Context(), device.App{Ref: "build/Shop.app"}),
		"open step":      d.Launch(t.Context(), device.App{Ref: "https://example.test"}),
		"their alerts":   d.Start(t.Context(), device.App{Ref: shop}, device.Opening{Permissions: []flow.Variable{{Name: "photos", Value: flow.Allow}}}),
		"no Escape key":  d.Press(t.Context(), "Escape"),
		"line break":     d.Type(t.Context(), device.Typing{Field: &screen.Node{Class: "XCUIElementTypeTextField"}, Text: "a\nb"}),
	} {
		if wantError(t, err, want); !errors.Is(err, device.ErrUnsupported) {
			t.Errorf("%v is not ErrUnsupported", err)
		}
	}
	if sent := server.Routes(); len(sent) > 0 {
		t.Errorf("sent %q", sent)
	}
}

func TestEachTreeHasTheSizeOfTheScreenAsItLies(t *testing.T) {
	server := scriptAgent(t)
	d := launch(t, server)
	for _, c := range [][2]string{
		{"0 0 400 840", "(400,900)"}, {"0 0 900 400", "(900,400)"}, {"0 0 400 900", "(400,900)"}, {"0 0 300 400", "(900,400)"},
	} {
		server.On("GET /source", windowOf(shop, c[0]))
		if got := look(t, d).Size.String(); got != c[1] {
			t.Errorf("window %s: got %s, want %s", c[0], got, c[1])
		}
	}
}

func TestGesturesAreMeasuredFromTheAppsCorner(t *testing.T) {
	server := scriptAgent(t)
	server.On("GET /source", windowOf(shop, "500 0 400 400"))
	d := launch(t, server)
	look(t, d)
	must(t, d.Touch(t.Context(), device.Gesture{Kind: device.Tap, From: screen.Point{X: 600, Y: 50}}))
	if got := touches(t, server); got != "[[(100,50)]]" {
		t.Errorf("got %s", got)
	}
}

func TestAShownChildOfAHiddenContainerIsVisible(t *testing.T) {
	server := scriptAgent(t)
	server.On("GET /source", app(view("Other", "0 80 400 200", `name="cart" visible="false"`, button("Pay", "20 100 360 44"))))
	if !labelled(t, look(t, launch(t, server)), "Pay").Visible() {
		t.Error("not visible")
	}
}

func TestATreeAtTheServersOwnDepthLimitIsCutOff(t *testing.T) {
	deep := ""
	for range 48 {
		deep = view("Other", "0 0 400 900", "", deep)
	}
	for limit, want := range map[int]bool{50: true, 60: false} {
		server := scriptAgent(t)
		server.On("GET /appium/settings", map[string]int{"snapshotMaxDepth": limit})
		server.On("GET /source", app(deep))
		if got := look(t, launch(t, server)).CutOff; got != want {
			t.Errorf("limit %d: cut off is %v", limit, got)
		}
	}
}

func TestABadReadIsNeverATree(t *testing.T) {
	for name, c := range map[string]struct {
		answer any
		want   error
	}{
		"stale":     {w3ctest.Refusal{Status: 404, Code: w3c.StaleElement}, device.ErrNotReady},
		"truncated": {app(button("Pay", "20 100 360 44"))[:260], device.ErrNotReady},
		"empty":     {"", device.ErrNotReady},
		"no window": {windowOf(shop, "0 0 0 0"), device.ErrNotReady},
		"lost":      {w3ctest.Drop, w3c.ErrLost},
		"stalled":   {w3ctest.Stall, context.DeadlineExceeded},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := scriptAgent(t)
			server.On("GET /source", c.answer)
			d := launch(t, server)
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
			defer cancel()
			if tree, err := d.Tree(ctx); tree != nil || !errors.Is(err, c.want) {
				t.Errorf("got %v, %v", tree, err)
			}
		})
	}
}

func TestADeadAppIsNoticed(t *testing.T) {
	crashed := w3ctest.Refusal{Status: 400, Code: w3c.InvalidElementState, Message: "is not running, possibly crashed"}
	springboard := windowOf("com.apple.springboard", "0 0 400 900", view("Alert", "60 300 280 200", "", button("Allow", "60 450 280 44")))
	for name, c := range map[string]struct {
		source      any // nil when no read follows the death
		state, want int
	}{
		"by a refused read":           {crashed, 1, 1},
		"by another app in front":     {springboard, 1, 1},
		"after the last step":         {nil, 1, 1},
		"not under a system alert":    {springboard, 4, 0},
		"nor while in the background": {nil, 2, 0},
	} {
		t.Run(name, func(t *testing.T) {
			server := scriptAgent(t)
			d := launch(t, server)
			server.On("POST /wda/apps/state", c.state)
			if c.source != nil {
				server.On("GET /source", c.source)
				_, _ = d.Tree(t.Context())
			}
			events, err := d.Events(t.Context(), c.source == nil)
			if err != nil || len(events) != c.want || c.want > 0 && events[0].Kind != device.Crash {
				t.Errorf("got %v, %v", events, err)
			}
			if again, err := d.Events(t.Context(), true); len(again) > 0 || err != nil {
				t.Errorf("then %v, %v", again, err)
			}
		})
	}
}

func TestALinkDoesNotHideADeath(t *testing.T) {
	server := scriptAgent(t)
	d := launch(t, server)
	server.On("POST /wda/apps/state", 1)
	server.On("POST /url", func() any { server.On("POST /wda/apps/state", 4); return nil })
	must(t, d.Open(t.Context(), "shop://cart"))
	look(t, d)
	if events, err := d.Events(t.Context(), true); len(events) != 1 || err != nil {
		t.Errorf("got %v, %v", events, err)
	}
}

func TestAnUnansweredLastCheckIsAnError(t *testing.T) {
	server := scriptAgent(t)
	server.On("POST /wda/apps/state", w3ctest.Drop)
	_, err := launch(t, server).Events(t.Context(), true)
	wantError(t, err, "cannot tell whether "+shop)
}

func TestCloseTurnsTheScreenBackAndEndsTheSession(t *testing.T) {
	server := scriptAgent(t)
	server.On("GET /orientation", "PORTRAIT", "LANDSCAPE")
	server.On("POST /orientation", nil)
	d := launch(t, server)
	must(t, errors.Join(d.Rotate(t.Context(), true), d.Rotate(t.Context(), true), d.Close()))
	turns := server.Bodies("POST /orientation")
	if len(turns) != 3 || turns[2] != `{"orientation":"PORTRAIT"}` || len(server.Bodies("DELETE /session")) != 1 {
		t.Errorf("got %q and %q", turns, server.Routes())
	}
}

func TestASecondRunLeavesTheFirstOnesSessionAlone(t *testing.T) {
	server := scriptAgent(t)
	options := Options{Device: Prefix + server.URL, LeaseDir: t.TempDir()}
	first, err := Open(t.Context(), options)
	must(t, err)
	defer first.Close()
	server.Reset()
	options.Device = strings.Replace(options.Device, "127.0.0.1", "localhost", 1)
	if _, err := Open(t.Context(), options); !errors.Is(err, lease.ErrHeld) || len(server.Routes()) > 0 {
		t.Errorf("got %v after %q", err, server.Routes())
	}
}

func TestDoctorNamesTheBrokenLink(t *testing.T) {
	for route, want := range map[string]string{"GET /status": "WebDriverAgent", "GET /source": "screen", "GET /screenshot": "screenshot", "": ""} {
		server := scriptAgent(t)
		server.On("GET /screenshot", []byte("picture"))
		server.On(route, w3ctest.Refusal{Status: 500, Code: w3c.UnknownError})
		broken := ""
		for _, finding := range Doctor(t.Context(), Options{Device: Prefix + server.URL, LeaseDir: t.TempDir()}) {
			if !finding.OK && finding.Fix != "" {
				broken += finding.Link
			}
		}
		if broken != want {
			t.Errorf("%s: got %q", route, broken)
		}
	}
}
