package w3c_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
	"github.com/artemis/artemis/internal/w3c/w3ctest"
)

func connect(t *testing.T, options w3c.Options) *w3c.Client {
	t.Helper()
	client, err := w3c.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

var tap = device.Gesture{Kind: device.Tap}

func TestAReadIsRepeatedThreeTimes(t *testing.T) {
	for _, loss := range []any{w3ctest.Drop, w3ctest.Refusal{Status: http.StatusBadGateway}} {
		for losses, wantOK := range map[int]bool{3: true, 4: false} {
			server := w3ctest.New(t)
			answers := append(slices.Repeat([]any{loss}, losses), "tree")
			server.On("GET /source", answers[0], answers[1:]...)
			var source string
			err := connect(t, w3c.Options{URL: server.URL, Fresh: true}).Get(t.Context(), "/source", &source)
			if (source == "tree") != wantOK || errors.Is(err, w3c.ErrLost) == wantOK || len(server.Routes()) != 4 {
				t.Errorf("%d of %v: got %q, %v after %d calls", losses, loss, source, err, len(server.Routes()))
			}
		}
	}
}

func TestAnActionIsSentOnce(t *testing.T) {
	for name, c := range map[string]struct {
		answer any
		want   error
	}{
		"a dropped reply":    {w3ctest.Drop, w3c.ErrLost},
		"a gateway's error":  {w3ctest.Refusal{Status: http.StatusGatewayTimeout}, w3c.ErrLost},
		"a stalled body":     {w3ctest.Stall, context.DeadlineExceeded},
		"an answer of false": {false, w3c.ErrDeclined},
	} {
		t.Run(name, func(t *testing.T) {
			server := w3ctest.New(t)
			server.On("POST /actions", c.answer, nil)
			// The session's request leaves a connection to be used again.
			session, err := connect(t, w3c.Options{URL: server.URL, Timeout: time.Second}).NewSession(t.Context(), nil, nil)
			if err != nil {
				t.Fatal(err)
			}
			if err := session.Touch(t.Context(), tap); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			if sent := len(server.Bodies("POST /actions")); sent != 1 {
				t.Errorf("sent %d times", sent)
			}
		})
	}
}

func TestWhatIsNoAnswerIsAnError(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"not WebDriver's": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") },
		"check the":       func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") },
		"empty answer":    func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"value":null}`) },
		"wrong form":      func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"value":7}`) },
		"unknown error":   func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"value":{"error":"unknown error"}}`) },
		"HTTP 307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/again", http.StatusTemporaryRedirect)
		},
		"more than 64 MB": func(w http.ResponseWriter, _ *http.Request) {
			for block := strings.Repeat(" ", 1<<20); ; {
				if _, err := io.WriteString(w, block); err != nil {
					return
				}
			}
		},
	} {
		var source string
		err := connect(t, w3c.Options{URL: serve(t, handler)}).Get(t.Context(), "/source", &source)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestErrorsHoldNoSecrets(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		user, password, _ := r.BasicAuth()
		if user != "ann" || password != "p@ss-1" || !strings.HasPrefix(r.RequestURI, "/wd/hub/") {
			t.Errorf("got %s:%s at %s", user, password, r.RequestURI)
		}
		if strings.HasSuffix(r.URL.Path, "/drop") {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(http.StatusBadRequest)
		message := fmt.Sprint("no ", password, r.Header.Get("Authorization"), r.URL.RawQuery, string(body))
		_ = json.NewEncoder(w).Encode(map[string]any{"value": map[string]string{"error": w3c.InvalidElementState, "message": message}})
	})
	address = strings.Replace(address, "//", "//ann:p%40ss-1@", 1) + "/wd/hub/?access_key=query-2"
	client := connect(t, w3c.Options{URL: address, Secrets: []string{"cloud-3"}})
	_, unparsed := w3c.New(w3c.Options{URL: "https://ann:p@ss-1#x%zz@host"})
	typed := client.Enter(t.Context(), "/keys", map[string]string{"text": "typed-4"})
	if !w3c.HasCode(typed, w3c.InvalidElementState) {
		t.Errorf("lost the code: %v", typed)
	}
	for _, err := range []error{unparsed, typed, client.Act(t.Context(), "/x", []string{"cloud-3"}, nil), client.Act(t.Context(), "/drop", nil, nil)} {
		for _, secret := range []string{"ss-1", "YW5uOnBAc3MtMQ", "query-2", "cloud-3", "typed-4"} {
			if err == nil || strings.Contains(err.Error(), secret) {
				t.Errorf("%s in %v", secret, err)
			}
		}
	}
}

func TestCapabilitySecrets(t *testing.T) {
	got := w3c.CapabilitySecrets(map[string]any{
		"platformName": "iOS", "appium:keyAlias": "debug", "appium:unicodeKeyboard": true, "appium:keystorePassword": "a",
		"cloud:options": map[string]any{"accessKey": "b", "build": "7", "credentials": []any{map[string]any{"id": "c"}}},
		"appium:app":    "https://builds.example.test/a.apk?v=1&token=d",
	})
	if slices.Sort(got); !slices.Equal(got, []string{"a", "b", "c", "d"}) {
		t.Errorf("got %q", got)
	}
}

func TestFreshDialsForEachRequest(t *testing.T) {
	for fresh, want := range map[bool]int32{true: 3, false: 1} {
		server := w3ctest.New(t)
		server.On("POST /actions", nil)
		var dials atomic.Int32
		client := connect(t, w3c.Options{Fresh: fresh, Dial: func(ctx context.Context) (net.Conn, error) {
			dials.Add(1)
			return new(net.Dialer).DialContext(ctx, "tcp", strings.TrimPrefix(server.URL, "http://"))
		}})
		for range 3 {
			if err := client.Touch(t.Context(), tap); err != nil {
				t.Fatal(err)
			}
		}
		if dials.Load() != want {
			t.Errorf("fresh %v: %d dials", fresh, dials.Load())
		}
	}
}

func TestActions(t *testing.T) {
	for kind, want := range map[device.GestureKind]string{
		device.Tap:       "Move 1,2 0; Down; pause 50; Up",
		device.DoubleTap: "Move 1,2 0; Down; pause 50; Up; pause 80; Down; pause 50; Up",
		device.LongPress: "Move 1,2 0; Down; pause 700; Up",
		device.Swipe:     "Move 1,2 0; Down; Move 3,4 700; Up",
		device.Drag:      "Move 1,2 0; Down; Move 3,4 700; Move 3,4 200; Up",
	} {
		body, err := w3c.Actions(device.Gesture{Kind: kind, From: screen.Point{X: 1, Y: 2}, To: screen.Point{X: 3, Y: 4}, Duration: 700 * time.Millisecond})
		if err != nil {
			t.Fatal(err)
		}
		var steps []string
		for _, a := range body["actions"].([]map[string]any)[0]["actions"].([]map[string]any) {
			step := fmt.Sprintf("%v %v,%v %v", a["type"], a["x"], a["y"], a["duration"])
			steps = append(steps, strings.NewReplacer("pointer", "", " <nil>,<nil>", "", " <nil>", "").Replace(step))
		}
		if got := strings.Join(steps, "; "); got != want {
			t.Errorf("%s: got %s", kind, got)
		}
	}
}
