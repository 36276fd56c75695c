package standin

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// logQuery is what logcat was asked for.
type logQuery struct {
	buffers, formats []string
	levels           map[string]string // the least that is shown, by tag
	from             time.Time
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
