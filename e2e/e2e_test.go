// Package e2e tests the whole product from outside, with the scripts in testdata.
//
// A script's *.html files are served at $APP, and at $OTHER as another site, with
// prelude.html in front. Besides testscript's own commands and artemis, a script has:
//
//	exits CODE ARGS...    run artemis, which must exit with this code
//	run VERDICT ARGS...   run flows, every one of which must have this verdict
//	did [DEED=COUNT]...   the pages reported exactly these deeds since the last did
//	await DEED            wait until a page reports the deed
//	nowhere TEXT PATH...  the text is in no such file or folder, nor in the last output
//	nobrowser             every browser that the script started ends
//	noprofile             no browser has left files
package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/artemis/artemis/internal/cli"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/trace"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"artemis": func() { os.Exit(cli.Main(cli.ThisProcess())) }})
}

func TestScripts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: the scripts need a POSIX shell")
	}
	browser, missing := web.FindBrowser(os.Getenv(web.BrowserVariable))
	testscript.Run(t, testscript.Params{
		Dir: "testdata", ContinueOnError: true,
		Setup: func(env *testscript.Env) error {
			serve(env)
			return confineBrowser(env, browser)
		},
		Condition: func(name string) (bool, error) {
			if name != "chromium" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			if os.Getenv("CI") != "" {
				return true, missing
			}
			return missing == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": command(1, exits), "run": command(2, run), "did": command(0, did), "await": command(1, await),
			"nowhere": command(2, nowhere), "nobrowser": command(0, noBrowser), "noprofile": command(0, noProfile),
		},
	})
}

// confineBrowser writes a wrapper that keeps the browser to loopback and notes its process.
func confineBrowser(env *testscript.Env, browser string) error {
	const wrapper = `#!/bin/sh
echo $$ >> "$WORK/.browsers"
exec "$REAL_BROWSER" --no-proxy-server --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost" "$@"
`
	path := filepath.Join(env.WorkDir, ".browser")
	env.Setenv("REAL_BROWSER", browser)
	env.Setenv(web.BrowserVariable, path)
	env.Setenv("HOME", env.Getenv("TMPDIR"))
	return os.WriteFile(path, []byte(wrapper), 0o700)
}

func command(fewestArgs int, do func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < fewestArgs {
			ts.Fatalf("this command takes no ! and at least %d arguments", fewestArgs)
		}
		do(ts, args)
	}
}

func exits(ts *testscript.TestScript, args []string) {
	code, err := 0, ts.Exec("artemis", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, not %s", code, args[0])
	}
}

func run(ts *testscript.TestScript, args []string) {
	want := trace.Verdict(args[0])
	exits(ts, append([]string{strconv.Itoa(want.ExitCode()), "run", "--json"}, args[1:]...))
	var result struct {
		Cases []struct {
			Name    string
			Verdict trace.Verdict
		}
	}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &result))
	var others []string
	for _, c := range result.Cases {
		if c.Verdict != want {
			others = append(others, fmt.Sprintf("%s is %s", c.Name, c.Verdict))
		}
	}
	if len(others) > 0 || len(result.Cases) == 0 {
		ts.Fatalf("not all of the %d cases are %s: %s", len(result.Cases), want, strings.Join(others, "; "))
	}
}

func nowhere(ts *testscript.TestScript, args []string) {
	if strings.Contains(ts.ReadFile("stdout")+ts.ReadFile("stderr"), args[0]) {
		ts.Fatalf("%q is in the output", args[0])
	}
	for _, root := range args[1:] {
		ts.Check(filepath.WalkDir(ts.MkAbs(root), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := os.ReadFile(path)
			if bytes.Contains(content, []byte(args[0])) {
				return fmt.Errorf("%q is in %s", args[0], path)
			}
			return err
		}))
	}
}

func noBrowser(ts *testscript.TestScript, _ []string) {
	for line := range strings.FieldsSeq(ts.ReadFile(".browsers")) {
		id, err := strconv.Atoi(line)
		ts.Check(err)
		for start := time.Now(); isRunning(id); time.Sleep(10 * time.Millisecond) {
			if time.Since(start) > time.Minute {
				ts.Fatalf("the browser %d is still running", id)
			}
		}
	}
}

func noProfile(ts *testscript.TestScript, _ []string) {
	for _, pattern := range []string{"artemis-browser-*", "org.chromium.*"} {
		if left, _ := filepath.Glob(filepath.Join(ts.Getenv("TMPDIR"), pattern)); len(left) > 0 {
			ts.Fatalf("a browser has left %s", left)
		}
	}
}

// isRunning is false for an orphan that has ended, which a container may never reap.
func isRunning(id int) bool {
	process, err := os.FindProcess(id)
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", id))
	return err == nil && process.Signal(syscall.Signal(0)) == nil && !bytes.Contains(status, []byte("(zombie)"))
}
