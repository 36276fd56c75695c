package standin

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// adb runs the real client, and gives its output and exit code.
func adb(t *testing.T, a *Android, args ...string) (string, int) {
	t.Helper()
	output, err := a.ADB.Command(t.Context(), append([]string{"-s", a.Serial}, args...)...).CombinedOutput()
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		return string(output), exit.ExitCode()
	} else if err != nil {
		t.Fatal(err)
	}
	return string(output), 0
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

// client speaks WebDriver, and takes "S" for its session's path.
type client struct {
	t             *testing.T
	base, session string
}

func (c *client) try(ctx context.Context, route, body string) (int, gjson.Result, error) {
	method, path, _ := strings.Cut(strings.Replace(route, " S", " /session/"+c.session, 1), " ")
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, strings.NewReader(body))
	if err != nil {
		return 0, gjson.Result{}, err
	}
	request.Close = true
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, gjson.Result{}, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	return response.StatusCode, gjson.GetBytes(reply, "value"), err
}

func (c *client) expect(status int, route, body string) gjson.Result {
	c.t.Helper()
	got, value, err := c.try(c.t.Context(), route, body)
	if err != nil || got != status {
		c.t.Fatalf("%s %.200s: status %d, want %d: %.600s %v", route, body, got, status, value.Raw, err)
	}
	return value
}

func (c *client) do(route, body string) gjson.Result {
	c.t.Helper()
	return c.expect(http.StatusOK, route, body)
}

func (c *client) open(capabilities string) *client {
	c.t.Helper()
	c.session = c.do("POST /session", `{"capabilities":{"alwaysMatch":`+capabilities+`}}`).Get("sessionId").String()
	return c
}

func (c *client) wantSource(present bool, parts ...string) {
	c.t.Helper()
	source := c.do("GET S/source", "").String()
	for _, part := range parts {
		if strings.Contains(source, part) != present {
			c.t.Errorf("the source holds %s: want %t in\n%s", part, present, source)
		}
	}
}

func startServer(t *testing.T, a *Android) *client {
	t.Helper()
	instrument := a.ADB.Command(t.Context(), "shell", "am instrument -w -e disableAnalytics true "+serverRunner)
	if err := instrument.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = instrument.Wait() })
	eventually(t, "the server started", a.ServerRunning)
	port, _ := adb(t, a, "forward", "tcp:0", "tcp:6790")
	return (&client{t: t, base: "http://127.0.0.1:" + strings.TrimSpace(port)}).open(`{"waitForIdleTimeout":0}`)
}

func TestShell(t *testing.T) {
	a := StartAndroid(t, Options{})
	for _, c := range []struct {
		line, want string
		code       int
	}{
		{`echo 'a  b' "c $HOME" d\ e`, "a  b c / d e\n", 0},
		{`echo a #b`, "a\n", 0},
		{`echo ~ ~root $nothing.`, "/ ~root .\n", 0},
		{`echo /s* '/s*' /none*`, "/sdcard /system /s* /none*\n", 0},
		{`echo a&echo b;echo $(echo c)`, "b\nc\n", 0},
		{`echo it's`, "syntax error", 1},
		{`false && echo a || echo b; exit 3`, "b\n", 3},
		{`echo a >/sdcard/x; echo b >>/sdcard/x; cat /sdcard/x | grep b; rm /sdcard/x; cat /sdcard/x 2>/dev/null`, "b\n", 1},
		{`echo a >/x`, "Read-only file system", 1},
		{`settings get global animator_duration_scale`, "null\n", 0},
		{`am start -W -n com.none/.Main`, "does not exist", 1},
		{`am start -a android.intent.action.VIEW -d unhandled://x`, "unable to resolve", 1},
		{`am instrument -w ` + serverRunner, "INSTRUMENTATION_FAILED", 1},
		{`pm grant com.example.shop android.permission.READ_SMS`, "has not requested", 255},
		{`pidof com.example.shop`, "", 1},
		{`am start -W -n com.example.shop/.MainActivity`, "Status: ok", 0},
		{`dumpsys window displays | grep -E 'mCurrentFocus|mFocusedApp'`, "com.example.shop/.MainActivity", 0},
		{`input tap 500 540; input text a%sb c; uiautomator dump /dev/tty`, `text="a b"`, 0},
		{`input text 你好`, "NullPointerException", 255},
		{`logcat -d -b crash`, "an hour ago", 0},
		{`logcat -d -b crash -T $(date +%s.%N) | grep -q FATAL`, "", 1},
		{`logcat -d -b crash -T $(date +%s)`, "an hour ago", 0},
		{`logcat -T yesterday`, "not in time format", 1},
	} {
		if got, code := adb(t, a, "shell", c.line); !strings.Contains(got, c.want) || code != c.code {
			t.Errorf("%s gave %q and %d, want %q and %d", c.line, got, code, c.want, c.code)
		}
	}
	adb(t, a, "shell", "svc wifi disable; settings put global animator_duration_scale null0")
	if want := []string{"global/animator_duration_scale: null -> null0", "global/wifi_on: 1 -> 0"}; !slices.Equal(a.Changes(), want) {
		t.Errorf("changes are %q, want %q", a.Changes(), want)
	}
	shot, _ := adb(t, a, "exec-out", "screencap -p")
	if size, err := png.DecodeConfig(strings.NewReader(shot)); err != nil || size.Width != 1170 {
		t.Errorf("the screenshot is %+v: %v", size, err)
	}
}

func TestInstallAndTransfer(t *testing.T) {
	a := StartAndroid(t, Options{AppMissing: true})
	file := filepath.Join(t.TempDir(), "app.apk")
	for _, c := range []struct {
		apk  []byte
		want string
	}{
		{bytes.Repeat([]byte("junk"), 1<<20), "INSTALL_PARSE_FAILED_NOT_APK"},
		{Package{Name: DefaultApp, TestOnly: true}.APK(), "INSTALL_FAILED_TEST_ONLY"},
		{Package{Name: DefaultApp, MinSDK: 40}.APK(), "INSTALL_FAILED_OLDER_SDK"},
		{Package{Name: DefaultApp, Version: "2.0", Code: 2}.APK(), "Success"},
		{Package{Name: DefaultApp, Code: 1}.APK(), "INSTALL_FAILED_VERSION_DOWNGRADE"},
	} {
		if err := os.WriteFile(file, c.apk, 0o600); err != nil {
			t.Fatal(err)
		}
		if got, _ := adb(t, a, "install", file); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %s", got, c.want)
		}
		adb(t, a, "push", file, "/data/local/tmp/")
		adb(t, a, "pull", "/data/local/tmp/app.apk", file+".back")
		if back, err := os.ReadFile(file + ".back"); !bytes.Equal(back, c.apk) {
			t.Errorf("the file came back changed: %v", err)
		}
	}
	if got, _ := a.Installed(DefaultApp); got.Version != "2.0" {
		t.Errorf("installed: %+v", got)
	}
}

func TestServer(t *testing.T) {
	app := SampleApp()
	a := StartAndroid(t, Options{Screens: app, ServerInstalled: true})
	c := startServer(t, a)
	adb(t, a, "shell", "monkey -p com.example.shop 1")
	if _, code := adb(t, a, "shell", "uiautomator dump"); code == 0 {
		t.Error("a dump ran beside the server")
	}
	c.wantSource(true, `text="Username"`, `showing-hint="true"`, `bounds="[48,468][1122,612]"`)
	c.expect(404, "POST S/keys", `{"text":"a"}`)
	c.do("POST S/appium/gestures/click", `{"offset":{"x":500,"y":700}}`)
	c.do("POST S/keys", `{"text":"密码","replace":true}`)
	c.do("POST S/keys", `{"text":"x"}`)
	if got := app.Text("password"); got != "••x" {
		t.Errorf("adding to a password gave %q, want its mask and the new text", got)
	}
	c.wantSource(false, keyboardPackage)
	c.expect(400, "POST S/appium/settings", `{"settings":{"enableMultiWindows":"yes"}}`)
	c.do("POST S/appium/settings", `{"settings":{"enableMultiWindows":true,"misspelt":1}}`)
	save := c.do("POST S/element", `{"strategy":"xpath","selector":"//*[@text='Save']"}`).Get(elementKey).String()
	c.do("POST S/element/"+save+"/click", "{}")
	c.wantSource(true, keyboardPackage, "com.android.systemui", `class="android.widget.Toast" text="Saved"`)
	c.expect(413, "POST S/keys", `{"text":"`+strings.Repeat("a", 65536)+`"}`)
	c.expect(400, "POST S/actions", `{"actions":[{"type":"pointer","id":"f","actions":[{"type":"pointerDown"}]}]}`)
	old := *c
	if c.open("{}").do("GET S/appium/settings", "").Get("enableMultiWindows").Bool() {
		t.Error("a new session kept the settings")
	}
	old.expect(404, "GET S/source", "")
	c.do("DELETE S", "")
	eventually(t, "the server stopped", func() bool { return !a.ServerRunning() })
}

func TestCrashReachesAFollowedLog(t *testing.T) {
	a := StartAndroid(t, Options{})
	must(t, a.Launch())
	follow := a.ADB.Command(t.Context(), "shell", `t=$(date +%s.%N); (sleep 0.1; input tap 500 1550) & logcat -b crash,events -T $t`)
	stream, err := follow.StdoutPipe()
	must(t, err)
	must(t, follow.Start())
	t.Cleanup(func() { _ = follow.Wait() })
	var got string
	for lines := bufio.NewScanner(stream); !strings.Contains(got, "am_proc_died") && lines.Scan(); {
		got += lines.Text() + "\n"
	}
	for _, want := range []string{"FATAL EXCEPTION", "Process: com.example.shop, PID: 4201", "am_crash: [4201,0,com.example.shop,"} {
		if !strings.Contains(got, want) {
			t.Errorf("the log lacks %q:\n%s", want, got)
		}
	}
	if a.Running() {
		t.Error("the app lives on")
	}
}

func TestInjectedFailures(t *testing.T) {
	a := StartAndroid(t, Options{})
	must(t, a.Launch())
	a.Crash("com.other", "not ours")
	a.CrashNatively(a.App + ":media")
	a.ANR(a.App)
	got, _ := adb(t, a, "shell", "logcat -d -b all; dumpsys window displays; uiautomator dump /dev/tty; pidof "+a.App)
	for _, want := range []string{"Process: com.other", ">>> com.example.shop:media <<<", "am_anr  : [0,4201,", "Application Not Responding: ", closeApp, "\n4201\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
	if adb(t, a, "shell", "input tap 500 1080"); a.Running() {
		t.Errorf("the app outlived %+v", a.Touches())
	}
}

func TestUnauthorised(t *testing.T) {
	a := StartAndroid(t, Options{Unauthorised: true})
	if got, code := adb(t, a, "shell", "true"); code == 0 || !strings.Contains(got, "unauthorized") {
		t.Errorf("got %q and %d", got, code)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
