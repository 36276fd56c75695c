// Package writing tests what a model does for a case, through the command line, on a real
// browser and a scripted model.
package writing

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/artemis/artemis/internal/cli"
	"github.com/artemis/artemis/internal/device/web"
)

// project is a folder, with an app of one page and a model.
type project struct {
	*testing.T
	dir string
	env []string

	mu      sync.Mutex
	page    string
	replies map[string]string // by role
	sent    []string
}

func newProject(t *testing.T, page string) *project {
	if _, err := web.FindBrowser(os.Getenv(web.BrowserVariable)); err != nil {
		t.Skip("skipped: ", err)
	}
	p := &project{T: t, dir: t.TempDir(), page: page}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	p.env = append(os.Environ(), "OPENAI_BASE_URL="+server.URL+"/v1", "OPENAI_API_KEY=", "ARTEMIS_MODEL=openai/scripted")
	t.Chdir(p.dir)
	p.write("artemis.yaml", "app: "+server.URL+"\ntimeout: 3s\n")
	return p
}

// numbered finds an element's line in a request. In a reply, <LABEL> stands for its number.
var numbered = regexp.MustCompile(`\[(\d+)\] (?:button|input|link) \\"(.*?)\\"`)

func (p *project) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if r.Method != http.MethodPost {
		_, _ = io.WriteString(w, `<!doctype html><meta name=viewport content="width=device-width"><body>`+p.page)
		return
	}
	body, _ := io.ReadAll(r.Body)
	p.sent = append(p.sent, string(body))
	var request struct {
		Format struct {
			Schema struct{ Name string } `json:"json_schema"`
		} `json:"response_format"`
	}
	_ = json.Unmarshal(body, &request)
	reply, known := p.replies[request.Format.Schema.Name]
	if !known {
		http.Error(w, `{"error": {"message": "no reply is scripted"}}`, http.StatusBadRequest)
		return
	}
	for _, element := range numbered.FindAllStringSubmatch(string(body), -1) {
		reply = strings.ReplaceAll(reply, "<"+element[2]+">", element[1])
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]string{"content": reply}}}})
}

func (p *project) serve(page string, replies map[string]string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.page, p.replies, p.sent = page, replies, nil
}

func (p *project) requests() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sent
}

func (p *project) write(name, text string) {
	if err := os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o600); err != nil {
		p.Fatal(err)
	}
}

func (p *project) read(name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		p.Fatal(err)
	}
	return string(text)
}

type result struct {
	Verdict string
	Calls   int `json:"model_calls"`
	Flows   []struct{ Kind, Path, Draft string }
	output  string
}

// artemis runs a command, which must have the verdict after so many calls of the model.
func (p *project) artemis(verdict string, calls int, args ...string) result {
	p.Helper()
	var stdout, stderr bytes.Buffer
	cli.Main(cli.Process{Args: append(args, "--json"), Stdout: &stdout, Stderr: &stderr, Environment: p.env})
	r := result{output: stdout.String() + stderr.String()}
	if err := json.Unmarshal(stdout.Bytes(), &r); err != nil || r.Verdict != verdict || r.Calls != calls {
		p.Fatalf("%v: want %s after %d calls, got %v\n%s", args, verdict, calls, err, r.output)
	}
	return r
}

func (p *project) holds(text string, parts ...string) {
	p.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func (p *project) lacks(text, secret string) {
	p.Helper()
	if strings.Contains(text, secret) {
		p.Errorf("%q is in:\n%s", secret, text)
	}
}
