package devicelog

import (
	"slices"
	"strings"
)

var (
	processStarted = pattern(`^Start proc (?:(\d+):([^/\s]+)|(\S+) for .*: pid=(\d+))`)
	processDied    = pattern(`^Process (\S+) \(pid (\d+)\) has died`)
	processEvent   = pattern(`^\[\d+,(\d+),([^,\]]+)`)
)

// learnName notes whose process an id is, for the reports that do not say.
func (s *Scanner) learnName(e entry) {
	if strings.Contains(e.pkg, ".") && !strings.Contains(e.pkg, "...") {
		s.remember(e.pid, e.pkg)
	}
	switch e.tag {
	case "ActivityManager":
		if m := processStarted().FindStringSubmatch(e.text); m != nil {
			s.remember(number(m[1]+m[4]), m[2]+m[3])
		} else if m := processDied().FindStringSubmatch(e.text); m != nil {
			s.died(number(m[2]), m[1])
		}
	case "am_proc_died":
		if m := processEvent().FindStringSubmatch(e.text); m != nil {
			s.died(number(m[1]), m[2])
		}
	}
}

func (s *Scanner) remember(pid int, name string) {
	if s.names == nil || len(s.names) == maxNames {
		s.names = map[int]string{}
	}
	if pid != 0 && s.names[pid] != name {
		s.names[pid] = own(name, maxName)
	}
}

// died names the recent reports of a process that did not name it themselves.
func (s *Scanner) died(pid int, name string) {
	delete(s.names, pid)
	recent := slices.Clone(s.fresh[max(0, len(s.fresh)-maxOpen):])
	for _, in := range s.incidents[max(0, len(s.incidents)-maxOpen):] {
		recent = append(recent, in.reports...)
	}
	for _, r := range recent {
		if pid != 0 && r.PID == pid && !r.named() {
			r.name(name, pid)
		}
	}
}
