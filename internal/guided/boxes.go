package guided

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"strconv"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/artemis/artemis/internal/screen"
)

// longestSide keeps a picture within what providers take without resizing it themselves.
const longestSide = 1200

// withBoxes gives the picture downscaled, with numbered boxes drawn on it, and its new size.
func withBoxes(picture []byte, boxes map[int]screen.Rect, screenSize screen.Point) ([]byte, image.Point, error) {
	source, err := screen.DecodePicture(picture)
	if err != nil {
		return nil, image.Point{}, err
	}
	size := source.Bounds().Size()
	if side := max(size.X, size.Y); side > longestSide {
		size = size.Mul(longestSide).Div(side)
	}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.ApproxBiLinear.Scale(canvas, canvas.Bounds(), source, source.Bounds(), draw.Src, nil)
	scaled := func(p screen.Point) image.Point { return image.Pt(p.X*size.X/screenSize.X, p.Y*size.Y/screenSize.Y) }
	for number, box := range boxes {
		drawBox(canvas, image.Rectangle{scaled(box.Min), scaled(box.Max)}, strconv.Itoa(number))
	}
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: 85})
	return encoded.Bytes(), size, err
}

func drawBox(canvas *image.RGBA, box image.Rectangle, number string) {
	const stroke = 2
	ink, face := image.NewUniform(color.RGBA{R: 0xe0, B: 0x60, A: 0xff}), basicfont.Face7x13
	tag := image.Rect(0, 0, face.Advance*len(number)+2*stroke, face.Height).Add(image.Pt(box.Min.X, max(0, box.Min.Y-face.Height)))
	for _, part := range []image.Rectangle{
		image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+stroke), image.Rect(box.Min.X, box.Max.Y-stroke, box.Max.X, box.Max.Y),
		image.Rect(box.Min.X, box.Min.Y, box.Min.X+stroke, box.Max.Y), image.Rect(box.Max.X-stroke, box.Min.Y, box.Max.X, box.Max.Y), tag,
	} {
		draw.Draw(canvas, part, ink, image.Point{}, draw.Src)
	}
	pen := font.Drawer{Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(tag.Min.X+stroke, tag.Min.Y+face.Ascent)}
	pen.DrawString(number)
}
