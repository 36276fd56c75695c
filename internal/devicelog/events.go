package devicelog

import "strings"

var (
	eventFields = pattern(`^\[(\d+),(?:(-?\d+),)?([^,]+),-?\d+,(.*?)\]?$`)
	throwSite   = pattern(`,[^,]*,-?\d+(?:,[01])?$`)
)

// beginEvent reads am_crash or am_anr from the events buffer. They open with a process id
// and a user id, in either order; the user's is the smaller.
func beginEvent(tag, text string) *report {
	m := eventFields().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	r := &report{Crash: Crash{Kind: ANR}, source: fromEvents, summary: true}
	r.name(m[3], max(number(m[1]), number(m[2])))
	if tag == "am_anr" {
		r.say(m[4])
		return r
	}
	exception, message, _ := strings.Cut(throwSite().ReplaceAllString(m[4], ""), ",")
	r.Kind = Fatal
	if exception == "Native crash" {
		r.Kind, r.PID = Native, 0 // the id is the system server's
	}
	if message != "" && message != "NULL" {
		exception += ": " + message
	}
	r.say(exception)
	return r
}
