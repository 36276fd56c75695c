package phones

import (
	"bytes"
	"context"
	"errors"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"slices"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// TestConformance holds every driver to the contract of device.Device, on the demo shop.
// Each part goes on from where the one before it left the app.
func TestConformance(t *testing.T) {
	eachWay(t, allWays, func(t *testing.T, way rig.Way) {
		d := openDriver(t, way)
		for _, part := range []struct {
			name  string
			check func(driver)
		}{
			{"a launch gives a whole tree", driver.launches},
			{"a picture spans the screen", driver.takesPictures},
			{"text arrives exactly, or is refused", driver.typesExactly},
			{"hiding the keyboard never goes back", driver.hidesTheKeyboard},
			{"a tap arrives, and Back undoes it", driver.tapsAndGoesBack},
			{"a drag scrolls", driver.scrolls},
			{"a link opens its screen", driver.opensLinks},
			{"a toast is seen, and again when it is repeated", driver.seesToasts},
			{"a call ends with its context", driver.endsWithItsContext},
			{"a crash is told, and not after the next launch", driver.tellsOfACrash},
			{"closing leaves nothing behind", driver.closes},
		} {
			if !t.Run(part.name, func(t *testing.T) { d.t = t; part.check(d) }) {
				return
			}
		}
	})
}

// A screen is awaited for so long, with such a pause between looks.
const patience, pause = 20 * time.Second, 30 * time.Millisecond

// driver is a device under test.
type driver struct {
	device.Device
	t       *testing.T
	way     rig.Way
	rig     *rig.Rig
	devices *suite.Devices
}

func openDriver(t *testing.T, way rig.Way) driver {
	r := start(t, rig.Options{Way: way, Shop: demo.Options{Bugs: []demo.Bug{demo.ThirdAvatar}}})
	where, err := suite.NewDestination(flow.App{"": r.App}, r.Device)
	must(t, err)
	devices := suite.NewDevices(r.Config, r.Env, trace.NewSecrets())
	opened, err := devices.Open(t.Context(), where)
	must(t, err)
	t.Cleanup(func() { _ = devices.Close() })
	return driver{Device: opened, way: way, rig: r, devices: devices}
}

// await reads the screen until it is as wanted.
func (d driver) await(what string, wanted func(*screen.Snapshot) bool) *screen.Snapshot {
	d.t.Helper()
	var shown string
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		tree, err := d.Tree(d.t.Context())
		if errors.Is(err, device.ErrNotReady) {
			continue
		}
		must(d.t, err)
		s := screen.New(tree)
		if shown = s.Text(); wanted(s) {
			return s
		}
	}
	d.t.Fatalf("%s never came. The screen:\n%s", what, shown)
	return nil
}

// named gives the last visible element with that label, or nil. Bars come last in a tree, and a
// field after its caption. The fallback reads a placeholder as a value.
func named(s *screen.Snapshot, label string) *screen.Element {
	for _, e := range slices.Backward(s.Listed()) {
		if e.Visible() && (e.Label() == label || e.Value == label) {
			return e
		}
	}
	return nil
}

func (d driver) find(label string) (found *screen.Element) {
	d.t.Helper()
	d.await(label, func(s *screen.Snapshot) bool { found = named(s, label); return found != nil })
	return found
}

func (d driver) tap(label string) {
	d.t.Helper()
	must(d.t, d.Touch(d.t.Context(), device.Gesture{Kind: device.Tap, From: screen.Centre(d.find(label).Shown)}))
}

func (d driver) focus(label string) *screen.Element {
	d.t.Helper()
	d.tap(label)
	return d.await("the focus", func(s *screen.Snapshot) bool { return s.Focused() != nil && s.Focused().Label() == label }).Focused()
}

func (d driver) launches() {
	must(d.t, d.Launch(d.t.Context(), device.App{Ref: d.rig.App}))
	s := d.await("the sign-in screen", func(s *screen.Snapshot) bool { return named(s, "Password") != nil })
	if s.Platform != d.Info().Platform || s.CutOff || s.App == "" || len(s.Passing) > 0 {
		d.t.Errorf("on %s in %q, cut off: %t, with the toasts %q", s.Platform, s.App, s.CutOff, s.Passing)
	}
	if secret := named(s, "Password"); secret.Role != screen.Input || !secret.Traits.Has(screen.Password) || secret.Value != "" {
		d.t.Errorf("the empty password field is a %s that holds %q", secret, secret.Value)
	}
}

func (d driver) takesPictures() {
	picture, err := d.Screenshot(d.t.Context())
	must(d.t, err)
	shot, _, err := image.DecodeConfig(bytes.NewReader(picture))
	must(d.t, err)
	size := d.await("a tree", func(*screen.Snapshot) bool { return true }).Size
	if off := shot.Width*size.Y/size.X - shot.Height; off < -2 || off > 2 {
		d.t.Errorf("a picture of %d×%d is not of a screen of %v", shot.Width, shot.Height, size)
	}
}

func (d driver) typesExactly() {
	const beyondASCII = "Zoë 你好 🙂"
	typed := d.focus("Username")
	for _, text := range []string{`#it's ~a$b & 50%sale "q" \n`, beyondASCII, "", demo.Username} {
		err := d.Type(d.t.Context(), device.Typing{Field: typed.Node, Text: text})
		if d.way == rig.Fallback && text == beyondASCII {
			if !errors.Is(err, device.ErrUnsupported) {
				d.t.Errorf("typing %q gave %v", text, err)
			}
			text, err = typed.Value, nil
		}
		must(d.t, err)
		typed = d.await("the text "+text, func(s *screen.Snapshot) bool { return s.Focused() != nil && s.Focused().Value == text }).Focused()
	}
	if d.way == rig.Fallback { // which takes the keyboard for taller than it is
		must(d.t, d.Device.(device.KeyboardHider).HideKeyboard(d.t.Context()))
	}
	must(d.t, d.Type(d.t.Context(), device.Typing{Field: d.focus("Password").Node, Text: demo.Password}))
}

func (d driver) hidesTheKeyboard() {
	must(d.t, d.Press(d.t.Context(), "Enter"))
	d.find("Clothing")
	d.tap("Search")
	hider, onScreen := d.Device.(device.KeyboardHider)
	if !onScreen {
		return
	}
	d.tap("Search products")
	d.await("the keyboard", func(s *screen.Snapshot) bool { return s.Keyboard != nil })
	for range 2 {
		must(d.t, hider.HideKeyboard(d.t.Context()))
		d.await("the search with no keyboard", func(s *screen.Snapshot) bool { return s.Keyboard == nil && named(s, "Find") != nil })
	}
}

func (d driver) tapsAndGoesBack() {
	must(d.t, d.Press(d.t.Context(), "Back"))
	d.tap("Clothing")
	d.find("Price: low to high")
}

func (d driver) scrolls() {
	const first = "Linen shirt $59.00"
	row := d.find(first)
	from := d.await("a tree", func(*screen.Snapshot) bool { return true }).Size.Mul(3).Div(4)
	must(d.t, d.Touch(d.t.Context(), device.Gesture{Kind: device.Drag, From: from, To: screen.Point{X: from.X, Y: from.Y / 2}, Duration: 200 * time.Millisecond}))
	d.await("the list, moved", func(s *screen.Snapshot) bool {
		now := named(s, first)
		return named(s, "Products") != nil && (now == nil || now.Bounds.Max.Y < row.Bounds.Max.Y)
	})
}

func (d driver) opensLinks() {
	link := "shop://account"
	if d.way == rig.Web {
		link = "/account"
	}
	must(d.t, d.Open(d.t.Context(), link))
	d.find("Change avatar")
}

func (d driver) seesToasts() {
	const toast = "Avatar updated"
	for range 2 {
		d.tap("Change avatar")
		d.await("the toast", func(s *screen.Snapshot) bool { return slices.Contains(s.Passing, toast) || named(s, toast) != nil })
	}
}

func (d driver) endsWithItsContext() {
	ended, cancel := context.WithCancel(d.t.Context())
	cancel()
	if _, err := d.Tree(ended); err == nil {
		d.t.Error("a read went on")
	}
	if _, err := d.Screenshot(ended); err == nil {
		d.t.Error("a picture was taken")
	}
}

func (d driver) tellsOfACrash() {
	crashed := func() bool {
		events, err := d.Events(d.t.Context(), true)
		must(d.t, err)
		return slices.ContainsFunc(events, func(e device.Event) bool { return e.Kind == device.Crash || e.Kind == device.Exception })
	}
	if crashed() {
		d.t.Fatal("a crash was told before there was one")
	}
	d.tap("Change avatar") // for the third time
	for deadline := time.Now().Add(patience); !crashed(); time.Sleep(pause) {
		if time.Now().After(deadline) {
			d.t.Fatal("the crash was never told")
		}
	}
	if d.launches(); crashed() {
		d.t.Error("the crash outlived a launch")
	}
}

func (d driver) closes() {
	must(d.t, d.devices.Close())
	if phone := d.rig.Android; phone != nil && d.way != rig.AppiumAndroid {
		expectAsFound(d.t, d.rig)
	}
	if phone := d.rig.IOS; phone != nil && phone.HasSession() {
		d.t.Error("the session is still open")
	}
}

// expectAsFound checks that an Android phone has its own settings, and no server listening.
func expectAsFound(t *testing.T, r *rig.Rig) {
	t.Helper()
	if changes := r.Android.Changes(); len(changes) > 0 || r.Android.ServerRunning() {
		t.Errorf("left %q; the server runs: %t", changes, r.Android.ServerRunning())
	}
}
