package android

import (
	"bytes"
	"context"
	"fmt"

	"github.com/artemis/artemis/internal/adb"
)

const pngStart, pngEnd = "\x89PNG\r\n\x1a\n", "IEND\xaeB`\x82"

// Screenshot gives the screen as a PNG.
func (d *Device) Screenshot(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTime)
	defer cancel()
	picture, warning, err := d.screencap(ctx)
	if err != nil || !bytes.Contains(warning, []byte("display")) {
		return picture, err
	}
	// A foldable warns that it picked one of its displays, which may be the dark one.
	displays, err := d.shell.query(ctx, "dumpsys", "display")
	if id := capture(`DisplayViewport\{[^}]*\bdisplayId=0, uniqueId='local:(\d+)'`, displays.Stdout); id != "" && err == nil {
		picture, _, err = d.screencap(ctx, "-d", id)
	}
	return picture, err
}

// screencap gives the picture and the text that came before it.
func (d *Device) screencap(ctx context.Context, options ...string) (picture, warning []byte, err error) {
	picture, err = retry(ctx, func() ([]byte, error) {
		output, err := d.shell.Exec(ctx, append([]string{"screencap", "-p"}, options...)...)
		start, end := bytes.Index(output, []byte(pngStart)), bytes.LastIndex(output, []byte(pngEnd))
		switch {
		case err != nil:
			return nil, err
		case start < 0 && len(output) >= len(pngStart):
			return nil, &refusal{"screencap", reason(string(output))}
		case start < 0 || end < start:
			return nil, fmt.Errorf("the screenshot is cut short, or the app forbids one: %w", adb.ErrLost)
		}
		warning = output[:start]
		return output[start : end+len(pngEnd)], nil
	})
	return picture, warning, err
}
