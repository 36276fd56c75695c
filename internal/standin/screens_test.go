package standin

import (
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
