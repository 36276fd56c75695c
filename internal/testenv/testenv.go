// Package testenv finds what tests need from outside the checkout.
package testenv

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Root is the checkout's folder.
func Root() string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..")
}

// Shared gives a path in the folder "shared" beside the checkout, which holds real
// captures that are not ours to publish. It skips the test when the path is absent.
func Shared(t testing.TB, parts ...string) string {
	t.Helper()
	path := filepath.Join(append([]string{Root(), "..", "shared"}, parts...)...)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("skipped: ../shared/%s is not on this machine", filepath.ToSlash(filepath.Join(parts...)))
	}
	return path
}
