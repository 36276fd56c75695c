package hierarchy

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/artemis/artemis/internal/screen"
)

const line = "[40,400][1040,500]"

const loginJSON = `{"type":"Application","label":"Shop","name":"Shop","bundleId":"com.example","rect":{"x":0,"y":0,"width":390,"height":844},
"children":[{"children":[
 {"type":"Button","name":"go","label":"Sign in","value":null,"isEnabled":"0","isVisible":"1","rect":{"y":99.6,"x":20,"width":350,"height":44}},
 {"type":"Switch","name":"Alerts","label":"Alerts","value":1,"customActions":[{"name":"x"}],"rect":{"x":20,"y":200,"width":51,"height":31}}
],"type":"Window","rect":{"x":0,"y":0,"width":390,"height":844}}]}`

func TestEveryFormOfADocumentGivesTheSameTree(t *testing.T) {
	android := dump(button("登录", line))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(android)
	if err != nil {
		t.Fatal(err)
	}
	ios := application(
		element("Button", "20 100 350 44", `name="go" label="Sign in" enabled="false" visible="true"`),
		element("Switch", "20 200 51 31", `name="Alerts" label="Alerts" value="1"`))
	for name, pair := range map[string][2]string{
		"UTF-16 declared as UTF-8": {android, utf16},
		"byte-order mark":          {android, "\ufeff" + android},
		"text around it":           {android, "$ adb shell <serial>\n" + android + "UI hierchary dumped to: /dev/tty\r\n"},
		"tags after it":            {android, android + text("Late", line) + "</hierarchy>"},
		"text within it":           {android, strings.ReplaceAll(android, "><", ">\r\n stray <")},
		"in an envelope":           {android, fmt.Sprintf(`{"sessionId":"1","value":%q}`, android)},
		"page source": {android, `<hierarchy class="hierarchy" width="1080" height="2200">
			<android.widget.FrameLayout package="com.example" bounds="` + full + `">
			<android.widget.Button text="登录" clickable="true" displayed="true" bounds="` + line + `"/>
			</android.widget.FrameLayout></hierarchy>`},
		"no wrapper":       {ios, strings.NewReplacer("<AppiumAUT>", "", "</AppiumAUT>", "").Replace(ios)},
		"JSON":             {ios, loginJSON},
		"JSON in envelope": {ios, `{"value":` + loginJSON + `,"sessionId":null}`},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(snapshot(t, pair[0]).Tree, snapshot(t, pair[1]).Tree); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestOddCharactersLoseNothingElse(t *testing.T) {
	for written, want := range map[string]string{
		"&#55357;&#56832;&#xD83D;&#xDE00;&#128512;": "😀😀😀",
		"a&#0;b":                       "ab",
		"a&#55357;b&#55357;&#65;":      "a\ufffdb\ufffdA",
		"a\xffb\x1b":                   "a\ufffdb\x1b",
		"R&D &amp;lt; &nope; &#; &":    "R&D &lt; &nope; &#; &",
		"&lt;&gt;&quot;&apos;&#10;1>0": "<>\"'\n1>0",
	} {
		s := snapshot(t, dump(text(written, line), text("After", "[0,600][500,700]")))
		if got := s.Roots[0].Children[0].Text; got != want || !named(t, s, "After").Visible() || s.CutOff {
			t.Errorf("%q reads as %q, want %q and the rest of the tree", written, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	nested := func(open string) string { return strings.Repeat(open, MaxDepth+1) }
	for name, c := range map[string]struct {
		source string
		want   error
		says   string
	}{
		"busy screen":    {"ERROR: could not get idle state.\n", ErrNotHierarchy, "idle state"},
		"nothing":        {" \n", ErrNotHierarchy, "empty"},
		"web page":       {"<html><body>502</body></html>", ErrNotHierarchy, "502"},
		"other JSON":     {`{"type":"module","children":[]}`, ErrNotHierarchy, "module"},
		"null value":     {`{"value":null}`, ErrNotHierarchy, "null"},
		"server's error": {`{"value":{"error":"stale element reference","message":"x"}}`, ErrNotHierarchy, "stale element"},
		"only a start":   {`<hierarchy rotation="0"><node cla`, ErrTruncated, ""},
		"deep XML":       {"<hierarchy>" + nested("<node>"), ErrTooLarge, "levels"},
		"deep JSON":      {nested(`{"children":[`), ErrTooLarge, "levels"},
		"deep extras":    {`{"x":` + nested("["), ErrTooLarge, "levels"},
		"many nodes":     {windows(strings.Repeat("<node/>", MaxNodes+1)), ErrTooLarge, "nodes"},
		"many bytes":     {strings.Repeat(" ", MaxBytes+1), ErrTooLarge, "MB"},
	} {
		if _, err := Parse([]byte(c.source)); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want %v with %q", name, err, c.want, c.says)
		}
	}
	if _, err := IOS([]byte(dump()), Options{}); err == nil {
		t.Error("an Android hierarchy passed for iOS")
	}
}

func TestATruncatedDocumentNeverPassesForAWholeOne(t *testing.T) {
	for _, c := range []struct {
		source string
		read   func([]byte, Options) (*screen.Tree, error)
	}{
		{dump(text("First", line), button("Second", line)), Android},
		{application(element("Button", "0 0 50 50", `label="First"`)), IOS},
		{loginJSON, IOS},
	} {
		partial := 0
		for end := range len(c.source) - 1 {
			data := []byte(c.source[:end])
			if _, err := c.read(data, Options{Strict: true}); err == nil {
				t.Fatalf("a strict read accepted %s", data)
			}
			if tree, err := Parse(data); err == nil {
				if partial++; !tree.CutOff {
					t.Fatalf("not cut off: %s", data)
				}
			}
		}
		if partial == 0 {
			t.Errorf("no part of %s was read", c.source)
		}
	}
}

func TestCutOff(t *testing.T) {
	deep := text("Last", line)
	for range 48 {
		deep = frame(deep)
	}
	for name, c := range map[string]struct {
		source string
		limit  int
		want   bool
	}{
		"at the depth limit":    {dump(deep), 50, true},
		"short of it":           {dump(deep), 51, false},
		"no window":             {"<hierarchy/>", 0, true},
		"nothing with a place":  {windows(node("FrameLayout", "[0,0][0,0]", "")), 0, true},
		"a lost end in between": {strings.Replace(dump(frame(text("A", line))), "</node>", "", 1), 0, true},
	} {
		tree, err := Android([]byte(c.source), Options{DepthLimit: c.limit})
		if err != nil || tree.CutOff != c.want {
			t.Errorf("%s: got %+v, %v", name, tree, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(dump(node("ListView", full, clickable, text("A", line)), button("B", line)))
	f.Add(application(element("Alert", "1 1 99 99", "", element("Button", "1 1 50 50", `label="A"`))))
	f.Add(loginJSON)
	f.Fuzz(func(t *testing.T, source string) {
		data := []byte(source)
		if tree, err := Parse(data); err == nil {
			screen.New(tree).Text()
		}
		if string(data) != source {
			t.Error("the input was changed")
		}
	})
}

func BenchmarkAndroid(b *testing.B) {
	const flags = `index="0" package="com.example" content-desc="" checkable="false" checked="false" enabled="true" focusable="false" ` +
		`focused="false" scrollable="false" long-clickable="false" password="false" selected="false" displayed="true" `
	for _, count := range []int{500, 5000} {
		var rows []string
		for i := range count / 4 {
			at := func(left, right int) string { return fmt.Sprintf("[%d,%d][%d,%d]", left, i*100, right, i*100+100) }
			rows = append(rows, node("LinearLayout", at(0, 1080), flags+clickable,
				node("ImageView", at(0, 100), flags+id("icon")),
				node("TextView", at(100, 800), flags+id("name")+fmt.Sprintf(`text="Item %d"`, i)),
				node("Switch", at(800, 1080), flags+id("toggle")+clickable)))
		}
		data := []byte(dump(node("ListView", full, `scrollable="true"`, rows...)))
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Android(data, Options{Strict: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
