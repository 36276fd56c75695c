package sight

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
)

// Differs reports whether anything visible changed in a region, noise and a blinking caret aside.
func Differs(a, b []byte, region image.Rectangle, screenSize image.Point) (bool, error) {
	after, area, err := decodeRegion(b, region, screenSize)
	if err != nil || bytes.Equal(a, b) {
		return false, err
	}
	before, err := decode(a)
	if err != nil {
		return false, err
	}
	if before.Rect != after.Rect {
		if before.depicts(screenSize) != nil {
			return true, nil //nolint:nilerr // the screen has turned
		}
		return false, errors.New("the two pictures are at different scales")
	}
	c := findChanges(before, after, area)
	bar := union(c.strokes)
	if bar.Dx() <= after.points(3) && bar.Dy() >= after.points(10) && bar.Dy() <= after.points(48) {
		return !union(c.tints).In(bar.Inset(-2 * tileSide)), nil
	}
	return len(c.strokes)+len(c.tints) > 0, nil
}

// Difference is how a picture differs from its baseline.
type Difference struct {
	Share   float64 // of the picture that changed, from 0 to 1
	Same    bool
	Picture []byte // a PNG of the actual picture, faded, with the changes in red; nil when Same
}

// Compare compares a picture with its baseline, outside the masks. It overlooks JPEG noise
// and anti-aliasing, and nothing else. A picture of another size differs wholly.
func Compare(baseline, actual []byte, masks []image.Rectangle, screenSize image.Point) (Difference, error) {
	want, err := decode(baseline)
	if err != nil {
		return Difference{}, fmt.Errorf("the baseline cannot be used: %w", err)
	}
	got, err := decode(actual)
	if err != nil {
		return Difference{}, err
	}
	if want.Rect != got.Rect {
		return got.difference([]image.Rectangle{got.Rect})
	}
	if err := mask(want, got, masks, screenSize); err != nil {
		return Difference{}, err
	}
	c := findChanges(want, got, got.Rect)
	if len(c.strokes)+len(c.tints) == 0 {
		return Difference{Same: true}, nil
	}
	return got.difference(slices.Concat(c.strokes, c.tints))
}

// mask paints the masks over both pictures.
func mask(a, b *shot, masks []image.Rectangle, screenSize image.Point) error {
	if len(masks) == 0 {
		return nil
	}
	if err := a.depicts(screenSize); err != nil {
		return err
	}
	grey, hidden := image.NewUniform(color.Gray{Y: 0x80}), image.NewGray(a.Rect)
	for _, m := range masks {
		if area := a.pixels(m, screenSize); !area.Empty() {
			for _, canvas := range []draw.Image{a.RGBA, a.luma, b.RGBA, b.luma, hidden} {
				draw.Draw(canvas, area.Inset(-1), grey, image.Point{}, draw.Src)
			}
		}
	}
	if !slices.Contains(hidden.Pix, 0) {
		return errors.New("the masks cover the whole picture, so nothing is left to compare")
	}
	return nil
}

// difference marks the tiles that hold the changed areas.
func (s *shot) difference(changed []image.Rectangle) (Difference, error) {
	marked := image.NewAlpha(s.Rect)
	for _, area := range changed {
		tiles := scale(scale(area, 1, tileSide), tileSide, 1)
		draw.Draw(marked, tiles, image.Opaque, image.Point{}, draw.Src)
	}
	canvas, count := image.NewRGBA(s.Rect), 0
	for i, light := range s.luma.Pix {
		pixel := [4]uint8{170 + light/3, 170 + light/3, 170 + light/3, 255}
		if marked.Pix[i] != 0 {
			pixel, count = [4]uint8{128 + light/2, light / 3, light / 3, 255}, count+1
		}
		copy(canvas.Pix[4*i:], pixel[:])
	}
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, canvas)
	return Difference{Share: float64(count) / float64(len(marked.Pix)), Picture: encoded.Bytes()}, err
}
