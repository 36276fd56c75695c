package main

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"github.com/artemis/artemis/bench/apps"
	"github.com/artemis/artemis/internal/demo"
)

// backend is an app's server.
type backend interface {
	http.Handler
	firstPage() string
	password() string
	// reset undoes whatever earlier launches did.
	reset(ctx context.Context, c *testCase, broken bool) error
	// record reads the server's own state.
	record(ctx context.Context, place string) (string, error)
	stop()
}

func startBackend(ctx context.Context, name string) (backend, error) {
	if name == "shop" {
		s := &shop{}
		s.current.Store(demo.New(demo.Options{}))
		return s, nil
	}
	app, err := apps.Start(ctx, name)
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(app.URL)
	if err != nil {
		app.Stop()
		return nil, err
	}
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: address.Scheme, Host: address.Host})
	proxy.ErrorLog = log.New(io.Discard, "", 0) // a browser that closes leaves requests behind
	return &realApp{app: app, path: address.Path, proxy: proxy}, nil
}

type shop struct{ current atomic.Pointer[demo.Shop] }

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.current.Load().ServeHTTP(w, r) }

func (*shop) firstPage() string { return "/" }
func (*shop) password() string  { return demo.Password }
func (*shop) stop()             {}

func (s *shop) reset(_ context.Context, c *testCase, broken bool) error {
	language, _, _ := strings.Cut(c.Locale, "-")
	options := demo.Options{Language: demo.Language(language)}
	if broken {
		options.Bugs = []demo.Bug{c.Break.Bug}
	}
	s.current.Store(demo.New(options))
	return nil
}

func (s *shop) record(_ context.Context, place string) (string, error) {
	state, err := json.Marshal(s.current.Load().State())
	return gjson.GetBytes(state, place).String(), err
}

type realApp struct {
	app     *apps.App
	path    string
	proxy   http.Handler
	changed atomic.Bool
}

func (a *realApp) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet {
		a.changed.Store(true)
	}
	a.proxy.ServeHTTP(w, r)
}

func (a *realApp) firstPage() string { return a.path }
func (a *realApp) password() string  { return a.app.Env["PASSWORD"] }
func (a *realApp) stop()             { a.app.Stop() }

func (a *realApp) reset(ctx context.Context, _ *testCase, _ bool) error {
	if !a.changed.Swap(false) {
		return nil
	}
	return a.app.Reset(ctx)
}

func (a *realApp) record(ctx context.Context, place string) (string, error) {
	address, path, _ := strings.Cut(place, " ")
	reply, err := a.app.Get(ctx, "api/v1/"+address)
	return gjson.GetBytes(reply, path).String(), err
}
