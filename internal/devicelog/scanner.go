package devicelog

import (
	"slices"
	"strings"
)

const (
	maxReports = 10_000
	maxOpen    = 64     // reports that may be interleaved
	maxNames   = 10_000 // processes whose names are remembered
)

// Scanner finds crashes in a log as it arrives. The zero value is ready. It is not safe
// for concurrent use.
type Scanner struct {
	long       entry     // the header in force, in logcat's long format
	open       []*report // those that may get more lines
	current    *report   // the one that a line with no header continues
	fresh      []*report // those not yet matched to an incident
	incidents  []*incident
	names      map[int]string // by process id
	traces     traceFile
	sawLogcat  bool
	overflowed bool
}

// Line reads the next line, with or without its line end.
func (s *Scanner) Line(line string) {
	if strings.Contains(line, "\x1b") {
		line = colours().ReplaceAllString(line, "")
	}
	for part := range strings.SplitSeq(line, "\r") {
		if part = strings.TrimSpace(strings.TrimPrefix(part, "\ufeff")); part != "" {
			s.read(part)
		}
	}
}

// Take gives the crashes whose process and message have become known since the last call.
// It waits for no further line, so Detail is as much of the stack as has arrived.
// A crash is given once, however many buffers tell of it, and again only if later lines
// correct the name of its process.
func (s *Scanner) Take() []Crash { return s.give(false) }

// Flush is Take for the end of a log: it also gives the crashes whose reports are cut short.
// More lines may follow.
func (s *Scanner) Flush() []Crash { return s.give(true) }

func (s *Scanner) read(line string) {
	if header, ok := parseLongHeader(line); ok {
		s.long = header
		return
	}
	if strings.HasPrefix(line, "------") {
		s.long = entry{}
	}
	e := s.long
	if e.text = line; !e.headed {
		e = parseEntry(line)
	}
	s.readEntry(e)
}

func (s *Scanner) readEntry(e entry) {
	s.sawLogcat = s.sawLogcat || e.headed
	s.learnName(e)

	open := s.openFor(e)
	if r := s.begin(e, open); r != nil {
		s.close(open)
		s.add(r, e)
		return
	}
	if strings.HasPrefix(e.text, "--------- ") { // logcat's divider between buffers
		return
	}
	s.current = open
	if open != nil && !open.next(e.text) {
		s.close(open)
	}
}

// openFor finds the report that a line continues.
func (s *Scanner) openFor(e entry) *report {
	if !e.headed {
		return s.current
	}
	for _, r := range slices.Backward(s.open) {
		if r.logged && r.from.pid == e.pid && (r.from.tag == e.tag || e.tag == "") {
			return r
		}
	}
	return nil
}

// begin gives the report that a line opens, if any. Only the system's own tags are
// believed: an app may log whatever it likes.
func (s *Scanner) begin(e entry, open *report) *report {
	switch e.tag {
	case "AndroidRuntime":
		return beginJava(e.text, open)
	case "DEBUG", "AEE_AED", "AEE/AED":
		return beginTombstone(e.text, open)
	case "libc":
		return beginSignal(e.text)
	case "ActivityManager", "ANRManager", "AnrManager":
		return beginANR(e.text)
	case "am_crash", "am_anr":
		return beginEvent(e.tag, e.text)
	case "":
		return s.beginUntagged(e.text, open)
	}
	return nil
}

func (s *Scanner) beginUntagged(text string, open *report) *report {
	for _, r := range []*report{
		beginJava(text, open), beginTombstone(text, open), beginSignal(text), beginANR(text),
		beginMonkey(text), s.traces.begin(text), beginAppleText(text), beginAppleJSON(text, open),
	} {
		if r != nil {
			return r
		}
	}
	if open == nil && !s.sawLogcat {
		return beginBareStack(text)
	}
	return nil
}

func (s *Scanner) add(r *report, e entry) {
	r.from, r.logged = origin{e.pid, own(e.tag, maxName)}, e.headed
	if r.Time.IsZero() && e.stamp != "" {
		r.Time = parseTime(e.stamp)
	}
	switch r.source {
	case fromRuntime, fromSignal: // written by the process itself
		if r.PID == 0 {
			r.PID = e.pid
		}
		if name := s.names[r.PID]; name != "" && (r.Process == "" || r.clipped && strings.HasSuffix(name, r.Process)) {
			r.Process, r.guessed, r.clipped = name, true, false
		}
	case fromManager: // some vendors describe an ANR a second time under their own tag
		r.source += r.from.tag
	}
	if len(s.fresh) == maxReports {
		s.fresh, s.overflowed = s.fresh[1:], true
	}
	s.fresh, s.current = append(s.fresh, r), nil
	if r.next != nil {
		if len(s.open) == maxOpen {
			s.close(s.open[0])
		}
		s.open, s.current = append(s.open, r), r
	}
}

func (s *Scanner) close(r *report) {
	if r == nil {
		return
	}
	if r.finish != nil {
		r.finish()
	}
	r.next, r.finish = nil, nil
	s.open = slices.DeleteFunc(s.open, func(o *report) bool { return o == r })
	if s.current == r {
		s.current = nil
	}
	if last := len(s.fresh) - 1; r.void && last >= 0 && s.fresh[last] == r {
		s.fresh = s.fresh[:last]
	}
}

func (s *Scanner) give(all bool) []Crash {
	s.fresh = slices.DeleteFunc(s.fresh, func(r *report) bool {
		if all && r.finish != nil {
			r.finish()
		}
		if r.void {
			return r.next == nil
		}
		if all || r.ready || r.next == nil {
			s.match(r)
			return true
		}
		return false
	})
	var crashes []Crash
	for _, in := range s.incidents {
		if in.given && !slices.ContainsFunc(in.reports, func(r *report) bool { return r.named() && r.Process != in.givenAs }) {
			continue
		}
		if c, known := in.crash(); (known || all) && (!in.given || c.Process != in.givenAs) {
			in.given, in.givenAs = true, c.Process
			crashes = append(crashes, c)
		}
	}
	s.incidents = s.incidents[max(0, len(s.incidents)-maxReports):]
	return crashes
}

// match files a report under the nearest crash that it fits, or under a new one.
func (s *Scanner) match(r *report) {
	var best *incident
	least := sameIncident
	for _, in := range s.incidents {
		if gap, ok := in.fit(r); ok && gap <= least {
			best, least = in, gap
		}
	}
	if best == nil {
		best = &incident{}
		s.incidents = append(s.incidents, best)
	}
	best.add(r)
}
