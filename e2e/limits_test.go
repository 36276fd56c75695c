package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/cli"
)

// numbered repeats a format, with 1, 2 and so on as its first argument and the number before as its second.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1, i)
	}
	return text.String()
}

// Each input is past a limit of docs/limits.md, and would otherwise take gigabytes or minutes.
func TestPastALimitComesARefusal(t *testing.T) {
	const mostAllocated = 400 << 20
	for _, c := range []struct {
		want, command, content string
		more                   map[string]string
	}{
		{want: "larger than 1 MB", command: "check", content: "steps:\n" + strings.Repeat("- back\n", 200_000)},
		{want: "nest at most 64", command: "check", content: "steps: " + strings.Repeat("[", 10_000)},
		{want: "at most 1000 keys", command: "check", content: "env: {" + numbered("K%[1]d: v,", 1001) + "}\nsteps: [back]"},
		{want: "200000 values", command: "check", content: "a0: &a0 x\n" + numbered("a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d, *a%[2]d]\n", 30) + "steps: *a30"},
		{want: "4 MB of text", command: "check", content: "name: &a " + strings.Repeat("x", 10_000) + "\nsteps:\n" + strings.Repeat("- see: *a\n", 500)},
		{want: "more than 5000 steps", command: "check", content: "steps:\n" + strings.Repeat("- back\n", 5001)},
		{want: "cannot use itself", command: "check", content: "steps: [use: b.yaml]", more: map[string]string{"b.yaml": "steps: [use: a.yaml]"}},
		{want: "more than 100000 steps", command: "check", content: "steps:\n" + strings.Repeat("- use: b.yaml\n", 400),
			more: map[string]string{"b.yaml": "steps:\n" + strings.Repeat("- back\n", 400)}},
		{want: "more than 1000 columns", command: "check", content: "data: d.csv\nsteps: [back]", more: map[string]string{"d.csv": numbered("C%[1]d,", 1001)}},
		{want: "more than 10000 rows", command: "check", content: "data: d.csv\nsteps: [back]", more: map[string]string{"d.csv": "C\n" + numbered("%[1]d\n", 10_001)}},
		{want: "more than 5000 steps", command: "check", content: "steps: [back]",
			more: map[string]string{"a.lock": `{"version": 1, "steps": [` + strings.Repeat("{},", 5001) + "{}]}"}},
		{want: "longer than 256 KB", command: "run", content: "app: http://127.0.0.1:1\nenv:\n  V0: x\n" + numbered("  V%[1]d: ${V%[2]d}${V%[2]d}\n", 40) + "steps: [back]"},
		{want: "500 levels", command: "inspect", content: "<hierarchy>" + strings.Repeat("<node>", 10_000)},
		{want: "50000 nodes", command: "inspect", content: "<hierarchy>" + strings.Repeat("<node/>", 50_001)},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "a.yaml")
		must(t, os.WriteFile(path, []byte(c.content), 0o600))
		for name, content := range c.more {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		}
		if allocated := expectRefusal(t, c.want, c.command, path); allocated > mostAllocated {
			t.Errorf("%q took %d MB", c.want, allocated>>20)
		}
	}

	sparse, err := os.Create(filepath.Join(t.TempDir(), "dump.xml"))
	must(t, err)
	must(t, sparse.Truncate(512<<20))
	must(t, sparse.Close())
	if allocated := expectRefusal(t, "larger than 64 MB", "inspect", sparse.Name()); allocated > mostAllocated {
		t.Errorf("a huge file took %d MB", allocated>>20)
	}
}

func expectRefusal(t *testing.T, want string, args ...string) (allocated uint64) {
	t.Helper()
	var shown bytes.Buffer
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	code := cli.Main(cli.Process{Args: args, Stdout: &shown, Stderr: &shown})
	runtime.ReadMemStats(&after)
	if code != 2 || !strings.Contains(shown.String(), want) {
		t.Errorf("want %q, got %d: %.300s", want, code, shown.String())
	}
	return after.TotalAlloc - before.TotalAlloc
}

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}
