package standin

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// Appium is the real Appium server, with its UiAutomator2 and XCUITest drivers.
type Appium struct {
	URL string
}

// loopbackOnly keeps the XCUITest driver from opening its video port on every interface.
const loopbackOnly = `const {Server} = require('node:net'), {listen} = Server.prototype;
Server.prototype.listen = function (...args) {
  if (typeof args[0] === 'number' && typeof args[1] !== 'string') args.splice(1, 0, '127.0.0.1');
  return listen.apply(this, args);
};
`

// StartAppium starts a server on loopback for the length of a test, which it skips when a program
// that it needs is missing. The first use installs Appium into the user's cache folder with npm.
func StartAppium(t testing.TB) *Appium {
	t.Helper()
	home, scratch := installAppium(t), t.TempDir()
	for _, tool := range []string{"platform-tools/adb", "build-tools/34.0.0/aapt2"} {
		link := filepath.Join(scratch, tool)
		must(t, os.MkdirAll(filepath.Dir(link), 0o755))
		must(t, os.Symlink(program(t, filepath.Base(tool)), link))
	}
	port, err := freePort()
	must(t, err)
	confine := filepath.Join(scratch, "loopback.cjs")
	must(t, os.WriteFile(confine, []byte(loopbackOnly), 0o600))
	var log bytes.Buffer
	server := exec.Command(program(t, "node"), "--require", confine,
		filepath.Join(home, "node_modules", "appium", "index.js"), "--address", "127.0.0.1", "--port", strconv.Itoa(port), "--log-no-colors")
	server.Dir, server.Stdout, server.Stderr, server.WaitDelay = home, &log, &log, time.Second
	server.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + scratch, "TMPDIR=" + scratch, "APPIUM_HOME=" + home, "ANDROID_HOME=" + scratch,
		"ADB_MDNS=0", "ADB_EMU=0", "ADB_USB=0", "npm_config_offline=true",
	}
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Kill()
		if _ = server.Wait(); t.Failed() {
			t.Logf("the end of Appium's log:\n%s", log.Bytes()[max(0, log.Len()-6000):])
		}
	})
	must(t, awaitListener(port, 2*time.Minute))
	return &Appium{URL: "http://127.0.0.1:" + strconv.Itoa(port)}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("skipped: Appium needs %s, which is not installed", name)
	}
	return path
}

func installAppium(t testing.TB) string {
	t.Helper()
	cache, err := os.UserCacheDir()
	must(t, err)
	home := filepath.Join(cache, "artemis", "appium-3.8.0")
	if _, err := os.Stat(home); err == nil {
		return home
	}
	npm := program(t, "npm")
	must(t, os.MkdirAll(filepath.Dir(home), 0o755))
	draft, err := os.MkdirTemp(filepath.Dir(home), "installing-")
	must(t, err)
	defer os.RemoveAll(draft)
	install := exec.Command(npm, "install", "--prefix", draft, "--no-audit", "--no-fund", "--save-exact", "--ignore-scripts",
		"appium@3.8.0", "appium-uiautomator2-driver@8.7.0", "appium-xcuitest-driver@12.13.1")
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("Appium could not be installed: %v\n%s", err, output)
	}
	if err := os.Rename(draft, home); !os.IsExist(err) { // another test may have finished first
		must(t, err)
	}
	return home
}

// Capabilities lead Appium to this phone, which must be attached.
func (a *Android) Capabilities() map[string]any {
	port, _ := freePort() // with 0, Appium says that it has no port
	return map[string]any{
		"platformName": "Android", "appium:automationName": "UiAutomator2", "appium:udid": a.Serial,
		"appium:adbPort": a.ADB.Port, "appium:systemPort": port, "appium:suppressKillServer": true,
		"appium:skipDeviceInitialization": true, "appium:skipLogcatCapture": true, "appium:skipUnlock": true,
	}
}

// Capabilities lead Appium to this phone.
func (i *IOS) Capabilities() map[string]any {
	return map[string]any{
		"platformName": "iOS", "appium:automationName": "XCUITest", "appium:webDriverAgentUrl": i.URL,
		"appium:udid": "00008110-0000000000000001", "appium:platformVersion": "18.2", "appium:skipLogCapture": true,
	}
}
