package lock_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/artemis/artemis/internal/lock"
)

// The samples stay as they were written. Every later release must open them, and lose nothing.
func TestLocksOfFormatOneOpenWhole(t *testing.T) {
	samples, _ := filepath.Glob("testdata/format1/*.lock")
	if len(samples) == 0 {
		t.Fatal("there are no samples")
	}
	for _, path := range samples {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		l, err := lock.Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if again, err := l.Text(); err != nil || !bytes.Equal(again, text) {
			t.Errorf("%s is written back as:\n%s%v", path, again, err)
		}
	}
}

func TestWhatIsNoUsableLockIsRefused(t *testing.T) {
	for text, newer := range map[string]bool{
		`{"version": 2, "steps": "otherwise"}`: true,
		`{"steps": []}`:                        false,
		`{"version": 1, "steps": [null]}`:      false,
		`{"version": 1, "steps": [{"step": "`:  false,
		"<<<<<<< HEAD\n{}":                     false,
	} {
		if _, err := lock.Parse([]byte(text)); err == nil || errors.Is(err, lock.ErrNewer) != newer {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
