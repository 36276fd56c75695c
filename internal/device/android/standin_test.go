package android

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
)

// rig is the driver on the strict stand-in phone, behind a real adb server.
type rig struct {
	*Device
	t       *testing.T
	phone   *standin.Android
	app     *standin.Memory
	options Options
}

// newRig takes the value of ARTEMIS_ANDROID_SERVER, and does not open the device.
func newRig(t *testing.T, setting string, phone standin.Options) *rig {
	r := &rig{t: t, app: standin.SampleApp()}
	phone.Screens = r.app
	r.phone = standin.StartAndroid(t, phone)
	r.options = Options{CacheDir: t.TempDir(), Getenv: func(name string) string {
		if name == serverVariable {
			return setting
		}
		return r.phone.Getenv(name)
	}}
	if setting == "" && !phone.Unauthorised { // empty packages will do for the server, so its files are not needed
		server, err := adb.Locate(r.phone.Getenv)
		must(t, err)
		for _, apk := range serverAPKs {
			data := standin.Package{Name: apk.app, Version: serverVersion, Code: 1}.APK()
			must(t, server.Device(r.phone.Serial).Install(t.Context(), bytes.NewReader(data), int64(len(data))))
		}
	}
	return r
}

func (r *rig) launch(ref string) {
	r.t.Helper()
	d, err := Open(r.t.Context(), r.options)
	must(r.t, err)
	r.t.Cleanup(func() { _ = d.Close() })
	if r.Device = d; r.limited() != (r.options.Getenv(serverVariable) == "off") {
		r.t.Fatalf("the wrong agent is in use: %q", d.Advice())
	}
	must(r.t, d.Launch(r.t.Context(), device.App{Ref: ref}))
}

func onEachRig(t *testing.T, test func(t *testing.T, r *rig)) {
	for name, setting := range map[string]string{"server": "", "fallback": "off"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, setting, standin.Options{})
			r.launch(standin.DefaultApp)
			test(t, r)
		})
	}
}

func (r *rig) limited() bool { return r.Advice() != "" }

// find gives the last element with that text or id.
func (r *rig) find(name string) *screen.Element {
	r.t.Helper()
	for _, e := range slices.Backward(look(r.t, r.Device).Elements) {
		if e.ID == name || e.Text == name {
			return e
		}
	}
	r.t.Fatalf("%s is not on the screen", name)
	return nil
}

func (r *rig) tap(name string) {
	r.t.Helper()
	must(r.t, r.Touch(r.t.Context(), device.Gesture{Kind: device.Tap, From: screen.Centre(r.find(name).Bounds)}))
}

func (r *rig) events() []device.Event {
	r.t.Helper()
	events, err := r.Events(r.t.Context(), true)
	must(r.t, err)
	return events
}

func TestStandInTyping(t *testing.T) {
	onEachRig(t, func(t *testing.T, r *rig) {
		must(t, r.HideKeyboard(t.Context()))
		if r.tap("username"); look(t, r.Device).Keyboard == nil {
			t.Fatal("there is no keyboard")
		}
		if held := r.find("username").Value; held != "" && !r.limited() {
			t.Errorf("the empty field holds %q", held)
		}
		texts := []string{`#it's a$b & 50%sale ~\n`, ""}
		if !r.limited() {
			texts = append(texts, "Zoë 你好 🙂")
		}
		for _, text := range texts {
			for _, byKey := range []bool{false, true} {
				must(t, r.Type(t.Context(), device.Typing{Field: r.find("username").Node, Text: text, ByKey: byKey}))
				if got := r.app.Text("username"); got != text {
					t.Errorf("by key %t: got %q, want %q", byKey, got, text)
				}
			}
		}
		for range 2 {
			must(t, r.HideKeyboard(t.Context()))
		}
		if s := look(t, r.Device); s.Keyboard != nil || s.App != standin.DefaultApp || len(labelled(s, "Back"))+len(labelled(s, "Home")) > 0 {
			t.Errorf("the keyboard is %v, in %s", s.Keyboard, s.App)
		}
	})
}

func TestStandInWindowsAndLinks(t *testing.T) {
	onEachRig(t, func(t *testing.T, r *rig) {
		size := look(t, r.Device).Size
		if r.tap("Save"); len(look(t, r.Device).Passing) != 1 {
			t.Error("the toast was missed")
		}
		r.tap("Delete")
		if s := look(t, r.Device); s.Dialog == nil || len(s.Passing) > 0 || s.Size != size {
			t.Errorf("got the dialog %v and the toasts %q at %v", s.Dialog, s.Passing, s.Size)
		}
		must(t, r.Open(t.Context(), "shop://app/home"))
		r.find("Welcome")
		for _, kind := range []device.GestureKind{device.LongPress, device.Swipe, device.Drag, device.DoubleTap} {
			err := r.Touch(t.Context(), device.Gesture{Kind: kind, From: size.Div(2), To: size.Div(2).Sub(screen.Point{Y: 100})})
			if refused := r.limited() && kind == device.DoubleTap; (err != nil) != refused || refused && !errors.Is(err, device.ErrUnsupported) {
				t.Errorf("%s: got %v", kind, err)
			}
		}
		picture, err := r.Screenshot(t.Context())
		if must(t, err); !strings.HasPrefix(string(picture), pngStart) {
			t.Error("the screenshot is no PNG")
		}
	})
}

func TestStandInIsLeftAsItWas(t *testing.T) {
	const camera = "android.permission.CAMERA"
	onEachRig(t, func(t *testing.T, r *rig) {
		for _, killed := range []bool{true, false} {
			must(t, permit(t, r.Device, "camera=allow", "microphone=deny"))
			must(t, r.ShapeNetwork(t.Context(), device.NetworkOffline))
			must(t, r.Rotate(t.Context(), true))
			if !r.phone.Granted(camera) || !r.phone.Landscape() || r.phone.Setting("global/animator_duration_scale") != "0" {
				t.Errorf("the changes are only %q", r.phone.Changes())
			}
			if killed {
				must(t, r.lease.Release())
				r.journal = nil
				r.launch(standin.DefaultApp)
			}
		}
		must(t, r.Close())
		if changes := r.phone.Changes(); len(changes) > 0 || r.phone.ServerRunning() || r.phone.Granted(camera) {
			t.Errorf("left %q; the server runs: %t", changes, r.phone.ServerRunning())
		}
	})
}

func TestTheStandInHasThePinnedServer(t *testing.T) {
	if standin.ServerVersion != serverVersion {
		t.Errorf("the stand-in has %s, and the driver pins %s", standin.ServerVersion, serverVersion)
	}
}

func TestStandInFaults(t *testing.T) {
	r := newRig(t, "", standin.Options{})
	r.launch(standin.DefaultApp)
	for _, c := range []struct {
		cause func()
		want  device.EventKind
	}{
		{func() { r.phone.Crash(standin.DefaultApp+"2", "boom"); r.phone.ANR("com.launcher") }, ""},
		{func() { r.tap("Crash") }, device.Crash},
		{func() {}, ""},
		{func() { r.phone.CrashNatively(standin.DefaultApp) }, device.Crash},
		{func() { r.phone.ANR(standin.DefaultApp) }, device.Hang},
	} {
		c.cause()
		if got := r.events(); c.want == "" && len(got) > 0 || c.want != "" && (len(got) != 1 || got[0].Kind != c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
		must(t, r.Launch(t.Context(), device.App{Ref: standin.DefaultApp}))
	}
}

func TestStandInNeverGetsASecondTap(t *testing.T) {
	for _, fault := range standin.Faults() {
		t.Run(string(fault), func(t *testing.T) {
			onEachRig(t, func(t *testing.T, r *rig) {
				if r.limited() && fault == standin.DeadServer {
					t.Skip("skipped: the fallback has no server")
				}
				at := screen.Centre(r.find("Save").Bounds)
				r.phone.FailAt(1, fault, standin.TouchCall)
				ctx, cancel := context.WithTimeout(t.Context(), time.Second)
				defer cancel()
				if err := r.Touch(ctx, device.Gesture{Kind: device.Tap, From: at}); err == nil || len(r.app.Taps()) > 1 {
					t.Errorf("got %v after the taps %q", err, r.app.Taps())
				}
			})
		})
	}
}

func TestStandInInstall(t *testing.T) {
	r := newRig(t, "", standin.Options{AppMissing: true, SDK: 28})
	apk := filepath.Join(t.TempDir(), "shop.apk")
	must(t, os.WriteFile(apk, standin.Package{Name: standin.DefaultApp, Version: "2", Code: 2, MinSDK: 24, TestOnly: true}.APK(), 0o600))
	r.launch(apk)
	r.find("Sign in")
	if got := r.events(); len(got) > 0 {
		t.Errorf("got %q", got)
	}
	wantError(t, r.Launch(t.Context(), device.App{Ref: "com.absent.app"}), "is not installed")
}

func TestStandInDoctor(t *testing.T) {
	for name, c := range map[string]struct {
		phone   standin.Options
		held    bool
		files   bool
		refusal string
		want    string
	}{
		"installs the server": {files: true},
		"unauthorised":        {phone: standin.Options{Unauthorised: true}, want: "Allow USB debugging"},
		"another client":      {held: true, want: "Appium, Maestro"},
		"blocked":             {files: true, refusal: "INSTALL_FAILED_USER_RESTRICTED", want: "Install via USB"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := ""
			if c.files {
				folder = serverFolder(t)
			}
			r := newRig(t, folder, c.phone)
			r.phone.HoldAutomation(c.held)
			r.phone.RefuseInstalls(c.refusal)
			failures := slices.DeleteFunc(Doctor(t.Context(), r.options), func(f device.Finding) bool { return f.OK })
			if c.want == "" && len(failures) > 0 || c.want != "" && (len(failures) != 1 || !strings.Contains(failures[0].Fix, c.want)) {
				t.Errorf("got %+v", failures)
			}
			if changes := r.phone.Changes(); len(changes) > 0 || r.phone.ServerRunning() {
				t.Errorf("left %q", changes)
			}
		})
	}
}
