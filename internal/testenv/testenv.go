// Package testenv finds what tests need from outside the checkout.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// started is the folder of the package under test, taken before any test can leave it.
var started, _ = os.Getwd()

// Root is the checkout's folder: the nearest one above the package that holds go.mod.
func Root() string {
	for dir := started; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return started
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
