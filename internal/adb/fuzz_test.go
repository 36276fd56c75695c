package adb

import (
	"strings"
	"testing"
)

// No stream makes a command's output longer than what was sent, or ends it with no exit frame.
func FuzzFrames(f *testing.F) {
	f.Add("\x01\x02\x00\x00\x00hi\x02\x01\x00\x00\x00!\x07\x00\x00\x00\x00\x03\x01\x00\x00\x00\x05")
	f.Add("\x03\xff\xff\xff\xff\x00")
	f.Add("0011emulator-5554 device")
	f.Fuzz(func(t *testing.T, stream string) {
		var output strings.Builder
		_, err := readFrames(strings.NewReader(stream), &output, &output)
		if output.Len() > len(stream) || err == nil && !strings.Contains(stream, "\x03\x01\x00\x00\x00") {
			t.Errorf("got %q, %v", output.String(), err)
		}
		if text, err := readText(strings.NewReader(stream)); err == nil && !strings.HasPrefix(stream[4:], text) {
			t.Errorf("got the text %q", text)
		}
	})
}
