package manual

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"mvdan.cc/sh/v3/shell"

	"github.com/artemis/artemis/bench/apps"
	"github.com/artemis/artemis/internal/cli"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/testenv"
	"github.com/artemis/artemis/internal/trace"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"artemis": func() { os.Exit(cli.Main(cli.ThisProcess())) }})
}

// TestTutorials does as a reader would. A YAML block is saved under the name in its first
// line, and a comment after a command is the verdict that it must have.
func TestTutorials(t *testing.T) {
	for _, name := range []string{"start.md", "start.zh.md"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			browser, err := apps.Browser(t.TempDir())
			if err != nil {
				t.Skipf("skipped: %v", err)
			}
			r := &reader{t: t, dir: t.TempDir(), env: []string{web.BrowserVariable + "=" + browser}, stopShop: func() {}}
			defer func() { r.stopShop() }()
			p := read(t, filepath.Join(testenv.Root(), "docs", name))
			p.text = strings.ReplaceAll(p.text, "3000", freePort(t))
			for _, b := range p.blocks() {
				if b.language == "yaml" {
					write(t, filepath.Join(r.dir, strings.Fields(b.text)[1]), b.text)
					continue
				}
				for line := range strings.Lines(b.text) {
					r.enter(strings.TrimSpace(line))
				}
			}
		})
	}
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

type reader struct {
	t        *testing.T
	dir      string
	env      []string
	stopShop func()
}

func (r *reader) enter(line string) {
	typed, verdict, _ := strings.Cut(line, "   # ")
	args, err := shell.Fields(typed, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	if args[0] == "export" {
		r.env = append(r.env, args[1])
		return
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), r.env...)
	if slices.Contains(args, "--serve") {
		r.serve(cmd)
		return
	}
	out, _ := cmd.CombinedOutput()
	r.t.Logf("$ %s\n%s", line, out)
	want := 0
	if verdict != "" {
		want = trace.Verdict(verdict).ExitCode()
	}
	saysSo := args[1] != "run" || regexp.MustCompile(`\b1 `+verdict).Match(out)
	if cmd.ProcessState.ExitCode() != want || !saysSo {
		r.t.Fatalf("%s: exit code %d", line, cmd.ProcessState.ExitCode())
	}
}

// serve stops the last shop, and waits for the new one to say where it is.
func (r *reader) serve(cmd *exec.Cmd) {
	r.stopShop()
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		r.t.Fatal(err)
	}
	r.stopShop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	if _, err := out.Read(make([]byte, 1024)); err != nil {
		r.stopShop()
		r.t.Fatalf("the shop did not start: %s", &complaint)
	}
}
