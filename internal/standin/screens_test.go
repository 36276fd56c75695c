package standin

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/testenv"
)

func TestWebAppAsNativeViews(t *testing.T) {
	url, shop, stop, err := demo.Serve(demo.Options{Popups: []demo.Popup{demo.Consent}})
	must(t, err)
	defer stop()
	a := StartAndroid(t, Options{Screens: StartWeb(t, url), ServerInstalled: true})
	must(t, a.Launch())
	c := startServer(t, a)
	use := func(xpath, action, body string) {
		t.Helper()
		var id string
		eventually(t, xpath+" showed", func() bool {
			id = c.do("POST S/elements", `{"strategy":"xpath","selector":"`+xpath+`"}`).Get("0." + elementKey).String()
			return id != ""
		})
		c.do("POST S/element/"+id+"/"+action, body)
	}
	eventually(t, "the dialog showed", func() bool { return strings.Contains(c.do("GET S/source", "").String(), "Accept") })
	c.wantSource(false, "EditText")
	use("//*[@clickable='true']/*[contains(@text,'Accept')]", "click", "{}")
	use("//android.widget.EditText[@password='false']", "value", `{"text":"`+demo.Username+`"}`)
	use("//android.widget.EditText[@password='true']", "value", `{"text":"`+demo.Password+`"}`)
	c.wantSource(true, `text="qa01"`, strings.Repeat("•", len(demo.Password)))
	c.do("POST S/back", "{}")
	use("//*[@clickable='true']/*[@text='Sign in']", "click", "{}")
	eventually(t, "the shopper signed in", func() bool { return shop.State().Shoppers[0].SignedIn })
}

func TestUncaughtExceptionKillsAWebApp(t *testing.T) {
	page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><meta name="viewport" content="width=device-width">
			<progress></progress><button style="position:fixed;inset:200px 0" onclick="null.pay()">Pay</button>`)
	}))
	defer page.Close()
	i, c := startSession(t, StartWeb(t, page.URL))
	eventually(t, "the page showed", func() bool { return strings.Contains(c.do("GET S/source", "").String(), `label="Pay"`) })
	c.wantSource(true, "XCUIElementTypeActivityIndicator")
	c.do("POST S/element/"+c.do("POST S/element", `{"using":"name","value":"Pay"}`).Get(elementKey).String()+"/click", "{}")
	eventually(t, "the app died", func() bool { return !i.Running() })
}

func TestGraphOnAPhone(t *testing.T) {
	folders, err := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus", "graphs"), "*", "states"))
	must(t, err)
	for _, folder := range folders {
		g, err := LoadGraph(filepath.Dir(folder))
		must(t, err)
		a := StartAndroid(t, Options{Screens: g, App: g.App})
		got, _ := adb(t, a, "shell", "monkey -p "+g.App+" 1; uiautomator dump /dev/tty")
		for v := range g.states[g.first].all() {
			if !strings.Contains(got, `class="`+v.Class+`"`) || !strings.Contains(got, `resource-id="`+v.ID+`"`) {
				t.Errorf("%s lacks its %s %q", g.App, v.Class, v.ID)
			}
		}
	}
}

func TestGraphs(t *testing.T) {
	folders, err := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus", "graphs"), "*", "output", "*"))
	must(t, err)
	for _, folder := range folders {
		g, err := LoadGraph(folder)
		must(t, err)
		must(t, g.Start(t.Context(), true))
		taps := 0
		for from, edges := range g.edges {
			for _, e := range edges {
				at := screen.Centre(e.bounds)
				if hit := g.states[from].hit(at); g.states[from] == nil || e.action != "touch" || hit != nil && hit.Role == screen.Input {
					continue
				}
				g.enter(from)
				must(t, g.Touch(t.Context(), device.Gesture{Kind: device.Tap, From: at}))
				taps++
			}
		}
		must(t, g.Press(t.Context(), "Tab"))
		if recorded, unrecorded := g.Counts(); taps == 0 || recorded != taps || unrecorded != 1 {
			t.Errorf("%s: of %d recorded taps and one other key, %d followed an edge and %d did not", g.App, taps, recorded, unrecorded)
		}
	}
}
