package phones

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

func TestAChipThatShowsNoStateIsTappedOnce(t *testing.T) {
	eachWay(t, allPhones, func(t *testing.T, way rig.Way) {
		app := onePage(button("Vegan", ""))
		r := startApp(t, way, app)
		for range 2 { // recorded, and then replayed
			expect(t, play(t, r, "tap: Vegan"), trace.Passed)
		}
		expectTaps(t, app, "Vegan", "Vegan")
	})
}

func TestASlowPaymentIsTappedOnceAndNotTheButtonThatTakesItsPlace(t *testing.T) {
	eachWay(t, bothPhones, func(t *testing.T, way rig.Way) {
		pay := button("Pay", "")
		pay.OnTap = func(m *standin.Memory) { time.AfterFunc(2*time.Second, func() { m.Show("paid") }) }
		app := standin.NewMemory("first", map[string]standin.Frame{"first": page(pay), "paid": page(button("Cancel order", ""), label("Paid"))})
		expect(t, play(t, startApp(t, way, app), "{tap: Pay, expect: Paid}"), trace.Passed)
		expectTaps(t, app, "Pay")
	})
}

func TestHidingNoKeyboardSendsNothing(t *testing.T) {
	eachWay(t, allPhones, func(t *testing.T, way rig.Way) {
		app := through(button("Details", ""))
		r := startApp(t, way, app)
		expect(t, play(t, r, "tap: Details", "hideKeyboard", "see: Done"), trace.Passed)
		calls := r.Phone.Calls()
		since := calls[slices.IndexFunc(calls, func(call standin.Call) bool { return call.Kind == standin.TouchCall })+1:]
		if slices.ContainsFunc(since, func(call standin.Call) bool { return call.Kind == standin.KeysCall || call.Kind == standin.TouchCall }) {
			t.Errorf("after the tap came %q", since)
		}
	})
}

func input(text string) string { return fmt.Sprintf("input: {into: {id: note}, text: %q}", text) }

func startNote(t *testing.T, way rig.Way) (*rig.Rig, *standin.Memory) {
	t.Helper()
	app := onePage(heading("Notes"), field("note", "Note"))
	return startApp(t, way, app), app
}

func expectNote(t *testing.T, app *standin.Memory, want string) {
	t.Helper()
	if got := app.Text("note"); got != want {
		t.Errorf("the field holds %q, want %q", got, want)
	}
}

func TestTextThatAShellWouldRewriteArrivesExactly(t *testing.T) {
	const text = "#one ~x a$b it's x&y 50%sale a\\b `id` \"q\" <i> C:\\n"
	eachWay(t, allPhones, func(t *testing.T, way rig.Way) {
		r, app := startNote(t, way)
		expect(t, play(t, r, input("old"), input(text)), trace.Passed)
		expectNote(t, app, text)
	})
}

func TestChineseArrivesExactlyOrIsClearlyRefused(t *testing.T) {
	const text = "Zoë 你好 🙂"
	eachWay(t, allPhones, func(t *testing.T, way rig.Way) {
		r, app := startNote(t, way)
		if c := play(t, r, input("old"), input(text)); way == rig.Fallback {
			expect(t, c, trace.Error, "Only ASCII text can be typed without the UiAutomator2 server", "artemis doctor")
			expectNote(t, app, "old")
		} else {
			expect(t, c, trace.Passed)
			expectNote(t, app, text)
		}
	})
}

func TestLostKeysAreTypedOnceMoreAndThenFail(t *testing.T) {
	eachWay(t, allPhones, func(t *testing.T, way rig.Way) {
		r, app := startNote(t, way)
		r.Phone.LoseKeys(5)
		if c := play(t, r, input("abcdefghij")); r.IOS != nil { // whose keys then go one to a call, and all arrive
			expect(t, c, trace.Passed)
			expectNote(t, app, "abcdefghij")
		} else {
			expect(t, c, trace.Failed, `holds "abcdfghi"`)
		}
	})
}

func TestAHintIsNoValue(t *testing.T) {
	eachWay(t, allPhones, func(t *testing.T, way rig.Way) {
		r, app := startNote(t, way)
		steps := []string{`see: {id: note, value: ""}`, input("x"), "see: {id: note, value: x}"}
		if way == rig.Fallback { // whose dump does not tell a hint from text, as its advice says
			steps = steps[1:]
		}
		expect(t, play(t, r, steps...), trace.Passed)
		expectNote(t, app, "x")
	})
}

func TestAFieldsLimitCanBeTested(t *testing.T) {
	eachWay(t, allPhones, func(t *testing.T, way rig.Way) {
		limited := field("note", "Note")
		limited.MaxLength = 4
		app := onePage(limited)
		expect(t, play(t, startApp(t, way, app), input("123456"), `see: {id: note, value: "1234"}`), trace.Passed)
		expectNote(t, app, "1234")
	})
}

func toasting(words string) *standin.Memory {
	save := button("Save", "")
	save.OnTap = func(m *standin.Memory) { m.Toast(words) }
	return onePage(save, button("Other", ""))
}

func TestAToastCountsOnlyForTheActionThatShowedIt(t *testing.T) {
	eachWay(t, []rig.Way{rig.Android, rig.Fallback, rig.AppiumAndroid}, func(t *testing.T, way rig.Way) {
		r := startApp(t, way, toasting("Saved"))
		// The server forgets a toast only after longer than this, so outliving it cannot be how the repeat is known.
		again := "{tap: Save, expect: Saved, timeout: 3s}"
		if way == rig.AppiumAndroid {
			again = "{tap: Save, expect: Saved}"
		}
		expect(t, play(t, r, "{tap: Save, expect: Saved}", again, "tap: Other", "notSee: Saved"), trace.Passed)
		expect(t, play(t, r, "tap: Save", "tap: Save", "notSee: Saved"), trace.Failed, "was shown")
	})
}

func TestAToastThatCannotBeReadProvesNoAbsence(t *testing.T) {
	r := start(t, rig.Options{Way: rig.Fallback, Phone: standin.Options{Screens: toasting("Declined"), SDK: 29}})
	expect(t, play(t, r, "tap: Save", "{notSee: Declined, timeout: 1s}"), trace.Error, "A toast was shown", "not proven")
}

func TestAChoiceMayCloseItsDialog(t *testing.T) {
	eachWay(t, []rig.Way{rig.Android}, func(t *testing.T, way rig.Way) {
		daily := &standin.View{Role: screen.Radio, Text: "Daily", OnTap: func(m *standin.Memory) { m.Show("chosen") }}
		dialog := standin.Column(daily, &standin.View{Role: screen.Radio, Text: "Weekly"})
		dialog.Bounds = screen.Box(8, 90, 382, 270)
		app := standin.NewMemory("first", map[string]standin.Frame{
			"first":  page(heading("Event"), button("Never", "choice")),
			"choice": {Root: page(heading("Event")).Root, Dialog: dialog},
			"chosen": page(heading("Event"), button("Daily", "choice")),
		})
		expect(t, play(t, startApp(t, way, app), "tap: Never", "set: {target: Daily, to: on}", "see: Event"), trace.Passed)
		expectTaps(t, app, "Never", "Daily")
	})
}
