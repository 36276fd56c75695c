package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/importer"
	"github.com/artemis/artemis/internal/words"
)

func (p Process) importCommand() *cobra.Command {
	var (
		options      importer.Options
		out, columns string
		asJSON       bool
	)
	cmd := &cobra.Command{
		Use:     "import FILE... --out DIR",
		Short:   "Turn cases in Excel, CSV, Markdown, Gherkin or Maestro into flows",
		Example: "  artemis import cases.xlsx --out flows --app com.example.shop\n  artemis import cases.csv --out flows --encoding gbk --columns steps=C,expected=Outcome",
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			if len(paths) == 0 || out == "" {
				return errors.New("name the cases and a folder for the flows, as in: artemis import cases.xlsx --out flows")
			}
			if options.Columns, err = importer.ParseColumns(columns); err != nil {
				return err
			}
			results, err := importer.Import(cmd.Context(), paths, out, options)
			if err != nil {
				return err
			}
			total := sumImport(results)
			if asJSON {
				total.Files = results
				err = p.printJSON(total)
			} else {
				printImport(p.Stdout, results, total, out)
			}
			if total.Flows == 0 {
				return whyNoCase(results)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&out, "out", "", "the folder for the flows; no file in it is overwritten")
	flags.StringVar(&options.App, "app", "", "the app to name in each flow")
	flags.StringVar(&columns, "columns", "", "which column is which, by header or letter: title=B,steps=C,expected=Outcome")
	flags.StringVar(&options.Encoding, "encoding", "", "the encoding of text files that are not Unicode, such as gbk or windows-1252")
	flags.BoolVar(&options.RunPreconditions, "run-preconditions", false, "make steps of the preconditions, not comments")
	flags.BoolVar(&asJSON, "json", false, "print the result as one JSON object")
	return cmd
}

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
	say := func(format string, values ...any) { fmt.Fprintln(w, words.Printable(fmt.Sprintf(format, values...))) }
	for _, result := range results {
		say("%s: %s", result.File, plural(len(result.Flows), "case"))
		shown := ""
		for _, part := range result.Parts {
			if part.Rows == 0 {
				continue
			}
			say("  %s", describePart(part))
			if columns := strings.Join(part.Columns, "; "); columns != "" && columns != shown {
				say("    columns: %s", columns)
				shown = columns
			}
			for _, line := range describeSkipped(part.Skipped) {
				say("    %s", line)
			}
		}
		for _, line := range describeDoubts(result.Flows) {
			say("  %s", line)
		}
	}
	if total.Flows == 0 {
		return
	}
	say("\n%s in %s. %d of %s will need a model on the first run.", plural(total.Flows, "flow"), out, total.NeedModel, plural(total.Sentences, "sentence"))
	if total.existed > 0 {
		say("Already there, and left alone: %s.", plural(total.existed, "flow"))
	}
	if total.renamed > 0 {
		say("Saved with a number, since another file has the name: %s.", plural(total.renamed, "flow"))
	}
	if total.preconditions > 0 {
		say("Preconditions are comments in %s. Arrange them, or import with --run-preconditions.", plural(total.preconditions, "flow"))
	}
}

func describePart(part importer.Part) string {
	sheet := ""
	if part.Sheet != "" {
		sheet = fmt.Sprintf("sheet %q, ", part.Sheet)
	}
	skipped := part.Rows - part.Imported - part.Headers - part.Empty
	return fmt.Sprintf("%s%s: %d imported, %d header, %d empty, %d skipped", sheet, plural(part.Rows, "row"), part.Imported, part.Headers, part.Empty, skipped)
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
