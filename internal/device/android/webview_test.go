package android

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/screen"
)

const blindPage = `<!doctype html><body style="margin:0;height:3000px">
<button style="position:absolute;left:10vw;top:10vw;width:30vw;height:10vw">Pay</button>
<button style="position:fixed;z-index:9;left:70vw;top:10vw;width:20vw;height:10vw">Beneath</button>
<p style="position:absolute;top:2500px">Far</p>`

func blindScreen() string {
	return appWindow(node("android.webkit.WebView", "[40,300][1040,1300]", "", node("android.webkit.WebView", "[40,300][1040,1300]", "", "")) +
		button("Native", "[700,350][1000,550]"))
}

// startPage shows the page in Chromium, and gives the address of a DevTools socket that lists it as a web view would.
func startPage(t *testing.T) string {
	program, err := web.FindBrowser("")
	if err != nil {
		t.Skipf("skipped: %v", err)
	}
	profile, err := os.MkdirTemp("", "artemis-test-")
	must(t, err)
	browser := exec.Command(program, "--headless", "--no-sandbox", "--remote-debugging-port=0", "--user-data-dir="+profile, "--hide-scrollbars",
		"--disable-background-networking", "--disable-component-update", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"data:text/html,"+url.PathEscape(blindPage))
	must(t, browser.Start())
	t.Cleanup(func() {
		if browser.Process.Signal(os.Interrupt) != nil {
			_ = browser.Process.Kill()
		}
		_ = browser.Wait()
		_ = os.RemoveAll(profile)
	})
	devtools := &url.URL{Scheme: "http"}
	var id string
	_, err = remote.Poll(t.Context(), time.Minute, func() (bool, error) {
		text, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		if port, _, whole := strings.Cut(string(text), "\n"); whole {
			devtools.Host = net.JoinHostPort("127.0.0.1", port)
			id = firstPage(devtools.String())
		}
		return id != "", nil
	})
	must(t, err)
	routes := http.NewServeMux()
	routes.Handle("/", httputil.NewSingleHostReverseProxy(devtools))
	routes.HandleFunc("/json/list", func(w http.ResponseWriter, _ *http.Request) {
		const place = `{"attached":%t,"visible":true,"screenX":40,"screenY":300,"width":1000,"height":1000}`
		fmt.Fprintf(w, `[{"id":"behind","type":"page","description":%q},{"id":%q,"type":"page","description":%q}]`, fmt.Sprintf(place, false), id, fmt.Sprintf(place, true))
	})
	socket := httptest.NewServer(routes)
	t.Cleanup(socket.Close)
	return socket.Listener.Addr().String()
}

func firstPage(address string) string {
	response, err := http.Get(address + "/json/list")
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	var pages []page
	_ = json.NewDecoder(response.Body).Decode(&pages)
	for _, p := range pages {
		if p.Type == "page" {
			return p.ID
		}
	}
	return ""
}

func TestABlindWebViewIsReadOverDevTools(t *testing.T) {
	address, m := startPage(t), newMock(t)
	m.with(func() { m.windows, m.sockets["localabstract:webview_devtools_remote_4242"] = blindScreen(), address })
	d := m.launch()
	var s *screen.Snapshot
	if read, _ := remote.Poll(t.Context(), time.Minute, func() (bool, error) { s = look(t, d); return len(labelled(s, "Far")) > 0 && !s.CutOff, nil }); !read {
		t.Fatal("the page was not read")
	}
	pay := labelled(s, "Pay")[0].Control()
	if want := screen.Box(140, 400, 440, 500); !pay.Visible() || !pay.Bounds.In(want.Inset(-2)) || !want.Inset(2).In(pay.Bounds) {
		t.Errorf("Pay lies at %v, want %v", pay.Bounds, want)
	}
	if points, _ := s.Reach(pay); len(points) == 0 {
		t.Error("Pay cannot be touched")
	}
	for label, want := range map[string]screen.Sight{"Native": screen.Visible, "Beneath": screen.Covered, "Far": screen.Offscreen} {
		if got := labelled(s, label)[0].Sight; got != want {
			t.Errorf("%s is %v, want %v", label, got, want)
		}
	}
}

func TestAWebViewThatCannotBeRead(t *testing.T) {
	broken := httptest.NewServer(http.NotFoundHandler())
	defer broken.Close()
	for address, unsure := range map[string]bool{"": false, broken.Listener.Addr().String(): true} {
		m := newMock(t)
		m.with(func() { m.windows, m.sockets["localabstract:webview_devtools_remote_4242"] = blindScreen(), address })
		tree, err := m.launch().Tree(t.Context())
		must(t, err)
		if drawn := tree.Roots[0].Children[0].Traits.Has(screen.Drawn); !drawn || tree.CutOff != unsure {
			t.Errorf("drawn: %t, cut off: %t", drawn, tree.CutOff)
		}
	}
}
