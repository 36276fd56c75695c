package report

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
	"github.com/google/go-cmp/cmp"

	"github.com/artemis/artemis/internal/trace"
)

// play gives what a terminal is sent during a run.
func play(run *trace.Run, options Options) string {
	var out strings.Builder
	var listener trace.Listener = NewTerminal(&out, options)
	listener.RunBegan(run)
	for _, c := range run.Cases {
		listener.CaseBegan(c)
		for _, s := range c.Steps {
			listener.StepStarting(c, s)
			listener.StepEnded(c, s)
		}
		if c.Ended {
			listener.CaseEnded(c)
		}
	}
	listener.RunEnded(run)
	return out.String()
}

func shopRun() *trace.Run {
	return runOf(
		caseOf("Checkout",
			with(step(3, "tap: 登录按钮", trace.Passed), func(s *trace.Step) { s.Notes, s.Log = []string{"Took 登入 for 登录."}, []string{"tapped"} }),
			with(step(4, "tap: Cart", trace.Failed), func(s *trace.Step) { s.Within, s.Retried, s.Message = "try 1 of 2", true, "No Cart." }),
			with(step(4, "tap: Cart", trace.Passed), func(s *trace.Step) { s.Within = "try 2 of 2" }),
			with(step(12, "tap: Place order", trace.Failed), func(s *trace.Step) {
				s.MS, s.Message = 10000, `"Place order" is covered.`
				s.Details, s.Log = []string{"Close the dialog first."}, []string{"covered (×40)"}
			}),
			step(13, "see: Paid", trace.Skipped), step(14, "back", trace.Skipped),
		),
		caseOf("Search", step(1, "back", trace.Passed), with(step(2, "final checks", trace.Passed), func(s *trace.Step) { s.Phase = trace.Closing })),
	)
}

func TestTerminalInPlainLines(t *testing.T) {
	want := `Checkout  a.yaml · android
✓ a.yaml:3  tap: 登录按钮                   120ms
  Took 登入 for 登录.
  try 1 of 2
↻ a.yaml:4  ↳ tap: Cart                     120ms
  No Cart.
  Trying again.
  try 2 of 2
✓ a.yaml:4  ↳ tap: Cart                     120ms
✗ a.yaml:12  tap: Place order               10.0s
  "Place order" is covered.
  Close the dialog first.
  Log:
    covered (×40)
  Report: out/index.html#step-12
- a.yaml:13  see: Paid       skipped, with 1 more
  failed                                     1.5s

Search  a.yaml · android
✓ a.yaml:1  back                            120ms
  passed                                     1.5s

✗ a.yaml:12  Checkout
  "Place order" is covered.

✗ 1 failed, 1 passed · 2.0s · no model calls
  Report: out/index.html
`
	if diff := cmp.Diff(want, play(shopRun(), Options{Width: 50, ReportPath: "out/index.html"})); diff != "" {
		t.Error(diff)
	}
}

func TestLiveLinesLeaveNothingBehind(t *testing.T) {
	live := play(shopRun(), Options{Live: true})
	if !strings.Contains(live, "› a.yaml:12  tap: Place order"+eraseLine) {
		t.Errorf("no live line in %q", live)
	}
	var left strings.Builder
	for line := range strings.Lines(live) {
		parts := strings.Split(line, eraseLine)
		left.WriteString(parts[len(parts)-1])
	}
	if diff := cmp.Diff(play(shopRun(), Options{}), left.String()); diff != "" {
		t.Error(diff)
	}
}

func TestLiveLineNeverWraps(t *testing.T) {
	s := step(7, strings.Repeat("点击🙂a\n", 40), trace.Passed)
	s.File = strings.Repeat("很长的目录/", 20) + "a.yaml"
	for width := 10; width < 130; width++ {
		_, rest, _ := strings.Cut(play(runOf(caseOf("c", s)), Options{Live: true, Width: width}), "\n")
		if live, _, _ := strings.Cut(rest, eraseLine); displaywidth.String(live) >= width || strings.Contains(live, "\n") {
			t.Fatalf("at %d columns the live line is %q", width, live)
		}
	}
}

func TestAppTextCannotSteerTheTerminal(t *testing.T) {
	for _, options := range []Options{{Verbose: true}, {Live: true}} {
		out := strings.ReplaceAll(play(unrulyRun(), options), eraseLine, "")
		steers := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
		if strings.ContainsFunc(out, steers) || !utf8.ValidString(out) || !strings.Contains(out, `\x1b[2J`) {
			t.Errorf("with %+v: %q", options, out)
		}
	}
}

func TestTerminalSaysWhatNoStepDid(t *testing.T) {
	strict, unfinished := caseOf("c", step(1, "back", trace.Healed)), caseOf("c", step(1, "back", trace.Passed))
	strict.Strict, unfinished.Ended = true, false
	for want, c := range map[string]*trace.Case{"--strict": strict, "did not finish": unfinished, "no steps": caseOf("c")} {
		if out := play(runOf(c), Options{}); !strings.Contains(out, want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
}

func TestColourAndVerbose(t *testing.T) {
	out := play(shopRun(), Options{Colour: true, Verbose: true})
	for _, want := range []string{"\x1b[31m✗\x1b[0m", "tapped", "final checks"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in %q", want, out)
		}
	}
}

func TestParallelCasesKeepTheirHeadings(t *testing.T) {
	var out strings.Builder
	terminal, run := NewTerminal(&out, Options{}), runOf(caseOf("First"), caseOf("Second"))
	terminal.CaseBegan(run.Cases[0])
	terminal.CaseBegan(run.Cases[1])
	terminal.StepEnded(run.Cases[0], step(1, "back", trace.Passed))
	if !strings.Contains(out.String(), "First  a.yaml · android · continued\n✓ a.yaml:1") {
		t.Error(out.String())
	}
}
