package devicelog

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// watchdogCode is how iOS marks an app that it killed for not responding.
const watchdogCode = 0x8badf00d

var (
	appleProcess = pattern(`^Process:\s+(.+?) \[(\d+)\]$`)
	appleThread  = pattern(`^Thread \d+\b`)
	appleFrame   = pattern(`^(?:\d+\s|\(0x)`)
)

// beginAppleText opens a .crash report, or an .ips report from before iOS 15.
func beginAppleText(text string) *report {
	m := appleProcess().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	a := &appleText{report: &report{Crash: Crash{Kind: Fatal}, source: fromAppleText, void: true}}
	a.name(m[1], number(m[2]))
	a.next = a.readHeader
	return a.report
}

type appleText struct {
	*report
	explaining bool // under "Application Specific Information"
	wanted     bool // in the stack that crashed
}

func (a *appleText) readHeader(text string) bool {
	if appleThread().MatchString(text) || hasAnyPrefix(text, "Last Exception Backtrace", "Application Specific Backtrace") {
		a.ready, a.next = true, a.readStacks
		return a.readStacks(text)
	}
	key, value, _ := strings.Cut(text, ":")
	value = strings.TrimSpace(value)
	if strings.Contains(strings.ToLower(text), fmt.Sprintf("%x", watchdogCode)) {
		a.Kind, a.void = ANR, false
	}
	switch key {
	case "Identifier":
		a.Bundle = own(value, maxName)
	case "Date/Time":
		a.Time = parseTime(value)
	case "Exception Type":
		a.Message, a.void = own(value, maxMessage), false
	case "Exception Note":
		a.void = a.void || a.Kind != ANR && strings.Contains(value, "NOT a crash")
	case "Application Specific Information":
		a.explaining = true
	case "Kernel Triage", "Filtered syslog":
		a.explaining = false
	case "Exception Subtype", "Exception Reason", "Termination Description", "Termination Reason":
		a.Message = explain(a.Message, value)
	default:
		if a.explaining && !strings.HasSuffix(key, " Thread") {
			a.Message = explain(a.Message, text)
		}
	}
	if a.Message != "" {
		a.keep(text)
	}
	return true
}

func (a *appleText) readStacks(text string) bool {
	if !appleFrame().MatchString(text) {
		a.wanted = strings.Contains(text, " Crashed:") || strings.Contains(text, " Backtrace")
	}
	if a.wanted {
		a.keep(text)
	}
	return !strings.HasPrefix(text, "Binary Images")
}

// explain adds a cause to a message.
func explain(message, cause string) string {
	if message == "" || cause == "" {
		return own(message+cause, maxMessage)
	}
	return own(message+"; "+cause, maxMessage)
}

// beginAppleJSON opens the body of an .ips report, which is JSON since iOS 15. A line
// of JSON about the report comes before it.
func beginAppleJSON(text string, open *report) *report {
	oneLine := strings.HasPrefix(text, "{") && strings.Contains(text, `"procName"`)
	if !oneLine && (text != "{" || open != nil && (open.source == fromAppleJSON || open.logged)) {
		return nil
	}
	r := &report{Crash: Crash{Kind: Fatal}, source: fromAppleJSON, void: true}
	var body strings.Builder
	depth := 0
	r.next = func(text string) bool {
		body.WriteString(text)
		depth += nesting(text)
		return depth > 0 && body.Len() < maxLine
	}
	r.finish = func() { r.readAppleJSON(gjson.Parse(body.String())) }
	if !r.next(text) {
		r.finish()
		r.next, r.finish = nil, nil
	}
	return r
}

// nesting is how many more objects a line of JSON opens than it closes.
func nesting(line string) (depth int) {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == '{' && !quoted:
			depth++
		case c == '}' && !quoted:
			depth--
		}
	}
	return depth
}

// readAppleJSON takes what it can from a body that may be cut short.
func (r *report) readAppleJSON(body gjson.Result) {
	exception := body.Get("exception.type").String()
	if exception == "" || !body.Get("procName").Exists() {
		return
	}
	if body.Get("termination.code").Uint() == watchdogCode {
		r.Kind = ANR
	}
	r.void = r.Kind != ANR && (body.Get("isSimulated").Bool() || body.Get("isNonFatal").Bool())
	r.name(body.Get("procName").String(), int(body.Get("pid").Int()))
	r.Bundle = own(body.Get("bundleInfo.CFBundleIdentifier").String(), maxName)
	r.Time = parseTime(body.Get("captureTime").String())
	if signal := body.Get("exception.signal").String(); signal != "" {
		exception += " (" + signal + ")"
	}
	for _, path := range []string{"exception.subtype", "exceptionReason.composed_message", "asi.@values.@flatten", "termination.reasons", "termination.indicator"} {
		for _, cause := range body.Get(path).Array() {
			exception = explain(exception, strings.Join(strings.Fields(cause.String()), " "))
		}
	}
	r.say(exception)

	r.stack = nil
	images := body.Get("usedImages").Array()
	r.keepAppleFrames("Last exception:", body.Get("lastExceptionBacktrace"), images)
	r.keepAppleFrames("Crashed thread:", body.Get("threads.#(triggered==true).frames"), images)
}

func (r *report) keepAppleFrames(title string, frames gjson.Result, images []gjson.Result) {
	for i, frame := range frames.Array() {
		if i == 0 {
			r.keep(title)
		}
		image := "???"
		if n := frame.Get("imageIndex").Uint(); n < uint64(len(images)) {
			image = images[n].Get("name").String()
		}
		place := "+" + frame.Get("imageOffset").String()
		if symbol := frame.Get("symbol"); symbol.Exists() {
			place = symbol.String()
		}
		if file := frame.Get("sourceFile"); file.Exists() {
			place += fmt.Sprintf(" (%s:%d)", file.String(), frame.Get("sourceLine").Int())
		}
		r.keep(fmt.Sprintf("%d  %s  %s", i, image, place))
	}
}
