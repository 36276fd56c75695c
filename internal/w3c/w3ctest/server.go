// Package w3ctest is a scripted WebDriver server on loopback, for tests.
package w3ctest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Refusal is the answer of a command that fails.
type Refusal struct {
	Status        int
	Code, Message string
}

// Fault is an answer that is none.
type Fault int

// The faults.
const (
	Drop  Fault = iota + 1 // takes the request and hangs up
	Stall                  // sends the headers and then nothing
)

// Server answers by route: "GET /source" with or without a session, or "mobile: NAME".
// It refuses a route that has no answer.
type Server struct {
	URL string

	mu      sync.Mutex
	answers map[string][]any
	routes  []string
	bodies  []string
}

// New starts a server that can begin and end a session.
func New(t testing.TB) *Server {
	s := &Server{answers: map[string][]any{}}
	s.On("POST /session", map[string]any{"sessionId": "s1", "capabilities": map[string]any{}})
	s.On("DELETE /session", nil)
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

// On sets a route's answers, of which the last is repeated. Each is a value, a Refusal,
// a Fault, or a func() any that gives one of those.
func (s *Server) On(route string, first any, later ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers[route] = append([]any{first}, later...)
}

// Routes gives the routes that were called since the last Reset.
func (s *Server) Routes() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.routes)
}

// Bodies gives the body of each call of a route since the last Reset.
func (s *Server) Bodies(route string) (bodies []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, called := range s.routes {
		if called == route {
			bodies = append(bodies, s.bodies[i])
		}
	}
	return bodies
}

// Reset forgets the calls.
func (s *Server) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes, s.bodies = nil, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer := s.next(r)
	if later, ok := answer.(func() any); ok {
		answer = later()
	}
	switch outcome := answer.(type) {
	case Fault:
		if outcome == Stall {
			fmt.Fprint(w, `{"value":`)
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
		panic(http.ErrAbortHandler)
	case Refusal:
		w.WriteHeader(outcome.Status)
		answer = map[string]string{"error": outcome.Code, "message": outcome.Message}
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"value": answer})
}

func (s *Server) next(r *http.Request) any {
	body, _ := io.ReadAll(r.Body)
	path := strings.TrimPrefix(r.URL.Path, "/session/s1")
	if path == "" {
		path = "/session"
	}
	route := r.Method + " " + path
	var execute struct{ Script string }
	if json.Unmarshal(body, &execute) == nil && execute.Script != "" {
		route = execute.Script
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes, s.bodies = append(s.routes, route), append(s.bodies, strings.TrimSpace(string(body)))
	answers := s.answers[route]
	if len(answers) == 0 {
		return Refusal{http.StatusNotFound, "unknown command", route}
	}
	if len(answers) > 1 {
		s.answers[route] = answers[1:]
	}
	return answers[0]
}
