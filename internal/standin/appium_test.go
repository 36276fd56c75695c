//go:build devices

package standin

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func TestRealAppium(t *testing.T) {
	appium := StartAppium(t)
	t.Run("android", func(t *testing.T) {
		app := SampleApp()
		a := StartAndroid(t, Options{Screens: app})
		driveSession(t, appium, a.Phone, app, a.Capabilities(), "appId", 3)
		eventually(t, "the server stopped", func() bool { return !a.ServerRunning() })
	})
	t.Run("ios", func(t *testing.T) {
		app := SampleApp()
		i := StartIOS(t, Options{Screens: app})
		driveSession(t, appium, i.Phone, app, i.Capabilities(), "bundleId", 1)
	})
}

func driveSession(t *testing.T, appium *Appium, phone *Phone, app *Memory, capabilities map[string]any, appKey string, scale int) {
	encoded, err := json.Marshal(capabilities)
	must(t, err)
	c := (&client{t: t, base: appium.URL}).open(string(encoded))
	mobile := func(script string) int64 {
		return c.do("POST S/execute/sync", fmt.Sprintf(`{"script":"mobile: %s","args":[{%q:%q}]}`, script, appKey, phone.App)).Int()
	}
	mobile("activateApp")
	if state := mobile("queryAppState"); state != 4 {
		t.Errorf("the app's state is %d, want 4", state)
	}
	c.wantSource(true, "Username", "Sign in")
	field := c.do("POST S/element", `{"using":"id","value":"username"}`).Get(elementKey).String()
	c.do("POST S/element/"+field+"/click", "{}")
	c.do("POST S/element/"+field+"/value", `{"text":"小明 & co"}`)
	if got := c.do("GET S/element/"+field+"/text", "").String(); got != "小明 & co" || app.Text("username") != got {
		t.Errorf("the field shows %q and holds %q", got, app.Text("username"))
	}
	c.do("POST S/actions", tapActions(100*scale, 340*scale))
	c.wantSource(true, "Welcome")
	if want := []string{"Username", "Sign in"}; !slices.Equal(app.Taps(), want) {
		t.Errorf("tapped %q, want %q", app.Taps(), want)
	}
	shot := base64.NewDecoder(base64.StdEncoding, strings.NewReader(c.do("GET S/screenshot", "").String()))
	if size, err := png.DecodeConfig(shot); err != nil || size.Width != 1170 {
		t.Errorf("the screenshot is %+v: %v", size, err)
	}
	mobile("terminateApp")
	if state := mobile("queryAppState"); state != 1 || phone.Running() {
		t.Errorf("the app's state is %d, want 1", state)
	}
	c.do("DELETE S", "")
}
