package sight

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var (
	phone = image.Pt(390, 844)
	whole image.Rectangle
)

// canvas is a screen on which tests draw, in points.
type canvas struct {
	*image.RGBA
	scale float64
	font  *opentype.Font
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newCanvas(width int, ground uint32) canvas {
	c := canvas{image.NewRGBA(image.Rect(0, 0, width, width*phone.Y/phone.X)), float64(width) / float64(phone.X), must(opentype.Parse(goregular.TTF))}
	return c.box(image.Rectangle{Max: phone}, ground)
}

func chineseFont(t *testing.T) *opentype.Font {
	data, err := os.ReadFile("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
	if err != nil {
		t.Skip("no Chinese font to draw with: install fonts-noto-cjk")
	}
	return must(must(opentype.ParseCollection(data)).Font(2))
}

func paint(rgb uint32) image.Image {
	return image.NewUniform(color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255})
}

func (c canvas) box(r image.Rectangle, rgb uint32) canvas {
	draw.Draw(c, scale(r, c.Rect.Dx(), phone.X), paint(rgb), image.Point{}, draw.Src)
	return c
}

func (c canvas) text(text string, x, baseline, size float64, rgb uint32) canvas {
	face := must(opentype.NewFace(c.font, &opentype.FaceOptions{Size: size * c.scale, DPI: 72}))
	dot := fixed.Point26_6{X: fixed.Int26_6(x * c.scale * 64), Y: fixed.Int26_6(baseline * c.scale * 64)}
	(&font.Drawer{Dst: c.RGBA, Src: paint(rgb), Face: face, Dot: dot}).DrawString(text)
	return c
}

func (c canvas) png() []byte {
	var out bytes.Buffer
	must(0, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, c.RGBA))
	return out.Bytes()
}

// jpeg has the quality of the browser's screenshots.
func (c canvas) jpeg() []byte {
	var out bytes.Buffer
	must(0, jpeg.Encode(&out, c.RGBA, &jpeg.Options{Quality: 70}))
	return out.Bytes()
}

// shot is a JPEG when small, as from the browser, and a PNG when large, as from a phone.
func (c canvas) shot() []byte {
	if c.scale > 1 {
		return c.png()
	}
	return c.jpeg()
}
