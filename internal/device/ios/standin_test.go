package ios

import (
	"slices"
	"testing"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
)

func TestOnTheStandIn(t *testing.T) {
	ctx, sample := t.Context(), standin.SampleApp()
	phone := standin.StartIOS(t, standin.Options{Screens: sample})
	d, err := Open(ctx, Options{Device: Prefix + phone.URL, LeaseDir: t.TempDir()})
	must(t, err)
	defer d.Close()
	must(t, d.Launch(ctx, device.App{Ref: phone.App}))
	tap := func(label string) {
		must(t, d.Touch(ctx, device.Gesture{Kind: device.Tap, From: screen.Centre(labelled(t, look(t, d), label).Bounds)}))
	}

	tap("Username")
	for _, typing := range []device.Typing{{Text: "first"}, {Text: "Zoë 你好 🙂"}, {Text: "a你", ByKey: true}, {}} {
		typing.Field = look(t, d).Focused().Node
		must(t, d.Type(ctx, typing))
		if held, read := sample.Text("username"), look(t, d).Focused().Value; held != typing.Text || read != held {
			t.Errorf("typed %q; it holds %q and reads %q", typing.Text, held, read)
		}
	}
	wantError(t, d.HideKeyboard(ctx), "press: Enter") // as in a bare form, only Return closes it
	must(t, d.Press(ctx, "Enter"))
	must(t, d.HideKeyboard(ctx))

	phone.ShowSystemDialog("Allow notifications?", "Don’t Allow", "Allow")
	tap("Allow")
	must(t, d.Rotate(ctx, true))
	if size := look(t, d).Size; size != (screen.Point{X: 844, Y: 390}) {
		t.Errorf("turned, the size is %v", size)
	}
	if events, err := d.Events(ctx, true); len(events) > 0 || err != nil {
		t.Errorf("healthy, it gave %v, %v", events, err)
	}

	tap("Crash")
	events, err := d.Events(ctx, true)
	if err != nil || !slices.ContainsFunc(events, func(e device.Event) bool { return e.Kind == device.Crash }) {
		t.Errorf("crashed, it gave %v, %v", events, err)
	}
	if must(t, d.Close()); phone.Landscape() || phone.HasSession() {
		t.Error("Close left the phone turned or in a session")
	}
}
