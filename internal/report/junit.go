package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/trace"
)

const suiteName = "artemis"

type junitTotals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Skipped   int        `xml:"skipped,attr"`
	Timestamp string     `xml:"timestamp,attr"`
	Cases     junitCases `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitSkip    `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

// junitCases are written one at a time, each of the run's with its transcript.
type junitCases struct {
	all []junitCase
	run *trace.Run // whose cases are the first of all, or nil
}

// MarshalXML implements xml.Marshaler.
func (cases junitCases) MarshalXML(encoder *xml.Encoder, start xml.StartElement) error {
	for i, c := range cases.all {
		if cases.run != nil && i < len(cases.run.Cases) {
			whole, err := cases.run.Whole(cases.run.Cases[i])
			if err != nil {
				return err
			}
			c.Output = transcript(whole)
		}
		if err := encoder.EncodeElement(c, start); err != nil {
			return err
		}
	}
	return nil
}

type junitSkip struct {
	Message string `xml:"message,attr"`
}

type junitProblem struct {
	Message string        `xml:"message,attr"`
	Type    trace.Verdict `xml:"type,attr"`
	Text    string        `xml:",chardata"`
}

func writeJUnit(w io.Writer, run *trace.Run, explored *trace.Exploration) error {
	var cases []junitCase
	for _, c := range run.Cases {
		cases = append(cases, caseAsJUnit(c))
	}
	cases = append(cases, standIns(run)...)
	if run.LeftOut > 0 {
		skip := &junitSkip{fmt.Sprintf("The change does not touch %s.", count(run.LeftOut, "case"))}
		cases = append(cases, junitCase{Name: "Left out by --changed", Class: suiteName, Time: seconds(0), Skipped: skip})
	}
	transcribed := run
	if explored != nil {
		cases, transcribed = findingsAsJUnit(explored), nil
	}
	nameApart(cases)

	totals := junitTotals{Name: suiteName, Tests: len(cases), Time: seconds(run.MS)}
	skipped := 0
	for _, c := range cases {
		if c.Skipped != nil {
			skipped++
		}
		if c.Failure != nil {
			totals.Failures++
		}
		if c.Error != nil {
			totals.Errors++
		}
	}
	suite := junitSuite{totals, skipped, run.Started.UTC().Format("2006-01-02T15:04:05"), junitCases{cases, transcribed}}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	_, opening := io.WriteString(w, xml.Header)
	err := encoder.Encode(junitSuites{junitTotals: totals, Suite: suite})
	_, closing := io.WriteString(w, "\n")
	return cmp.Or(opening, err, closing)
}

func caseAsJUnit(c *trace.Case) junitCase {
	out := junitCase{
		Name: oneLine(cmp.Or(c.Name, c.File)), Class: oneLine(cmp.Or(c.File, suiteName)),
		Time: seconds(c.MS),
	}
	verdict := c.Verdict()
	if c.Quarantined {
		out.Skipped = &junitSkip{quarantineNote(c)}
	}
	if verdict.Green() || c.Quarantined {
		return out
	}
	lines := []string{c.Message()}
	if step := c.Failure(); step != nil {
		lines = append([]string{step.Place() + "  " + step.Text, c.Message()}, step.Details...)
		lines = append(lines, "Report: "+PageName+"#"+anchor(step))
	}
	problem := &junitProblem{Message: plain(c.Message()), Type: verdict, Text: plain(strings.Join(lines, "\n"))}
	if verdict == trace.Failed {
		out.Failure = problem
	} else {
		out.Error = problem
	}
	return out
}

// findingsAsJUnit gives a case for the crawl itself and one for each finding. Only a confirmed one fails.
func findingsAsJUnit(x *trace.Exploration) []junitCase {
	const class = "explore"
	cases := []junitCase{{Name: "The exploration", Class: class, Time: seconds(x.MS), Output: plain(x.Why)}}
	if !x.Stopped.Judged() {
		why := plain(cmp.Or(x.Why, "The exploration did not finish."))
		cases[0].Error = &junitProblem{why, trace.Error, why}
	}
	for _, f := range x.Findings {
		account := plain(strings.Join(slices.Concat([]string{f.Message}, f.Details, f.Steps), "\n"))
		out := junitCase{Name: oneLine(fmt.Sprintf("%s (%s): %s", f.Kind, f.Standing, f.Message)), Class: class, Time: seconds(0), Output: account}
		if f.Standing == trace.Confirmed {
			out.Failure = &junitProblem{plain(f.Message), trace.Failed, account}
		}
		cases = append(cases, out)
	}
	return cases
}

// transcript is the case as a terminal shows it.
func transcript(c *trace.Case) string {
	var text strings.Builder
	NewTerminal(&text, Options{}).showWhole(c)
	return text.String()
}

// standIns are the errors of a run that is not whole: one for each case that did not
// start, or else one for the run.
func standIns(run *trace.Run) []junitCase {
	if run.Message() == "" {
		return nil
	}
	standIn := junitCase{Name: "The run", Class: suiteName, Time: seconds(0), Error: &junitProblem{run.Message(), trace.Error, run.Message()}}
	if run.Missing() == 0 {
		return []junitCase{standIn}
	}
	var cases []junitCase
	for i := range run.Missing() {
		standIn.Name = fmt.Sprintf("Case %d of %d", len(run.Cases)+i+1, run.Planned)
		cases = append(cases, standIn)
	}
	return cases
}

// nameApart numbers cases of the same name, since GitLab shows only one of them.
func nameApart(cases []junitCase) {
	taken := map[[2]string]bool{}
	for i := range cases {
		c, name := &cases[i], cases[i].Name
		for n := 2; taken[[2]string{c.Class, c.Name}]; n++ {
			c.Name = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[[2]string{c.Class, c.Name}] = true
	}
}

func seconds(ms int64) string { return fmt.Sprintf("%.3f", float64(ms)/1000) }
