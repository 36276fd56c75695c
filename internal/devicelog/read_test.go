package devicelog

import (
	"strings"
	"testing"
)

func read(t testing.TB, log string) []Crash {
	t.Helper()
	crashes, err := Read(strings.NewReader(log))
	if err != nil {
		t.Fatal(err)
	}
	return crashes
}
