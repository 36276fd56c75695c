package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/flow"
)

// session is an interpreter with the variables of a case.
type session struct {
	*Interpreter
	variables map[string]string
}

func newSession() session {
	return session{New("android"), map[string]string{"WHO": "Ada", "OK": "false"}}
}

func (s session) run(ctx context.Context, source string) (string, error) {
	lookup := func(name string) (string, bool) {
		value, set := s.variables[name]
		return value, set
	}
	return s.Evaluate(ctx, source, lookup, func(name, value string) { s.variables[name] = value })
}

func (s session) expect(t *testing.T, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		got, err := s.run(t.Context(), pairs[i])
		if err != nil {
			got = err.Error()
		}
		if !regexp.MustCompile(`^(?:` + pairs[i+1] + `)$`).MatchString(got) {
			t.Errorf("%s gives %q, want %s", pairs[i], got, pairs[i+1])
		}
	}
}

func TestGlobals(t *testing.T) {
	s := newSession()
	s.expect(t,
		"WHO.toUpperCase() + maestro.platform", "ADAandroid",
		"NOPE || 'default'", "default", "typeof NOPE", "undefined", "output.nope", "has no value",
		"const n = 2; output.list = [n]; stray = 1", "1", "const n = 3; output.list[0] + n + typeof stray", "5undefined",
		"WHO = 'Bo'; WHO", "Bo", "WHO", "Ada",
		"json('{\"a\": 1.5}').a + relativePoint(0.131, 0.5)", "1.514%,50%",
		"maestro.copiedText = 12; maestro.copiedText + 1", "121",
		"console.log('a', {b: 1}); output.user = {apiToken: 'abcd', name: 'Cy'}; output.self = output; 0", "0",
		"faker.internet().emailAddress()", `\w+@example\.com`, "faker.number().digits(4)", `[1-9]\d{3}`,
		"faker.pokemon()", "threw TypeError: faker.pokemon is not supported.*",
		"1;\n\nthrow new Error('no')", `threw Error: no \(line 3\)`,
	)
	if got, want := fmt.Sprint(s.variables, s.Log()), `map[OK:false WHO:Ada copiedText:12 output.apiToken:abcd] [a {"b":1}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTruthTable(t *testing.T) {
	s := newSession()
	for source, want := range map[string]bool{
		"OK": false, "'FALSE'": false, "''": false, "' '": false, "0": false, "'0.0'": false, "null": false, "output.x": false, "0/0": false, "[]": false,
		"true": true, "'no'": true, "-1": true, "({})": true, "OK ? 1 : 0": true, "OK == 'false'": true,
	} {
		value, err := s.run(t.Context(), source)
		if got := flow.IsTrue(value); got != want || err != nil && !errors.Is(err, flow.ErrNoValue) {
			t.Errorf("%s counts as %t: %v", source, got, err)
		}
	}
}

func TestAScriptReachesNoFileOrProcess(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map.json")
	if err := os.WriteFile(path, []byte("not a source map"), 0o600); err != nil {
		t.Fatal(err)
	}
	newSession().expect(t,
		"[typeof require, typeof process, typeof Java, typeof load, typeof host].join()", "(undefined,?){5}",
		"1\n//# sourceMappingURL="+path, "1",
		"http.get('file://"+filepath.ToSlash(path)+"')", "threw Error: .*unsupported protocol.*",
		"http.post('http://127.0.0.1', {multipartForm: {a: {filePath: 'x'}}})", "threw Error: a script cannot read files.*",
	)
}

func TestLimits(t *testing.T) {
	s := newSession()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := s.run(ctx, "for (;;) try { for (;;); } catch {}"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an endless loop gave %v", err)
	}
	s.memory = 32 << 20
	s.expect(t,
		"(function f() { f() })()", "has more than 2000 calls.*",
		"'x'.repeat(2 ** 32)", "threw RangeError.*",
		"const all = []; for (;;) all.push(new ArrayBuffer(1 << 20))", "took more than 32 MB.*",
		"1 + 1", "2",
	)
}

func TestHTTP(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		field := ""
		if strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
			field = r.FormValue("a")
		}
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("X-Seen", r.Header.Get("X-Sent"))
		w.WriteHeader(map[bool]int{true: http.StatusCreated, false: http.StatusNotFound}[r.URL.Path == "/"])
		fmt.Fprintf(w, `{"got": "%s %s%s"}`, r.Method, body, field)
	}))
	s := newSession()
	s.variables["API"] = server.URL
	s.expect(t,
		"const r = http.post(API, {body: 'hi', headers: {'X-Sent': 5}}); [r.ok, r.status, json(r.body).got, r.headers['x-seen']].join()", "true,201,POST hi,5",
		"http.get(API + '/none').ok", "false",
		"json(http.request(API, {method: 'PATCH', multipartForm: {a: 'b'}}).body).got", "PATCH b",
	)
	server.Close()
	if _, err := s.run(t.Context(), "http.delete(API + '?key=hunter2')"); !errors.Is(err, flow.ErrThrown) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestCheckGivesTheLine(t *testing.T) {
	if line, err := Check("const a = 1;\nconst b = ;\n"); line != 2 || err == nil {
		t.Errorf("got line %d: %v", line, err)
	}
}
