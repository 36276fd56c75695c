package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

//go:embed witness.js
var witnessScript string

const launchCookie = "witness"

// witness stands between the browser and an app. It gives each launch a fresh app, breaks
// the case's feature if asked to, and knows whether the latest launch did what the case says.
type witness struct {
	URL string

	server *httptest.Server
	app    backend
	c      *testCase
	broken bool

	mu      sync.Mutex
	reached int   // how many of the case's states the latest launch has been through
	fault   error // of the benchmark, not of Artemis
}

func newWitness(app backend, c *testCase, broken bool) *witness {
	w := &witness{app: app, c: c, broken: broken}
	w.server = httptest.NewServer(w)
	w.URL = w.server.URL + app.firstPage()
	return w
}

func (w *witness) close() {
	w.server.CloseClientConnections()
	w.server.Close()
}

func (w *witness) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/.witness" {
		w.advance(r.URL.Query().Get("holding"))
		out.Header().Set("Cache-Control", "no-store")
		return
	}
	if _, err := r.Cookie(launchCookie); err != nil && r.Header.Get("Sec-Fetch-Dest") == "document" {
		w.launch(r.Context())
		http.SetCookie(out, &http.Cookie{Name: launchCookie, Value: "1", Path: "/"})
	}
	r.Header.Del("Accept-Encoding") // so that replies can be edited
	if w.c.Locale != "" {
		r.Header.Set("Accept-Language", w.c.Locale)
	}
	breaks := w.broken && w.c.Break.fits(r)
	if !breaks && r.Header.Get("Sec-Fetch-Dest") != "document" {
		w.app.ServeHTTP(out, r)
		return
	}
	reply := httptest.NewRecorder()
	if breaks {
		w.c.Break.serve(reply, r, w.app)
	} else {
		w.app.ServeHTTP(reply, r)
	}
	for name, values := range reply.Header() {
		out.Header()[name] = append(out.Header()[name], values...)
	}
	out.Header().Del("Content-Length")
	out.WriteHeader(reply.Code)
	_, _ = out.Write(bytes.Replace(reply.Body.Bytes(), []byte("</head>"), []byte(w.script()+"</head>"), 1)) // the browser may have left
}

func (w *witness) script() string {
	states := "() => " + strings.Join(w.c.States, ", () => ")
	return fmt.Sprintf("<script>(%s)(({ has, shows, at, field }) => [%s])</script>", witnessScript, states)
}

// launch starts the app and the record of its states afresh.
func (w *witness) launch(ctx context.Context) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.reached = 0
	if err := w.app.reset(context.WithoutCancel(ctx), w.c, w.broken); err != nil {
		w.fault = fmt.Errorf("resetting the app: %w", err)
	}
}

// advance takes a 1 or a 0 for each of the case's states.
func (w *witness) advance(holding string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.reached < len(holding) && holding[w.reached] == '1' {
		w.reached++
	}
}

// shortfall says what the latest launch left undone, or "" if the app did all that the case says.
func (w *witness) shortfall(ctx context.Context) (string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.fault != nil {
		return "", w.fault
	}
	if w.reached < len(w.c.States) {
		return "the page never had " + w.c.States[w.reached], nil
	}
	for _, place := range slices.Sorted(maps.Keys(w.c.Record)) {
		held, err := w.app.record(ctx, place)
		if err != nil {
			return "", err
		}
		if held != w.c.Record[place] {
			return fmt.Sprintf("the server has %q for %s, not %q", held, place, w.c.Record[place]), nil
		}
	}
	return "", nil
}
