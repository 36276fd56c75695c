package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

func (p Process) devicesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "devices",
		Short: "List the phones, simulators, endpoints and browser that a run can use",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := configFor(".")
			if err != nil {
				return err
			}
			found, listErr := suite.NewDevices(config, p.Environment, trace.NewSecrets()).List(cmd.Context())
			if asJSON {
				err = p.printJSON(map[string]any{"devices": found})
			} else {
				table := tabwriter.NewWriter(p.Stdout, 0, 0, 2, ' ', 0)
				fmt.Fprintln(table, "DEVICE\tPLATFORM\tNAME\tSTATE")
				for _, d := range found {
					state := "ready"
					if d.Problem != "" {
						state = d.Problem
					}
					say(table, "%s\t%s\t%s\t%s", d.ID, d.Platform, d.Name, state)
				}
				err = table.Flush()
			}
			if listErr != nil {
				return exit(exitUnjudged, listErr)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}
