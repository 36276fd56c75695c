// Package devicelog reads what phones write about themselves: crashes in logs and
// reports, and the state of the screen in dumpsys. It touches no device and no file.
package devicelog

import (
	"strings"
	"time"
)

// Kind is the way in which a process failed.
type Kind string

// The kinds.
const (
	Fatal  Kind = "crash"  // an uncaught exception on Android, or any crash on iOS
	Native Kind = "native" // a fatal signal on Android
	ANR    Kind = "anr"    // a hang: Android's "not responding", or a kill by iOS's watchdog
)

// Crash is one failure of one process. What the log does not tell is left zero.
type Crash struct {
	Kind    Kind   `json:"kind"`
	Process string `json:"process"`
	Bundle  string `json:"bundle,omitempty"` // the bundle id, on iOS
	PID     int    `json:"pid,omitempty"`
	Message string `json:"message"`          // one line: the exception, the signal or the reason
	Detail  string `json:"detail,omitempty"` // the stack, cut to 8 KiB
	// Time is by the device's clock. A stamp with no zone is read as UTC, and one with no
	// year falls in the year 0; `logcat -v epoch` leaves no such doubt.
	Time time.Time `json:"time,omitzero"`

	clipped bool // Process is the kernel's name for it, which keeps only the end of a long one
}

// kernelNameLength is how much of a process's name the kernel keeps.
const kernelNameLength = 15

// Of says whether the crash is of this package or bundle id, or of one of its named
// processes (com.a.b:sync). Where the log has only the kernel's name for the process,
// which is its last 15 characters, those decide.
func (c Crash) Of(pkg string) bool {
	if pkg == "" {
		return false
	}
	name, _, _ := strings.Cut(c.Process, ":")
	return c.Process == pkg || name == pkg || c.Bundle == pkg ||
		c.clipped && strings.Contains(name, ".") && strings.HasSuffix(pkg, name)
}
