package devicelog

import (
	"strings"
	"testing"
)

func feed(s *Scanner, log string) *Scanner {
	for line := range strings.Lines(log) {
		s.Line(line)
	}
	return s
}

func TestTakeWaitsForNoFurtherLine(t *testing.T) {
	var s Scanner
	lines := strings.SplitAfter(logged("00:00", 412, "AndroidRuntime", javaStack), "\n")
	expect(t, feed(&s, lines[0]+lines[1]).Take())
	expect(t, feed(&s, lines[2]).Take(), javaCrash)
	expect(t, feed(&s, lines[3]+logged("00:00", 90, "am_crash", javaEvent)).Take())

	expect(t, feed(&s, logged("00:10", 90, "am_anr", hangEvent)).Take(), hangCrash)
	expect(t, feed(&s, logged("00:19", 90, "ActivityManager", hang)).Take())

	expect(t, feed(&s, logged("00:20", 500, "libc", dying)).Take())
	expect(t, feed(&s, logged("00:21", 600, "DEBUG", tombstone)).Take(), nativeCrash)

	expect(t, feed(&s, logged("00:30", 7, "libc", "Fatal signal 6 (SIGABRT) in tid 8 (io), pid 7 (com.a.b)")).Take(), "native com.a.b 7 signal 6 (SIGABRT)")
	expect(t, s.Flush())
}

func TestFlushInTheMiddleLosesNothing(t *testing.T) {
	var s Scanner
	expect(t, feed(&s, logged("00:00", 500, "libc", "Fatal "+segv+" in tid 520 (Render)")).Flush(), "native Render 500 "+segv)
	expect(t, feed(&s, logged("00:01", 600, "DEBUG", tombstone)).Take(), nativeCrash)
	expect(t, s.Flush())
}

func TestOf(t *testing.T) {
	clipped := read(t, logged("00:00", 500, "libc", dying))[0]
	for _, c := range []struct {
		crash Crash
		pkg   string
		want  bool
	}{
		{Crash{Process: "com.a.b"}, "com.a.b", true},
		{Crash{Process: "com.a.b:sync"}, "com.a.b", true},
		{Crash{Process: "com.a.b2"}, "com.a.b", false},
		{Crash{Process: "com.a.b.test"}, "com.a.b", false},
		{Crash{Process: "ample.storybook"}, "com.example.storybook", false},
		{Crash{Process: "Shop", Bundle: "com.a.b"}, "com.a.b", true},
		{Crash{}, "", false},
		{clipped, "com.example.storybook", true},
		{clipped, "com.example.storybook2", false},
	} {
		if got := c.crash.Of(c.pkg); got != c.want {
			t.Errorf("%q of %q: got %v", c.crash.Process, c.pkg, got)
		}
	}
}
