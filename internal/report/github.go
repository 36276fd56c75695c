package report

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/artemis/artemis/internal/trace"
)

// A job's summary lists this many causes, and this many cases of each other kind.
const mostInSummary = 50

// Annotate writes GitHub's workflow commands: an error for each cause of failure, and a
// warning for each healed or flaky case. place gives a file's path in the repository.
func Annotate(w io.Writer, run *trace.Run, place func(file string) string) {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	annotate := func(level, title string, c *trace.Case) {
		file, line := c.File, 1
		if step := c.Decisive(); step != nil {
			file, line = cmp.Or(step.File, file), max(step.Line, 1)
		}
		fmt.Fprintf(w, "::%s file=%s,line=%d,title=%s::%s\n", level, property.Replace(place(file)), line, property.Replace(plain(title)), message.Replace(plain(c.Message())))
	}
	if run.Message() != "" {
		fmt.Fprintf(w, "::error::%s\n", message.Replace(run.Message()))
	}
	for _, cause := range run.Causes() {
		annotate("error", causeTitle(cause), cause.Cases[0])
	}
	for _, c := range doubtful(run) {
		annotate("warning", c.Name, c)
	}
}

// doubtful gives the cases that are green and no plain pass.
func doubtful(run *trace.Run) (cases []*trace.Case) {
	for _, c := range run.Cases {
		if verdict := c.Verdict(); verdict.Green() && verdict != trace.Passed && !c.Quarantined {
			cases = append(cases, c)
		}
	}
	return cases
}

// Summary gives the run for a job's page. It is one block of HTML, in which Markdown is not read.
func Summary(run *trace.Run) string {
	var shares, rows []string
	for _, share := range tally(run) {
		shares = append(shares, share.Text)
	}
	text := func(s string) string { return "<code>" + html.EscapeString(oneLine(s)) + "</code>" }
	add := func(sign trace.Verdict, what, why string) {
		rows = append(rows, fmt.Sprintf("<tr><td>%s</td><td>%s</td><td>%s</td></tr>", mark(sign), text(what), text(why)))
	}
	causes, others, quarantined := run.Causes(), doubtful(run), run.Quarantined()
	for _, cause := range causes[:min(len(causes), mostInSummary)] {
		add(cause.Cases[0].Verdict(), causeTitle(cause), cause.Cases[0].Message())
	}
	for _, c := range others[:min(len(others), mostInSummary)] {
		add(c.Verdict(), c.Name, c.Message())
	}
	for _, c := range quarantined[:min(len(quarantined), mostInSummary)] {
		add(trace.Skipped, c.Name, quarantineNote(c))
	}
	summary := fmt.Sprintf("<h3>%s Artemis: %s</h3>\n<p>%s</p>\n", mark(run.Verdict()), run.Verdict(), joinFacts(strings.Join(shares, ", "), duration(run.MS), run.Message()))
	if len(rows) > 0 {
		summary += "<table>\n" + strings.Join(rows, "\n") + "\n</table>\n"
	}
	if more := len(causes) + len(others) + len(quarantined) - len(rows); more > 0 {
		summary += fmt.Sprintf("<p>The report has %d more.</p>\n", more)
	}
	return summary + "\n"
}
