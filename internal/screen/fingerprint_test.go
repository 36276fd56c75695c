package screen_test

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/screen/screentest"
)

func TestFingerprint(t *testing.T) {
	// Each frame has a clock, an avatar, a cart and two tabs, and takes a list or a notice.
	for platform, c := range map[string]struct {
		read                             reader
		frame, list, row, notice, dialog string
	}{
		"android": {
			read: android, frame: `
Toolbar 0,0,400,50
  TextView 0,0,100,50 "Inbox"
  TextView 110,0,90,50 "9:41 AM"
  ImageView 210,0,50,50 clickable content-desc="Ada's avatar"
  Button 300,0,100,50 clickable "Cart"
TabWidget 0,750,400,50
  TextView 0,750,200,50 clickable "All" selected
  TextView 200,750,200,50 clickable "Unread"`,
			list: "\nRecyclerView 0,100,400,600 scrollable", row: "\n  LinearLayout 0,Y,400,50 clickable\n    TextView 0,Y,200,50 \"NAME\"",
			notice: "\nTextView 100,400,200,40 \"Nothing here\"", dialog: "\nAlertDialog 50,300,300,100\n  Button 60,340,100,40 clickable \"OK\"",
		},
		"ios": {
			read: ios, frame: `
NavigationBar 0,0,400,50 #Inbox
  StaticText 0,0,100,50 "Inbox"
  StaticText 110,0,90,50 "9:41 AM"
  Button 210,0,50,50 #account "Ada"
    Image 210,0,50,50
  Button 300,0,100,50 "Cart"
TabBar 0,750,400,50
  Button 0,750,200,50 "All" selected
  Button 200,750,200,50 "Unread"`,
			list: "\nTable 0,100,400,600", row: "\n  Cell 0,Y,400,50\n    StaticText 0,Y,200,50 \"NAME\"",
			notice: "\nStaticText 100,400,200,40 \"Nothing here\"", dialog: "\nAlert 50,300,300,100\n  Button 60,340,100,40 \"OK\"",
		},
		"whole": {
			read: whole, frame: `
heading 0,0,100,50 "Inbox"
span 110,0,90,50 "9:41 AM"
button 210,0,50,50 clickable
  image 210,0,50,50 label="Ada"
button 300,0,100,50 clickable "Cart"
tab 0,750,200,50 clickable "All" selected
tab 200,750,200,50 clickable "Unread"`,
			list: "\nlist 0,100,400,600", row: "\n  row 0,Y,400,50\n    link 0,Y,200,50 clickable \"NAME\"",
			notice: "\nspan 100,400,200,40 \"Nothing here\"", dialog: "\ndialog 50,300,300,100 opaque\n  button 60,340,100,40 clickable \"OK\"",
		},
	} {
		rows := stack(c.row, "One", "Two", "Three")
		base := c.frame + c.list + rows
		with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(base) }
		for _, variant := range []struct {
			name, outline string
			same          bool
		}{
			{"the clock", with("9:41 AM", "1:07 PM"), true},
			{"the avatar", with("Ada", "Bo"), true},
			{"a badge", with("Cart", "Cart (2)"), true},
			{"other rows, as after a scroll", c.frame + c.list + stack(c.row, "Nine", "Ten"), true},
			{"a list too short to scroll", with(" scrollable", ""), true},
			{"the title", with("Inbox", "Archive"), false},
			{"the tab", with(`"All" selected`, `"All"`, `"Unread"`, `"Unread" selected`), false},
			{"a dialog", base + c.dialog, false},
			{"the empty state", c.frame + c.notice, false},
		} {
			if same := c.read(t, base).Fingerprint() == c.read(t, variant.outline).Fingerprint(); same != variant.same {
				t.Errorf("%s, %s: the same is %v", platform, variant.name, same)
			}
		}
	}
}

func TestFingerprintIgnoresWhatIsScrolledOut(t *testing.T) {
	const frame = "Toolbar 0,0,400,50\n  TextView 0,0,100,50 \"Settings\"\nScrollView 0,50,400,750 scrollable\n"
	top, bottom := android(t, frame+`  Switch 0,60,400,50 "Sync"`), android(t, frame+`  Button 0,700,400,50 "Reset"`)
	if top.Fingerprint() != bottom.Fingerprint() {
		t.Error("a native screen is another once scrolled")
	}
	const page = "heading 0,Y,100,50 \"Terms\"\nbutton 0,Y0,100,50 \"Finish\""
	if whole(t, strings.ReplaceAll(page, "Y", "90")).Fingerprint() != whole(t, strings.ReplaceAll(page, "Y", "-90")).Fingerprint() {
		t.Error("a whole page is another once scrolled")
	}
}

func TestFingerprintsOfRealPairs(t *testing.T) {
	const (
		triage    = "android-dumps/Elormyevu+nku-medgemma-conversion/"
		companion = "android-dumps/CodingArthur+HKSmartCompanionAndroid/"
		ide       = "android-dumps/ImL1s+termux-flutter-ide/"
		photos    = "android-dumps/test7766987+InterDroid/Dataset/data_example/ui_trees/"
	)
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{triage + "window_dump.xml", triage + "step6_scroll.xml", true},
		{triage + "window_dump.xml", triage + "triage_with_chip.xml", true},
		{photos + "step_3_ui.xml", photos + "step_4_ui.xml", true},
		{triage + "window_dump.xml", triage + "window_dump_result.xml", false},
		{companion + "favorites.xml", companion + "tmp-ui-favorites.xml", false},
		{companion + "e2_popup.xml", companion + "commute_dialog_retest.xml", false},
		{ide + "drawer_dump.xml", ide + "project_view_dump.xml", false},
		{ide + "drawer_dump.xml", photos + "step_0_ui.xml", false},
	} {
		if same := screentest.Capture(t, c.a).Fingerprint() == screentest.Capture(t, c.b).Fingerprint(); same != c.same {
			t.Errorf("%s and %s: the same is %v", c.a, c.b, same)
		}
	}
}

func TestAPageWithNoHeadingGoesByItsFirstText(t *testing.T) {
	const page = "button 0,Y,40,40 clickable #back\nspan 50,Y,200,40 \"TITLE\"\ndiv 0,300,400,40 \"Nothing is here, or will be for a while\""
	at := func(title, y string) string { return strings.NewReplacer("TITLE", title, "Y", y).Replace(page) }
	log := whole(t, at("Care log", "0"))
	if log.Title = "Sprout"; log.Titles()[0] != "Care log" || log.Fingerprint() == whole(t, at("Licences", "0")).Fingerprint() {
		t.Errorf("it goes by %q and %q", log.Titles(), log.Frame())
	}
	if log.Fingerprint() != whole(t, at("Care log", "-200")).Fingerprint() {
		t.Error("it is another once scrolled")
	}
	branded := whole(t, at("Sprout", "0"))
	if branded.Title = "Orders - Sprout"; branded.Titles()[0] != branded.Title {
		t.Errorf("it goes by its brand: %q", branded.Titles())
	}
}

func TestMenusDifferByTheirEntries(t *testing.T) {
	menu := func(entries ...string) string {
		const row = "\n    LinearLayout 0,Y,400,50 clickable\n      TextView 0,Y,200,50 \"NAME\""
		return android(t, "AlertDialog 0,100,400,300\n  ListView 0,100,400,300"+stack(row, entries...)).Fingerprint()
	}
	if menu("Blur", "Smudge", "Emboss") == menu("Save", "About", "Colours") {
		t.Error("two menus are one screen")
	}
}
