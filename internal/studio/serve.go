package studio

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"path"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/page"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

//go:embed desk
var desk embed.FS

// Listen serves the studio on a loopback port, which 0 leaves to the system, until it is
// closed. The address that it gives holds the token.
func (s *Studio) Listen(port int) (address string, err error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return "", err
	}
	// The token is in the path, since a cookie would also go to an app under test on another port.
	token := rand.Text()
	server := &http.Server{Handler: guard(listener.Addr(), token, s.routes()), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(s.ctx, func() { server.Close() })
	go func() { _ = server.Serve(listener) }() // it ends when it is closed
	return fmt.Sprintf("http://%s/%s/", listener.Addr(), token), nil
}

// guard lets through only what the studio's own page asks. Another site may point its name
// at loopback, or have the browser post here.
func guard(own net.Addr, token string, next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(own.String())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Cache-Control": "no-store", "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff",
			"Content-Security-Policy": "frame-ancestors 'none'", "Cross-Origin-Resource-Policy": "same-origin",
		} {
			w.Header().Set(name, value)
		}
		given, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		case r.Host != own.String() && r.Host != "localhost:"+port:
			http.Error(w, "The studio answers only at its own address.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The studio answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(w, "Open the address that artemis studio printed when it started.", http.StatusForbidden)
		case r.URL.Path == "/"+token:
			http.Redirect(w, r, r.URL.Path+"/", http.StatusFound)
		default:
			http.StripPrefix("/"+token, next).ServeHTTP(w, r)
		}
	})
}

func (s *Studio) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.servePage)
	mux.HandleFunc("GET /state", s.serveState)
	mux.HandleFunc("GET /runs/{run}/{file...}", s.serveRun)
	for name, handler := range map[string]http.HandlerFunc{
		"flows": command(s.listFlows), "open": command(s.openFlow), "create": command(s.createFlow),
		"check": command(s.checkFlow), "save": command(s.saveFlow), "give": command(s.give),
		"launch": command(s.launch), "look": command(s.look), "do": command(s.do),
		"run": command(s.run), "hold": command(s.hold), "answer": command(s.answer), "stop": command(s.stop),
		"write": command(s.write), "runs": command(s.listRuns), "review": command(s.review), "settle": command(s.settle),
	} {
		mux.HandleFunc("POST /"+name, handler)
	}
	return mux
}

// nothing is what a command takes or gives when it needs no more.
type nothing struct{}

// command serves a function as JSON in and JSON out. Its error is text for a person.
func command[In, Out any](do func(In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// A browser sends a request again when its connection drops, which could repeat an action.
		defer func() {
			if cause := recover(); cause != nil {
				log.Printf("%v\n%s", cause, debug.Stack())
				http.Error(w, "Artemis has a fault of its own. The terminal has the details.", http.StatusInternalServerError)
			}
		}()
		var in In
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 4*flow.MaxFileSize)).Decode(&in); err != nil {
			http.Error(w, "The request is too large, or is not what the studio's page sends.", http.StatusBadRequest)
			return
		}
		out, err := do(in)
		if faults, are := errors.AsType[flow.Faults](err); are {
			http.Error(w, faults.Error(), http.StatusConflict)
		} else if err != nil {
			http.Error(w, words.Sentence(err.Error()), http.StatusConflict)
		} else {
			sendJSON(w, out)
		}
	}
}

func sendJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // the page has gone
}

func (s *Studio) servePage(w http.ResponseWriter, _ *http.Request) {
	name := filepath.Base(s.dir)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	data := map[string]any{"project": name, "knowsApp": s.options.App != "" || len(s.options.Config.App) > 0}
	_ = page.Page{ // the page has gone
		Title: name + " · Artemis Studio", Sources: []fs.FS{desk}, Entry: "desk/main.js",
		Data: func(w io.Writer) error { return json.NewEncoder(w).Encode(data) },
	}.Write(w)
}

func (s *Studio) serveState(w http.ResponseWriter, r *http.Request) {
	version, _ := strconv.Atoi(r.URL.Query().Get("after")) // with none, it is the first
	if now, err := s.stateAfter(r.Context(), version); err == nil {
		sendJSON(w, now)
	}
}

// serveRun gives a run's report, pictures and flows. The report is made anew, since a page
// that was found in a folder could do all that the studio's own can.
func (s *Studio) serveRun(w http.ResponseWriter, r *http.Request) {
	dir, err := s.runDir(r.PathValue("run"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	name := r.PathValue("file")
	if name == "" {
		run, err := trace.ReadOutlines(dir)
		if err == nil {
			err = report.WritePage(w, dir, run)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
		}
		return
	}
	kind := map[string]string{".jpg": "image/jpeg", ".yaml": "text/plain; charset=utf-8"}[path.Ext(name)]
	content, err := s.read(filepath.Join(dir, name))
	if kind == "" || !fs.ValidPath(name) || err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", kind)
	_, _ = w.Write(content) // the page has gone
}
