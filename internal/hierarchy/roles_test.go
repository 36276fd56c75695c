package hierarchy

import (
	"slices"
	"testing"

	"github.com/artemis/artemis/internal/screen"
)

func TestWhatIsListed(t *testing.T) {
	const row, box = "20 100 350 44", "[40,400][140,500]"
	for name, c := range map[string]struct{ source, want string }{
		"hint as text":        {dump(node("EditText", line, `text="Email" hint="Email"`)), `input "Email"`},
		"hint by its flag":    {dump(node("EditText", line, `text="Email" showing-hint="true"`)), `input "Email"`},
		"typed text":          {dump(node("EditText", line, `text="x" hint="Email"`)), `input "Email" = "x"`},
		"field's error":       {dump(node("EditText", line, `hint="Email" error="Required"`)), `input "Email"; text "Required"`},
		"vendor's field":      {dump(node("com.acme.FancyEditText", line, id("pin")+`password="true" text="12"`)), `input #pin = "•••" password`},
		"switch's state":      {dump(node("Switch", line, `text="OFF" content-desc="Wi-Fi"`)), `switch "Wi-Fi" off`},
		"state after a label": {dump(node("Switch", line, `text="Wi-Fi ON" checked="true"`)), `switch "Wi-Fi" on`},
		"drop-down":           {dump(node("Spinner", line, `content-desc="Size"`, text("Large", line))), `picker "Size" = "Large"`},
		"slider":              {dump(node("SeekBar", line, `text="3.0"`)), `slider = "3.0"`},
		"spinner":             {dump(node("ProgressBar", box, "")), `spinner`},
		"round gauge":         {dump(node("ProgressBar", box, `text="40.0"`)), `progress = "40.0"`},
		"blind web view":      {dump(node("android.webkit.WebView", full, clickable)), `group drawn`},
		"hidden text":         {dump(node("TextView", line, `text="A" displayed="false"`)), ``},
		"toolbar":             {dump(node("android.view.ViewGroup", "[0,0][1080,200]", id("toolbar"), text("Cart", "[0,0][500,200]"))), `heading "Cart"`},
		"list's rows":         {dump(node("ListView", full, clickable, node("LinearLayout", line, "", text("Tea", line)))), `row "Tea"`},
		"Compose's role":      {dump(node("android.view.View", line, clickable, text("Go", box), node("Button", line, ""))), `button "Go"`},
		"Flutter's tab":       {dump(node("android.view.View", line, clickable+`content-desc="Home&#10;Tab 1 of 3"`)), `tab "Home Tab 1 of 3"`},
		"Material's tabs": {dump(node("LinearLayout", line, "",
			node("FrameLayout", box, `selected="true"`, text("A", box)),
			node("FrameLayout", "[200,400][300,500]", clickable, text("B", "[200,400][300,500]")))), `tab "A" selected; tab "B"`},
		"snackbar": {dump(node("FrameLayout", line, clickable, node("LinearLayout", line, "",
			node("TextView", line, id("snackbar_text")+`text="Saved"`)))), `toast "Saved"`},
		"dialog window": {windows(node("FrameLayout", "[40,800][1040,1400]", "", button("OK", "[800,1200][1000,1300]"))), `dialog "OK"; button "OK"`},
		"status bar": {windows(node("FrameLayout", "[0,0][1080,90]", `package="com.android.systemui"`, text("12:30", "[0,0][200,90]")),
			frame(text("A", line))), `text "A"`},

		"iOS placeholder":        {application(element("TextField", row, `value="Email" placeholderValue="Email"`)), `input "Email"`},
		"iOS secure placeholder": {application(element("SecureTextField", row, `value="Password"`)), `input "Password" password`},
		"iOS identifier":         {application(element("Button", row, `name="close"`)), `button #close`},
		"iOS cell":               {application(element("Cell", row, "", element("StaticText", row, `label="Tea" value="Tea"`))), `row "Tea"`},
		"iOS tab":                {application(element("TabBar", row, "", element("Button", row, `label="Home" value="1"`))), `tab "Home" selected`},
		"iOS trait":              {application(element("Other", row, `label="Go" traits="Button, Selected"`)), `button "Go" selected`},
		"iOS keyboard":           {application(element("Keyboard", "0 550 390 294", "", element("Key", "0 560 30 40", `label="q"`))), `keyboard`},
		"iOS fragments":          {element("Button", row, `label="A"`) + element("Link", "20 200 99 44", `label="B"`), `button "A"; link "B"`},
		"SwiftUI toggle": {application(element("Switch", row, `label="Alerts" value="1"`,
			element("Switch", "320 105 50 30", `value="1"`))), `switch "Alerts" on`},
	} {
		if got := lines(snapshot(t, c.source)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestTextThatEqualsTheHintIsAValueWhenAndroidSaysSo(t *testing.T) {
	s := snapshot(t, dump(node("EditText", line, id("f")+`text="0" hint="0" showing-hint="false"`)))
	if field := named(t, s, "f"); field.Value != "0" || field.Text != "" {
		t.Errorf("value %q, text %q", field.Value, field.Text)
	}
}

func TestFactsOfTheTree(t *testing.T) {
	toolbar := func(title string) string {
		return node("androidx.appcompat.widget.Toolbar", "[0,0][1080,200]", "", text(title, "[0,0][500,200]"))
	}
	s := snapshot(t, windows(
		node("FrameLayout", "[0,2300][1080,2400]", `package="com.android.systemui"`),
		node("FrameLayout", "[0,0][1080,2300]", `package="com.example"`, toolbar("Cart")),
		`<android.widget.Toast class="android.widget.Toast" package="com.android.settings" text="Saved"/>`))
	if s.App != "com.example" || s.Title != "Cart" || s.Size != (screen.Point{X: 1080, Y: 2400}) || !slices.Equal(s.Passing, []string{"Saved"}) {
		t.Errorf("got %+v", s.Tree)
	}
	if s := snapshot(t, dump(frame(toolbar("Cart")), frame(text("Paid", line)))); s.Title != "" {
		t.Errorf("a covered page gave the title %q", s.Title)
	}
}

func TestScrollAxis(t *testing.T) {
	first := text("A", "[0,0][500,200]")
	for second, want := range map[string]screen.Traits{"[500,0][1000,200]": screen.ScrollsX, "[0,200][500,400]": screen.ScrollsY} {
		s := snapshot(t, dump(node("androidx.recyclerview.widget.RecyclerView", full, id("list")+`scrollable="true"`, first, text("B", second))))
		if got := named(t, s, "list").Traits & (screen.ScrollsX | screen.ScrollsY); got != want {
			t.Errorf("with an item at %s: got %b, want %b", second, got, want)
		}
	}
}
