package sight

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"strings"
	"testing"
)

// page draws a screen whose text is shifted by a part of a pixel.
func page(width int, shift float64) canvas {
	c := newCanvas(width, 0xFFFFFF)
	buttons(c, englishLabels, 16)
	return c.text("The quick brown fox, 1234567890", 20+shift/c.scale, 600, 14, 0).text("Sale", 20+shift/c.scale, 650, 30, 0xE53935)
}

func TestCompare(t *testing.T) {
	button := image.Rect(20, 700, 200, 740)
	for _, width := range []int{390, 1080} {
		plain := func() canvas { return page(width, 0) }
		clock := func(time string) []byte { return plain().text(time, 30, 725, 14, 0).shot() }
		for name, c := range map[string]struct {
			a, b  []byte
			masks []image.Rectangle
			same  bool
		}{
			"JPEG noise":      {plain().png(), plain().jpeg(), nil, true},
			"anti-aliasing":   {plain().shot(), page(width, 0.2).shot(), nil, true},
			"a masked change": {clock("12:30"), clock("18:47"), []image.Rectangle{button}, true},
			"a mask beside":   {clock("12:30"), clock("18:47"), []image.Rectangle{button.Add(image.Pt(0, 50))}, false},
			"another colour":  {plain().box(button, 0x1677FF).shot(), plain().box(button, 0x2E9E40).shot(), nil, false},
			"a shade":         {plain().box(button, 0xFFFFFF).shot(), plain().box(button, 0xF2F2F2).shot(), nil, false},
			"red text":        {clock("12:30"), plain().text("12:30", 30, 725, 14, 0xC00000).shot(), nil, false},
			"a decimal point": {clock("12 30"), clock("12.30"), nil, false},
			"another size":    {plain().shot(), page(400, 0).shot(), nil, false},
		} {
			d := must(Compare(c.a, c.b, c.masks, phone))
			if d.Same != c.same || d.Same != (d.Share == 0) || d.Same != (d.Picture == nil) {
				t.Errorf("%s at %d: same %v, share %v", name, width, d.Same, d.Share)
			}
		}
	}
}

func TestEveryChangedDigitIsADifference(t *testing.T) {
	for _, look := range []struct {
		size        float64
		ground, ink uint32
	}{{12, 0xFFFFFF, 0}, {12, 0xFFFFFF, 0x888888}, {14, 0x1677FF, 0xFFFFFF}, {16, 0x111111, 0xCCCCCC}} {
		var shots []*shot
		for digit := range 10 {
			shots = append(shots, must(decode(newCanvas(390, look.ground).text(fmt.Sprintf("Total 3%d.00", digit), 20, 50, look.size, look.ink).jpeg())))
		}
		for i, a := range shots {
			for j, b := range shots[:i] {
				if c := findChanges(a, b, a.Rect); len(c.strokes)+len(c.tints) == 0 {
					t.Errorf("%x: %d passes for %d", look, i, j)
				}
			}
		}
	}
}

func TestTheDiffPictureMarksTheChange(t *testing.T) {
	d := must(Compare(page(390, 0).png(), page(390, 0).box(image.Rect(96, 704, 128, 736), 0).png(), nil, phone))
	picture := must(png.Decode(bytes.NewReader(d.Picture)))
	red := func(x, y int) bool { r, g, _, _ := picture.At(x, y).RGBA(); return r > g }
	if !red(100, 710) || red(300, 710) || d.Share != 32*32/(390*844.0) {
		t.Errorf("share %v", d.Share)
	}
}

func TestDiffers(t *testing.T) {
	for _, width := range []int{390, 1080} {
		plain, caret := func() canvas { return page(width, 0) }, image.Rect(101, 700, 103, 720)
		before := plain().shot()
		for name, c := range map[string]struct {
			after  []byte
			region image.Rectangle
			want   bool
		}{
			"noise":               {plain().jpeg(), whole, false},
			"a caret":             {plain().box(caret, 0x1677FF).shot(), whole, false},
			"a caret and a shade": {plain().box(caret, 0).box(image.Rect(0, 760, 99, 800), 0xF0F0F0).shot(), whole, true},
			"a digit":             {plain().text("1", 100, 720, 16, 0).shot(), whole, true},
			"elsewhere":           {plain().text("1", 100, 720, 16, 0).shot(), image.Rect(0, 0, 390, 690), false},
		} {
			if got := must(Differs(before, c.after, c.region, phone)); got != c.want {
				t.Errorf("%s at %d: got %v", name, width, got)
			}
		}
	}
}

func TestIsBlank(t *testing.T) {
	white := func() canvas { return newCanvas(390, 0xFFFFFF) }
	for name, c := range map[string]struct {
		canvas canvas
		want   bool
	}{
		"white":               {white(), true},
		"black":               {newCanvas(1080, 0), true},
		"blue":                {newCanvas(390, 0x1677FF), true},
		"system bars":         {white().text("9:41", 20, 25, 14, 0).text("80%", 340, 25, 14, 0).box(image.Rect(130, 830, 260, 835), 0), true},
		"one word at the top": {white().text("Saved", 16, 30, 16, 0), false},
		"one faint word":      {white().text("Empty", 100, 400, 12, 0xCCCCCC), false},
	} {
		if got := must(IsBlank(c.canvas.shot())); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	good := page(390, 0).png()
	huge := bytes.Clone(good)
	binary.BigEndian.PutUint32(huge[20:], 90_000) // the height
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for want, baseline := range map[string][]byte{"not a PNG or JPEG": nil, "damaged": good[:len(good)/2], "390×90000": huge, "whole picture": good} {
		d, err := Compare(baseline, good, []image.Rectangle{{Max: phone}}, phone)
		if d.Same || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, size := range []image.Point{{}, {844, 390}} {
		if _, err := Differs(good, good, whole, size); err == nil {
			t.Errorf("a screen of %v was taken", size)
		}
	}
	if _, err := Differs(good, good, image.Rect(500, 0, 600, 50), phone); err == nil {
		t.Error("a region off the screen was taken")
	}
}
