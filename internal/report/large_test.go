package report

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/page/pagetest"
	"github.com/artemis/artemis/internal/trace"
)

// largeRun has steps about as wordy as real ones. Its last case fails.
func largeRun(cases, steps int) *trace.Run {
	all := make([]*trace.Case, cases)
	for i := range all {
		all[i] = caseOf(fmt.Sprint("Order ", i+1))
		for j := range steps {
			all[i].Steps = append(all[i].Steps, with(step(i*steps+j+1, fmt.Sprint("tap: Item ", i+1), trace.Passed), func(s *trace.Step) {
				s.Log, s.Screen = []string{"tap at 585,1044"}, strings.Repeat("A screen with 4 buttons. ", 8)
				s.Element = &trace.Element{Locator: `button "Sign in" #sign_in`}
			}))
		}
	}
	last := all[cases-1].Steps[steps-1]
	last.Verdict, last.Message = trace.Failed, `"Pay $1" is not on the screen.`
	return runOf(all...)
}

func TestALargeRunInABrowser(t *testing.T) {
	b, dir := pagetest.Start(t), t.TempDir()
	if page := written(t, dir, largeRun(350, 2), PageName); !strings.Contains(page, "<p>150 more passed.</p>") {
		t.Error("with no scripts, the page does not count the cases that it leaves out")
	}
	b.Open("file://" + filepath.ToSlash(filepath.Join(dir, PageName)))
	b.See(".cases a:first-child", "Order 350")
	b.Click(".cases button", "Show all 350")
	b.See(".cases a", "Order 349")
	b.Fill("input[type=search]", "Item 333")
	b.Await(`document.querySelectorAll(".cases a").length === 1`)
	b.Click("#language", "")
	b.See(".message", `屏幕上没有 "Pay $1"。`)
}

func BenchmarkOpenAReport(b *testing.B) {
	browser := pagetest.Start(b)
	for name, run := range map[string]*trace.Run{"800 steps": largeRun(1, 800), "6000 cases": largeRun(6000, 8)} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			if err := Write(dir, run); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				browser.Open("file://" + filepath.ToSlash(filepath.Join(dir, PageName)))
				pagetest.Eval[bool](browser, `new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 0, true)))`)
			}
		})
	}
}
