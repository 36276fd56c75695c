package standin

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// refusal is an error in the terms of the WebDriver protocol.
type refusal struct {
	status        int
	code, message string
}

func (r *refusal) Error() string { return r.code + ": " + r.message }

func refuse(status int, code, format string, args ...any) error {
	return &refusal{status, code, fmt.Sprintf(format, args...)}
}

func invalidArgument(format string, args ...any) error {
	return refuse(http.StatusBadRequest, "invalid argument", format, args...)
}

type object = map[string]any

// request is an HTTP request with its JSON body.
type request struct {
	*http.Request
	body gjson.Result
}

type handler func(request) (any, error)

func constant(value any) handler { return func(request) (any, error) { return value, nil } }

// agent is the HTTP envelope, the session and the settings, which are alike in the
// UiAutomator2 server and WebDriverAgent.
type agent struct {
	phone    *Phone
	routes   *http.ServeMux
	trace    string // the name of an error's stack
	maxBody  int64
	defaults object
	// describes is set for WebDriverAgent, which can be told to give an element's frame with its id.
	describes bool
	// noRoute and noSession give the agent's own words.
	noRoute   func(*http.Request) string
	noSession func(id string) string

	mu       sync.Mutex
	session  string
	settings object
	elements []*View
}

func (a *agent) prepare() {
	a.routes, a.settings = http.NewServeMux(), maps.Clone(a.defaults)
	a.handle("/", OtherCall, func(r request) (any, error) {
		a.phone.noteUnknown(r.Method + " " + r.URL.Path)
		return nil, refuse(http.StatusNotFound, "unknown command", "%s", a.noRoute(r.Request))
	})
}

// handle adds a route, in which "S" stands for a session's path.
func (a *agent) handle(pattern string, kind CallKind, serve handler) {
	a.routes.HandleFunc(strings.Replace(pattern, " S", " /session/{session}", 1), func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, a.maxBody))
		if err != nil {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
			return
		}
		fault := a.phone.admit(Call{Kind: kind, Line: r.Method + " " + r.URL.RequestURI(), Body: string(body)})
		if fault == DeadServer || fault == Unplug {
			panic(http.ErrAbortHandler)
		}
		value, err := a.dispatch(serve, r, body)
		if tree, ok := value.(string); ok && kind == TreeCall {
			if tree = a.phone.rewritten(tree); fault == CutOff {
				tree, fault = tree[:len(tree)/2], ""
			}
			value = tree
		}
		status, reply := a.envelope(r, value, err)
		send(w, r, status, reply, fault)
	})
}

func (a *agent) dispatch(serve handler, r *http.Request, body []byte) (any, error) {
	if id := r.PathValue("session"); id != "" && id != a.sessionID() {
		return nil, refuse(http.StatusNotFound, "invalid session id", "%s", a.noSession(id))
	}
	if len(body) > 0 && !gjson.ValidBytes(body) {
		return nil, invalidArgument("The request body is not valid JSON")
	}
	return serve(request{r, gjson.ParseBytes(body)})
}

func (a *agent) envelope(r *http.Request, value any, err error) (status int, reply []byte) {
	status = http.StatusOK
	if err != nil {
		refused := &refusal{http.StatusInternalServerError, "unknown error", err.Error()}
		errors.As(err, &refused)
		status, value = refused.status, object{"error": refused.code, "message": refused.message, a.trace: ""}
	}
	var id any
	if session := a.sessionID(); a.trace == "stacktrace" && r.URL.Path == "/status" {
		id = "None"
	} else if session != "" {
		id = session
	}
	reply, _ = json.Marshal(object{"sessionId": id, "value": value})
	return status, reply
}

func send(w http.ResponseWriter, r *http.Request, status int, reply []byte, fault Fault) {
	if fault == Stall {
		<-r.Context().Done()
	}
	if fault == Stall || fault == DropReply {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(reply)))
	w.WriteHeader(status)
	if fault == CutOff {
		reply = reply[:len(reply)/2]
	}
	_, _ = w.Write(reply)
}

func (a *agent) sessionID() string { return read(&a.mu, func() string { return a.session }) }

// newSession ends the old session, and with it its settings and elements.
func (a *agent) newSession() string {
	var b [16]byte
	_, _ = rand.Read(b[:])
	id := fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
	locked(&a.mu, func() { a.session, a.settings, a.elements = id, maps.Clone(a.defaults), nil })
	return id
}

// capabilities merges the two parts of a request for a session.
func (r request) capabilities() object {
	merged := object{}
	for _, part := range []string{"capabilities.alwaysMatch", "capabilities.firstMatch.0"} {
		for name, value := range r.body.Get(part).Map() {
			merged[strings.TrimPrefix(name, "appium:")] = value.Value()
		}
	}
	return merged
}

func (a *agent) allSettings() object {
	return read(&a.mu, func() object { return maps.Clone(a.settings) })
}

func (a *agent) flag(name string) bool { return a.allSettings()[name] == true }

func (a *agent) number(name string) float64 {
	number, _ := a.allSettings()[name].(float64)
	return number
}

// applySettings skips the names that it does not know, as the agents do.
func (a *agent) applySettings(settings object) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	for name, value := range settings {
		if old, known := a.settings[name]; known && reflect.TypeOf(old) != reflect.TypeOf(value) {
			return invalidArgument("Invalid '%s' setting value type. Got: %T. Expected: %T", name, value, old)
		} else if known {
			a.settings[name] = value
		}
	}
	return nil
}

func (a *agent) postSettings(r request) (any, error) {
	settings, ok := r.body.Get("settings").Value().(object)
	if !ok {
		return nil, missingField("settings")
	}
	return nil, a.applySettings(settings)
}

func missingField(name string) error {
	return invalidArgument("The mandatory field '%s' is not present in JSON", name)
}
