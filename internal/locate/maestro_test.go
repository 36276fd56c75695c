package locate

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/screen/screentest"
)

func selectorTarget(t *testing.T, selector string) flow.Target {
	t.Helper()
	f, faults := flow.Parse("f", []byte("steps:\n- see: {maestro: "+selector+"}"))
	if faults != nil {
		t.Fatalf("%s: %v", selector, faults)
	}
	return *f.Steps[0].Target
}

const selectorScreen = `
FrameLayout 0,0,400,800
  TextView 0,0,100,30 "12" #total
  TextView 100,0,100,30 "v1.2" #row_1
  TextView 200,0,100,30 "Not paid" #status
  LinearLayout 0,40,400,40 #bar
    LinearLayout 0,40,200,40 #slot
      TextView 0,40,100,40 "Cart (2)" #tab[1]
  LinearLayout 0,90,200,40 #home clickable selected content-desc="Home"
    TextView 0,90,100,40 "Home" #home_text
  TextView 0,140,100,30 "Open" #title
  Button 200,220,100,40 "Open" #low clickable
  Button 0,180,100,40 "Open" #high clickable enabled=false
  EditText 0,270,400,40 "ada" #name hint="Your name" focused
  Switch 0,320,400,40 "Wi-Fi" #wifi checkable checked clickable
  TextView 0,370,400,40 "9:41\u00a0AM\n中文 C++" #time
  ImageView 0,420,48,49 #icon
  TextView 0,480,400,90 "LONG" #terms
  ScrollView 0,600,400,100 scrollable
    TextView 0,750,100,40 "Finish" #finish`

func TestMaestroSelectors(t *testing.T) {
	s := screentest.Android(t, strings.Replace(selectorScreen, "LONG", strings.Repeat("a", 201), 1))
	for selector, want := range map[string]string{
		`{id: total, text: "12"}`: "total", `{id: total, text: "99"}`: "", // every key holds on one element
		`'v1\.2'`: "row_1", `{id: 'row_.*'}`: "row_1", `Paid`: "", `'not PAID'`: "status", `'paid|Not'`: "", `'a)|(.*'`: "",
		`'Cart (2)'`: "tab[1]", `{id: 'tab[1]'}`: "tab[1]", `{id: bar, containsDescendants: ['Cart (2)', {id: 'tab[1]'}]}`: "bar",
		`{id: bar, containsDescendants: ['Cart (2)', Home]}`: "",
		`Home`: "home_text", `{text: Home, selected: true}`: "home_text", `{text: Home, selected: false}`: "",
		`{id: 'com.example:id/total'}`: "total",
		`Open`:                         "low", `{text: Open, index: 1}`: "high", `{text: Open, index: -1}`: "low", `{text: Open, index: 3}`: "",
		`{text: Open, enabled: false}`: "high", `{text: Open, below: {id: high}}`: "low", `{text: Open, above: {id: high}}`: "title",
		`{text: Open, rightOf: {id: total}}`: "low", `{text: Open, leftOf: {id: low}}`: "high", `{text: Open, below: Nothing}`: "",
		`{containsChild: 'Cart (2)'}`: "slot", `{id: bar, containsChild: 'Cart (2)'}`: "",
		`{text: '.+', childOf: {id: bar}}`: "tab[1]", `{text: Open, childOf: {id: bar}}`: "", `{text: Open, childOf: Nothing}`: "",
		`Your name`: "name", `ada`: "name", `{focused: true}`: "name",
		`{text: Wi-Fi, checked: true}`: "wifi", `{text: Wi-Fi, checked: false}`: "", `{text: Open, checked: false}`: "",
		`'(?!Ad)\d:\d+\sAM \p{IsHan}+ \QC++\E'`: "time", `'\p{Digit}++:.*'`: "time",
		`{width: 50, height: 50, tolerance: 2}`: "icon", `{width: 50, height: 50}`: "",
		`{traits: square}`: "icon", `{traits: text long-text}`: "terms", `{id: icon, traits: text}`: "",
		`Finish`: "",
	} {
		got := ""
		if sighting, seen := (Finder{}).Seen(s, selectorTarget(t, selector)); seen {
			got = sighting.Element.ID
		}
		if _, traced := (Finder{}).Trace(s, selectorTarget(t, selector)); got != want || traced != (want != "") {
			t.Errorf("%s sees %q, want %q; it breaks an absence: %t", selector, got, want, traced)
		}
	}
	if reason, _ := (Finder{}).Miss(s, selectorTarget(t, "Finish"), Check); !strings.Contains(reason, `"Finish" is present but`) {
		t.Errorf("got %s", reason)
	}
}

func TestASlowPatternDecidesNothing(t *testing.T) {
	s := screentest.Android(t, `TextView 0,0,400,90 "`+strings.Repeat("a", 60)+`!"`)
	if !Undecided(s, selectorTarget(t, `'(a|aa)+\1b?'`)) || Undecided(s, selectorTarget(t, `'a+b'`)) {
		t.Error("only the pattern that backtracks without end is undecided")
	}
}

func TestOnlyPlainWordsOfASelectorMayBeRenamed(t *testing.T) {
	s := screentest.Android(t, selectorScreen)
	var low *screen.Element
	for _, e := range s.Elements {
		if e.ID == "low" {
			low = e
		}
	}
	for selector, want := range map[string]bool{
		`View`: true, `{id: old, below: Home}`: true, `{id: old, text: 'Op.*'}`: true, `{text: View, index: 2}`: true,
		`{id: old, text: 'View.*'}`: false, `{text: View, above: Home}`: false, `{id: old, enabled: false}`: false,
		`{text: View, index: 0}`: false, `{text: View, id: 'old.*'}`: false,
	} {
		if got := (Finder{}).FitsRenamed(s, selectorTarget(t, selector), Touch, "View", low); got != want {
			t.Errorf("%s: got %t", selector, got)
		}
	}
}
