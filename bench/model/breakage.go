package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"

	"github.com/artemis/artemis/internal/demo"
)

// breakage is how a case's feature is broken: by a planted bug, or by an edit of the traffic.
// No edit makes an error status, so only the case's own checks can catch one.
type breakage struct {
	Bug demo.Bug

	On string // a regular expression for "METHOD /path?query"
	// Request and Response are a regular expression and its replacement.
	Request, Response []string
	// Answer is JSON to reply with, for a request that never reaches the app.
	Answer string
}

func (b breakage) fits(r *http.Request) bool {
	return b.On != "" && regexp.MustCompile(b.On).MatchString(r.Method+" "+r.URL.RequestURI())
}

func (b breakage) serve(reply *httptest.ResponseRecorder, r *http.Request, app backend) {
	if b.Answer != "" {
		reply.Header().Set("Content-Type", "application/json")
		reply.Body.WriteString(b.Answer)
		return
	}
	edit := func(change []string, text []byte) []byte {
		if change == nil {
			return text
		}
		return regexp.MustCompile(change[0]).ReplaceAll(text, []byte(strings.ReplaceAll(change[1], "${PASSWORD}", app.password())))
	}
	body, _ := io.ReadAll(r.Body) // the app refuses one that was cut short
	body = edit(b.Request, body)
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	r.URL.RawQuery = string(edit(b.Request, []byte(r.URL.RawQuery)))
	app.ServeHTTP(reply, r)
	reply.Body = bytes.NewBuffer(edit(b.Response, reply.Body.Bytes()))
}
