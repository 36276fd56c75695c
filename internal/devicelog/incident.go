package devicelog

import (
	"cmp"
	"strings"
	"time"
)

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
	wholePackage := !who.clipped && strings.Contains(who.Process, ".")
	return c, what.ready && (who.named() || wholePackage)
}
