package hierarchy

import "testing"

func TestALaunchersNavigationBarIsNoDialog(t *testing.T) {
	bar := node("FrameLayout", "[0,2274][1080,2400]", `package="com.google.android.apps.nexuslauncher"`,
		node("ImageView", "[700,2274][900,2400]", clickable+id("recent_apps")+`content-desc="Overview"`))
	s := snapshot(t, windows(bar, node("FrameLayout", full, `package="com.example.shop"`, button("Buy", line), button("Low", "[0,2290][300,2390]"))))
	if s.Dialog != nil || s.App != "com.example.shop" {
		t.Errorf("the dialog is %v, in %s", s.Dialog, s.App)
	}
	if buy, low := named(t, s, "Buy"), named(t, s, "Low"); !buy.Visible() || low.Visible() {
		t.Errorf("above the bar: %v; under it: %v", buy.Sight, low.Sight)
	}
}
