package sight

import (
	"image"
	"slices"
	"testing"
)

var glyphs = []string{"+", "×", "←", "→", "↑", "♥", "♠", "♪", "☺", "☼", "≡", "=", "►", "◄", "■", "●", "○", "?"}

func icons(width int, names []string, nudge float64, ink uint32) (picture []byte, places []image.Rectangle) {
	c := newCanvas(width, 0xFFFFFF)
	for i, name := range names {
		place := image.Rect(0, 0, 48, 48).Add(image.Pt(10+i%6*61, 100+i/6*61))
		c.box(place, 0x555555).box(place.Inset(2), 0xEEEEEE)
		c.text(name, float64(place.Min.X+8)+nudge, float64(place.Min.Y+34)+nudge, 30, ink)
		places = append(places, place)
	}
	return c.shot(), places
}

func TestLocateFindsTheSameIconOrNone(t *testing.T) {
	recorded, places := icons(390, glyphs, 0, 0x333333)
	reversed := slices.Clone(glyphs)
	slices.Reverse(reversed)
	for _, width := range []int{390, 780} {
		moved, _ := icons(width, reversed, 2.4, 0x333333)
		for i, glyph := range glyphs {
			hash, want := must(Hash(recorded, places[i], phone)), len(glyphs)-1-i
			if got, ok := Locate(moved, phone, hash, places); !ok || got != want {
				t.Errorf("%s at %d: got %d, want %d", glyph, width, got, want)
			}
			if got, ok := Locate(moved, phone, hash, slices.Delete(slices.Clone(places), want, want+1)); ok {
				t.Errorf("%s at %d is gone, yet %d was taken for it", glyph, width, got)
			}
		}
	}
}

func TestLocateRefuses(t *testing.T) {
	twins, places := icons(390, []string{"♥", "♥"}, 0, 0x333333)
	red, _ := icons(390, []string{"♥"}, 0, 0xE53935)
	hash := must(Hash(twins, places[0], phone))
	for name, c := range map[string]struct {
		picture []byte
		hash    string
	}{"twins": {twins, hash}, "another colour": {red, hash}, "a bad hash": {red, "abc"}, "a bad picture": {nil, hash}} {
		if _, ok := Locate(c.picture, phone, c.hash, places); ok {
			t.Errorf("%s: found", name)
		}
	}
	if _, err := Hash(red, places[1], phone); err == nil {
		t.Error("an empty region has a hash")
	}
}
