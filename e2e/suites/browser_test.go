package suites

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"

	"github.com/artemis/artemis/internal/device/web"
)

// site needs both a cookie and local storage to show "Signed in", and counts what is done on it.
type site struct {
	url             string
	signIns, visits atomic.Int32
	onVisit         func(n int32)
}

func newSite(t *testing.T) *site {
	if _, err := web.FindBrowser(os.Getenv(web.BrowserVariable)); err != nil {
		t.Skipf("skipped: %v", err)
	}
	s := &site{onVisit: func(int32) {}}
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		_, err := r.Cookie("session")
		fmt.Fprintf(w, `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><h1 id="state"></h1>
			<script>state.textContent = %v && localStorage.token ? "Signed in" : "Signed out"</script>
			<p><a href="/in" onclick="localStorage.token = 1">Enter</a><p><a href="/" onclick="localStorage.clear()">Forget</a><p><a href="/details">Details</a>`, err == nil)
	})
	mux.HandleFunc("/in", func(w http.ResponseWriter, r *http.Request) {
		s.signIns.Add(1)
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "1", HttpOnly: true})
		http.Redirect(w, r, "/", http.StatusFound)
	})
	mux.HandleFunc("/details", func(w http.ResponseWriter, _ *http.Request) {
		s.onVisit(s.visits.Add(1))
		fmt.Fprint(w, `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><h1>Done</h1>`)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func TestEachBrowserCaseGetsItsOwnCopyOfTheSignedInState(t *testing.T) {
	s := newSite(t)
	r := newRack(t, 0, "setup: prepare.yaml\napp: "+s.url)
	r.write("prepare.yaml", "steps: [tap: Enter, see: Signed in]")
	r.writeMany(3, "steps: [see: Signed in, tap: Forget, see: Signed out, launch, see: Signed out]")
	r.write("flows/case-01.yaml", "reset: clear\nsteps: [see: Signed out]")
	if r.run(0, "3 passed"); s.signIns.Load() != 1 {
		t.Errorf("it signed in %d times", s.signIns.Load())
	}
}

func TestTheCaseOfABrowserThatIsKilledEndsOnce(t *testing.T) {
	s := newSite(t)
	r := newRack(t, 0, "app: "+s.url)
	browser, _ := web.FindBrowser(os.Getenv(web.BrowserVariable))
	r.write("browser", fmt.Sprintf("#!/bin/sh\necho $$ >> '%s'\nexec '%s' \"$@\"\n", r.path("started"), browser))
	r.must(os.Chmod(r.path("browser"), 0o700))
	r.env = append(r.env, web.BrowserVariable+"="+r.path("browser"))
	s.onVisit = func(n int32) {
		if n == 2 {
			killAll(r.read("started"))
		}
	}
	r.writeMany(4, passes)
	expectEachOnce(t, r.run(0, "Started again", "--workers", "2"), 4)
}
