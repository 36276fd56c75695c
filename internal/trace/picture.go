package trace

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"

	"golang.org/x/image/draw"

	"github.com/artemis/artemis/internal/screen"
)

const (
	widestPicture = 720 // pixels
	jpegQuality   = 80
	hidingMargin  = 4 // pixels around what is hidden, for glyphs that overhang their element
	jpegSignature = "\xff\xd8\xff"
)

// AsJPEG gives the picture as a JPEG with the rectangles of hide painted over.
func AsJPEG(picture []byte, hide []image.Rectangle, screenSize image.Point) ([]byte, error) {
	if len(hide) == 0 && bytes.HasPrefix(picture, []byte(jpegSignature)) {
		return picture, nil
	}
	source, err := screen.DecodePicture(picture)
	if err != nil {
		return nil, err
	}
	return encode(shrink(source, widestPicture), jpegQuality, hide, screenSize)
}

func encode(canvas *image.RGBA, quality int, hide []image.Rectangle, screenSize image.Point) ([]byte, error) {
	size := canvas.Bounds().Size()
	if len(hide) > 0 && !depicts(size, screenSize) {
		return nil, errors.New("it does not fit the screen, so its secrets cannot be found")
	}
	paint := image.NewUniform(color.Gray{Y: 0x30})
	for _, r := range hide {
		scaled := image.Rect(r.Min.X*size.X/screenSize.X, r.Min.Y*size.Y/screenSize.Y, r.Max.X*size.X/screenSize.X, r.Max.Y*size.Y/screenSize.Y)
		draw.Draw(canvas, scaled.Inset(-hidingMargin), paint, image.Point{}, draw.Src)
	}
	var encoded bytes.Buffer
	err := jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: quality})
	return encoded.Bytes(), err
}

// depicts reports whether the screen has a size, and the picture is turned the same way.
func depicts(picture, screenSize image.Point) bool {
	return screenSize.X > 0 && screenSize.Y > 0 && (picture.X > picture.Y) == (screenSize.X > screenSize.Y)
}

func shrink(source image.Image, widest int) *image.RGBA {
	size := source.Bounds().Size()
	if size.X > widest {
		size = image.Pt(widest, max(1, size.Y*widest/size.X))
	}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.ApproxBiLinear.Scale(canvas, canvas.Bounds(), source, source.Bounds(), draw.Src, nil)
	return canvas
}
