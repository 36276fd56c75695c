package cli

import (
	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/mcp"
	"github.com/artemis/artemis/internal/suite"
)

func (p Process) mcpCommand() *cobra.Command {
	var (
		options = suite.Options{Environment: p.Environment}
		common  runFlags
	)
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Let a coding agent drive the app and save flows, over MCP on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := common.read(&options, "."); err != nil {
				return err
			}
			options.Version = version()
			if err := mcp.Serve(cmd.Context(), options, p.Input, p.Stdout); err != nil {
				return exit(exitUnjudged, err)
			}
			return nil
		},
	}
	common.addAppFlags(cmd, &options)
	return cmd
}
