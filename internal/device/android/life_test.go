package android

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/testenv"
)

func TestDevicesAreNeverGuessedBetween(t *testing.T) {
	for _, c := range []struct{ devices, serial, variable, want string }{
		{"one device\ntwo device\n", "", "", "Several Android devices are attached: one, two"},
		{"one device\ntwo unauthorized\n", "", "", "Several"},
		{"one device\none device\n", "one", "", "Unplug all but one"},
		{"one device\n", "on", "", "Choose one of: one"},
		{"", "", "", "No Android device is attached"},
		{"one unauthorized usb:1-1\n", "", "", "Allow USB debugging"},
		{"one device\ntwo offline\n", "", "two", "two is offline"},
		{"one device\ntwo offline\n", "one", "two", ""},
	} {
		m := newMock(t)
		m.with(func() { m.devices = c.devices })
		m.env["ANDROID_SERIAL"] = c.variable
		options := m.options()
		options.Serial = c.serial
		d, err := Open(t.Context(), options)
		if c.want != "" {
			wantError(t, err, c.want)
			continue
		}
		must(t, err)
		must(t, d.Close())
	}
}

func TestOneRunHoldsADevice(t *testing.T) {
	m := newMock(t)
	d := m.launch()
	if _, err := Open(t.Context(), m.options()); !errors.Is(err, lease.ErrHeld) {
		t.Fatalf("a second run got %v", err)
	}
	_, err := d.Tree(t.Context())
	must(t, err)
	must(t, d.Close())
	m.launch()
}

func (m *mock) wantUntouched() {
	m.t.Helper()
	m.with(func() {
		if !maps.Equal(m.settings, userSettings) || m.serving != nil || len(m.files) > 0 {
			m.t.Errorf("left the settings %v, the files %v and the server running: %t", m.settings, m.files, m.serving != nil)
		}
	})
	if journals, _ := filepath.Glob(filepath.Join(m.dir, "android", "changes-*")); len(journals) > 0 {
		m.t.Errorf("left %v", journals)
	}
}

func disturb(t *testing.T, m *mock) *Device {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	d, err := Open(ctx, m.options())
	must(t, err)
	must(t, d.ShapeNetwork(ctx, device.NetworkOffline))
	must(t, d.Rotate(ctx, true))
	m.with(func() {
		if s := m.settings; s["animator_duration_scale"] != "0" || s["wifi_on"] != "0" || s["user_rotation"] != "1" {
			t.Errorf("the settings are %v", s)
		}
	})
	return d
}

func TestSettingsArePutBackAfterAnInterruption(t *testing.T) {
	withEachAgent(t, func(t *testing.T, m *mock) {
		must(t, disturb(t, m).Close())
		m.wantUntouched()
	})
}

func TestTheNextRunPutsSettingsBack(t *testing.T) {
	for name, end := range map[string]func(*testing.T, *mock, *Device){
		"killed": func(t *testing.T, _ *mock, d *Device) { must(t, d.lease.Release()) },
		"unplugged": func(t *testing.T, m *mock, d *Device) {
			m.with(func() { m.devices = "" })
			wantError(t, d.Close(), "the next run")
			m.with(func() { m.devices = "one device\n" })
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMock(t)
			end(t, m, disturb(t, m))
			must(t, m.launch().Close())
			m.wantUntouched()
		})
	}
}

func TestAChangeWhoseReplyIsLostIsUndone(t *testing.T) {
	m := newMock(t)
	m.with(func() {
		m.shell["settings put global transition_animation_scale"] = func(args []string) adb.Result {
			m.builtIn(args)
			return adb.Result{Code: map[string]int{"0": dropped}[args[4]]}
		}
	})
	if _, err := Open(t.Context(), m.options()); !errors.Is(err, adb.ErrLost) {
		t.Fatalf("got %v", err)
	}
	m.wantUntouched()
}

func TestNothingChangesWithoutAJournal(t *testing.T) {
	m := newMock(t)
	must(t, os.WriteFile(filepath.Join(m.dir, "android"), nil, 0o600))
	if _, err := Open(t.Context(), m.options()); err == nil || m.count("settings put")+m.count("am instrument") > 0 {
		t.Fatalf("got %v after %q", err, m.calls)
	}
}

func TestOfflineIsRefusedWhereItWouldCutTheDeviceOff(t *testing.T) {
	m := newMock(t)
	m.with(func() { m.devices = "adb-R5-x._adb-tls-connect._tcp device\n" })
	d := m.launch()
	for _, state := range []device.Network{device.NetworkOffline, device.NetworkSlow} {
		if err := d.ShapeNetwork(t.Context(), state); !errors.Is(err, device.ErrUnsupported) || m.count("svc") > 0 {
			t.Errorf("%s: got %v", state, err)
		}
	}
}

func TestDoctorGivesTheFix(t *testing.T) {
	for fix, breakIt := range map[string]func(m *mock){
		"":                    func(*mock) {},
		"Allow USB debugging": func(m *mock) { m.with(func() { m.devices = "one unauthorized\n" }) },
		"adb reconnect":       func(m *mock) { m.with(func() { m.devices = "one offline\n" }) },
		"udev":                func(m *mock) { m.with(func() { m.devices = "one no permissions (user in plugdev group)\n" }) },
		"Start an emulator":   func(m *mock) { m.with(func() { m.devices = "" }) },
		"Appium, Maestro":     func(m *mock) { m.with(func() { m.serving = make(chan struct{}) }) },
		"uiautomator2 session": func(m *mock) {
			m.answer("am instrument", adb.Result{Stdout: "UiAutomationService x already registered!"})
		},
		"install npm": func(m *mock) { m.answer("pm list", adb.Result{}) },
		"Security settings": func(m *mock) {
			m.answer("input", adb.Result{Stderr: "java.lang.SecurityException: INJECT_EVENTS", Code: 255})
		},
	} {
		if fix == "install npm" && embeddedServer() != nil {
			continue
		}
		m := newMock(t)
		breakIt(m)
		fixes := ""
		for _, finding := range Doctor(t.Context(), m.options()) {
			if !finding.OK {
				fixes += finding.Link + ": " + finding.Fix
			}
		}
		if !strings.Contains(fixes, fix) || fix == "" && fixes != "" {
			t.Errorf("got %q, want %q", fixes, fix)
		}
		if fix == "Appium, Maestro" && m.count("am force-stop") > 0 {
			t.Error("stopped a server that is not ours")
		}
	}
}

func serverFolder(t *testing.T) string {
	folder := filepath.Join(testenv.Root(), "internal", "device", "android", "apks")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("skipped: run scripts/android-server.sh first")
	}
	return folder
}

func TestServerInstall(t *testing.T) {
	folder := serverFolder(t)
	for _, apk := range serverAPKs {
		data, err := os.ReadFile(filepath.Join(folder, apk.file))
		must(t, err)
		if name, err := packageOf(strings.NewReader(string(data)), int64(len(data))); name != apk.app {
			t.Errorf("%s holds %q (%v)", apk.file, name, err)
		}
	}
	for answer, advice := range map[string]string{"Success": "", "Failure [INSTALL_FAILED_USER_RESTRICTED: Install canceled by user]": "Install via USB"} {
		m := newMock(t)
		m.env[serverVariable] = folder
		m.answer("dumpsys package", adb.Result{Stdout: "versionName=7.0.0"})
		m.answer("cmd package install", adb.Result{Stdout: answer})
		got := m.launch().Advice()
		if !strings.Contains(got, advice) || advice == "" && (got != "" || m.count("cmd package install") != 2) {
			t.Errorf("after %q the advice is %q", answer, got)
		}
	}
}

func TestAlteredServerFilesAreRefused(t *testing.T) {
	m := newMock(t)
	m.env[serverVariable] = t.TempDir()
	must(t, os.WriteFile(filepath.Join(m.env[serverVariable], serverAPKs[0].file), []byte("other"), 0o600))
	m.answer("pm list", adb.Result{})
	_, err := Open(t.Context(), m.options())
	wantError(t, err, "wrong checksum")
	if m.count("pm uninstall")+m.count("cmd package install") > 0 {
		t.Error("the device was changed")
	}
}

func TestTheScriptPinsTheSameServer(t *testing.T) {
	script, err := os.ReadFile(filepath.Join(testenv.Root(), "scripts", "android-server.sh"))
	must(t, err)
	for _, pin := range []string{"version=" + serverVersion, serverAPKs[0].sha256, serverAPKs[1].sha256} {
		if !strings.Contains(string(script), pin) {
			t.Errorf("the script lacks %s", pin)
		}
	}
}
