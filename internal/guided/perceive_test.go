package guided

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/screen"
)

var phoneSize = image.Pt(1080, 2400)

// describe has a model describe a phone's screen, of a canvas under a bar with a bare icon and a text.
func describe(t *testing.T, name string, elements ...model.Answer) (*view, *Case, *fake) {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rectangle{Max: phoneSize})); err != nil {
		t.Fatal(err)
	}
	app := newShop("home")
	app.picture = picture.Bytes()
	f := &fake{t: t, name: name, reply: func(model.Question) model.Answer {
		return model.Answer{"summary": "A game", "elements": list(elements...)}
	}}
	k := Guide{Model: f}.NewCase()
	k.stage, k.wording = app, newWording(app, locate.Finder{})
	k.now = screen.New(&screen.Tree{Platform: screen.Android, Size: phoneSize, Roots: []*screen.Node{{Bounds: screen.Rect{Max: phoneSize}, Children: []*screen.Node{
		{Role: screen.Button, Traits: screen.Clickable, Bounds: box(0, 0, 200, 200)},
		{Text: "Score", Bounds: box(400, 0, 800, 200)},
		{Role: screen.Image, Traits: screen.Drawn, Bounds: box(0, 200, 1080, 2400)},
	}}}})
	v, err := k.view(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return v, k, f
}

func TestAPointFromAPictureIsScaledBackOrRefused(t *testing.T) {
	for _, c := range []struct {
		model, at string
		want      []image.Point
	}{
		{"openai/any", "100,1000", []image.Point{{200, 2000}}},
		{"openai/any", "[50, 900, 150, 1100]", []image.Point{{200, 2000}}},
		{"gemini/gemini-flash", "[900,100]", []image.Point{{108, 2160}}},
		{"openai/qwen3-vl", "100,900", []image.Point{{108, 2160}}},
		{"openai/qwen3-vl", "[10,900,700,1800]", nil},
		{"openai/any", "541,1000", nil},
		{"openai/any", "-1,1000", nil},
		{"openai/any", "NaN,1000", nil},
		{"openai/any", "100", nil},
		{"openai/any", "300,50", nil}, // The tree has a plain text there.
	} {
		v, _, f := describe(t, c.model, model.Answer{"number": "0", "name": "Play", "at": c.at})
		sent, _, _ := image.DecodeConfig(bytes.NewReader(f.questions[0].Picture))
		if sent.Width != 540 || sent.Height != 1200 || len(v.sighted.regions) != len(c.want) {
			t.Fatalf("%s %s: sent %d×%d, and got %v", c.model, c.at, sent.Width, sent.Height, v.sighted.regions)
		}
		for i, want := range c.want {
			x, y, err := flow.ParsePoint(v.sighted.regions[i].target(phoneSize).Point, phoneSize.X, phoneSize.Y)
			if err != nil || image.Pt(x, y) != want {
				t.Errorf("%s %s: the tap is at %d,%d (%v), want %v", c.model, c.at, x, y, err, want)
			}
		}
	}
}

func TestAPictureNamesABareIconOnce(t *testing.T) {
	for _, element := range []model.Answer{{"number": "1", "name": "Menu"}, {"number": "0", "name": "Menu", "at": "40,40"}} {
		v, k, f := describe(t, "openai/any", element)
		again, err := k.view(t.Context(), nil)
		if err != nil || !strings.HasPrefix(v.String(), `[1] button "Menu"`) || again.String() != v.String() || len(v.sighted.regions) > 0 || len(f.questions) != 1 {
			t.Errorf("got %v, %s and %s after %d calls", err, v, again, len(f.questions))
		}
	}
}

func TestNoPictureIsSentWhereTheTreeIsEnough(t *testing.T) {
	f := scripted(t, "tap [4].")
	if err := resolve(t, Guide{Model: f}, newShop("home"), purchases); err != nil || len(f.questions) != 1 || f.questions[0].Picture != nil {
		t.Errorf("got %v after %+v", err, f.questions)
	}
}
