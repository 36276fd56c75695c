package report

import (
	"fmt"

	"github.com/artemis/artemis/internal/trace"
)

// ByCase gives a listener for cases that run side by side. It shows each when it has ended:
// a plain pass as one line, and any other whole.
func (t *Terminal) ByCase() trace.Listener { return &byCase{Terminal: t} }

type byCase struct {
	*Terminal
	planned, ended int
}

func (b *byCase) RunBegan(run *trace.Run)               { b.planned = run.Planned }
func (b *byCase) CaseBegan(*trace.Case)                 {}
func (b *byCase) StepStarting(*trace.Case, *trace.Step) {}
func (b *byCase) StepEnded(*trace.Case, *trace.Step)    {}

func (b *byCase) CaseEnded(c *trace.Case) {
	if c.Verdict() == trace.Passed && !b.options.Verbose {
		b.line(b.layout(row{sign: mark(trace.Passed), signStyle: styleOf(trace.Passed), text: joinFacts(c.Name, c.Device), end: duration(c.MS), cut: b.options.Live}))
	} else {
		b.line("")
		b.current = 0
		b.showWhole(c)
		b.line("")
	}
	live := ""
	if b.ended++; b.options.Live {
		live = b.layout(row{sign: "›", signStyle: cyan, text: fmt.Sprintf("%d of %d cases", b.ended, b.planned), cut: true})
	}
	b.flush(live)
}

func (t *Terminal) showWhole(c *trace.Case) {
	t.CaseBegan(c)
	for _, step := range c.Steps {
		t.StepEnded(c, step)
	}
	t.CaseEnded(c)
}
