package screen_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/screen/screentest"
)

type reader func(testing.TB, string) *screen.Snapshot

var android, ios, whole reader = screentest.Android, screentest.IOS, screentest.Whole

func lines(elements []*screen.Element) string {
	var all []string
	for _, e := range elements {
		all = append(all, e.Line())
	}
	return strings.Join(all, "; ")
}

func named(t *testing.T, s *screen.Snapshot, name string) *screen.Element {
	t.Helper()
	i := slices.IndexFunc(s.Elements, func(e *screen.Element) bool { return e.Text == name || e.Description == name || e.ID == name })
	if i < 0 {
		t.Fatalf("nothing is named %q in\n%s", name, s.Text())
	}
	return s.Elements[i]
}

func TestRolesLabelsAndCaptions(t *testing.T) {
	for name, c := range map[string]struct {
		read          reader
		outline, want string
	}{
		"a clickable layout is named by its texts": {android, `
LinearLayout 0,100,400,80 clickable
  TextView 10,100,200,40 "Storage"
  TextView 10,140,200,40 "2 GB used"`, `button "Storage 2 GB used"`},
		"a page that listens for touches is no button": {android, `
FrameLayout 0,0,400,800 clickable
  TextView 10,100,200,40 "Hello"`, `text "Hello"`},
		"icons": {android, `
ImageView 0,0,40,40 clickable content-desc="Close"
ImageView 50,0,40,40 clickable #share
TextView 100,0,40,40 "\ue001"`, `button "Close"; button #share`},
		"captions above, each for one field": {android, `
TextView 10,100,200,30 "Email *"
EditText 10,130,380,40 clickable focused "a@b.c"
EditText 10,180,380,40 clickable password hint="PIN" "1234"`,
			`text "Email *"; input "Email" = "a@b.c" focused; input "PIN" = "•••" password`},
		"a caption too far away": {android, `
TextView 10,100,200,30 "Welcome"
EditText 10,400,380,40 clickable`, `text "Welcome"; input`},
		"a caption to the right of a checkbox": {android, `
CheckBox 10,100,40,40 clickable checked
TextView 60,100,200,40 "Agree"`, `checkbox "Agree" on; text "Agree"`},
		"a switch takes the title, not the summary": {ios, `
StaticText 10,100,200,20 "Sync"
StaticText 10,120,200,20 "Over Wi-Fi"
Switch 320,105,50,30 value=0 enabled=false`, `text "Sync"; text "Over Wi-Fi"; switch "Sync" off disabled`},
		"a phrase is listed once": {whole, `
div 10,100,300,30 "Total: $5"
  span 80,100,50,30 fragment "$5"`, `text "Total: $5"`},
	} {
		if got := lines(c.read(t, c.outline).Listed()); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

// Each outline has a text or button "It".
func TestSightAndTouch(t *testing.T) {
	const it = "Button 20,600,200,40 clickable \"It\"\n"
	for name, c := range map[string]struct {
		read    reader
		outline string
		sight   screen.Sight
		touched bool
	}{
		"in the open":              {android, it, screen.Visible, true},
		"of no size":               {android, `TextView 0,0,0,0 "It"`, screen.Unseen, false},
		"beyond the screen":        {android, `TextView 20,900,200,40 "It"`, screen.Clipped, false},
		"beyond its scroller":      {android, "ScrollView 0,100,400,200 scrollable\n  " + it, screen.Offscreen, false},
		"only a sliver shows":      {android, "ScrollView 0,100,400,505 scrollable\n  " + it, screen.Offscreen, false},
		"under an empty container": {android, it + "FrameLayout 0,0,400,800", screen.Visible, true},
		"under a page":             {android, it + "FrameLayout 0,0,400,800\n  TextView 20,100,200,40 \"Compose\"", screen.Covered, false},
		"under a scrim":            {android, it + "View 0,0,400,800 clickable", screen.Covered, false},
		"beside an alert":          {ios, it + "Alert 50,200,300,100\n  Button 50,250,300,50 \"OK\"", screen.Covered, false},
		"under the keyboard":       {ios, it + "Keyboard 0,500,400,300\n  Key 0,510,40,40 \"q\"", screen.Covered, false},
		"transparent":              {whole, `span 20,600,200,40 hidden "It"`, screen.Unseen, false},
		"text mostly under a bar":  {whole, "span 20,600,200,40 \"It\"\ndiv 0,610,400,190 opaque", screen.Covered, false},
		"a button partly free":     {whole, "button 20,600,200,40 clickable \"It\"\ndiv 0,610,400,190 opaque", screen.Visible, true},
		"under a clear catcher":    {whole, "button 20,600,200,40 clickable \"It\"\ndiv 0,0,400,800 clickable", screen.Visible, false},
	} {
		s := c.read(t, c.outline)
		e := named(t, s, "It")
		if points, _ := s.Reach(e); e.Sight != c.sight || len(points) > 0 != c.touched {
			t.Errorf("%s: %s with %d points to touch", name, e.Sight, len(points))
		}
	}
}

func TestATouchOnACardAvoidsItsButton(t *testing.T) {
	s := android(t, `
FrameLayout 0,100,400,120 clickable #card
  TextView 10,100,100,30 "Pears"
  Button 150,140,100,40 clickable "Remove"`)
	points, _ := s.Reach(named(t, s, "card"))
	if len(points) == 0 || slices.ContainsFunc(points, func(p screen.Point) bool { return p.In(named(t, s, "Remove").Bounds) }) {
		t.Errorf("points: %v", points)
	}
}

func TestSummary(t *testing.T) {
	for want, s := range map[string]*screen.Snapshot{
		"A blank screen.": screen.New(&screen.Tree{}),
		`A dialog titled "Payment failed" with 1 button.`: whole(t, `
heading 20,20,200,40 "Cart"
div 0,0,400,800 tinted pinned
div 50,300,300,200 opaque pinned
  heading 60,310,200,40 "Payment failed"
  button 60,400,100,40 clickable "OK"`),
		`A screen titled "Search" with 1 field, 2 buttons and the keyboard, still loading.`: ios(t, `
NavigationBar 0,40,400,44 #Search
  Button 0,40,60,44 "Back"
  StaticText 170,50,60,24 "Search"
  Button 340,40,60,44 "Done"
TextField 20,100,360,40
ActivityIndicator 180,300,40,40
Keyboard 0,500,400,300
  Button 300,750,100,50 "Go"`),
	} {
		if got := s.Summary(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestCompactText(t *testing.T) {
	s := whole(t, `
heading 20,-100,200,40 "Terms"
button 20,100,200,40 clickable "Say \"hi\"\x1b"
span 20,900,200,40 "Finish"`)
	s.Passing = []string{"Saved"}
	if want := "[1] button \"Say \\\"hi\\\"\"\ntoast \"Saved\"\n(off screen: 1 above, 1 below)\n"; s.Text() != want {
		t.Errorf("got %q", s.Text())
	}
}

func TestLoadingSigns(t *testing.T) {
	for outline, want := range map[string]bool{
		`ProgressBar 180,300,40,40`:                    true,
		`TextView 20,300,200,40 "Loading…"`:            true,
		`TextView 20,300,200,40 "Loading orders..."`:   true,
		`TextView 20,300,200,40 "正在加载"`:                true,
		`TextView 20,300,200,40 "Loading dock"`:        false,
		`ProgressBar 20,300,360,8 "40"`:                false,
		`ProgressBar 180,300,40,40 displayed=false`:    false,
		`Button 20,300,200,40 clickable "Please wait"`: false,
	} {
		if got := len(android(t, outline).Loading()) > 0; got != want {
			t.Errorf("%s: loading is %v", outline, got)
		}
	}
}

func TestAPageUnderAnotherIsNotPresent(t *testing.T) {
	s := whole(t, `
button 20,100,200,40 clickable "Old"
div 0,0,400,800 opaque pinned
  div 0,80,400,100 opaque
    span 20,100,200,40 "New"`)
	if got := lines(s.Contents()); got != `text "New"` {
		t.Errorf("it holds %s", got)
	}
}
