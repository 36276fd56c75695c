package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/artemis/artemis/internal/importer"
	"github.com/artemis/artemis/internal/words"
)

type importTotal struct {
	Flows     int               `json:"flows"`
	Sentences int               `json:"sentences"`
	NeedModel int               `json:"need_model"`
	Files     []importer.Result `json:"files"`

	existed, renamed, preconditions int
}

// whyNoCase gives the first reason for which anything was skipped.
func whyNoCase(results []importer.Result) error {
	for _, result := range results {
		for _, part := range result.Parts {
			if part.LacksHeader() {
				return errors.New("no case was imported. A table needs a header that names its steps; if yours has other names, give them as in --columns title=B,steps=C,expected=D")
			} else if len(part.Skipped) > 0 {
				return fmt.Errorf("no case was imported. Skipped in %s: %s", result.File, part.Skipped[0].Reason)
			}
		}
	}
	return errors.New("no case was imported: there is nothing but headers and empty rows")
}

func sumImport(results []importer.Result) (total importTotal) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	for _, result := range results {
		for _, f := range result.Flows {
			total.Flows++
			total.Sentences += f.Sentences
			total.NeedModel += f.NeedModel
			count(&total.existed, f.Existed)
			count(&total.renamed, f.Renamed)
			count(&total.preconditions, f.Preconditions)
		}
	}
	return total
}

func printImport(w io.Writer, results []importer.Result, total importTotal, out string) {
	for _, result := range results {
		say(w, "%s: %s", result.File, words.Count(len(result.Flows), "case"))
		shown := ""
		for _, part := range result.Parts {
			if part.Rows == 0 {
				continue
			}
			say(w, "  %s", describePart(part))
			if columns := strings.Join(part.Columns, "; "); columns != "" && columns != shown {
				say(w, "    columns: %s", columns)
				shown = columns
			}
			for _, line := range describeSkipped(part.Skipped) {
				say(w, "    %s", line)
			}
		}
		for _, line := range describeDoubts(result.Flows) {
			say(w, "  %s", line)
		}
	}
	if total.Flows == 0 {
		return
	}
	say(w, "\n%s in %s. %d of %s will need a model on the first run.", words.Count(total.Flows, "flow"), out, total.NeedModel, words.Count(total.Sentences, "sentence"))
	if total.existed > 0 {
		say(w, "Already there, and left alone: %s.", words.Count(total.existed, "flow"))
	}
	if total.renamed > 0 {
		say(w, "Saved with a number, since another file has the name: %s.", words.Count(total.renamed, "flow"))
	}
	if total.preconditions > 0 {
		say(w, "Preconditions are comments in %s. Arrange them, or import with --run-preconditions.", words.Count(total.preconditions, "flow"))
	}
}

func describePart(part importer.Part) string {
	sheet := ""
	if part.Sheet != "" {
		sheet = fmt.Sprintf("sheet %q, ", part.Sheet)
	}
	skipped := part.Rows - part.Imported - part.Headers - part.Empty
	return fmt.Sprintf("%s%s: %d imported, %d header, %d empty, %d skipped", sheet, words.Count(part.Rows, "row"), part.Imported, part.Headers, part.Empty, skipped)
}

// grouped keeps lists by a key, in the order in which the keys came.
type grouped struct {
	keys   []string
	values map[string][]string
}

func (g *grouped) add(key, value string) {
	if g.values == nil {
		g.values = map[string][]string{}
	}
	if g.values[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.values[key] = append(g.values[key], value)
}

func (g *grouped) lines(format string, most int) (lines []string) {
	for _, key := range g.keys {
		values := g.values[key]
		list := strings.Join(values[:min(len(values), most)], ", ")
		if len(values) > most {
			list += fmt.Sprintf(" and %d more (--json lists all)", len(values)-most)
		}
		lines = append(lines, fmt.Sprintf(format, list, key))
	}
	return lines
}

func describeSkipped(runs []importer.Skipped) []string {
	var byReason grouped
	for _, run := range runs {
		rows := fmt.Sprint(run.From)
		if run.To > run.From {
			rows += fmt.Sprint("-", run.To)
		}
		byReason.add(run.Reason, rows)
	}
	return byReason.lines("skipped %s: %s", 20)
}

func describeDoubts(flows []importer.Written) []string {
	var byDoubt grouped
	for _, f := range flows {
		for _, doubt := range f.Doubts {
			byDoubt.add(doubt, f.Path)
		}
	}
	return byDoubt.lines("review %s: %s", 3)
}
