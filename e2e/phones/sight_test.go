package phones

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

const wholeScreen = "[0,0][1080,2400]"

func node(class, bounds, attributes string, children ...string) string {
	if !strings.Contains(attributes, "package=") {
		attributes += ` package="` + standin.DefaultApp + `"`
	}
	return fmt.Sprintf(`<node class="android.widget.%s" bounds=%q enabled="true" %s>%s</node>`, class, bounds, attributes, strings.Join(children, ""))
}

func textNode(words, bounds string) string { return node("TextView", bounds, `text="`+words+`"`) }

func buttonNode(words, bounds string) string {
	return node("Button", bounds, `clickable="true" text="`+words+`"`)
}

func layout(children ...string) string { return node("FrameLayout", wholeScreen, "", children...) }

func source(windows ...string) string {
	return `<hierarchy rotation="0" width="1080" height="2400">` + strings.Join(windows, "") + `</hierarchy>`
}

// showing gives an Android phone whose server reports these windows, whatever is done to it.
func showing(t *testing.T, windows ...string) *rig.Rig {
	t.Helper()
	r := startApp(t, rig.Android, onePage())
	r.Phone.RewriteTrees(func(string) string { return source(windows...) })
	return r
}

// gestures gives those of one kind that reached the glass.
func gestures(r *rig.Rig, kind device.GestureKind) []standin.Touch {
	return slices.DeleteFunc(r.Phone.Touches(), func(touch standin.Touch) bool { return touch.Kind != kind })
}

func expectNoTap(t *testing.T, r *rig.Rig) {
	t.Helper()
	if taps := gestures(r, device.Tap); len(taps) > 0 {
		t.Errorf("tapped %v", taps)
	}
}

func expectOneTapIn(t *testing.T, r *rig.Rig, box screen.Rect) {
	t.Helper()
	if taps := gestures(r, device.Tap); len(taps) != 1 || !taps[0].From.In(box) {
		t.Errorf("tapped %v, want once in %v", taps, box)
	}
}

var title = textNode("Shop", "[40,100][400,180]")

func TestWhatIsBelowTheScreenIsNotSeenUntilScrolledTo(t *testing.T) {
	r := startApp(t, rig.Android, onePage())
	r.Phone.RewriteTrees(func(string) string {
		place := "[40,3000][400,3080]"
		if len(gestures(r, device.Drag)) > 0 {
			place = "[40,1600][400,1680]"
		}
		return source(layout(node("ScrollView", wholeScreen, `scrollable="true"`, title, textNode("Finish", place))))
	})
	expect(t, play(t, r, "{see: Finish, timeout: 500ms}"), trace.Failed, "off screen")
	expect(t, play(t, r, "notSee: Finish", "scrollTo: Finish", "see: Finish"), trace.Passed)
}

func TestASearchGoesAlongAStripButAcrossNoRow(t *testing.T) {
	const band = "[0,300][1080,420]"
	r := startApp(t, rig.Android, onePage())
	r.Phone.RewriteTrees(func(string) string {
		last := "Kitchen"
		if len(gestures(r, device.Drag)) > 0 {
			last = "Garden"
		}
		return source(layout(title, node("HorizontalScrollView", band, `scrollable="true"`, buttonNode("Books", "[0,300][500,420]"), buttonNode(last, "[540,300][1040,420]"))))
	})
	expect(t, play(t, r, "tap: Garden"), trace.Passed)
	expectOneTapIn(t, r, screen.Box(540, 300, 1040, 420))

	row := node("HorizontalScrollView", band, `scrollable="true"`, buttonNode("Letter", band))
	r = showing(t, layout(title, node("ScrollView", "[0,250][1080,1900]", `scrollable="true"`, row)))
	expect(t, play(t, r, "{tap: Garden, timeout: 3s}"), trace.Failed)
	for _, drag := range gestures(r, device.Drag) {
		if drag.From.X != drag.To.X {
			t.Errorf("a row was dragged: %+v", drag)
		}
	}
}

func TestWhatIsOutsideItsScrollerIsNotTappedThroughAnother(t *testing.T) {
	const spot = "[0,1000][1080,1100]"
	r := showing(t, layout(title, node("ScrollView", "[0,200][1080,900]", `scrollable="true"`, buttonNode("XL", spot)), buttonNode("Buy", spot)))
	expect(t, play(t, r, "when: {see: XL, steps: [tap: Buy]}", "{tap: XL, timeout: 500ms}"), trace.Failed, "XL")
	expectNoTap(t, r)
}

func TestACoveredPageOffersNothingAndAnEmptyLayerHidesNothing(t *testing.T) {
	inbox := layout(buttonNode("Inbox", "[40,400][400,500]"))
	r := showing(t, layout(inbox, layout(buttonNode("Compose", "[40,100][400,200]"))))
	expect(t, play(t, r, "{see: Inbox, timeout: 300ms}"), trace.Failed)
	expect(t, play(t, r, "{tap: Inbox, timeout: 300ms}"), trace.Failed)
	expectNoTap(t, r)
	r.Phone.RewriteTrees(func(string) string { return source(layout(inbox, layout())) })
	expect(t, play(t, r, "see: Inbox", "tap: Inbox"), trace.Passed)
	expectOneTapIn(t, r, screen.Box(40, 400, 400, 500))
}

func TestATapWaitsForANotificationToGo(t *testing.T) {
	app := layout(textNode("Shop", "[40,400][400,480]"), buttonNode("Help", "[900,100][1040,220]"))
	notification := node("FrameLayout", "[0,0][1080,300]", `package="com.android.systemui"`, buttonNode("New message", "[40,100][1040,280]"))
	r := showing(t, notification, app)
	expect(t, play(t, r, "{tap: Help, timeout: 500ms}"), trace.Failed, "covered by", "New message")
	var reads atomic.Int64
	r.Phone.RewriteTrees(func(string) string {
		if reads.Add(1) > 8 {
			return source(app)
		}
		expectNoTap(t, r)
		return source(notification, app)
	})
	expect(t, play(t, r, "tap: Help"), trace.Passed)
	expectOneTapIn(t, r, screen.Box(900, 100, 1040, 220))
}

func TestAPermissionThatTheLaunchDeniedIsNotAllowedByRule(t *testing.T) {
	r := showing(t, node("FrameLayout", "[60,900][1020,1500]", "", textNode("Allow Shop to use the camera?", "[100,940][980,1100]"),
		buttonNode("Deny", "[100,1300][500,1440]"), buttonNode("Allow", "[580,1300][980,1440]")))
	play(t, r, "launch: {permissions: {all: deny}}", "{tap: Scan, timeout: 500ms}")
	if taps := gestures(r, device.Tap); len(taps) == 0 || !taps[0].From.In(screen.Box(100, 1300, 500, 1440)) {
		t.Errorf("tapped %v", taps)
	}
}

func TestAKeyboardOverTheTargetIsHiddenFirst(t *testing.T) {
	eachWay(t, []rig.Way{rig.Android, rig.Fallback, rig.AppiumAndroid}, func(t *testing.T, way rig.Way) {
		app := onePage(label("Name"), field("name", "Name"), at(button("Next", ""), 16, 700, 374, 748))
		expect(t, play(t, startApp(t, way, app), "input: {into: Name, text: Ada}", "tap: Next"), trace.Passed)
		if expectTaps(t, app, "Name", "Next"); app.Text("name") != "Ada" {
			t.Errorf("the field holds %q", app.Text("name"))
		}
	})
}

func TestALabelOfNoSizeIsNeverTappedInTheCorner(t *testing.T) {
	r := showing(t, layout(title, node("FrameLayout", "[540,2200][1080,2400]", `clickable="true"`, textNode("Account", "[0,0][0,0]"))))
	if c := play(t, r, "{tap: Account, timeout: 500ms}"); c.Verdict() == trace.Passed {
		expectOneTapIn(t, r, screen.Box(540, 2200, 1080, 2400))
	} else {
		expect(t, c, trace.Failed, "Account")
		expectNoTap(t, r)
	}
}

func TestAShownChildOfAHiddenContainerIsSeenOnIOS(t *testing.T) {
	cart := &standin.View{ID: "cart", Children: []*standin.View{label("One mug")}}
	r := startApp(t, rig.IOS, onePage(heading("Shop"), cart))
	var hidden atomic.Bool
	r.Phone.RewriteTrees(func(source string) string {
		const shown = `name="cart" enabled="true" visible="true"`
		hidden.Store(strings.Contains(source, shown))
		return strings.Replace(source, shown, `name="cart" enabled="true" visible="false"`, 1)
	})
	if expect(t, play(t, r, "see: {id: cart}", "see: One mug"), trace.Passed); !hidden.Load() {
		t.Error("the container was not in the source")
	}
}

func TestAScreenThatCannotBeDumpedProvesNoAbsence(t *testing.T) {
	var r *rig.Rig
	spin := button("Send", "")
	spin.OnTap = func(*standin.Memory) { r.Phone.SetRestless(true) }
	r = startApp(t, rig.Fallback, onePage(spin))
	expect(t, play(t, r, "{tap: Send, timeout: 2s}", "{notSee: Error, timeout: 1s}"), trace.Error, "could not get idle state")
}

func TestATreeCutAtItsDepthProvesNoAbsence(t *testing.T) {
	eachWay(t, slices.Concat(bothPhones, viaAppium), func(t *testing.T, way rig.Way) {
		deep := label("Error")
		for range 210 {
			deep = &standin.View{Children: []*standin.View{deep}}
		}
		r := startApp(t, way, onePage(heading("Shop"), deep))
		expect(t, play(t, r, "see: Shop", "{notSee: Error, timeout: 1500ms}"), trace.Error, "not proven")
	})
}

func TestBrokenCharactersLoseNothingElse(t *testing.T) {
	r := showing(t, layout(textNode("Hi &#55357;&#56832;", "[40,100][400,180]"), textNode("a&#0;b&#55357;", "[40,200][400,280]"), textNode("Last", "[40,300][400,380]")))
	expect(t, play(t, r, "see: Hi 😀", "see: Last"), trace.Passed)
}

func TestAPointFollowsTheScreenAsItTurns(t *testing.T) {
	eachWay(t, allPhones, func(t *testing.T, way rig.Way) {
		var r *rig.Rig
		turn := button("Turn", "")
		turn.OnTap = func(*standin.Memory) { r.Phone.Rotate(true) }
		r = startApp(t, way, onePage(turn))
		expect(t, play(t, r, "tap: Turn", `tap: {point: "90%,50%"}`), trace.Passed)
		want := screen.Point{X: 844 * 90 / 100, Y: 390 / 2}
		if r.Android != nil {
			want = screen.Point{X: 3 * 844 * 90 / 100, Y: 3 * 390 / 2}
		}
		if taps := gestures(r, device.Tap); len(taps) != 2 || !taps[1].From.In(screen.Rect{Min: want, Max: want}.Inset(-2)) {
			t.Errorf("tapped %v, want the last at %v", taps, want)
		}
	})
}

func TestAPointIsOfTheScreenAndNotOfAShorterWindow(t *testing.T) {
	r := startApp(t, rig.IOS, onePage(heading("Shop")))
	r.Phone.RewriteTrees(func(source string) string { return strings.ReplaceAll(source, `height="844"`, `height="780"`) })
	expect(t, play(t, r, `tap: {point: "50%,90%"}`), trace.Passed)
	expectOneTapIn(t, r, screen.Box(194, 758, 197, 762))
}
