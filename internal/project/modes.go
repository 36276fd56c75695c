package project

import (
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/flow"
)

// Mode is a way to run a task.
type Mode string

// The modes.
const (
	Guided    Mode = "guided"
	Repairing Mode = "repair"
	Exploring Mode = "explore"
)

// ModeRule gives the flows with a tag a mode. Its budgets are for an exploration; zero is the default.
type ModeRule struct {
	Tag              string
	Mode             Mode
	Actions, Screens int
	Time             time.Duration
}

func readMode(r *flow.Reader, rule *ModeRule, n *flow.Node) {
	if rule.Mode = Mode(strings.ToLower(r.Words(n))); rule.Mode != "" && !slices.Contains([]Mode{Guided, Repairing, Exploring}, rule.Mode) {
		r.Faultf(n.Line, "A mode is guided, repair or explore, and not %q.", rule.Mode)
	}
}

func readModes(r *flow.Reader, c *Config, n *flow.Node) {
	if !n.IsMap() && !n.IsNull() {
		r.Faultf(n.Line, "modes is a table from tags to modes, as in {regression: guided, crawl: explore}.")
	}
	for _, pair := range n.Pairs() {
		rule := ModeRule{Tag: pair.Key}
		if !pair.Value.IsMap() {
			readMode(r, &rule, pair.Value)
			c.Modes = append(c.Modes, rule)
			continue
		}
		flow.ReadMap(r, pair.Value, "a mode", []flow.Key[ModeRule]{
			{Name: "mode", Read: readMode},
			{Name: "actions", Read: func(r *flow.Reader, m *ModeRule, n *flow.Node) { m.Actions = readLimit(r, n) }},
			{Name: "screens", Read: func(r *flow.Reader, m *ModeRule, n *flow.Node) { m.Screens = readLimit(r, n) }},
			{Name: "time", Read: func(r *flow.Reader, m *ModeRule, n *flow.Node) { m.Time = r.Duration(n) }},
		}, &rule)
		if rule.Mode != Exploring && (rule.Mode == "" || rule != ModeRule{Tag: rule.Tag, Mode: rule.Mode}) {
			r.Faultf(pair.Line, "Budgets are for an exploration, as in {mode: explore, actions: 200}.")
		}
		c.Modes = append(c.Modes, rule)
	}
}
