package ios

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/w3c/w3ctest"
)

const (
	bootedUDID = "AAAAAAAA-0000-4000-8000-000000000001"
	offUDID    = "AAAAAAAA-0000-4000-8000-000000000002"
	listing    = `{"devices": {
	"com.apple.CoreSimulator.SimRuntime.iOS-18-2": [
		{"udid": "` + bootedUDID + `", "name": "iPhone 16", "state": "Booted", "isAvailable": true},
		{"udid": "` + offUDID + `", "name": "iPad", "state": "Shutdown", "isAvailable": true}],
	"com.apple.CoreSimulator.SimRuntime.watchOS-11-2": [{"udid": "w", "name": "Watch", "state": "Booted", "isAvailable": true}]}}`
)

// mac stands in for Xcode's tools, and serves the scripted agent on the port that it is told to.
type mac struct {
	t         *testing.T
	agent     *w3ctest.Server
	env       map[string]string
	container string           // where the shop is installed
	failures  map[string]error // by the start of a command

	mu  sync.Mutex
	ran []string
}

func newMac(t *testing.T) *mac {
	m := &mac{t: t, agent: scriptAgent(t), env: map[string]string{"HOME": t.TempDir()}, failures: map[string]error{}}
	m.container = filepath.Join(t.TempDir(), "Containers", "Bundle", "Application", "1", "Shop.app")
	write(t, filepath.Join(m.container, "Info.plist"), "plist")
	return m
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
}

func (m *mac) options(udid string) Options {
	return Options{Device: udid, Run: m.run, LeaseDir: m.t.TempDir(), Getenv: func(name string) string { return m.env[name] }}
}

func (m *mac) open(udid string) *Device {
	d, err := Open(m.t.Context(), m.options(udid))
	must(m.t, err)
	m.t.Cleanup(func() { must(m.t, d.Close()) })
	return d
}

func (m *mac) run(ctx context.Context, command Command) ([]byte, error) {
	args := command.Args
	if args[0] == "xcrun" {
		args = args[2:]
	}
	m.note(args[0])
	if err := m.failures[args[0]]; err != nil {
		return nil, err
	}
	switch args[0] {
	case "list":
		return []byte(listing), nil
	case "plutil":
		return []byte(shop + "\n"), nil
	case "get_app_container":
		return []byte(m.container + "\n"), nil
	case "uninstall":
		if strings.Contains(m.container, "Containers") {
			return nil, os.RemoveAll(m.container)
		}
	case "install":
		_, err := os.Stat(filepath.Join(args[2], "Info.plist"))
		return nil, err
	case "privacy":
		m.note(strings.Join(args[2:], " "))
	case "launch":
		return nil, m.serve(command.Env, "SIMCTL_CHILD_")
	case "xcodebuild":
		if err := m.serve(command.Env, ""); err != nil {
			return nil, err
		}
		<-ctx.Done()
		m.note("stopped")
	}
	return nil, nil
}

func (m *mac) serve(env []string, prefix string) error {
	value := func(name string) string {
		for _, setting := range env {
			if value, ok := strings.CutPrefix(setting, prefix+name+"="); ok {
				return value
			}
		}
		return ""
	}
	if value("USE_IP") != "127.0.0.1" {
		return errors.New("it would listen on every interface")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+value("USE_PORT"))
	if err != nil {
		return err
	}
	m.t.Cleanup(func() { listener.Close() })
	go http.Serve(listener, m.agent) //nolint:errcheck // it ends with the listener
	return nil
}

func (m *mac) note(what string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ran = append(m.ran, what)
}

// expect checks what has run since the last check.
func (m *mac) expect(want string) {
	m.t.Helper()
	m.mu.Lock()
	defer m.mu.Unlock()
	if got := strings.Join(m.ran, ", "); got != want {
		m.t.Errorf("ran %q, want %q", got, want)
	}
	m.ran = nil
}

func TestListGivesTheBootedSimulators(t *testing.T) {
	m := newMac(t)
	found, err := List(t.Context(), m.options(""))
	if want := []device.Found{{ID: bootedUDID, Platform: "ios", Name: "iPhone 16 (iOS 18.2)"}}; err != nil || !slices.Equal(found, want) {
		t.Errorf("got %v, %v", found, err)
	}
	m.failures["list"] = exec.ErrNotFound
	if found, err := List(t.Context(), m.options("")); found != nil || err != nil {
		t.Errorf("with no Xcode: %v, %v", found, err)
	}
	_, err = Open(t.Context(), m.options(bootedUDID))
	wantError(t, err, "wda:URL")
}

func TestIsUDID(t *testing.T) {
	for name, want := range map[string]bool{bootedUDID: true, "emulator-5554": false, "00008110-001A2B3C4D5E801E": false, strings.ReplaceAll(offUDID, "A", "Z"): false} {
		if IsUDID(name) != want {
			t.Errorf("%s: not %v", name, want)
		}
	}
}

func TestCloseStopsWhatOpenStarted(t *testing.T) {
	m := newMac(t)
	must(t, m.open(strings.ToLower(bootedUDID)).Close())
	m.expect("list, bootstatus, get_app_container, launch, terminate")

	m.env[projectVariable] = t.TempDir()
	write(t, filepath.Join(m.env[projectVariable], "WebDriverAgent.xcodeproj", "project.pbxproj"), "")
	must(t, m.open(offUDID).Close())
	m.expect("list, bootstatus, xcodebuild, stopped, shutdown")

	m.failures["xcodebuild"] = errors.New("BUILD FAILED")
	_, err := Open(t.Context(), m.options(offUDID))
	wantError(t, err, "BUILD FAILED")
	m.expect("list, bootstatus, xcodebuild, shutdown")
}

func TestWithNoAgentOpenSaysHowToGetOne(t *testing.T) {
	m := newMac(t)
	m.failures["get_app_container"] = errors.New("No such file or directory")
	_, err := Open(t.Context(), m.options(bootedUDID))
	wantError(t, err, projectVariable)
}

func TestLaunchInstallsAndClears(t *testing.T) {
	built := filepath.Join(t.TempDir(), "My Shop.app")
	write(t, filepath.Join(built, "Info.plist"), "plist")
	m := newMac(t)
	d := m.open(bootedUDID)
	m.ran = nil
	for _, c := range []struct {
		app  device.App
		want string
	}{
		{device.App{Ref: shop}, ""},
		{device.App{Ref: shop, Clear: new(true)}, "get_app_container, uninstall, install"},
		{device.App{Ref: built, Clear: new(false)}, "plutil, install"},
		{device.App{Ref: built, Clear: new(false)}, "plutil"},
		{device.App{Ref: built}, "plutil, uninstall, install"},
	} {
		must(t, d.Launch(t.Context(), c.app))
		m.expect(c.want)
	}
	m.agent.On("POST /wda/apps/launch", nil)

	m.container = "/Runtimes/iOS.simruntime/Applications/Preferences.app"
	wantError(t, d.Launch(t.Context(), device.App{Ref: "com.apple.Preferences", Clear: new(true)}), "part of iOS")
	m.expect("get_app_container")
}

func TestAFailedReinstallKeepsTheApp(t *testing.T) {
	m := newMac(t)
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	m.failures["install"] = errors.New("No space left")
	err := m.open(bootedUDID).Launch(t.Context(), device.App{Ref: shop, Clear: new(true)})
	kept, _ := filepath.Glob(filepath.Join(scratch, "*", "Shop.app", "Info.plist"))
	if len(kept) != 1 {
		t.Fatalf("kept %q", kept)
	}
	wantError(t, err, filepath.Dir(kept[0]))
}

func TestOnlyThisAppsReportFromThisRunCounts(t *testing.T) {
	m := newMac(t)
	report := func(name, bundle, udid string, at time.Time) {
		stamp := at.Format("2006-01-02 15:04:05.00 -0700")
		write(t, filepath.Join(m.env["HOME"], "Library", "Logs", "DiagnosticReports", name+".ips"), fmt.Sprintf(
			`{"app_name":"Shop","timestamp":%q,"bundleID":%q,"bug_type":"309"}
			{"captureTime":%[1]q,"procName":"Shop","pid":7,"bundleInfo":{"CFBundleIdentifier":%[2]q},
			"coalitionName":"com.apple.CoreSimulator.SimDevice.%s","exception":{"type":"EXC_BREAKPOINT","signal":"SIGTRAP"}}`, stamp, bundle, udid))
	}
	d := m.open(bootedUDID)
	report("before", shop, bootedUDID, time.Now())
	must(t, d.Launch(t.Context(), device.App{Ref: shop}))
	report("written late", shop, bootedUDID, time.Now().Add(-time.Minute))
	report("another app", shop+"2", bootedUDID, time.Now())
	report("another simulator", shop, offUDID, time.Now())
	if events, err := d.Events(t.Context(), true); len(events) > 0 || err != nil {
		t.Errorf("got %v, %v", events, err)
	}
	report("ours", shop, bootedUDID, time.Now())
	m.agent.On("POST /wda/apps/state", 1)
	if events, err := d.Events(t.Context(), true); err != nil || len(events) != 1 || !strings.Contains(events[0].Message, "EXC_BREAKPOINT") {
		t.Errorf("got %v, %v", events, err)
	}
}

func TestRunGivesTheOutputOrTheComplaint(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh to stand in for a tool")
	}
	output, err := run(t.Context(), Command{Args: []string{"sh", "-c", "printf $WORD"}, Env: []string{"WORD=hello"}})
	if string(output) != "hello" || err != nil {
		t.Errorf("got %q, %v", output, err)
	}
	_, err = run(t.Context(), Command{Args: []string{"sh", "-c", "echo Invalid device >&2; exit 164"}})
	wantError(t, err, "exit status 164: Invalid device")
}
