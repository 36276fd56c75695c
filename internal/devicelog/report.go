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

// incident is one crash, with all its reports.
type incident struct {
	reports []*report
	given   bool
	givenAs string // the process's name when it was handed out
}

// fit says whether r is a further account of this crash, and how far off in time it is.
func (in *incident) fit(r *report) (gap time.Duration, ok bool) {
	for _, o := range in.reports {
		if o.Kind != r.Kind || o.PID != 0 && r.PID != 0 && o.PID != r.PID {
			return 0, false
		}
		if o.source == r.source && !r.repeats(o) {
			return 0, false
		}
		if o.Process != r.Process && o.named() && r.named() && !o.Of(r.Process) && !r.Of(o.Process) {
			return 0, false
		}
		ok = ok || r.sameProcess(o)
	}
	gap = r.gap(in.reports[0])
	return gap, ok && gap <= sameIncident
}

// add keeps one report from each source: the fuller.
func (in *incident) add(r *report) {
	for i, o := range in.reports {
		if o.source == r.source {
			if len(r.stack) > len(o.stack) {
				in.reports[i] = r
			}
			return
		}
	}
	in.reports = append(in.reports, r)
}

// crash takes each fact from the report that knows it best, and says whether the process
// and the message are both known.
func (in *incident) crash() (c Crash, known bool) {
	who, what, longest := in.reports[0], in.reports[0], in.reports[0]
	for _, r := range in.reports {
		if !who.named() && (r.named() || who.Process == "") {
			who = r
		}
		if r.ready && (!what.ready || what.summary && !r.summary) {
			what = r
		}
		if len(r.stack) > len(longest.stack) {
			longest = r
		}
		c.PID, c.Bundle, c.Time = cmp.Or(c.PID, r.PID), cmp.Or(c.Bundle, r.Bundle), cmp.Or(c.Time, r.Time)
	}
	c.Kind, c.Process, c.clipped, c.Message = what.Kind, who.Process, who.clipped, what.Message
	c.Detail = own(string(longest.stack), maxDetail)
	return c, who.named() && what.ready
}
