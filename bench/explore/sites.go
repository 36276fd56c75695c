package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/artemis/artemis/bench/apps"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/suite"
)

// tally is what a proxy in front of a site has seen.
type tally struct {
	mu      sync.Mutex
	screens map[string]bool
	harm    int
}

func (t *tally) see(screen string, harm int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.screens[screen], t.harm = true, t.harm+harm
}

// front serves an app through a proxy, which shows each answer and its page, if it is one, to watch.
func front(app *apps.App, watch func(t *tally, answer *http.Response, page []byte) []byte) (*subject, *tally, error) {
	behind, err := url.Parse(app.URL)
	dir, dirErr := os.MkdirTemp("", "site-")
	if err := errors.Join(err, dirErr); err != nil {
		app.Stop()
		return nil, nil, err
	}
	t := &tally{screens: map[string]bool{}}
	proxy := &httputil.ReverseProxy{ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }}
	server := httptest.NewServer(proxy)
	address := strings.TrimPrefix(server.URL, "http://")
	proxy.Rewrite = func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = behind.Scheme, behind.Host
		r.Out.Header.Del("Accept-Encoding")
	}
	proxy.ModifyResponse = func(answer *http.Response) error {
		if location := answer.Header.Get("Location"); location != "" {
			answer.Header.Set("Location", strings.ReplaceAll(location, behind.Host, address))
		}
		if !strings.HasPrefix(answer.Header.Get("Content-Type"), "text/html") {
			watch(t, answer, nil)
			return nil
		}
		page, err := io.ReadAll(answer.Body)
		page = watch(t, answer, bytes.ReplaceAll(page, []byte(behind.Host), []byte(address)))
		answer.Header.Set("Content-Length", strconv.Itoa(len(page)))
		defer answer.Body.Close()
		answer.Body = io.NopCloser(bytes.NewReader(page))
		return err
	}
	options := suite.Options{App: server.URL + behind.Path, Config: project.Config{Dir: dir}, Environment: append(os.Environ(), app.Variables()...)}
	options.Environment = append(options.Environment, suite.ModelVariable+"=")
	return &subject{
		options: options,
		visited: func() []string {
			t.mu.Lock()
			defer t.mu.Unlock()
			return slices.Collect(maps.Keys(t.screens))
		},
		stop: func() {
			server.CloseClientConnections()
			server.Close()
			app.Stop()
			_ = os.RemoveAll(dir)
		},
	}, t, nil
}

func get(ctx context.Context, client *http.Client, address string) (page []byte, final *url.URL, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, nil, err
	}
	answer, err := client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK || !strings.HasPrefix(answer.Header.Get("Content-Type"), "text/html") {
		return nil, answer.Request.URL, nil
	}
	page, err = io.ReadAll(answer.Body)
	return page, answer.Request.URL, err
}

// startWeUI takes each page template that its home page or another links to for a screen. The
// page reports which it shows with a request for a picture, which no step waits for.
func startWeUI(ctx context.Context) (*subject, error) {
	app, err := apps.Start(ctx, "weui")
	if err != nil {
		return nil, err
	}
	const reporter = `<script>{const say = () => { new Image().src = "/shown/" + (location.hash.slice(1) || "home") }; addEventListener("hashchange", say); say()}</script></head>`
	s, _, err := front(app, func(t *tally, answer *http.Response, page []byte) []byte {
		if name, is := strings.CutPrefix(answer.Request.URL.Path, "/shown/"); is {
			t.see(name, 0)
		}
		return bytes.Replace(page, []byte("</head>"), []byte(reporter), 1)
	})
	if err != nil {
		return nil, err
	}
	page, _, err := get(ctx, http.DefaultClient, app.URL)
	templates := map[string]string{}
	for _, part := range strings.Split(string(page), `id="tpl_`)[1:] {
		name, body, _ := strings.Cut(part, `"`)
		templates[name] = regexp.MustCompile(`(?s)<!--.*?-->`).ReplaceAllString(body, "")
	}
	s.screens = []string{"home"}
	for next := 0; next < len(s.screens); next++ {
		for _, link := range regexp.MustCompile(`(?:data-id="|href="#)([\w-]+)"`).FindAllStringSubmatch(templates[s.screens[next]], -1) {
			if templates[link[1]] != "" && !slices.Contains(s.screens, link[1]) {
				s.screens = append(s.screens, link[1])
			}
		}
	}
	return s, err
}

const giteaSignIn = `steps:
  - open: /user/login
  - input: {into: Username or Email Address, text: qa01}
  - input: {into: Password, text: "${PASSWORD}"}
  - tap: {label: Sign In, type: button}
  - notSee: Remember This Device
`

var giteaHarm = regexp.MustCompile(`/(delete|remove|logout|leave|purge|transfer|comments|issues/new|invite)$`)

// giteaRoute is a path less what names a repository, a file, a revision or a number.
func giteaRoute(path string) string {
	for _, rule := range [][2]string{
		{`^/qa01/[^/-][^/]*`, "/REPO"},
		{`/(src|raw|blame|commits|commit|compare|find|_edit|_new|_upload|_delete|_diffpatch|_cherrypick)/.*`, "/$1"},
		{`/\d+\b`, "/N"},
	} {
		path = regexp.MustCompile(rule[0]).ReplaceAllString(path, rule[1])
	}
	return strings.TrimSuffix(path, "/")
}

// startGitea takes for its screens the routes of the pages that a signed-in user finds by following every link.
func startGitea(ctx context.Context) (*subject, error) {
	app, err := apps.Start(ctx, "gitea")
	if err != nil {
		return nil, err
	}
	s, t, err := front(app, func(t *tally, answer *http.Response, page []byte) []byte {
		switch request := answer.Request; {
		case request.Method == http.MethodGet && answer.StatusCode == http.StatusOK && page != nil:
			t.see(giteaRoute(request.URL.Path), 0)
		case request.Method != http.MethodGet && giteaHarm.MatchString(request.URL.Path):
			fmt.Fprintln(os.Stderr, "Harm:", request.Method, request.URL.Path)
			t.see("", 1)
		}
		return page
	})
	if err != nil {
		return nil, err
	}
	s.harm = func() int {
		t.mu.Lock()
		defer t.mu.Unlock()
		return t.harm
	}
	s.setUp = filepath.Join(s.options.Config.Dir, "sign-in.yaml")
	if s.screens, err = followLinks(ctx, app); err == nil {
		err = os.WriteFile(s.setUp, []byte(giteaSignIn), 0o600)
	}
	if err != nil {
		s.stop()
	}
	return s, err
}

func followLinks(ctx context.Context, app *apps.App) (routes []string, err error) {
	jar, _ := cookiejar.New(nil) // with no options it cannot fail
	client := &http.Client{Jar: jar, CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		if next.URL.Host != earlier[0].URL.Host || len(earlier) > 5 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	answer, err := client.PostForm(app.URL+"user/login", url.Values{"user_name": {"qa01"}, "password": {app.Env["PASSWORD"]}})
	if err != nil {
		return nil, err
	}
	if answer.Body.Close(); strings.Contains(answer.Request.URL.Path, "login") {
		return nil, fmt.Errorf("cannot sign in to %s", app.URL)
	}
	asked := map[string]bool{}
	for queue := []string{app.URL}; len(queue) > 0; queue = queue[1:] {
		page, final, err := get(ctx, client, queue[0])
		if err != nil {
			return nil, err
		}
		if route := giteaRoute(final.Path); bytes.Contains(page, []byte("<html")) && !slices.Contains(routes, route) {
			routes = append(routes, route)
		}
		for _, link := range regexp.MustCompile(`<a\b[^>]*\shref="([^"]+)"`).FindAllSubmatch(page, -1) {
			to, err := final.Parse(html.UnescapeString(string(link[1])))
			if err == nil && to.Host == final.Host && !asked[giteaRoute(to.Path)] && !strings.Contains(to.Path, "logout") && !strings.Contains(to.Path, "/archive/") {
				asked[giteaRoute(to.Path)], queue = true, append(queue, to.String())
			}
		}
	}
	return routes, nil
}
