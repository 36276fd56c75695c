package popup

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/screen"
)

type browser struct {
	*web.Device
	t *testing.T
}

func startBrowser(t *testing.T) browser {
	if _, err := web.FindBrowser(""); err != nil {
		t.Skip(err)
	}
	d, err := web.Start(web.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { d.Close() })
	return browser{d, t}
}

func (b browser) must(err error) {
	if b.t.Helper(); err != nil {
		b.t.Fatal(err)
	}
}

// await gives the first screen at rest of which ready holds.
func (b browser) await(ready func(*screen.Snapshot) bool) *screen.Snapshot {
	b.t.Helper()
	for range 200 {
		time.Sleep(50 * time.Millisecond)
		tree, err := b.Tree(b.t.Context())
		if errors.Is(err, device.ErrNotReady) {
			continue
		}
		b.must(err)
		if s := screen.New(tree); !tree.Activity.Moving && ready(s) {
			return s
		}
	}
	b.t.Fatal("the screen that was awaited did not come")
	return nil
}

func (b browser) tap(e *screen.Element) {
	b.must(b.Touch(b.t.Context(), device.Gesture{Kind: device.Tap, From: screen.Centre(e.Shown)}))
}

// dismiss closes the next dialog by rule.
func (b browser) dismiss(want Kind) {
	s := b.await(func(s *screen.Snapshot) bool { return s.Dialog != nil })
	found, ok := Match(s, nil, Builtin())
	if !ok || found.Rule.Kind != want {
		b.t.Fatalf("got %q, want %s:\n%s", found.Rule.Kind, want, s.Text())
	}
	b.t.Logf("%s: %s", want, found.Button)
	b.tap(found.Button)
	b.await(func(s *screen.Snapshot) bool { return s.Dialog == nil && s.Activity.Requests == 0 })
}

func TestDemoShop(t *testing.T) {
	b := startBrowser(t)
	for _, language := range []demo.Language{demo.English, demo.Chinese} {
		url, _, stop, err := demo.Serve(demo.Options{Language: language, Popups: demo.Popups()})
		b.must(err)
		t.Cleanup(stop)
		b.must(b.Launch(t.Context(), device.App{Ref: url}))
		b.dismiss(Consent)
		texts := []string{demo.Username, demo.Password}
		for _, e := range b.await(func(s *screen.Snapshot) bool { return !s.IsBlank() }).Listed() {
			if e.Role == screen.Input {
				b.tap(e)
				b.must(b.Type(t.Context(), device.Typing{Field: e.Node, Text: texts[0]}))
				texts = texts[1:]
			}
		}
		b.must(b.Press(t.Context(), "Enter"))
		b.dismiss(Promotion)
		for path, kind := range map[string]Kind{"/settings": Update, "/account": Rating, "/checkout": Permission} {
			b.must(b.Open(t.Context(), url+path))
			b.dismiss(kind)
		}
	}
}

func TestLayersThatAreNotDeclared(t *testing.T) {
	const (
		top   = `position:fixed;left:0;right:0;top:0;height:200px;background:#eee`
		scrim = `position:fixed;inset:0;background:#0008`
		sheet = `position:fixed;left:0;right:0;bottom:0;background:#fff`
		offer = `<h2>Spring sale</h2><p>30% off <b>everything</b></p><button>Shop now</button><button>Not now</button>`
	)
	b := startBrowser(t)
	for _, c := range []struct{ page, want string }{
		{`<div style="` + top + `"><p>We use <a href=#>cookies</a> here.</p><div><button>Accept</button></div></div>`, "consent: Accept"},
		{`<div style="` + top + `"><span>本网站使用 Cookie</span><span onclick="">知道了</span></div>`, "consent: 知道了"},
		{`<div style="` + top + `;position:absolute">` + offer + `</div>`, "promotion: Not now"},
		{`<div style="` + scrim + `"></div><div style="` + sheet + `">` + offer + `</div>`, "promotion: Not now"},
		{`<div style="position:fixed;inset:0"></div><div style="` + sheet + `">` + offer + `</div>`, "promotion: Not now"},
		{`<div style="` + scrim + `"><div style="` + sheet + `"><p>Special offer</p><button aria-label=Close>×</button></div></div>`, "promotion: ×"},
		{`<div style="` + scrim + `"><div style="` + sheet + `"><p>Payment failed</p>` + offer + `</div></div>`, "error"},
		{`<div style="` + top + `"><p>Something went wrong</p>` + offer + `</div>`, ""},
		{`<div style="` + top + `;position:absolute">Notice</div><div style="margin-top:250px">` + offer + `</div>`, ""},
		{`<div style="` + scrim + `"></div><nav style="` + sheet + `;top:0;right:90px">` + offer + `</nav>`, ""},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `<!doctype html><meta charset=utf-8><meta name=viewport content="width=device-width"><button id=target>Orders</button>`, c.page)
		}))
		t.Cleanup(server.Close)
		b.must(b.Launch(t.Context(), device.App{Ref: server.URL}))
		isTarget := func(e *screen.Element) bool { return e.ID == "target" }
		s := b.await(func(s *screen.Snapshot) bool { return slices.ContainsFunc(s.Elements, isTarget) })
		_, blocker := s.Reach(s.Elements[slices.IndexFunc(s.Elements, isTarget)])
		if got := judge(s, blocker, Builtin()); blocker == nil || got != c.want {
			t.Errorf("%s: got %q, want %q:\n%s", c.page, got, c.want, s.Text())
		}
	}
}
