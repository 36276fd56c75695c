package studio

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/suite"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func put(path, text string) { check(project.WriteFile(path, []byte(text))) }

func textOf(path string) string { return string(must(os.ReadFile(path))) }

// serve gives a studio's address, and a function that closes it early.
func serve(t testing.TB, options suite.Options) (string, func()) {
	s := must(Open(options))
	closed := sync.OnceFunc(func() { check(s.Close()) })
	t.Cleanup(closed)
	return must(s.Listen(0)), closed
}

func send(request *http.Request) (int, string) {
	reply, err := http.DefaultClient.Do(request)
	check(err)
	defer reply.Body.Close()
	return reply.StatusCode, string(must(io.ReadAll(reply.Body)))
}

func post(address string, body any) (int, string) {
	return send(must(http.NewRequest(http.MethodPost, address, bytes.NewReader(must(json.Marshal(body))))))
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	address, _ := serve(t, suite.Options{Config: project.Config{Dir: t.TempDir()}})
	own := must(url.Parse(address))
	if own.Hostname() != "127.0.0.1" {
		t.Fatalf("it listens at %s", own.Host)
	}
	for name, tt := range map[string]struct {
		path, host, origin string
		want               int
	}{
		"its own page":       {own.Path + "flows", own.Host, "http://" + own.Host, http.StatusOK},
		"by name":            {own.Path + "flows", "localhost:" + own.Port(), "", http.StatusOK},
		"no token":           {"/flows", own.Host, "", http.StatusForbidden},
		"a wrong token":      {own.Path[:len(own.Path)-2] + "/flows", own.Host, "", http.StatusForbidden},
		"a rebound name":     {own.Path + "flows", "shop.example:" + own.Port(), "", http.StatusForbidden},
		"another site":       {own.Path + "flows", own.Host, "http://shop.example", http.StatusForbidden},
		"the app under test": {own.Path + "flows", own.Host, "http://127.0.0.1:3000", http.StatusForbidden},
		"a sandboxed page":   {own.Path + "flows", own.Host, "null", http.StatusForbidden},
	} {
		request := must(http.NewRequest(http.MethodPost, "http://"+own.Host+tt.path, strings.NewReader("{}")))
		if request.Host = tt.host; tt.origin != "" {
			request.Header.Set("Origin", tt.origin)
		}
		if status, text := send(request); status != tt.want {
			t.Errorf("%s: got %d %s", name, status, text)
		}
	}
}

func TestNoFileOutsideTheProjectIsTouched(t *testing.T) {
	top := t.TempDir()
	dir, outside := filepath.Join(top, "project"), filepath.Join(top, "outside")
	const private = "steps:\n  - tap: Private\n"
	put(filepath.Join(outside, "a.yaml"), private)
	put(filepath.Join(dir, "uses.yaml"), "steps:\n  - use: middle.yaml\n")
	put(filepath.Join(dir, "middle.yaml"), "steps:\n  - use: ../outside/a.yaml\n")
	put(filepath.Join(dir, "locked.yaml"), "steps:\n  - back\n")
	put(filepath.Join(dir, ".env"), "Private")
	put(filepath.Join(dir, "compose.yaml"), "services: {db: Private}\n")
	put(filepath.Join(dir, ".artemis/runs/r/index.html"), "Private")
	for link, target := range map[string]string{"flows": "../outside", "link.yaml": "../outside/a.yaml", "locked.lock": "../outside/new.lock", ".artemis/runs/r/a.yaml": "../../../../outside/a.yaml"} {
		check(os.Symlink(target, filepath.Join(dir, link)))
	}
	address, _ := serve(t, suite.Options{App: "com.example.absent", Config: project.Config{Dir: dir}})
	refused := func(name string, status int, text string) {
		if status == http.StatusOK || strings.Contains(text, "Private") {
			t.Errorf("%s: got %d %s", name, status, text)
		}
	}
	for _, name := range []string{"../outside/a.yaml", filepath.Join(outside, "a.yaml"), "link.yaml", "flows/a.yaml", "flows/new.yaml", ".env", "compose.yaml", ".github/workflows/x.yaml"} {
		for _, command := range []string{"open", "save"} {
			status, text := post(address+command, document{Name: name, Text: "steps: [back]"})
			refused(command+" "+name, status, text)
		}
	}
	for _, name := range []string{"uses.yaml", "locked.yaml", "link.yaml"} {
		if _, text := post(address+"run", holds{Name: name}); !strings.Contains(text, "within the project") {
			t.Errorf("run %s: got %s", name, text)
		}
	}
	if _, text := post(address+"check", document{Name: "new.yaml", Text: "data: ../outside/a.yaml\nsteps: [back]"}); !strings.Contains(text, "within the project") {
		t.Errorf("a data file: got %s", text)
	}
	for _, path := range []string{"runs/r/index.html", "runs/r/a.yaml", "runs/r/..%2f..%2f..%2fcompose.yaml", "runs/..%2f../compose.yaml"} {
		status, text := send(must(http.NewRequest(http.MethodGet, address+path, nil)))
		refused(path, status, text)
	}
	if left := must(os.ReadDir(outside)); len(left) != 1 || textOf(filepath.Join(outside, "a.yaml")) != private {
		t.Errorf("the folder outside now has %v", left)
	}
}

func TestSavingLosesNothing(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.yaml")
	put(path, "# 登录\r\nsteps:\r\n  - back\r\n")
	s := must(Open(suite.Options{Config: project.Config{Dir: dir}}))
	defer s.Close()

	d := must(s.openFlow(document{Name: "a.yaml"}))
	d.Text += "  - tpa: not finished\n"
	d = must(s.saveFlow(d))
	if got := textOf(path); got != "# 登录\r\nsteps:\r\n  - back\r\n  - tpa: not finished\r\n" {
		t.Errorf("the file has %q", got)
	}
	if found := must(s.checkFlow(d)); len(found.Problems) != 1 || found.Problems[0].Line != 4 {
		t.Errorf("the check found %+v", found)
	}
	put(path, "steps: [back] # from another editor\n")
	if _, err := s.saveFlow(d); err == nil || !strings.Contains(textOf(path), "another editor") {
		t.Errorf("a file that had changed was saved over: %v", err)
	}
	first := must(s.saveFlow(must(s.createFlow(newFlow{Title: "Sign in"}))))
	if second := must(s.createFlow(newFlow{Title: "Sign in"})); first.Name != "flows/sign-in.yaml" || second.Name != "flows/sign-in-2.yaml" {
		t.Errorf("the new flows are %s and %s", first.Name, second.Name)
	}
}
