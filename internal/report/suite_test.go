package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/artemis/artemis/internal/page/pagetest"
	"github.com/artemis/artemis/internal/trace"
)

func ranOn(device, name string, verdict trace.Verdict) *trace.Case {
	c := caseOf(name, step(1, "tap: Orders", verdict))
	c.Key, c.Device = name, device
	if verdict == trace.Failed {
		c.Steps[0].Message = "There is no Orders."
	}
	return c
}

func inQuarantine(c *trace.Case) *trace.Case {
	c.Quarantined = true
	return c
}

// rackRun has nine cases on each of three phones, two of them in quarantine, and one on two phones.
func rackRun() *trace.Run {
	var cases []*trace.Case
	for _, device := range []string{"Pixel 8", "Galaxy S24", unruly} {
		cases = append(cases, ranOn(device, "Sign in", trace.Passed),
			inQuarantine(ranOn(device, "Shaky", trace.Failed)), inQuarantine(ranOn(device, "Mended", trace.Passed)))
		for i := range 6 {
			verdict := trace.Passed
			if device == "Galaxy S24" {
				verdict = trace.Failed
			}
			cases = append(cases, ranOn(device, fmt.Sprintf("Order %d", i+1), verdict))
		}
	}
	lone := ranOn("Pixel 8", unruly, trace.Failed)
	lone.Steps[0].Text = "see: Paid"
	cases = append(cases, lone, ranOn("Galaxy S24", unruly, trace.Passed))
	for i, c := range cases {
		c.Steps[0].Number = i + 1
		for _, verdict := range []trace.Verdict{trace.Passed, trace.Flaky, trace.Failed, trace.Healed, trace.Flaky, trace.Passed} {
			c.Past = append(c.Past, trace.Result{Run: "r0", Verdict: verdict, MS: int64(1000 + 100*len(c.Past))})
		}
		c.Past = append(c.Past, trace.Result{Run: "r1", Verdict: trace.Healed, MS: 9000})
	}
	return runOf(cases...)
}

func TestTheMatrixHidesNoFailure(t *testing.T) {
	got := viewOfMatrix(runOf(
		ranOn("A", "1 twice", trace.Failed), ranOn("A", "1 twice", trace.Passed), ranOn("B", "1 twice", trace.Passed), ranOn("C", "1 twice", trace.Passed),
		ranOn("A", "2 not on C", trace.Passed), ranOn("B", "2 not on C", trace.Passed),
		ranOn("A", "3 good", trace.Passed), ranOn("B", "3 good", trace.Passed), ranOn("C", "3 good", trace.Passed),
		ranOn("D", "4 on one device", trace.Passed), ranOn("A", "", trace.Passed), ranOn("E", "", trace.Passed)))
	want := &matrixView{[]string{"A", "B", "C"}, []matrixRowView{{[]int{1, 3, 4}, false}, {[]int{5, 6, 0}, false}, {[]int{7, 8, 9}, true}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if pooled := viewOfMatrix(runOf(ranOn("A", "one", trace.Passed), ranOn("B", "two", trace.Passed))); pooled != nil {
		t.Errorf("cases that shared the devices give %v", pooled)
	}
}

func TestPageWithNoScriptsMarksQuarantine(t *testing.T) {
	if page := written(t, t.TempDir(), rackRun(), PageName); strings.Count(page, ">in quarantine<") != 6 {
		t.Error("not every quarantined case is marked")
	}
}

func TestASuiteInABrowser(t *testing.T) {
	b := pagetest.Start(t)
	b.Open(published(t, t.TempDir(), rackRun()))

	t.Log("Failures are grouped, and those in quarantine count neither way.")
	b.See("h1", "7 of 23 cases did not pass")
	b.See(".summary .pill", "16 passed")
	b.See(".summary .pill", "6 in quarantine")
	b.See("article:first-of-type h2", "6 cases stop at tap: Orders")
	if cards, apart, rest := b.Count("article"), b.Count(".quarantine .cases a"), b.Count(".cases a"); cards != 2 || apart != 6 || rest != 29 {
		t.Errorf("there are %d causes, and %d of %d cases are listed apart", cards, apart, rest)
	}

	t.Log("A trend leaves this run out of its counts, and ends with it.")
	const facts = "Last 6 runs: 1 failed, 2 flaky, 1 healed · usually 1.3s"
	b.See(".cases a", facts)
	if bars := pagetest.Eval[int](b, `document.querySelector(".cases .trend").innerHTML.match(/v-/g).length`); bars != 7 {
		t.Errorf("the trend has %d bars", bars)
	}
	b.Review("suite")

	t.Log("The keyboard unfolds a cause and follows one of its cases.")
	b.Await(`(document.querySelector(".members summary").focus(), true)`)
	b.Press(kb.Enter)
	b.See(".members a", "Order 6")
	b.Press(kb.Tab + kb.Tab + kb.Enter)
	b.See(".case h1", "Order 2")
	b.See(".past", facts)
	b.Review("suite-case")

	t.Log("The matrix leads to a case on a device, and names stay text.")
	b.Click(".tabs a", "Devices")
	b.See("h1", "1 of 8 cases passed on every device")
	b.See("thead th", "</script><img src=x>")
	b.See("tbody td", "not run")
	b.See("tbody tr:nth-child(8) th", "Sign in")
	b.See("tbody tr:last-child th", "Shaky in quarantine")
	if n := b.Count("img"); n != 0 {
		t.Errorf("the text became %d pictures", n)
	}
	b.Review("devices")
	b.Click("#language", "")
	b.See("h1", "8 个用例中有 1 个在所有设备上通过")
	b.Click("#language", "")
	b.Click("td a:has(.passed)", "")
	b.See(".case header", "Galaxy S24")

	t.Log("A pass in quarantine is no pass.")
	b.Open(published(t, t.TempDir(), runOf(ranOn("A", "one", trace.Passed), inQuarantine(ranOn("A", "two", trace.Passed)))))
	b.See("h1", "1 case passed, and 1 in quarantine did not count")
	if tabs := b.Text(".tabs"); strings.Contains(tabs, "Devices") {
		t.Errorf("the tabs are %q", tabs)
	}
}
