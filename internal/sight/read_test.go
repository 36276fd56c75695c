package sight

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/words"
)

func needOCR(t testing.TB, language Language) {
	if _, err := Read(t.Context(), newCanvas(390, 0).text("Hi", 9, 50, 20, 0xFFFFFF).jpeg(), whole, phone, language); errors.Is(err, ErrNoOCR) {
		t.Skip(err)
	}
}

var (
	englishLabels = []string{"Start game", "Options", "Cancel", "Delete all", "Not paid", "Level 12", "Sign in", "Continue", "Total 30.80", "Help"}
	chineseLabels = []string{"开始游戏", "设置", "取消", "全部删除", "提交订单", "个人中心", "登录", "继续", "加入购物车", "帮助"}
)

// buttons draws the labels on buttons of many colours, two to a row and nearly touching.
func buttons(c canvas, labels []string, size float64) (places []image.Rectangle) {
	looks := [][2]uint32{{0x112233, 0xFFFFFF}, {0xEEEEEE, 0x111111}, {0x1677FF, 0xFFFFFF}, {0xFFFFFF, 0x888888}, {0xE53935, 0xFFFFFF}, {0, 0xFFD600}}
	for i, label := range labels {
		place, look := image.Rect(0, 0, 180, 56).Add(image.Pt(12+i%2*184, 60+i/2*90)), looks[i%len(looks)]
		c.box(place, 0x555555).box(place.Inset(1), look[0]).text(label, float64(place.Min.X+14), float64(place.Min.Y+37), size, look[1])
		places = append(places, place)
	}
	return places
}

func TestReadFindsDrawnButtons(t *testing.T) {
	for _, labels := range [][]string{englishLabels, chineseLabels} {
		language := LanguageOf(labels[0])
		t.Run(string(language), func(t *testing.T) {
			needOCR(t, language)
			right, drawn, wrong := 0, 0, 0
			for _, width := range []int{390, 1080} {
				for size, ground := range map[float64]uint32{14: 0xFFFFFF, 18: 0x202020, 28: 0xF4F0E0} {
					c := newCanvas(width, ground)
					if language == Chinese {
						c.font = chineseFont(t)
					}
					places := buttons(c, labels, size)
					drawn += len(places)
					for _, line := range must(Read(t.Context(), c.shot(), whole, phone, language)) {
						if i := slices.IndexFunc(places, line.Bounds.In); i >= 0 && words.Same(line.Text, labels[i]) {
							right++
						} else {
							wrong++
							t.Logf("width %d, size %v: misread %v", width, size, line)
						}
					}
				}
			}
			if t.Logf("%d of %d read, %d wrong", right, drawn, wrong); right*100 < drawn*90 || wrong*100 > drawn*5 {
				t.Fail()
			}
		})
	}
}

func TestReadKeepsToTheRegionAndSplitsAtGaps(t *testing.T) {
	needOCR(t, English)
	c := newCanvas(390, 0xFFFFFF).text("Outside", 20, 50, 16, 0).text("Go back", 20, 300, 16, 0).text("Next page", 110, 300, 16, 0)
	var got []string
	for _, line := range must(Read(t.Context(), c.jpeg(), image.Rect(0, 200, 390, 400), phone, English)) {
		got = append(got, line.Text)
	}
	if want := []string{"Go back", "Next page"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADoubtfulWordIsNotDropped(t *testing.T) {
	if text, _ := joinWords([]word{{"©", 0, 0.3}, {"Delete", 0, 0.96}, {"all", 0, 0.4}}); text != "Delete all" {
		t.Errorf("got %q", text)
	}
}

func TestReadSaysWhatIsMissing(t *testing.T) {
	needOCR(t, English)
	picture := newCanvas(390, 0xFFFFFF).text("Hello", 20, 50, 16, 0).jpeg()
	ended, end := context.WithCancel(t.Context())
	end()
	if _, err := Read(ended, picture, whole, phone, English); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: %v", err)
	}
	for _, c := range [][2]string{{"TESSDATA_PREFIX", "with its chi_sim data"}, {"PATH", "not on PATH"}} {
		t.Setenv(c[0], t.TempDir())
		if _, err := Read(t.Context(), picture, whole, phone, Chinese); !errors.Is(err, ErrNoOCR) || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("with an empty %s: %v", c[0], err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	needOCR(b, English)
	for name, width := range map[string]int{"jpeg-390": 390, "png-1080": 1080} {
		c := newCanvas(width, 0xFFFFFF)
		buttons(c, englishLabels, 18)
		picture := c.shot()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(Read(b.Context(), picture, whole, phone, English))
			}
		})
	}
}
