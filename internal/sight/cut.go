package sight

import (
	"bytes"
	"image"
	"image/png"
)

// Cut gives a region of a picture as a PNG, at the picture's own scale.
func Cut(picture []byte, region image.Rectangle, screenSize image.Point) ([]byte, error) {
	whole, area, err := decodeRegion(picture, region, screenSize)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, whole.SubImage(area))
	return out.Bytes(), err
}
