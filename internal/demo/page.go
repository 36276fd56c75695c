package demo

import (
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"slices"
)

//go:embed web
var webFiles embed.FS

// boot is what the page knows before its first request.
type boot struct {
	Redesign bool           `json:"redesign"`
	Bugs     []Bug          `json:"bugs"`
	Popups   []Popup        `json:"popups"`
	Fees     map[string]int `json:"fees"`
	Shopper  Shopper        `json:"shopper"`
}

// routePages serves the one page at the path of every screen, so that deep links work.
func (s *Shop) routePages() {
	index := template.Must(template.ParseFS(webFiles, "web/index.html"))
	top, _ := fs.Glob(webFiles, "web/*.js") // fails only for a malformed pattern
	nested, _ := fs.Glob(webFiles, "web/*/*.js")
	modules := slices.Concat(top, nested)

	page := func(w http.ResponseWriter, r *http.Request) {
		data := map[string]any{"Boot": s.bootFor(w, r), "Modules": modules}
		w.Header().Set("Cache-Control", "no-store")
		_ = index.Execute(w, data) // the browser may have left
	}
	s.routes.Handle("GET /web/", http.FileServerFS(webFiles))
	s.routes.HandleFunc("GET /{$}", page)
	for _, screen := range Screens() {
		s.routes.HandleFunc("GET /"+screen, page)
		s.routes.HandleFunc("GET /"+screen+"/{id}", page)
	}
}

func (s *Shop) bootFor(w http.ResponseWriter, r *http.Request) boot {
	s.mu.Lock()
	defer s.mu.Unlock()
	shopper := s.shopperOf(w, r)
	if language := Language(r.URL.Query().Get("lang")); language.known() {
		shopper.Language = language
	}
	return boot{s.options.Build == Redesign, s.options.Bugs, s.options.Popups, deliveryFees(), shopper.clone()}
}
