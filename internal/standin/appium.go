package standin

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// Appium is the real Appium server, with its UiAutomator2 and XCUITest drivers.
type Appium struct {
	URL     string
	process *exec.Cmd
	scratch string
}

// loopbackOnly keeps the XCUITest driver from opening its video port on every interface.
const loopbackOnly = `const {Server} = require('node:net'), {listen} = Server.prototype;
Server.prototype.listen = function (...args) {
  if (typeof args[0] === 'number' && typeof args[1] !== 'string') args.splice(1, 0, '127.0.0.1');
  return listen.apply(this, args);
};
`

// NewAppium starts a server on loopback. Its error wraps exec.ErrNotFound when a program that it
// needs is missing. The first use installs Appium into the user's cache folder with npm.
func NewAppium() (*Appium, error) {
	home, err := installAppium()
	if err != nil {
		return nil, err
	}
	a := &Appium{}
	if a.scratch, err = os.MkdirTemp("", "standin-appium-"); err != nil {
		return nil, err
	}
	if err := a.start(home); err != nil {
		err = fmt.Errorf("the Appium server did not start: %w\n%s", err, a.Log())
		a.Close()
		return nil, err
	}
	return a, nil
}

// StartAppium starts a server for the length of a test, which it skips when a program that it needs is missing.
func StartAppium(t testing.TB) *Appium {
	t.Helper()
	a, err := NewAppium()
	Need(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the end of Appium's log:\n%s", a.Log())
		}
		a.Close()
	})
	return a
}

// Need skips a test when the error is that a program is not installed, and fails it on any other.
func Need(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skipf("skipped: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
}

func (a *Appium) start(home string) error {
	if err := linkSDK(a.scratch); err != nil {
		return err
	}
	confine := filepath.Join(a.scratch, "loopback.cjs")
	if err := os.WriteFile(confine, []byte(loopbackOnly), 0o600); err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(a.scratch, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	port, err := freePort()
	if err != nil {
		return err
	}
	server := exec.Command("node", "--require", confine,
		filepath.Join(home, "node_modules", "appium", "index.js"), "--address", "127.0.0.1", "--port", strconv.Itoa(port), "--log-no-colors")
	server.Dir, server.Stdout, server.Stderr = home, log, log
	server.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + a.scratch, "TMPDIR=" + a.scratch, "APPIUM_HOME=" + home, "ANDROID_HOME=" + a.scratch,
		"ADB_MDNS=0", "ADB_EMU=0", "ADB_USB=0", "npm_config_offline=true",
	}
	if err := server.Start(); err != nil {
		return err
	}
	a.URL, a.process = "http://127.0.0.1:"+strconv.Itoa(port), server
	return awaitListener(port, 2*time.Minute)
}

// linkSDK lays out as much of Android's SDK as Appium looks for.
func linkSDK(folder string) error {
	for _, tool := range []string{"platform-tools/adb", "build-tools/34.0.0/aapt2"} {
		program, err := exec.LookPath(filepath.Base(tool))
		if err != nil {
			return err
		}
		link := filepath.Join(folder, tool)
		if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(program, link)); err != nil {
			return err
		}
	}
	return nil
}

// Log gives the end of the server's log.
func (a *Appium) Log() string {
	log, _ := os.ReadFile(filepath.Join(a.scratch, "log"))
	return string(log[max(0, len(log)-6000):])
}

// Close ends the server.
func (a *Appium) Close() {
	if a.process != nil {
		_ = a.process.Process.Kill()
		_ = a.process.Wait()
	}
	_ = os.RemoveAll(a.scratch)
}

func installAppium() (home string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	home = filepath.Join(cache, "artemis", "appium-3.8.0")
	if _, err := os.Stat(home); err == nil {
		return home, nil
	}
	if err := os.MkdirAll(filepath.Dir(home), 0o755); err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(filepath.Dir(home), "installing-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	install := exec.Command("npm", "install", "--prefix", draft, "--no-audit", "--no-fund", "--save-exact", "--ignore-scripts",
		"appium@3.8.0", "appium-uiautomator2-driver@8.7.0", "appium-xcuitest-driver@12.13.1")
	if output, err := install.CombinedOutput(); err != nil {
		return "", fmt.Errorf("installing Appium: %w\n%s", err, output)
	}
	if err := os.Rename(draft, home); !os.IsExist(err) { // another test may have finished first
		return home, err
	}
	return home, nil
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
