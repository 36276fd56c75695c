package e2e

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

//go:embed testdata/prelude.html
var prelude string

// site serves one script's pages, and counts what they say was really done to them.
type site struct {
	dir   string
	mu    sync.Mutex
	deeds map[string]int
}

type siteKey struct{}

func serve(env *testscript.Env) {
	s := &site{dir: env.WorkDir, deeds: map[string]int{}}
	mux := http.NewServeMux()
	mux.HandleFunc("/", s.page)
	mux.HandleFunc("/did", s.note)
	mux.HandleFunc("/ask", answer)
	server := httptest.NewServer(mux)
	env.Defer(func() {
		server.CloseClientConnections()
		server.Close()
	})
	env.Values[siteKey{}] = s
	env.Setenv("APP", server.URL)
	env.Setenv("OTHER", strings.Replace(server.URL, "127.0.0.1", "localhost", 1))
}

func siteOf(ts *testscript.TestScript) *site { return ts.Value(siteKey{}).(*site) }

// page serves /name from name.html with the prelude, unless it has a doctype of its own.
func (s *site) page(w http.ResponseWriter, r *http.Request) {
	file := filepath.Join(s.dir, filepath.FromSlash(path.Clean(r.URL.Path)))
	markup, err := os.ReadFile(file + ".html")
	if err != nil {
		http.ServeFile(w, r, file)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if policy := r.FormValue("csp"); policy != "" {
		w.Header().Set("Content-Security-Policy", policy)
	}
	if !strings.HasPrefix(string(markup), "<!doctype") {
		fmt.Fprint(w, prelude)
	}
	_, _ = w.Write(markup)
}

func (s *site) note(_ http.ResponseWriter, r *http.Request) {
	deed, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.deeds[string(deed)]++
}

// answer waits for ms, then gives the status, a redirect to another address, or a stream of this type.
func answer(w http.ResponseWriter, r *http.Request) {
	ms, _ := strconv.Atoi(r.FormValue("ms"))
	select {
	case <-time.After(time.Duration(ms) * time.Millisecond):
	case <-r.Context().Done():
		return
	}
	switch to, stream := r.FormValue("to"), r.FormValue("stream"); {
	case to != "":
		http.Redirect(w, r, to, http.StatusFound)
	case stream != "":
		w.Header().Set("Content-Type", stream)
		fmt.Fprint(w, "data: first\n\n")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	default:
		status, _ := strconv.Atoi(r.FormValue("status"))
		w.WriteHeader(cmp.Or(status, http.StatusOK))
	}
}

func did(ts *testscript.TestScript, want []string) {
	s := siteOf(ts)
	s.mu.Lock()
	deeds := maps.Clone(s.deeds)
	clear(s.deeds)
	s.mu.Unlock()
	var got []string
	for deed, count := range deeds {
		got = append(got, fmt.Sprintf("%s=%d", deed, count))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		ts.Fatalf("the pages did %q, not %q", got, want)
	}
}

func await(ts *testscript.TestScript, args []string) {
	s := siteOf(ts)
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
		s.mu.Lock()
		done := s.deeds[args[0]] > 0
		s.mu.Unlock()
		if done {
			return
		}
	}
	ts.Fatalf("no page did %q", args[0])
}
