package apps

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
)

// ownOriginOnly keeps a page from loading anything from another host.
const ownOriginOnly = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"

func startAdminLTE(ctx context.Context, version string) (*App, error) {
	dir, err := NPM(ctx, "admin-lte", version)
	if err != nil {
		return nil, err
	}
	return serve(http.FileServer(http.Dir(dir)), "/"), nil
}

func startWeUI(ctx context.Context, version string) (*App, error) {
	weui, err := NPM(ctx, "weui", version)
	if err != nil {
		return nil, err
	}
	widgets, err := NPM(ctx, "weui.js", "1.2.28")
	if err != nil {
		return nil, err
	}
	page, err := os.ReadFile(filepath.Join(weui, "dist", "example", "index.html"))
	if err != nil {
		return nil, err
	}
	// The page takes two scripts from a CDN: WeChat's bridge, which it can do without, and weui.js.
	page = regexp.MustCompile(`<script[^>]*jweixin[^>]*></script>`).ReplaceAll(page, nil)
	page = regexp.MustCompile(`https://[^"]*/weui\.min\.js`).ReplaceAll(page, []byte("/widgets/weui.min.js"))

	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(filepath.Join(weui, "dist"))))
	mux.Handle("/widgets/", http.StripPrefix("/widgets", http.FileServer(http.Dir(filepath.Join(widgets, "dist")))))
	mux.HandleFunc("/example/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	return serve(mux, "/example/"), nil
}

// serve runs a site on a free loopback port; path is its first page.
func serve(site http.Handler, path string) *App {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", ownOriginOnly)
		site.ServeHTTP(w, r)
	}))
	return &App{URL: server.URL + path, stop: server.Close}
}
