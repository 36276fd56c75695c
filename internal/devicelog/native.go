package devicelog

import "strings"

var (
	fatalSignal  = pattern(`^Fatal (signal \d+ \(\w+\).*?)(?:(?: in tid|, thread) \d+ \((.*?)\)(?:, pid (\d+) \((.*)\))?)?$`)
	victim       = pattern(`^pid: (\d+)\b.*>>> (.*) <<<`)
	signalLine   = pattern(`^signal \d+ \(([^)]*)\)`)
	registerLine = pattern(`^[a-z]\w{0,3} +[0-9a-f]{8,}\b`)
)

// beginSignal reads the line that a dying process writes itself. A tombstone follows it,
// unless the system fails to make one.
func beginSignal(text string) *report {
	m := fatalSignal().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	r := &report{Crash: Crash{Kind: Native}, source: fromSignal, summary: true, thread: own(m[2], maxName)}
	if m[4] == "" {
		m[4] = m[2]
	}
	r.name(m[4], number(m[3]))
	r.guessed, r.clipped = true, len(r.Process) == kernelNameLength
	r.say(m[1])
	r.keep(text)
	return r
}

// beginTombstone opens a tombstone, in a file or in logcat, or a report of xCrash, which
// has the same shape for all three kinds. Without its row of stars it counts only once it
// names a signal, since the line that names the process also heads each healthy thread.
func beginTombstone(text string, open *report) *report {
	starred := strings.HasPrefix(text, "*** *** ***")
	// Game engines quote a tombstone in the exception that they throw for it.
	belongsToOpen := open != nil && (open.source == fromRuntime || open.source == fromTombstone && !open.ready)
	if !starred && (belongsToOpen || !victim().MatchString(text)) {
		return nil
	}
	r := &report{Crash: Crash{Kind: Native, Message: "Native crash"}, source: fromTombstone, void: true}
	r.next = func(text string) bool { return r.readTombstone(text, starred) }
	if !starred {
		r.next(text)
	}
	return r
}

func (r *report) readTombstone(text string, starred bool) bool {
	if hasAnyPrefix(text, "--- ---", "+++ +++", "stack:", "memory near", "memory map", "build id:", "logcat:", "Tombstone written") {
		return false
	}
	key, value, _ := strings.Cut(text, ": ")
	value = strings.Trim(value, "'")
	switch {
	case key == "Crash type" && value == "java":
		r.Kind, r.Message = Fatal, uncaught
	case key == "Crash type" && value == "anr":
		r.Kind, r.Message = ANR, notResponding
	case (key == "Timestamp" || key == "Crash time") && r.Time.IsZero():
		r.Time = parseTime(value)
	case key == "Cmdline" && r.Process == "":
		command, _, _ := strings.Cut(value, " ")
		r.name(command, 0)
		r.void = false
	case key == "pid" && r.PID == 0:
		r.readVictim(text, starred)
	case key == "Abort message":
		r.say(r.Message + ": " + value)
		r.keep(text)
	case !r.ready && signalLine().MatchString(text):
		if r.void = strings.Contains(text, "debuggerd signal"); r.void { // a dump that was asked for
			return false
		}
		r.say(text)
		r.keep(text)
	case r.ready && !registerLine().MatchString(text):
		r.keep(text)
	}
	return true
}

func (r *report) readVictim(text string, starred bool) {
	m := victim().FindStringSubmatch(text)
	if m == nil {
		return
	}
	r.name(m[2], number(m[1]))
	r.void = !starred
	r.keep(text)
	switch r.Kind {
	case Fatal:
		r.next = func(text string) bool {
			return text == "java stacktrace:" || !hasAnyPrefix(text, "logcat:", "--- ---", "+++ +++") && r.readJava(text)
		}
	case ANR:
		r.ready, r.next = true, r.mainThreadReader()
	}
}
