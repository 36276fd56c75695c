package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/artemis/artemis/internal/trace"
)

// Options say how a Terminal writes.
type Options struct {
	Live       bool   // show the running step, in a line that its result replaces
	Colour     bool   // use colours
	Verbose    bool   // show each step's locator, log and model calls
	Width      int    // in columns; 0 is 80
	ReportPath string // of the run's index.html; empty when there is none
}

// A Terminal shows a run as it happens. It is a trace.Listener.
type Terminal struct {
	console
	cases   map[int]*progress // those under way, by number
	current int               // the case that the last line belongs to
}

// progress is what a Terminal remembers of a case under way.
type progress struct {
	running *trace.Step
	skipped []*trace.Step // not yet shown
	within  string
	headed  bool
}

// NewTerminal gives a Terminal that writes to w.
func NewTerminal(w io.Writer, options Options) *Terminal {
	return &Terminal{console: console{out: w, options: options}, cases: map[int]*progress{}}
}

// RunBegan shows nothing: the first case speaks first.
func (t *Terminal) RunBegan(*trace.Run) {}

// CaseBegan shows the case's heading.
func (t *Terminal) CaseBegan(c *trace.Case) {
	t.cases[c.Number] = &progress{}
	t.turnTo(c)
	t.show()
}

// StepStarting shows the live line.
func (t *Terminal) StepStarting(c *trace.Case, step *trace.Step) {
	t.cases[c.Number].running = step
	t.show()
}

// StepEnded shows a step's result. Skipped steps wait to be folded into one line.
func (t *Terminal) StepEnded(c *trace.Case, step *trace.Step) {
	p := t.cases[c.Number]
	p.running = nil
	switch {
	case step.Phase == trace.Closing && !step.Red() && len(step.Notes) == 0 && !t.options.Verbose:
	case step.Verdict == trace.Skipped:
		p.skipped = append(p.skipped, step)
	default:
		t.showSkipped(c)
		t.showStep(c, step)
	}
	t.show()
}

// CaseEnded shows the case's verdict, and its reason unless a step has given it.
func (t *Terminal) CaseEnded(c *trace.Case) {
	t.cases[c.Number].running = nil
	t.showSkipped(c)
	t.turnTo(c)
	verdict := c.Verdict()
	t.line(t.layout(row{sign: " ", text: string(verdict), textStyle: styleOf(verdict), end: duration(c.MS)}))
	if failure := c.Failure(); !verdict.Green() && (failure == nil || failure.Verdict != verdict || failure.Retried || !c.Ended) {
		t.block(2, normal, c.Message())
	}
	delete(t.cases, c.Number)
	t.show()
}

// RunEnded shows the summary.
func (t *Terminal) RunEnded(run *trace.Run) {
	for _, c := range run.Cases {
		if !c.Ended {
			t.CaseEnded(c)
		}
	}
	t.line("")
	if len(run.Cases) > 1 {
		t.listCauses(run)
		t.listQuarantined(run)
		t.showMatrix(run)
	}
	var shares []string
	for _, share := range tally(run) {
		shares = append(shares, t.paint(styleOf(share.Verdict), share.Text))
	}
	verdict := run.Verdict()
	facts := joinFacts(strings.Join(shares, ", "), duration(run.MS), count(run.ModelCalls(), "model call"))
	t.line(t.paint(styleOf(verdict), mark(verdict)) + " " + facts)
	t.block(2, normal, run.Message())
	t.showReport("")
	t.flush("")
}

// show writes what was added, then the live line: that of the earliest case with a step under way.
func (t *Terminal) show() {
	first := 0
	for number, p := range t.cases {
		if p.running != nil && (first == 0 || number < first) {
			first = number
		}
	}
	if first == 0 || !t.options.Live {
		t.flush("")
		return
	}
	step := t.cases[first].running
	t.flush(t.layout(row{sign: "›", signStyle: cyan, place: step.Place(), text: step.Text, cut: true}))
}

// turnTo puts the case's heading over the lines that follow, since cases may run side by side.
func (t *Terminal) turnTo(c *trace.Case) {
	if t.current == c.Number {
		return
	}
	if t.current != 0 {
		t.line("")
	}
	p, facts := t.cases[c.Number], about(c)
	if p.headed {
		facts = joinFacts(facts, "continued")
	}
	t.line(t.paint(bold, oneLine(c.Name)) + "  " + t.paint(faint, oneLine(facts)))
	t.current, p.headed, p.within = c.Number, true, ""
}

func (t *Terminal) showStep(c *trace.Case, step *trace.Step) {
	t.turnTo(c)
	if p := t.cases[c.Number]; step.Within != p.within {
		p.within = step.Within
		t.block(2, cyan, oneLine(step.Within))
	}
	shown := shownAs(step)
	line := row{sign: mark(shown), signStyle: styleOf(shown), place: step.Place(), text: step.Text, end: duration(step.MS)}
	if step.Within != "" {
		line.text = "↳ " + line.text
	}
	if step.Red() {
		line.textStyle = bold
	} else {
		line.cut = t.options.Live
	}
	t.line(t.layout(line))
	t.explain(step)
}

// explain adds what belongs under a step's line.
func (t *Terminal) explain(step *trace.Step) {
	t.block(2, normal, step.Message)
	t.block(2, normal, step.Details...)
	t.block(2, yellow, step.Notes...)
	if t.options.Verbose {
		if step.Element != nil {
			t.block(2, faint, "Element: "+step.Element.Locator)
		}
		for _, call := range step.ModelCalls {
			t.block(2, faint, "Model: "+describeCall(call))
		}
	}
	final := step.Red() && !step.Retried
	if len(step.Log) > 0 && (final || t.options.Verbose) {
		t.block(2, faint, "Log:")
		t.block(4, faint, step.Log...)
	}
	if final {
		t.showReport("#" + anchor(step))
	} else if step.Red() {
		t.block(2, yellow, "Trying again.")
	}
}

func (t *Terminal) showReport(fragment string) {
	if t.options.ReportPath != "" {
		t.block(2, normal, "Report: "+oneLine(t.options.ReportPath)+fragment)
	}
}

func (t *Terminal) showSkipped(c *trace.Case) {
	p := t.cases[c.Number]
	if len(p.skipped) == 0 {
		return
	}
	t.turnTo(c)
	first := p.skipped[0]
	line := row{sign: mark(trace.Skipped), signStyle: faint, place: first.Place(), text: first.Text, textStyle: faint, end: "skipped", cut: t.options.Live}
	if more := len(p.skipped) - 1; more > 0 {
		line.end = fmt.Sprintf("skipped, with %d more", more)
	}
	t.line(t.layout(line))
	for _, step := range p.skipped {
		t.block(2, faint, step.Notes...)
	}
	p.skipped = nil
}
