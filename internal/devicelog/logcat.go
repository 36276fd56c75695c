package devicelog

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// entry is a line of a log, apart from its header. A line with no header has only text.
type entry struct {
	origin
	headed bool
	stamp  string
	pkg    string // Android Studio's package column
	text   string
}

// origin is who wrote a line.
type origin struct {
	pid int
	tag string
}

// pattern compiles on first use, to keep start-up short.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// maxHeader is how far into a line its header may reach.
const maxHeader = 240

const (
	level     = `[VDIWEFA]`
	stampExpr = `(?:(?:\d{4}-)?\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:\.\d+)?(?: ?[+-]\d{4})?|\d+\.\d{3,9}`
	colon     = `\s*[:﹕](?:\s|$)`
)

var (
	leadingStamp = pattern(`^(` + stampExpr + `):?\s+`)
	longHeader   = pattern(`^\[ +(` + stampExpr + `) +(?:\w+: *)??(\d+): *\w+ ` + level + `/(.*?) *\]$`)
	colours      = pattern("\x1b\\[[0-9;]*m")

	// layouts are what may follow the time stamp, the commonest first.
	layouts = []func() *regexp.Regexp{
		// threadtime, with or without a uid
		pattern(`^(?:\w+:?\s+)??(?P<pid>\d+)\s+\d+\s+` + level + `\s+(?P<tag>.*?)` + colon),
		// time, brief and tag; Android Studio up to 2021
		pattern(`^(?:(?P<pid>\d+)-\d+(?:/(?P<pkg>\S+))?\s+|(?P<pkg>[a-z]\S*)\s+)?` + level + `/(?P<tag>.*?)\s*(?:\((?:\s*\w+:)?\s*(?P<pid>\d+)\))?` + colon),
		// Android Studio since 2022, whose columns can be hidden
		pattern(`^(?P<pid>\d+)(?:-\d+)?\s+(?:(?P<tag>[^\s.]+|\S+\.\.\.\S+)\s+)??(?:(?P<pkg>\S+\.\S+|pid-\d+|system_\w+)\s+)?` + level + `(?:\s+|$)`),
		pattern(`^(?:(?P<pid>\d+)(?:-\d+)?\s+)?(?:(?P<tag>\S+)\s+(?:(?P<pkg>\S+)\s+)?)?` + level + `\s\s+`),
		// process and thread
		pattern(`^` + level + `\(\s*(?P<pid>\d+)\) (?P<text>.*?)\s+\((?P<tag>[^()]+)\)$`),
		pattern(`^` + level + `\(\s*(?P<pid>\d+):\s*\w+\) `),
		// threadtime with its numbers cut off
		pattern(`^` + level + ` (?P<tag>\w+)` + colon),
		// behind another program's prefix, as in the log of a CI job
		pattern(`\s(?:(?P<pid>\d+)\s+\d+\s+` + level + ` |` + level + `/)(?P<tag>[\w.-]+)\s*(?:\(\s*(?P<pid>\d+)\))?` + colon),
	}
)

// parseEntry splits a trimmed line in any of logcat's one-line formats.
func parseEntry(line string) entry {
	rest, stamp := line, ""
	if m := leadingStamp().FindStringSubmatch(head(line, maxHeader)); m != nil {
		rest, stamp = line[len(m[0]):], m[1]
	}
	for _, layout := range layouts {
		re, start := layout(), head(rest, maxHeader)
		at := re.FindStringSubmatchIndex(start)
		if at == nil {
			continue
		}
		e := entry{headed: true, stamp: stamp, text: strings.TrimSpace(rest[at[1]:])}
		for i, name := range re.SubexpNames() {
			if at[2*i] < 0 {
				continue
			}
			switch value := start[at[2*i]:at[2*i+1]]; name {
			case "pid":
				e.pid = number(value)
			case "tag":
				e.tag = value
			case "pkg":
				e.pkg = value
			case "text":
				e.text = strings.TrimSpace(value)
			}
		}
		return e
	}
	return entry{stamp: stamp, text: rest}
}

// parseLongHeader reads the line that `logcat -v long` puts above each message.
func parseLongHeader(line string) (entry, bool) {
	m := longHeader().FindStringSubmatch(head(line, maxHeader))
	if m == nil {
		return entry{}, false
	}
	return entry{headed: true, stamp: m[1], origin: origin{number(m[2]), m[3]}}, true
}

// parseTime gives the zero time for a stamp that it does not know.
func parseTime(stamp string) time.Time {
	if since, err := time.ParseDuration(stamp + "s"); err == nil {
		return time.Unix(0, 0).Add(since).UTC()
	}
	stamp = strings.NewReplacer("T", " ", " +", "+", " -", "-").Replace(stamp)
	for _, date := range []string{"01-02 ", "2006-01-02 ", ""} {
		for _, zone := range []string{"", "Z0700"} {
			if t, err := time.Parse(date+"15:04:05"+zone, stamp); err == nil {
				return t
			}
		}
	}
	return time.Time{}
}

// number gives 0 for digits that are absent or too many.
func number(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return n
}

func head(s string, n int) string { return s[:min(len(s), n)] }

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}
