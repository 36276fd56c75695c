package screen

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // the browser's screenshots
	_ "image/png"  // the phones' screenshots
)

const (
	maxPictureBytes = 64 << 20
	maxPixels       = 16_000_000
)

// DecodePicture reads a PNG or JPEG of a screen. A few bytes can claim any size, so that is checked first.
func DecodePicture(picture []byte) (image.Image, error) {
	if len(picture) > maxPictureBytes {
		return nil, fmt.Errorf("the picture is larger than %d MB", maxPictureBytes>>20)
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(picture))
	if err != nil {
		return nil, fmt.Errorf("the picture is not a PNG or JPEG: %w", err)
	}
	if pixels := int64(config.Width) * int64(config.Height); pixels == 0 || pixels > maxPixels {
		return nil, fmt.Errorf("the picture is %d×%d, and must have from 1 to %d pixels", config.Width, config.Height, maxPixels)
	}
	decoded, _, err := image.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged: %w", err)
	}
	return decoded, nil
}
