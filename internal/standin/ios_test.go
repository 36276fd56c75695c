package standin

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func tapActions(x, y int) string {
	return fmt.Sprintf(`{"actions":[{"type":"pointer","id":"finger","parameters":{"pointerType":"touch"},"actions":[
		{"type":"pointerMove","duration":0,"x":%d,"y":%d},{"type":"pointerDown","button":0},{"type":"pointerUp","button":0}]}]}`, x, y)
}

func startSession(t *testing.T, screens Screens) (*IOS, *client) {
	t.Helper()
	i := StartIOS(t, Options{Screens: screens})
	c := (&client{t: t, base: i.URL}).open(`{"bundleId":"com.example.shop","waitForIdleTimeout":0}`)
	c.do("POST S/appium/settings", `{"settings":{"animationCoolOffTimeout":0}}`)
	return i, c
}

func TestWebDriverAgent(t *testing.T) {
	app := SampleApp()
	i, c := startSession(t, app)
	c.wantSource(true, `value="Username" name="username"`, `x="16" y="156" width="358" height="48"`)
	c.expect(400, "POST S/wda/keys", `{"value":["a"]}`)
	c.do("POST S/wda/tap", `{"x":100,"y":230}`)
	c.expect(500, "POST S/wda/keys", `{"value":"a"}`)
	c.do("POST S/wda/keys", `{"value":["密","码x","\b"]}`)
	c.wantSource(true, `value="••"`, "XCUIElementTypeKeyboard")
	c.expect(400, "POST S/wda/keyboard/dismiss", "{}")
	if root := c.do("GET /source?format=json&excluded_attributes=visible", ""); root.Get("isEnabled").Raw != `"1"` || root.Get("isVisible").Exists() {
		t.Errorf("the JSON source is %.300s", root.Raw)
	}

	c.expect(404, "GET /alert/text", "")
	i.ShowSystemDialog("Use the camera?", "Don’t Allow", "Allow")
	c.wantSource(false, "Use the camera?")
	c.do("POST S/appium/settings", `{"settings":{"respectSystemAlerts":true}}`)
	c.wantSource(true, "Use the camera?", springBoard)
	c.do("POST /alert/accept", "{}")

	c.do("POST S/actions", tapActions(100, 510))
	c.expect(400, "GET S/source", "")
	if want := []string{"Password", "Crash"}; !slices.Equal(app.Taps(), want) {
		t.Errorf("tapped %q, want %q", app.Taps(), want)
	}
}

func TestUnknownRoutesAreRecorded(t *testing.T) {
	i, err := NewIOS(Options{})
	must(t, err)
	defer i.Unplug()
	c := (&client{t: t, base: i.URL}).open("{}")
	c.expect(404, "POST S/wda/homescreen", "{}")
	if unknown := i.Unknown(); len(unknown) != 1 || !strings.HasSuffix(unknown[0], "/wda/homescreen") {
		t.Errorf("recorded %q", unknown)
	}
}

func TestPoorFields(t *testing.T) {
	for _, field := range []struct {
		lose, limit int
		want        string
	}{{0, 0, "0123456789"}, {5, 0, "01235678"}, {0, 3, "012"}} {
		app := SampleApp()
		i, c := startSession(t, app)
		i.LoseKeys(field.lose)
		i.LimitFields(field.limit)
		c.do("POST S/wda/tap", `{"x":100,"y":180}`)
		c.do("POST S/wda/keys", `{"value":["0123456789"]}`)
		if got := app.Text("username"); got != field.want {
			t.Errorf("%+v holds %q", field, got)
		}
	}
}

func TestKeyboardAndRotation(t *testing.T) {
	rows := []*View{}
	for n := range 12 {
		rows = append(rows, &View{Role: "input", ID: fmt.Sprint("field", n)})
	}
	app := NewMemory("form", map[string]Frame{"form": {Root: Column(rows...)}})
	i, c := startSession(t, app)
	c.do("POST S/wda/tap", `{"x":100,"y":120}`)
	c.do("POST S/wda/tap", `{"x":20,"y":580}`)
	if got := app.Text("field0"); got != "q" {
		t.Errorf("a tap on a covered field typed %q, want the key above it", got)
	}
	c.do("POST S/wda/keys", `{"value":["\n"]}`)
	c.do("POST S/wda/tap", `{"x":100,"y":730}`)
	if rect := c.do("GET S/element/"+c.do("GET S/element/active", "").Get(elementKey).String()+"/rect", ""); rect.Get("y").Int() != 562-48 {
		t.Errorf("the focused field is at %s, want it just above the keyboard", rect)
	}
	c.do("POST S/wda/keys", `{"value":["\n"]}`)
	i.Rotate(true)
	c.do("POST S/wda/tap", `{"x":800,"y":83}`)
	if want := []string{"field0", "field11", "field1"}; !slices.Equal(app.Taps(), want) {
		t.Errorf("tapped %q, want %q", app.Taps(), want)
	}
}

func TestFaults(t *testing.T) {
	platforms := map[string]func(*testing.T, *Memory) (*Phone, *client, int){
		"ios": func(t *testing.T, app *Memory) (*Phone, *client, int) {
			i, c := startSession(t, app)
			return i.Phone, c, 1
		},
		"android": func(t *testing.T, app *Memory) (*Phone, *client, int) {
			a := StartAndroid(t, Options{Screens: app, ServerInstalled: true})
			must(t, a.Launch())
			return a.Phone, startServer(t, a), 3
		},
	}
	for name, start := range platforms {
		for _, fault := range Faults() {
			t.Run(name+"/"+string(fault), func(t *testing.T) {
				app := SampleApp()
				phone, c, scale := start(t, app)
				phone.FailAt(2, fault)
				c.do("GET S/screenshot", "")
				c.wantSource(true, "Sign in")
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				if fault == Stall {
					go func() {
						for ctx.Err() == nil && len(app.Taps()) == 0 {
							time.Sleep(20 * time.Millisecond)
						}
						time.AfterFunc(50*time.Millisecond, cancel)
					}()
				}
				if _, _, err := c.try(ctx, "POST S/actions", tapActions(100*scale, 340*scale)); err == nil || phone.FaultPending() {
					t.Error("the call went through")
				}
				survives := fault != DeadServer && fault != Unplug
				if _, _, err := c.try(t.Context(), "GET /status", ""); (err == nil) != survives || (len(app.Taps()) == 1) != survives {
					t.Errorf("afterwards the taps are %q and the status is %v", app.Taps(), err)
				}
			})
		}
	}
}
