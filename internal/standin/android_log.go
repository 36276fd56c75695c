package standin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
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

// logQuery is what logcat was asked for.
type logQuery struct {
	buffers, formats []string
	levels           map[string]string // the least that is shown, by tag
	from             time.Time
	matching         string
	tail, pid        int
	dump, clear      bool
}

func (c *command) logcat() int {
	q := &logQuery{levels: map[string]string{"*": "V"}}
	for len(c.args) > 0 {
		if problem := q.take(c); problem != "" {
			return c.fail(1, "logcat: %s", problem)
		}
	}
	if len(q.buffers) == 0 || slices.Contains(q.buffers, "default") {
		q.buffers = append(q.buffers, "main", "system", "crash")
	}
	if q.clear {
		locked(&c.log.mu, func() { c.log.cleared = len(c.log.entries) })
		return 0
	}
	begun := map[string]bool{}
	for next := 0; ; q.tail = 0 {
		var entries []logEntry
		var more <-chan struct{}
		entries, next, more = c.log.since(next)
		entries = slices.DeleteFunc(entries, q.omits)
		for _, entry := range entries[when(q.tail > 0, max(0, len(entries)-q.tail)):] {
			if !begun[entry.buffer] {
				begun[entry.buffer] = true
				c.say("--------- beginning of %s", entry.buffer)
			}
			fmt.Fprint(c.Out, q.format(entry))
		}
		if q.dump {
			return 0
		}
		select {
		case <-more:
		case <-c.ctx.Done():
			return 0
		}
	}
}

// take reads one option, and says what is wrong with it.
func (q *logQuery) take(c *command) (problem string) {
	switch arg := c.next(); {
	case arg == "-b":
		return takeNames(&q.buffers, c.next(), "main system crash events radio default all", "Unknown buffer '%s' listed for -b.")
	case arg == "-v":
		return takeNames(&q.formats, c.next(), "threadtime time brief raw epoch year UTC printable", "Invalid parameter '%s' to -v.")
	case arg == "-T", arg == "-t":
		q.dump = q.dump || arg == "-t"
		return q.takeStart(arg, c.next())
	case arg == "-e":
		q.matching = c.next()
	case arg == "-d":
		q.dump = true
	case arg == "-c":
		q.clear = true
	case arg == "-s":
		q.levels["*"] = "S"
	case strings.HasPrefix(arg, "--pid="):
		q.pid, _ = strconv.Atoi(arg[len("--pid="):])
	case strings.HasPrefix(arg, "-"):
		c.noteUnknown("logcat " + arg)
		return fmt.Sprintf("Unknown option '%s'.", arg)
	default:
		tag, level, _ := strings.Cut(arg, ":")
		if len(level) > 1 || !strings.Contains(logLevels, strings.ToUpper(level)) {
			return fmt.Sprintf("Invalid filter expression '%s'.", arg)
		}
		q.levels[tag] = strings.ToUpper(cmp.Or(level, "V"))
	}
	return ""
}

const logLevels = "VDIWEFS"

func takeNames(into *[]string, list, known, complaint string) string {
	for name := range strings.SplitSeq(list, ",") {
		if !slices.Contains(strings.Fields(known), name) {
			return fmt.Sprintf(complaint, name)
		}
		*into = append(*into, name)
	}
	return ""
}

// takeStart reads a time, or a bare number, which is a count of lines.
func (q *logQuery) takeStart(option, value string) string {
	if count, err := strconv.Atoi(value); err == nil {
		q.tail = max(1, count)
		return ""
	}
	if elapsed, err := time.ParseDuration(value + "s"); err == nil {
		q.from = time.Unix(0, 0).Add(elapsed)
		return ""
	}
	now := phoneTime()
	for _, full := range []string{value, now.Format("2006-") + value} {
		if from, err := time.ParseInLocation(time.DateTime, full, now.Location()); err == nil && strings.Contains(value, ".") {
			q.from = from
			return ""
		}
	}
	return fmt.Sprintf("%s '%s' not in time format.", option, value)
}

func (q *logQuery) omits(e logEntry) bool {
	if matches, _ := regexp.MatchString(q.matching, e.message); !matches {
		return true
	}
	return !slices.Contains(q.buffers, e.buffer) && !slices.Contains(q.buffers, "all") || e.at.Before(q.from) || q.pid != 0 && e.pid != q.pid ||
		strings.Index(logLevels, e.level) < strings.Index(logLevels, cmp.Or(q.levels[e.tag], q.levels["*"]))
}

func (q *logQuery) format(e logEntry) (text string) {
	has := func(format string) bool { return slices.Contains(q.formats, format) }
	layout := when(has("year"), "2006-") + "01-02 15:04:05.000"
	stamp := e.at.Format(layout)
	if has("epoch") {
		stamp = fmt.Sprintf("%19d.%03d", e.at.Unix(), e.at.Nanosecond()/1e6)
	} else if has("UTC") {
		stamp = e.at.UTC().Format(layout + " -0700")
	}
	prefix := fmt.Sprintf("%s %5d %5[2]d %s %-8s: ", stamp, e.pid, e.level, e.tag)
	if has("time") || has("brief") {
		prefix = fmt.Sprintf("%s%s/%-8s(%5d): ", when(has("time"), stamp+" "), e.level, e.tag, e.pid)
	}
	for line := range strings.SplitSeq(e.message, "\n") {
		text += when(!has("raw"), prefix) + line + "\n"
	}
	return text
}
