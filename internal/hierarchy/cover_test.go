package hierarchy

import (
	"testing"

	"github.com/artemis/artemis/internal/screen"
)

func TestSightOfATarget(t *testing.T) {
	const (
		elsewhere = "[40,900][1040,1000]"
		bottom    = "[0,2200][1080,2400]"
		card      = "[0,300][1080,700]"
		scrolls   = `scrollable="true"`
	)
	target, other := text("Target", line), text("Other", elsewhere)
	page := frame(target)
	keyboard := node("FrameLayout", full, `package="com.google.android.inputmethod.latin"`,
		node("android.view.View", "[0,1500][100,1650]", clickable+`content-desc="q"`))
	iosTarget := element("StaticText", "20 60 200 30", `label="Target"`)
	for name, c := range map[string]struct {
		source string
		want   screen.Sight
	}{
		"below the screen":        {dump(node("ScrollView", full, scrolls, text("Target", "[40,3000][400,3080]"))), screen.Offscreen},
		"outside its scroller":    {dump(node("ScrollView", "[0,200][1080,900]", scrolls, text("Target", elsewhere))), screen.Offscreen},
		"outside a still one":     {dump(node("ScrollView", "[0,200][1080,900]", "", text("Target", elsewhere))), screen.Clipped},
		"of no size":              {dump(node("FrameLayout", bottom, clickable, text("Target", "[0,0][0,0]"))), screen.Unseen},
		"under a second page":     {dump(page, frame(other)), screen.Covered},
		"under a page of buttons": {dump(page, frame(button("Compose", "[40,100][400,200]"))), screen.Covered},
		"under a scrim":           {dump(page, node("android.view.View", full, clickable)), screen.Covered},
		"under a banner":          {dump(page, node("LinearLayout", card, "", text("Offer", "[0,500][900,700]"))), screen.Covered},
		"drawn last":              {dump(node("FrameLayout", full, `drawing-order="2"`, target), node("FrameLayout", full, `drawing-order="1"`, other)), screen.Visible},
		"under an empty layout":   {dump(page, frame(frame())), screen.Visible},
		"under a hidden page":     {dump(page, frame(node("TextView", elsewhere, `text="B" displayed="false"`))), screen.Visible},
		"under a stand-in":        {dump(page, node("android.view.View", full, `content-desc="Home"`)), screen.Visible},
		"beside a floating button": {
			dump(page, frame(node("ImageButton", "[880,1000][1040,1160]", clickable+`content-desc="Add"`))), screen.Visible},
		"above a bottom bar": {dump(page, frame(node("LinearLayout", bottom, "", button("Home", bottom)))), screen.Visible},
		"beside a snackbar": {
			dump(page, frame(node("LinearLayout", elsewhere, "", node("TextView", elsewhere, id("snackbar_text")+`text="Saved"`)))), screen.Visible},
		"above an empty list's notice": {
			dump(frame(target, node("ListView", "[0,500][1080,2400]", "")), frame(text("Nothing yet", "[300,1150][800,1250]"))), screen.Visible},
		"in a card with an overlay": {
			dump(node("FrameLayout", card, "", target, node("android.view.View", card, clickable+`content-desc="Open"`))), screen.Visible},
		"floating in a field": {dump(target, node("EditText", card, clickable+`text="x"`)), screen.Visible},
		"behind a dialog listed first": {
			windows(node("FrameLayout", "[40,800][1040,1400]", "", button("OK", elsewhere)), page), screen.Covered},
		"behind a sheet": {dump(page, frame(node("android.view.View", "[0,0][1080,1000]", id("touch_outside")),
			node("FrameLayout", bottom, id("design_bottom_sheet"), button("Share", bottom)))), screen.Covered},
		"beside an open drawer": {dump(node("androidx.drawerlayout.widget.DrawerLayout", full, "",
			node("FrameLayout", "[0,0][700,2400]", "", button("Help", "[0,100][700,200]")),
			frame(text("Target", "[800,400][1000,500]")))), screen.Covered},
		"under a notification": {windows(node("FrameLayout", "[0,0][1080,300]", `package="com.android.systemui"`),
			frame(button("Target", "[900,100][1040,220]"))), screen.Covered},
		"under the keyboard": {windows(keyboard, frame(button("Target", bottom))), screen.Covered},
		"above the keyboard": {windows(keyboard, page), screen.Visible},

		"iOS container called invisible": {
			application(element("Other", "0 0 390 200", `name="Target" visible="false"`, element("StaticText", "0 0 99 30", `label="Tea" visible="true"`))), screen.Visible},
		"iOS bar over its table": {application(element("NavigationBar", "0 47 390 50", "", iosTarget),
			element("Table", iPhone, "", element("Cell", "0 50 390 44", `label="Tea"`))), screen.Visible},
		"iOS alert": {application(element("Other", iPhone, "", element("Alert", "60 300 270 140", "",
			element("Button", "60 400 270 40", `label="OK"`))), iosTarget), screen.Covered},
		"iOS keyboard's window": {application(iosTarget, element("Other", iPhone, "",
			element("Other", "0 500 130 40", `label="prediction"`), element("Keyboard", "0 550 390 294", ""))), screen.Visible},
		"iOS holder of a header": {application(element("StaticText", "20 400 200 30", `label="Target"`), element("Other", iPhone, "",
			element("Other", "0 90 390 60", "", element("Button", "0 90 99 30", `label="Mon"`),
				element("Button", "100 90 99 30", `label="Tue"`), element("Button", "200 90 99 30", `label="Wed"`)))), screen.Visible},
	} {
		t.Run(name, func(t *testing.T) {
			s := snapshot(t, c.source)
			e := named(t, s, "Target")
			if e.Sight != c.want {
				t.Errorf("sight is %v, want %v; cover %v", e.Sight, c.want, e.Cover)
			}
			if points, _ := s.Reach(e); c.want != screen.Visible && len(points) > 0 {
				t.Errorf("it would be touched at %v", points[0])
			}
		})
	}
}

func TestAClearControlStopsTouchesMeantForAnother(t *testing.T) {
	s := snapshot(t, dump(button("Buy", line), node("android.view.View", "[0,300][1080,700]", clickable+id("shield"))))
	buy := named(t, s, "Buy")
	if points, blocker := s.Reach(buy); !buy.Visible() || len(points) > 0 || blocker != named(t, s, "shield") {
		t.Errorf("visible %v, points %v, blocker %v", buy.Visible(), points, blocker)
	}
}
