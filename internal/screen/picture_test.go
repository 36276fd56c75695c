package screen_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/screen"
)

func TestAPictureIsRefusedByTheSizeThatItClaims(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 3))); err != nil {
		t.Fatal(err)
	}
	if decoded, err := screen.DecodePicture(picture.Bytes()); err != nil || decoded.Bounds().Dy() != 3 {
		t.Fatal(decoded, err)
	}
	// Only the header of a grey JPEG of 60000×60000.
	const huge = "\xff\xd8\xff\xc0\x00\x0b\x08\xea\x60\xea\x60\x01\x01\x11\x00\xff\xda\x00\x08"
	if _, err := screen.DecodePicture([]byte(huge)); err == nil || !strings.Contains(err.Error(), "60000×60000") {
		t.Errorf("got %v", err)
	}
}
