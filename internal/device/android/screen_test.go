package android

import (
	"context"
	"errors"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

var tap = device.Gesture{Kind: device.Tap, From: screen.Point{X: 5, Y: 5}}

func look(t *testing.T, d *Device) *screen.Snapshot {
	t.Helper()
	tree, err := d.Tree(t.Context())
	must(t, err)
	return screen.New(tree)
}

func labelled(s *screen.Snapshot, label string) []*screen.Element {
	return slices.DeleteFunc(slices.Clone(s.Elements), func(e *screen.Element) bool { return e.Text != label && e.Description != label })
}

func navigationBar(app string) string {
	key := func(id, label, bounds string) string {
		return node("android.widget.ImageView", bounds, `clickable="true" resource-id="x:id/`+id+`" content-desc="`+label+`"`, "")
	}
	return node("android.widget.FrameLayout", "[0,2274][1080,2400]", `package="`+app+`"`,
		key("back", "Back", "[100,2274][300,2400]")+key("home", "Home", "[400,2274][600,2400]")+key("recent_apps", "Overview", "[700,2274][900,2400]"))
}

var notice = node("android.widget.FrameLayout", "[0,0][1080,300]", `package="com.android.systemui"`, button("Reply", "[40,200][300,290]"))

func TestSystemBarsCoverButOfferNothing(t *testing.T) {
	for _, owner := range []string{"com.android.systemui", "com.google.android.apps.nexuslauncher"} {
		m := newMock(t)
		m.with(func() {
			m.windows = navigationBar(owner) + notice + appWindow(button("Home", "[0,1000][300,1100]")+button("Low", "[0,2290][300,2390]")+button("High", "[900,100][1040,220]"))
		})
		s := look(t, m.launch())
		if home := labelled(s, "Home"); len(home) != 1 || !home[0].Visible() || len(labelled(s, "Back")) > 0 || len(labelled(s, "Reply")) != 1 || s.App == owner || s.Dialog != nil {
			t.Errorf("%s: got %d of Home and %d of Back, in %s", owner, len(home), len(labelled(s, "Back")), s.App)
		}
		if labelled(s, "Low")[0].Visible() || labelled(s, "High")[0].Visible() {
			t.Errorf("%s: what lies under the system's windows is visible", owner)
		}
	}
}

func TestAFailedReadIsNeverAnEmptyScreen(t *testing.T) {
	route := func(script func(net.Conn)) func(*mock) {
		return func(m *mock) { m.with(func() { m.routes["GET /source"] = script }) }
	}
	for name, breakIt := range map[string]func(*mock){
		"no windows": func(m *mock) { m.with(func() { m.windows = "" }) },
		"only bars":  func(m *mock) { m.with(func() { m.windows = navigationBar("com.android.systemui") }) },
		"only a notification": func(m *mock) {
			m.with(func() { m.windows = navigationBar("com.android.systemui") + notice })
		},
		"cut short": route(reply(http.StatusOK, `<hierarchy><node bounds="[0,0][9,9]">`)),
		"no root":   route(reply(http.StatusInternalServerError, map[string]string{"error": "unknown error"})),
	} {
		m := newMock(t)
		d := m.launch()
		breakIt(m)
		if _, err := d.Tree(t.Context()); !errors.Is(err, device.ErrNotReady) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheFallbackNeverReadsAnOldDump(t *testing.T) {
	for _, said := range []adb.Result{{Stderr: "ERROR: could not get idle state."}, {Stdout: "UI hierchary dumped to: " + dumpFile}} {
		m := newMock(t)
		m.env[serverVariable] = "off"
		d := m.launch()
		look(t, d)
		m.answer("uiautomator", said)
		if _, err := d.Tree(t.Context()); !errors.Is(err, device.ErrNotReady) {
			t.Errorf("after %q got %v", said.Text(), err)
		}
	}
}

func TestSizeBelongsToEachRead(t *testing.T) {
	withEachAgent(t, func(t *testing.T, m *mock) {
		d := m.launch()
		before := look(t, d).Size
		must(t, d.Rotate(t.Context(), true))
		if after := look(t, d).Size; before != (screen.Point{X: 1080, Y: 2400}) || after != (screen.Point{X: 2400, Y: 1080}) {
			t.Errorf("got %v, then %v", before, after)
		}
	})
}

func TestATapAndATreeCostTwoCalls(t *testing.T) {
	m := newMock(t)
	d := m.launch()
	before := m.count("") - m.count("logcat")
	must(t, d.Touch(t.Context(), tap))
	look(t, d)
	_, err := d.Events(t.Context(), false)
	must(t, err)
	if calls := m.count("") - m.count("logcat") - before; calls != 2 {
		t.Errorf("made %d calls", calls)
	}
}

func TestActionsAreSentOnceAndReadsAgain(t *testing.T) {
	withEachAgent(t, func(t *testing.T, m *mock) {
		d := m.launch()
		m.with(func() {
			m.calls, m.routes["POST /actions"], m.routes["GET /source"] = nil, func(net.Conn) {}, func(net.Conn) {}
		})
		m.answer("input tap", adb.Result{Code: dropped})
		m.answer("uiautomator", adb.Result{Code: dropped})
		touchErr := d.Touch(t.Context(), tap)
		_, readErr := d.Tree(t.Context())
		taps, reads := m.count("POST /actions")+m.count("input tap"), m.count("GET /source")+m.count("uiautomator")
		if touchErr == nil || readErr == nil || taps != 1 || reads != 4 {
			t.Errorf("got %v after %d taps, and %v after %d reads", touchErr, taps, readErr, reads)
		}
	})
}

func TestAStallEndsAtTheDeadlineAndFalseIsAFailure(t *testing.T) {
	m := newMock(t)
	d := m.launch()
	m.with(func() {
		m.routes["GET /source"], m.routes["POST /actions"] = stall(t.Context()), reply(http.StatusOK, false)
	})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := d.Tree(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	wantError(t, d.Touch(t.Context(), device.Gesture{Kind: device.Swipe}), "could not carry out")
}

func TestADeadServerIsNamed(t *testing.T) {
	m := newMock(t)
	d := m.launch()
	m.with(func() { m.builtIn([]string{"am", "force-stop", serverPackage}) })
	_, err := d.Tree(t.Context())
	wantError(t, err, "The UiAutomator2 server stopped")
}

func TestTextArrivesExactly(t *testing.T) {
	texts := []string{"#one", "~x", "a$b", "it's", "x&y", "50%sale", "%s%%s %", `a\b`, `C:\n`, "two\nlines", " `id` \"q\" ", "-d", "", strings.Repeat("long%s", 90)}
	withEachAgent(t, func(t *testing.T, m *mock) {
		d, held := m.launch(), ""
		for _, text := range texts {
			for _, byKey := range []bool{false, true} {
				must(t, d.Type(t.Context(), device.Typing{Field: &screen.Node{Value: held}, Text: text, ByKey: byKey}))
				if m.with(func() { held = m.field }); held != text {
					t.Errorf("by key %t: the field holds %q, want %q", byKey, held, text)
				}
			}
		}
	})
}

func TestUnicodeArrivesOrIsRefused(t *testing.T) {
	const text = "Zoë 你好 🙂"
	withEachAgent(t, func(t *testing.T, m *mock) {
		d := m.launch()
		for _, byKey := range []bool{false, true} {
			m.with(func() { m.field = "old" })
			err := d.Type(t.Context(), device.Typing{Field: &screen.Node{Value: "old"}, Text: text, ByKey: byKey})
			m.with(func() {
				if m.env[serverVariable] == "" && (err != nil || m.field != text) {
					t.Errorf("got %v, and the field holds %q", err, m.field)
				}
				if m.env[serverVariable] == "off" && (!errors.Is(err, device.ErrUnsupported) || m.field != "old" || !strings.Contains(d.Advice(), "ASCII")) {
					t.Errorf("got %v, and the field holds %q", err, m.field)
				}
			})
		}
	})
}

func TestTypedTextIsInNoError(t *testing.T) {
	const secret = "Zq7secret"
	withEachAgent(t, func(t *testing.T, m *mock) {
		d := m.launch()
		m.with(func() {
			m.routes["POST /keys"] = reply(http.StatusBadRequest, map[string]string{"error": "invalid element state", "message": secret})
			m.routes["POST /element"] = reply(http.StatusNotFound, map[string]string{"error": "no such element"})
		})
		for _, code := range []int{255, dropped} {
			m.answer("input text", adb.Result{Stderr: "Error: " + secret, Code: code})
			if err := d.Type(t.Context(), device.Typing{Text: secret}); err == nil || strings.Contains(err.Error(), secret) {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestBackIsPressedOnlyForAKeyboard(t *testing.T) {
	withEachAgent(t, func(t *testing.T, m *mock) {
		d := m.launch()
		for i, want := range []int{0, 1, 1} {
			m.with(func() { m.keyboard = i == 1 })
			if m.env[serverVariable] == "off" && (look(t, d).Keyboard != nil) != (i == 1) {
				t.Error("the fallback's tree is wrong about the keyboard")
			}
			must(t, d.HideKeyboard(t.Context()))
			if got := m.count("input keyevent 4") + m.count("POST /appium/device/press_keycode"); got != want {
				t.Fatalf("call %d: %d presses, want %d", i, got, want)
			}
		}
	})
}

func TestAToastFromBeforeTheLaunchIsNotSeen(t *testing.T) {
	m := newMock(t)
	toast := func(text string) {
		m.with(func() { m.windows = appWindow("") + `<node class="android.widget.Toast" text="` + text + `"/>` })
	}
	toast("Old")
	d := m.launch()
	old := look(t, d).Passing
	toast("New")
	if now := look(t, d).Passing; len(old) > 0 || !slices.Equal(now, []string{"New"}) {
		t.Errorf("got %q, then %q", old, now)
	}
}

func TestScreenshot(t *testing.T) {
	const dark, lit = pngStart + "dark" + pngEnd, pngStart + "lit" + pngEnd
	for output, want := range map[string]string{
		lit: lit, "linker: unused entry\n" + lit: lit, "[Warning] Multiple displays were found\n" + dark: lit,
		pngStart + "half": "", "": "", "Capturing failed.": "",
	} {
		m := newMock(t)
		d := m.launch()
		m.answer("dumpsys display", adb.Result{Stdout: "mViewports=[DisplayViewport{type=INTERNAL, isActive=false, displayId=3, uniqueId='local:11'}, " +
			"DisplayViewport{type=INTERNAL, isActive=true, displayId=0, uniqueId='local:22', physicalPort=1}]"})
		m.with(func() {
			m.shell["screencap"] = func(args []string) adb.Result {
				return adb.Result{Stdout: map[string]string{"-p": output, "22": lit}[args[len(args)-1]]}
			}
		})
		if got, err := d.Screenshot(t.Context()); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("for %q got %q and %v", output, got, err)
		}
	}
}

func TestTextFindsItsFieldPastAnotherFocusedView(t *testing.T) {
	m := newMock(t)
	d := m.launch()
	m.with(func() {
		m.routes["POST /keys"] = reply(http.StatusBadRequest, map[string]string{"error": "invalid element state"})
		m.routes["POST /element"] = reply(http.StatusOK, map[string]string{"ELEMENT": "e"})
	})
	must(t, d.Type(t.Context(), device.Typing{Text: "你好"}))
	if got := m.count("POST /element/e/value"); got != 1 {
		t.Errorf("the field was set %d times", got)
	}
}
