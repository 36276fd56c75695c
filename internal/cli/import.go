package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/importer"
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
