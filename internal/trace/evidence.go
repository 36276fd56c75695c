package trace

import (
	"bytes"
	"image"

	"github.com/artemis/artemis/internal/screen"
)

// heaviestEvidence is the most that a step's picture weighs, so that a run of 800 steps stays under 40 MB.
const heaviestEvidence = 44 << 10

// asEvidence is AsJPEG for a picture that is only looked at: it gets as small as it must.
func asEvidence(picture []byte, hide []image.Rectangle, screenSize image.Point) ([]byte, error) {
	if len(hide) == 0 && len(picture) <= heaviestEvidence && bytes.HasPrefix(picture, []byte(jpegSignature)) {
		return picture, nil
	}
	source, err := screen.DecodePicture(picture)
	if err != nil {
		return nil, err
	}
	for width, quality := 540, 70; ; width, quality = width*3/4, 60 {
		content, err := encode(shrink(source, width), quality, hide, screenSize)
		if err != nil || len(content) <= heaviestEvidence || width < 100 {
			return content, err
		}
	}
}
