package standin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

const systemPID = 612

func phoneTime() time.Time { return time.Now().Add(-7 * time.Minute).In(time.FixedZone("CST", 8*3600)) }

type logEntry struct {
	at                          time.Time
	pid                         int
	buffer, level, tag, message string
}

// logbook is the phone's log, and its record of how the app's processes ended.
type logbook struct {
	mu      sync.Mutex
	entries []logEntry
	cleared int // entries before this one are gone
	grown   chan struct{}
	exits   []string
}

func newLogbook() *logbook { return &logbook{grown: make(chan struct{})} }

func (l *logbook) add(buffer string, pid int, level, tag, message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, logEntry{phoneTime(), pid, buffer, level, tag, message})
	close(l.grown)
	l.grown = make(chan struct{})
}

// since gives the entries from an index on, the next index, and a signal that there are more.
func (l *logbook) since(index int) ([]logEntry, int, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.entries[max(index, l.cleared):]), len(l.entries), l.grown
}

func (a *Android) logOldCrash() {
	a.logCrash(a.App, 3100, "a crash from an hour ago")
	for i := range a.log.entries {
		a.log.entries[i].at = a.log.entries[i].at.Add(-time.Hour)
	}
}

func (a *Android) appCrashed(pid int, message string) {
	a.logCrash(a.App, pid, message)
	a.noteExit(pid, "4 (APP CRASH(EXCEPTION))")
}

func (a *Android) logCrash(process string, pid int, message string) {
	const exception = "java.lang.IllegalStateException"
	a.log.add("crash", pid, "E", "AndroidRuntime", fmt.Sprintf("FATAL EXCEPTION: main\nProcess: %s, PID: %d\n%s: %s\n"+
		"\tat com.example.MainActivity.onClick(MainActivity.kt:42)\n\tat android.view.View.performClick(View.java:7659)\n"+
		"\tat com.android.internal.os.ZygoteInit.main(ZygoteInit.java:971)", process, pid, exception, message))
	a.log.add("events", systemPID, "I", "am_crash", fmt.Sprintf("[%d,0,%s,550026822,%s,%s,MainActivity.kt,42,0]", pid, process, exception, message))
	a.log.add("events", systemPID, "I", "am_proc_died", fmt.Sprintf("[0,%d,%s,0,2]", pid, process))
}

// Crash logs an uncaught exception in a process, such as "com.other" or "com.example.shop:sync".
// If that is the app's main process, it dies.
func (a *Android) Crash(process, message string) {
	if process == a.App {
		a.CrashApp(message)
	} else {
		a.logCrash(process, 5300, message)
	}
}

// CrashNatively logs a segmentation fault in a process. If that is the app's, it dies.
func (a *Android) CrashNatively(process string) {
	pid := 5300
	if process == a.App {
		pid = a.stopApp()
		a.noteExit(pid, "5 (APP CRASH(NATIVE))")
	}
	a.log.add("crash", pid, "F", "libc", fmt.Sprintf("Fatal signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0 in tid %d (%s), pid %[1]d (%[2]s)", pid, process[max(0, len(process)-15):]))
	a.log.add("crash", 5390, "F", "DEBUG", strings.Repeat("*** ", 15)+fmt.Sprintf("***\nABI: 'arm64'\nCmdline: %s\npid: %d, tid: %[2]d, name: main  >>> %[1]s <<<\n"+
		"signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0000000000000000\nbacktrace:\n      #00 pc 000000000001a2b4  /data/app/lib/arm64/libnative.so (draw+20)", process, pid))
	a.log.add("events", systemPID, "I", "am_crash", fmt.Sprintf("[%d,0,%s,550026822,Native crash,Segmentation fault,unknown,0,0]", systemPID, process))
}

// ANR logs that a package is not responding. If that is the app, the system's dialog comes up over it.
func (a *Android) ANR(pkg string) {
	const reason = "Input dispatching timed out (Waited 5001ms for MotionEvent)"
	pid := cmp.Or(a.processes()[pkg], 5300)
	a.log.add("events", systemPID, "I", "am_anr", fmt.Sprintf("[0,%d,%s,550026822,%s]", pid, pkg, reason))
	a.log.add("system", systemPID, "E", "ActivityManager", fmt.Sprintf("ANR in %s (%[1]s/%s)\nPID: %d\nReason: %s", pkg, mainActivity, pid, reason))
	if pkg == a.App {
		locked(&a.mu, func() {
			a.overlay = &overlay{"Application Not Responding: " + pkg, "Shop isn't responding", []string{closeApp, "Wait"}}
		})
	}
}

func (a *Android) noteExit(pid int, reason string) {
	exit := fmt.Sprintf("timestamp=%s pid=%d realUid=10190 packageUid=10190 definingUid=10190 user=0\n          process=%s reason=%s subreason=0 (UNKNOWN) status=0",
		phoneTime().Format("2006-01-02 15:04:05.000"), pid, a.App, reason)
	locked(&a.log.mu, func() { a.log.exits = append([]string{exit}, a.log.exits...) })
}

func (c *command) dumpExits(pkg string) int {
	if c.sdk < 30 {
		return c.say("Bad activity command, or no activities match: exit-info\nUse -h for help.")
	}
	c.say("ACTIVITY MANAGER PROCESS EXIT INFO (dumpsys activity exit-info)")
	for i, exit := range when(pkg == c.App, read(&c.log.mu, func() []string { return c.log.exits })) {
		c.say("%s        ApplicationExitInfo #%d:\n          %s", when(i == 0, "  package: "+pkg+"\n    Historical Process Exit for uid=10190\n"), i, exit)
	}
	return 0
}

func (c *command) logTool() int {
	options, bad := c.options("", "-p -t")
	if bad != "" {
		return c.unknownUse()
	}
	c.log.add("main", 7001, strings.ToUpper(cmp.Or(options["-p"], "i")), cmp.Or(options["-t"], "log"), strings.Join(c.args, " "))
	return 0
}
