package screentest

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/testenv"
)

// Capture reads one real capture, by its path in the corpus. It skips the test when that is absent.
func Capture(t testing.TB, path string) *screen.Snapshot {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "corpus", path))
	if err != nil {
		t.Fatal(err)
	}
	return read(t, string(data))
}

// Captures yields every real Android and iOS capture, with its path in the corpus.
func Captures(t testing.TB) iter.Seq2[string, *screen.Snapshot] {
	t.Helper()
	var paths []string
	for _, folder := range []string{"android-dumps", "ios-sources", "ios-excerpts", "healing"} {
		err := fs.WalkDir(os.DirFS(testenv.Shared(t, "corpus")), folder, func(path string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(path, ".xml") {
				paths = append(paths, filepath.FromSlash(path))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return func(yield func(string, *screen.Snapshot) bool) {
		for _, path := range paths {
			if !yield(path, Capture(t, path)) {
				return
			}
		}
	}
}
