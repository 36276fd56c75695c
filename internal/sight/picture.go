// Package sight looks at screenshots, for what the tree lacks: it reads drawn text, knows an
// icon again, and tells whether two pictures differ. A picture is a PNG or JPEG of the whole
// screen at any scale. Rectangles are in the screen's units, and an empty region is the whole screen.
package sight

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/artemis/artemis/internal/screen"
)

// phoneWidth is the width of a typical screen in points. Sizes of text and carets are given
// in such points, whatever the picture's scale.
const phoneWidth = 390

// shot is a decoded screenshot.
type shot struct {
	*image.RGBA
	luma *image.Gray
}

func decode(picture []byte) (*shot, error) {
	source, err := screen.DecodePicture(picture)
	if err != nil {
		return nil, err
	}
	s := &shot{image.NewRGBA(source.Bounds()), image.NewGray(source.Bounds())}
	draw.Draw(s.RGBA, s.Rect, source, s.Rect.Min, draw.Src)
	for i := range s.luma.Pix {
		p := s.Pix[4*i : 4*i+3]
		s.luma.Pix[i] = uint8((77*int(p[0]) + 150*int(p[1]) + 29*int(p[2])) >> 8)
	}
	return s, nil
}

// decodeRegion also gives the pixels that show the region.
func decodeRegion(picture []byte, region image.Rectangle, screenSize image.Point) (*shot, image.Rectangle, error) {
	s, err := decode(picture)
	if err != nil {
		return nil, region, err
	}
	if err := s.depicts(screenSize); err != nil {
		return nil, region, err
	}
	if region.Empty() {
		return s, s.Rect, nil
	}
	area := s.pixels(region, screenSize)
	if area.Empty() {
		return nil, area, errors.New("the region lies outside the screen")
	}
	return s, area, nil
}

// depicts refuses a picture of another shape than the screen, as after a rotation, since
// no place in it can be trusted. System bars may account for a little.
func (s *shot) depicts(screenSize image.Point) error {
	size := s.Rect.Size()
	if a, b := size.X*screenSize.Y, size.Y*screenSize.X; screenSize.X <= 0 || screenSize.Y <= 0 || 5*abs(a-b) > a {
		return fmt.Errorf("a picture of %d×%d does not show a screen of %d×%d", size.X, size.Y, screenSize.X, screenSize.Y)
	}
	return nil
}

// pixels and units convert by the width alone: a screen's stated height may leave out a system bar.
func (s *shot) pixels(r image.Rectangle, screenSize image.Point) image.Rectangle {
	return scale(r.Intersect(image.Rectangle{Max: screenSize.Mul(2)}), s.Rect.Dx(), screenSize.X).Intersect(s.Rect)
}

func (s *shot) units(r image.Rectangle, screenSize image.Point) image.Rectangle {
	return scale(r, screenSize.X, s.Rect.Dx())
}

// scale multiplies by a fraction and rounds outwards.
func scale(r image.Rectangle, by, over int) image.Rectangle {
	return image.Rectangle{Min: r.Min.Mul(by).Div(over), Max: r.Max.Mul(by).Add(image.Pt(over-1, over-1)).Div(over)}
}

// points gives the pixels in a length of so many points.
func (s *shot) points(n int) int {
	return n * max(phoneWidth, min(s.Rect.Dx(), s.Rect.Dy())) / phoneWidth
}

func (s *shot) light(x, y int) int { return int(s.luma.Pix[y*s.luma.Stride+x]) }

// ground gives the colour and light of what a rectangle's content stands on: the median of its rim.
func (s *shot) ground(r image.Rectangle) (color.RGBA, int) {
	var rim []image.Point
	for x := r.Min.X; x < r.Max.X; x++ {
		rim = append(rim, image.Pt(x, r.Min.Y), image.Pt(x, r.Max.Y-1))
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		rim = append(rim, image.Pt(r.Min.X, y), image.Pt(r.Max.X-1, y))
	}
	slices.SortFunc(rim, func(a, b image.Point) int { return s.light(a.X, a.Y) - s.light(b.X, b.Y) })
	middle := rim[len(rim)/2]
	return s.RGBAAt(middle.X, middle.Y), s.light(middle.X, middle.Y)
}

// lightRange gives the darkest and lightest pixel of a rectangle.
func (s *shot) lightRange(r image.Rectangle) (low, high int) {
	r, low = r.Intersect(s.Rect), 255
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			low, high = min(low, s.light(x, y)), max(high, s.light(x, y))
		}
	}
	return low, high
}

func colourGap(a, b color.RGBA) int {
	return max(abs(int(a.R)-int(b.R)), abs(int(a.G)-int(b.G)), abs(int(a.B)-int(b.B)))
}

func pixelAt(x, y int) image.Rectangle { return image.Rect(x, y, x+1, y+1) }

func abs(n int) int { return max(n, -n) }
