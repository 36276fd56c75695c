package cli

import (
	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/mcp"
	"github.com/artemis/artemis/internal/suite"
)

func (p Process) mcpCommand() *cobra.Command {
	var (
		options   = suite.Options{Environment: p.Environment}
		variables []string
	)
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Let a coding agent drive the app and save flows, over MCP on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if options.Given, err = parseVariables(variables); err != nil {
				return err
			}
			if options.Config, err = configFor("."); err != nil {
				return err
			}
			options.Version = version()
			if err := mcp.Serve(cmd.Context(), options, p.Input, p.Stdout); err != nil {
				return exit(exitUnjudged, err)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&options.App, "app", "", "the app, unless the agent names another")
	cmd.Flags().StringVar(&options.Device, "device", "", "the device, unless the agent names another")
	cmd.Flags().StringArrayVarP(&variables, "env", "e", nil, "a variable, as NAME=VALUE")
	return cmd
}
