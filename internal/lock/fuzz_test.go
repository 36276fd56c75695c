package lock_test

import (
	"bytes"
	"testing"

	"github.com/artemis/artemis/internal/lock"
)

// A lock that opens can be used, and is the same once it has been written back.
func FuzzParse(f *testing.F) {
	f.Add(`{"version": 1, "steps": [{"step": "a", "on": {"ios": null, "web": {"element": {"type": "button", "label": "[{"},
		"effect": {"came": [{"type": "text"}]}, "resolved": [{"begins": "b", "do": {"action": "tap", "target": "c"}, "entry": {}}]}}}],
		"written": [{"says": "d", "do": [{"action": "back"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		l, err := lock.Parse([]byte(text))
		if err != nil {
			return
		}
		l.Stages()
		l.Align([]string{"start", "a"})
		first, err := l.Text()
		if err == nil {
			l, err = lock.Parse(first)
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, first)
		}
		if second, _ := l.Text(); !bytes.Equal(first, second) {
			t.Errorf("%s\nbecame\n%s", first, second)
		}
	})
}
