package webdriver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
	"github.com/artemis/artemis/internal/w3c/w3ctest"
)

const shop = "com.example.shop"

var _ interface {
	device.Device
	device.KeyboardHider
	device.ValueSetter
	device.Rotator
	device.NetworkShaper
	device.Advisor
} = (*Device)(nil)

func androidSource(front, extra string) string {
	return `<hierarchy width="1080" height="2400"><node class="android.widget.FrameLayout" package="` + front + `" bounds="[0,0][1080,2400]">
	<node class="android.widget.Button" text="Pay" clickable="true" bounds="[40,400][1040,500]"/></node>` + extra + `</hierarchy>`
}

func scriptAppium(t *testing.T) *w3ctest.Server {
	server := w3ctest.New(t)
	for _, route := range []string{
		"POST /appium/settings", "POST /actions", "mobile: activateApp", "mobile: launchApp", "mobile: replaceElementValue", "mobile: setConnectivity",
	} {
		server.On(route, nil)
	}
	server.On("GET /appium/settings", map[string]any{})
	server.On("POST /se/log", []any{})
	server.On("mobile: terminateApp", false)
	server.On("mobile: clearApp", false)
	server.On("mobile: queryAppState", 4)
	server.On("GET /source", androidSource(shop, ""))
	return server
}

func launch(t *testing.T, server *w3ctest.Server, platform screen.Platform) *Device {
	t.Helper()
	d, err := Open(t.Context(), Options{URL: server.URL, Platform: platform, LeaseDir: t.TempDir()})
	must(t, err)
	t.Cleanup(func() { must(t, d.Close()) })
	must(t, d.Launch(t.Context(), device.App{Ref: shop}))
	server.Reset()
	return d
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectRoutes(t *testing.T, server *w3ctest.Server, want ...string) {
	t.Helper()
	if got := server.Routes(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	server.Reset()
}

func TestCapabilitiesGetPrefixesAndDefaults(t *testing.T) {
	options := map[string]any{"automationName": "Other"}
	got, err := Options{Platform: screen.Android, Capabilities: map[string]any{
		"platformName": "iOS", "udid": "u", "cloud:build": 7, "appium:options": options,
	}}.capabilities()
	must(t, err)
	want := map[string]any{"platformName": "iOS", "appium:udid": "u", "cloud:build": 7, "appium:options": options, "appium:newCommandTimeout": 300}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if _, err := (Options{Capabilities: map[string]any{"udid": "a", "appium:udid": "b"}}).capabilities(); err == nil {
		t.Error("it chose between two devices")
	}
}

func TestARefusedSessionGivesTheFixAndNoCredentials(t *testing.T) {
	for status, want := range map[int]string{401: "user name and key", 404: "/wd/hub", 500: "artemis.yaml"} {
		server := w3ctest.New(t)
		server.On("POST /session", w3ctest.Refusal{Status: status, Code: "session not created", Message: "bad key-1 and key-2"})
		_, err := Open(t.Context(), Options{
			URL: strings.Replace(server.URL, "//", "//ann:key-1@", 1), LeaseDir: t.TempDir(),
			Capabilities: map[string]any{"cloud:options": map[string]any{"accessKey": "key-2"}},
		})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "key-") {
			t.Errorf("%d: got %v", status, err)
		}
	}
}

func TestASessionThatAnswersAlertsIsRefused(t *testing.T) {
	for _, c := range []struct{ asked, granted map[string]any }{
		{asked: map[string]any{"autoAcceptAlerts": true}}, {granted: map[string]any{"autoDismissAlerts": true}},
	} {
		server := scriptAppium(t)
		server.On("POST /session", map[string]any{"sessionId": "s1", "capabilities": c.granted})
		_, err := Open(t.Context(), Options{URL: server.URL, Platform: screen.IOS, Capabilities: c.asked, LeaseDir: t.TempDir()})
		if err == nil || !strings.Contains(err.Error(), "would hide the app's error dialogs") {
			t.Errorf("%v gave %v", c, err)
		}
	}
}

func TestTheSessionIsAlwaysEnded(t *testing.T) {
	for name, mishap := range map[string]func(*w3ctest.Server, context.CancelFunc){
		"an interrupt while it starts": func(server *w3ctest.Server, interrupt context.CancelFunc) {
			server.On("POST /session", func() any { interrupt(); return map[string]string{"sessionId": "s1"} })
		},
		"a failure to set it up": func(server *w3ctest.Server, _ context.CancelFunc) {
			server.On("POST /appium/settings", w3ctest.Refusal{Status: 500, Code: w3c.UnknownError})
		},
		"a failure to turn back": func(server *w3ctest.Server, _ context.CancelFunc) {
			server.On("GET /orientation", "PORTRAIT")
			server.On("POST /orientation", nil, w3ctest.Drop)
		},
		"an interrupt in the run": func(*w3ctest.Server, context.CancelFunc) {},
	} {
		server := scriptAppium(t)
		server.On("DELETE /session", w3ctest.Drop, nil)
		ctx, interrupt := context.WithCancel(t.Context())
		mishap(server, interrupt)
		if d, err := Open(ctx, Options{URL: server.URL, Platform: screen.Android, LeaseDir: t.TempDir()}); err == nil {
			_ = d.Rotate(ctx, true)
			interrupt()
			_ = d.Close()
		}
		interrupt()
		if len(server.Bodies("DELETE /session")) != 2 {
			t.Errorf("%s: got %q", name, server.Routes())
		}
	}
}

func TestALocalDeviceIsLeasedByItsOwnName(t *testing.T) {
	dir := t.TempDir()
	held, err := lease.Acquire(dir, "emulator-5554")
	must(t, err)
	defer func() { must(t, held.Release()) }()
	_, err = Open(t.Context(), Options{URL: scriptAppium(t).URL, LeaseDir: dir, Capabilities: map[string]any{"udid": "emulator-5554"}})
	if !errors.Is(err, lease.ErrHeld) {
		t.Errorf("got %v", err)
	}
}

func TestLaunch(t *testing.T) {
	server := scriptAppium(t)
	server.On("POST /session", map[string]any{"sessionId": "s1", "capabilities": map[string]string{"platformName": "Android", "appPackage": shop}})
	d, err := Open(t.Context(), Options{URL: server.URL, LeaseDir: t.TempDir(), Capabilities: map[string]any{"app": "cloud://1"}})
	must(t, err)
	defer d.Close()
	server.Reset()
	home := androidSource("com.android.launcher3", "")
	server.On("GET /source", home, home, androidSource(shop, ""))
	must(t, d.Launch(t.Context(), device.App{Ref: shop}))
	if got := server.Bodies("mobile: terminateApp")[0]; !strings.Contains(got, `"timeout":10000`) {
		t.Errorf("stopped the app with %s", got)
	}
	expectRoutes(t, server, "mobile: terminateApp", "POST /se/log", "GET /source", "mobile: activateApp", "GET /source", "GET /source")
	must(t, d.Launch(t.Context(), device.App{Ref: "shop.apk"}))
	if got := fmt.Sprint(server.Bodies("mobile: clearApp")); !strings.Contains(got, `{"appId":"`+shop+`"}`) {
		t.Errorf("cleared %s", got)
	}
}

func TestARealIPhoneIsNotLaunchedUncleared(t *testing.T) {
	server := scriptAppium(t)
	server.On("mobile: clearApp", w3ctest.Refusal{Status: 405, Code: w3c.UnknownMethod})
	err := launch(t, server, screen.IOS).Launch(t.Context(), device.App{Ref: shop, Clear: new(true)})
	if !errors.Is(err, device.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
	expectRoutes(t, server, "mobile: terminateApp", "mobile: clearApp")
}

func TestATapCostsTheTouchAndOneTreeAndEndsAToast(t *testing.T) {
	server := scriptAppium(t)
	d := launch(t, server, screen.Android)
	server.On("GET /source", androidSource(shop, `<node class="android.widget.Toast" package="com.android.settings" text="Saved"/>`))
	for _, want := range [][]string{{"Saved"}, nil} {
		must(t, d.Touch(t.Context(), device.Gesture{Kind: device.Tap}))
		tree, err := d.Tree(t.Context())
		must(t, err)
		_, err = d.Events(t.Context(), false)
		if must(t, err); !slices.Equal(tree.Passing, want) {
			t.Errorf("got %q, want %q", tree.Passing, want)
		}
		expectRoutes(t, server, "POST /actions", "GET /source")
	}
}

func TestAndroidTextArrivesExactly(t *testing.T) {
	for _, c := range []struct {
		typing    device.Typing
		set, keys string
	}{
		{device.Typing{Text: "你好 🙂"}, `"text":"你好 🙂"`, ""},
		{device.Typing{Text: `C:\n`}, `"text":"C:\\"`, `"value":"n"`},
		{device.Typing{Text: "7", ByKey: true}, `"text":""`, `"value":"7"`},
	} {
		server := scriptAppium(t)
		server.On("GET /element/active", map[string]string{"ELEMENT": "e"})
		must(t, launch(t, server, screen.Android).Type(t.Context(), c.typing))
		set, keys := strings.Join(server.Bodies("mobile: replaceElementValue"), ""), strings.Join(server.Bodies("POST /actions"), "")
		if !strings.Contains(set, c.set) || !strings.Contains(keys, c.keys) || (keys == "") != (c.keys == "") {
			t.Errorf("%q: got %s and %s", c.typing.Text, set, keys)
		}
	}
}

func TestTextFindsItsFieldPastAnotherFocusedView(t *testing.T) {
	server := scriptAppium(t)
	server.On("GET /element/active", map[string]string{"ELEMENT": "suggestions"})
	server.On("POST /element", map[string]string{"ELEMENT": "field"})
	server.On("mobile: replaceElementValue", w3ctest.Refusal{Status: 400, Code: w3c.InvalidElementState}, nil)
	must(t, launch(t, server, screen.Android).Type(t.Context(), device.Typing{Text: "Oslo"}))
	if got := server.Bodies("mobile: replaceElementValue"); len(got) != 2 || !strings.Contains(got[1], `"field"`) {
		t.Errorf("got %q", got)
	}
}

func TestHideKeyboardPressesBackOnlyOnAKeyboardThatIsDrawn(t *testing.T) {
	const keyboard = `<node package="com.android.inputmethod.latin" bounds="[0,1500][1080,2400]"><node text="q" bounds="[0,1500][99,1599]"/></node>`
	server := scriptAppium(t)
	server.On("mobile: isKeyboardShown", true)
	server.On("mobile: pressKey", nil)
	d := launch(t, server, screen.Android)
	server.On("GET /source", androidSource(shop, keyboard), androidSource(shop, ""))
	must(t, errors.Join(d.HideKeyboard(t.Context()), d.HideKeyboard(t.Context())))
	if got := server.Bodies("mobile: pressKey"); len(got) != 1 {
		t.Errorf("pressed %q", got)
	}
}

func TestALinkGoesToTheAppIfThatTakesIt(t *testing.T) {
	server := scriptAppium(t)
	d := launch(t, server, screen.Android)
	unresolved := strings.Repeat("Error executing adbExec. ", 20) + "Activity not started, unable to resolve Intent"
	server.On("mobile: deepLink", w3ctest.Refusal{Status: 500, Code: w3c.UnknownError, Message: unresolved}, nil)
	must(t, d.Open(t.Context(), "https://example.com/cart"))
	if got := server.Bodies("mobile: deepLink"); len(got) != 2 || !strings.Contains(got[0], shop) || strings.Contains(got[1], shop) {
		t.Errorf("got %q", got)
	}
}

func TestASystemAlertIsSeenInASessionThatWasNotMadeForTheApp(t *testing.T) {
	source := func(bundle, content string) string {
		return `<XCUIElementTypeApplication bundleId="` + bundle + `" x="0" y="0" width="390" height="844">` + content + `</XCUIElementTypeApplication>`
	}
	app, alert := source(shop, ""), source(springBoard, `<XCUIElementTypeAlert label="Allow?" x="60" y="300" width="270" height="200"/>`)
	const asks, sets, reads = "GET /alert/text", "POST /appium/settings", "GET /source"
	for _, c := range []struct {
		sessionApp string
		alertText  any
		want       string
		routes     []string
	}{
		{shop, "Allow?", shop, []string{reads}},
		{"", w3ctest.Refusal{Status: 404, Code: w3c.NoSuchAlert}, shop, []string{reads, asks}},
		{"", "Allow?", springBoard, []string{reads, asks, sets, reads, sets}},
		{"com.other", "Allow?", springBoard, []string{reads, asks, sets, reads, sets}},
	} {
		server := scriptAppium(t)
		server.On("POST /session", map[string]any{"sessionId": "s1", "capabilities": map[string]string{"bundleId": c.sessionApp}})
		server.On(reads, app, alert)
		server.On(asks, c.alertText)
		tree, err := launch(t, server, screen.IOS).phone.Tree(t.Context())
		if must(t, err); tree.App != c.want {
			t.Errorf("%+v: read %s", c, tree.App)
		}
		if settings := server.Bodies(sets); len(settings) > 0 && !strings.Contains(settings[len(settings)-1], `"auto"`) {
			t.Errorf("the session was left with %s", settings)
		}
		expectRoutes(t, server, c.routes...)
	}
}

func crashOf(app string) []any {
	var entries []any
	for _, line := range []string{"FATAL EXCEPTION: main", "Process: " + app + ", PID: 70", "java.lang.IllegalStateException: no cart"} {
		entries = append(entries, map[string]string{"message": "01-02 10:00:00.000    70    70 E AndroidRuntime: " + line})
	}
	return entries
}

func TestCrashes(t *testing.T) {
	none, withheld := []any{}, w3ctest.Refusal{Status: 500, Code: w3c.UnknownError}
	for name, c := range map[string]struct {
		before, after any // the log at the launch and at the end
		state         int
		want          string
	}{
		"logged":                   {none, crashOf(shop), 1, "no cart"},
		"logged and started again": {none, crashOf(shop), 4, "no cart"},
		"with no logs":             {withheld, withheld, 1, "no longer running"},
		"healthy with no logs":     {withheld, withheld, 4, ""},
		"before the launch":        {crashOf(shop), none, 4, ""},
		"of a longer name":         {none, crashOf(shop + "2"), 4, ""},
	} {
		server := scriptAppium(t)
		server.On("POST /se/log", c.before)
		d := launch(t, server, screen.Android)
		server.On("POST /se/log", c.after)
		server.On("mobile: queryAppState", c.state)
		events, err := d.Events(t.Context(), true)
		if err != nil || len(events) != min(len(c.want), 1) || !strings.Contains(fmt.Sprint(events), c.want) {
			t.Errorf("%s: got %v, %v", name, events, err)
		}
		if _, isWithheld := c.before.(w3ctest.Refusal); isWithheld != (d.Advice() != "") {
			t.Errorf("%s: the advice is %q", name, d.Advice())
		}
	}
}

func TestTheLauncherInFrontBringsTheCrashAtOnce(t *testing.T) {
	server := scriptAppium(t)
	d := launch(t, server, screen.Android)
	server.On("GET /source", androidSource("com.android.launcher3", ""))
	server.On("POST /se/log", crashOf(shop))
	_, err := d.Tree(t.Context())
	must(t, err)
	if events, err := d.Events(t.Context(), false); len(events) != 1 || err != nil {
		t.Errorf("got %v, %v", events, err)
	}
}

func TestLostLogEntriesLeaveTheCaseUnjudged(t *testing.T) {
	server := scriptAppium(t)
	d := launch(t, server, screen.Android)
	server.On("POST /se/log", w3ctest.Drop, []any{})
	for range 2 {
		if _, err := d.Events(t.Context(), true); !errors.Is(err, w3c.ErrLost) {
			t.Errorf("got %v", err)
		}
	}
	must(t, d.Launch(t.Context(), device.App{Ref: shop}))
	_, err := d.Events(t.Context(), true)
	must(t, err)
}

func TestCloseTurnsOnOnlyTheRadiosThatWereOn(t *testing.T) {
	server := scriptAppium(t)
	server.On("mobile: getConnectivity", map[string]bool{"wifi": true})
	d := launch(t, server, screen.Android)
	must(t, errors.Join(d.ShapeNetwork(t.Context(), device.NetworkOffline), d.Close()))
	if got := server.Bodies("mobile: setConnectivity"); len(got) != 2 || !strings.Contains(got[1], `{"data":false,"wifi":true}`) {
		t.Errorf("got %q", got)
	}
}
