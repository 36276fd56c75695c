package report

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/artemis/artemis/internal/trace"
)

// Of the controls that were held back, the terminal names this many.
const mostHeldShown = 10

// A Crawl shows an exploration as it happens, and its results.
type Crawl struct{ console }

// NewCrawl gives a Crawl that writes to w.
func NewCrawl(w io.Writer, options Options) *Crawl { return &Crawl{console{out: w, options: options}} }

// Doing shows the live line, or when verbose a line of its own.
func (c *Crawl) Doing(actions, screens int, text string) {
	laidOut := c.layout(row{sign: "…", signStyle: cyan, text: text, end: joinFacts(count(screens, "screen"), count(actions, "action")), cut: true})
	if c.options.Verbose {
		c.line(laidOut)
	}
	if c.options.Verbose || !c.options.Live {
		laidOut = ""
	}
	c.flush(laidOut)
}

// Reached shows a new screen.
func (c *Crawl) Reached(actions int, name string) {
	c.line(c.layout(row{sign: "+", signStyle: green, text: name, end: count(actions, "action"), cut: true}))
	c.flush("")
}

// Met shows a finding that is yet to be reproduced.
func (c *Crawl) Met(message string) {
	c.line(c.layout(row{sign: "?", signStyle: yellow, text: message}))
	c.flush("")
}

// Ended shows the results, whose files are in dir.
func (c *Crawl) Ended(x *trace.Exploration, dir string) {
	if len(x.HeldBack) > 0 {
		c.line("")
		c.block(0, bold, "Held back from "+count(len(x.HeldBack), "control")+"; --allow lets one be tried:")
	}
	for i, held := range x.HeldBack {
		if i == mostHeldShown {
			c.block(2, faint, fmt.Sprintf("and %d more, in the report", len(x.HeldBack)-i))
			break
		}
		c.block(2, normal, held.Control+". "+held.Why)
	}
	for _, f := range x.Findings {
		verdict := trace.Review
		if f.Standing == trace.Confirmed {
			verdict = trace.Failed
		}
		c.line("")
		c.block(0, styleOf(verdict), fmt.Sprintf("%s %s (%s)", mark(verdict), f.Kind, f.Standing))
		c.block(2, normal, f.Message)
		c.block(2, faint, f.Reason)
		c.block(4, normal, f.Steps...)
		if f.Flow != "" {
			c.block(2, faint, "Flow: "+filepath.Join(dir, f.Flow))
		}
	}
	c.line("")
	c.block(0, yellow, x.Notes...)
	verdict := x.Verdict()
	facts := joinFacts(count(len(x.Screens), "screen"), count(x.Actions, "action"), count(len(x.Findings), "finding"), duration(x.MS))
	c.block(0, styleOf(verdict), mark(verdict)+" "+facts)
	c.block(2, normal, x.Why)
	if x.Stopped == trace.Interrupted || x.Stopped == trace.LostDevice {
		c.block(2, normal, "To go on, give the same command --resume "+dir)
	}
	c.block(2, faint, "Report: "+filepath.Join(dir, PageName))
	c.flush("")
}

// ExplorationSummary is what `explore --json` prints. Its paths open from the working directory.
type ExplorationSummary struct {
	Verdict    trace.Verdict    `json:"verdict"`
	Screens    int              `json:"screens"`
	Actions    int              `json:"actions"`
	Stopped    trace.Stop       `json:"stopped"`
	Why        string           `json:"why"`
	MS         int64            `json:"ms"`
	ModelCalls int              `json:"model_calls"`
	Findings   []trace.Finding  `json:"findings"`
	HeldBack   []trace.HeldBack `json:"held_back"`
	Notes      []string         `json:"notes"`
	Report     string           `json:"report"`
}

// SummariseExploration takes results whose files are in dir.
func SummariseExploration(x *trace.Exploration, dir string) ExplorationSummary {
	shown := *x
	shown.Screens, shown.Findings, shown.HeldBack = nil, append([]trace.Finding{}, x.Findings...), append([]trace.HeldBack{}, x.HeldBack...)
	for _, path := range shown.Files() {
		if *path != "" {
			*path = filepath.Join(dir, *path)
		}
	}
	return ExplorationSummary{
		Verdict: x.Verdict(), Screens: len(x.Screens), Actions: x.Actions, Stopped: x.Stopped, Why: x.Why, MS: x.MS, ModelCalls: x.ModelCalls,
		Findings: shown.Findings, HeldBack: shown.HeldBack, Notes: append([]string{}, x.Notes...), Report: filepath.Join(dir, PageName),
	}
}
