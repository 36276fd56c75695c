package devicelog

import (
	"cmp"
	"strings"
	"time"
)

const (
	maxDetail  = 8 << 10
	maxMessage = 1000
	maxName    = 256
	// maxFrames bounds each run of Java frames, so that the causes below it still fit.
	maxFrames = 16
	// sameIncident is how far apart the reports of one crash can be. The system may
	// spend a minute dumping stacks between noting an ANR and describing it.
	sameIncident = 2 * time.Minute
)

// The sources of reports.
const (
	fromRuntime   = "runtime"
	fromSignal    = "signal"
	fromTombstone = "tombstone"
	fromManager   = "manager"
	fromEvents    = "events"
	fromTraces    = "traces"
	fromMonkey    = "monkey"
	fromDropbox   = "dropbox"
	fromAppleText = "apple text"
	fromAppleJSON = "apple json"
)

// report is one account of a crash. A log often holds several: the runtime's, the
// debugger's, the event log's.
type report struct {
	Crash
	source  string // which kind of account this is
	thread  string
	from    origin
	logged  bool // its time is logcat's, and so can be compared with another such
	summary bool // it has no stack, so a full account is preferred
	guessed bool // Process may be a thread's name, or the end of a longer name
	ready   bool // its message is known
	void    bool // it is no crash, or is not yet known to be one
	// next reads a following line, and says whether more may come. It is nil at the end.
	next func(text string) bool
	// finish, if set, brings the report up to date with the lines that next has kept.
	finish func()
	stack  []byte
	frames int
}

// keep adds a line to the detail.
func (r *report) keep(text string) {
	if strings.HasPrefix(text, "at ") {
		r.frames++
		switch {
		case r.frames <= maxFrames:
			text = "  " + text
		case r.frames == maxFrames+1:
			text = "  ..."
		default:
			return
		}
	} else {
		r.frames = 0
	}
	if room := maxDetail - len(r.stack) - 1; room > 0 && text != "" {
		r.stack = append(append(r.stack, head(text, min(room, maxMessage))...), '\n')
	}
}

// say sets the message.
func (r *report) say(message string) {
	r.Message, r.ready = own(message, maxMessage), true
}

// name sets the process, for certain.
func (r *report) name(process string, pid int) {
	r.Process, r.PID = own(process, maxName), cmp.Or(pid, r.PID)
	r.guessed, r.clipped = false, false
}

// own copies the start of a text, so that the long line that it came from can be freed.
func own(text string, limit int) string {
	return strings.Clone(strings.ToValidUTF8(strings.TrimSpace(head(text, limit)), ""))
}

func (r *report) named() bool { return r.Process != "" && !r.guessed }

// sameProcess trusts process ids where both reports have one.
func (r *report) sameProcess(o *report) bool {
	if r.PID != 0 && o.PID != 0 {
		return r.PID == o.PID
	}
	return r.Process == o.Process ||
		r.clipped && strings.HasSuffix(o.Process, r.Process) ||
		o.clipped && strings.HasSuffix(r.Process, o.Process)
}

// gap is the time between two reports, or 0 when their clocks cannot be compared.
func (r *report) gap(o *report) time.Duration {
	if r.Time.IsZero() || o.Time.IsZero() || r.logged != o.logged || r.Time.Year() != o.Time.Year() {
		return 0
	}
	return r.Time.Sub(o.Time).Abs()
}

// repeats says whether r is o again, as when two buffers hold the same lines. A process
// can hang many times, so with no time to tell by, each hang counts.
func (r *report) repeats(o *report) bool {
	return r.Time.Equal(o.Time) && r.thread == o.thread && r.Message == o.Message &&
		(!r.Time.IsZero() || r.PID != 0 && r.Kind != ANR)
}
