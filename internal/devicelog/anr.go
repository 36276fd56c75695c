package devicelog

import (
	"strconv"
	"strings"
	"time"
)

const notResponding = "Application not responding"

var (
	anrIn       = pattern(`^ANR in ([\w.:]+)(?:$|[ ,])`)
	traceHeader = pattern(`^----- (?:Waiting Channels: )?pid (\d+) at (.*) -----$`)
)

// beginANR opens the activity manager's description of a hang.
func beginANR(text string) *report {
	m := anrIn().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	r := &report{Crash: Crash{Kind: ANR, Message: notResponding}, source: fromManager}
	r.name(m[1], 0)
	r.keep(text)
	r.next = func(text string) bool {
		key, value, _ := strings.Cut(text, ": ")
		switch key {
		case "PID":
			r.PID = number(value)
		case "Reason":
			r.say(value)
		default:
			return key != "Load"
		}
		r.keep(text)
		return !r.ready
	}
	return r
}

// traceFile follows a file of thread dumps. For each ANR the system dumps the process that
// hung and then, within moments, others that did not.
type traceFile struct {
	subject   string
	dumping   bool      // the process that hung has been seen
	last      time.Time // of the latest dump
	requested bool      // in a part of a bug report whose dumps no ANR caused
}

func (t *traceFile) begin(text string) *report {
	if subject, ok := strings.CutPrefix(text, "Subject: "); ok {
		t.subject, t.dumping = own(subject, maxMessage), false
	}
	if strings.HasPrefix(text, "------ ") && !strings.Contains(text, "was the duration") {
		*t = traceFile{requested: !strings.Contains(text, "ANR") && !strings.Contains(text, "DROPBOX")}
	}
	m := traceHeader().FindStringSubmatch(text)
	if m == nil || t.requested {
		return nil
	}
	at := parseTime(m[2])
	bystander := t.dumping && at.Sub(t.last).Abs() < time.Minute
	t.dumping, t.last = true, at
	if bystander {
		return nil
	}
	r := &report{Crash: Crash{Kind: ANR, PID: number(m[1]), Message: notResponding, Time: at}, source: fromTraces}
	if t.subject != "" {
		r.Message, t.subject = t.subject, ""
	}
	r.summary = r.Message == notResponding
	r.next = r.mainThreadReader()
	return r
}

// mainThreadReader keeps the stack of the main thread, which is the one that hung.
func (r *report) mainThreadReader() func(string) bool {
	inMain := false
	return func(text string) bool {
		if m := traceHeader().FindStringSubmatch(text); m != nil {
			return !inMain && number(m[1]) == r.PID
		}
		if name, ok := strings.CutPrefix(text, "Cmd line: "); ok && r.Process == "" {
			name, _, _ = strings.Cut(name, " ")
			r.name(name, 0)
			r.ready = true
		}
		if inMain && hasAnyPrefix(text, `"`, "-----", "+++") {
			return false
		}
		if strings.HasPrefix(text, `"`) {
			inMain = strings.Contains(text, " tid=1 ") || strings.HasSuffix(text, " sysTid="+strconv.Itoa(r.PID))
		}
		if inMain && !strings.HasPrefix(text, "|") {
			r.keep(text)
		}
		return true
	}
}
