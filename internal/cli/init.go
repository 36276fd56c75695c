package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/project"
)

func (p Process) initCommand() *cobra.Command {
	var app string
	cmd := &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Start a project: settings, a first flow and the schema for editors",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := "."
			if len(args) > 0 {
				dir = args[0]
			}
			created, err := project.Init(dir, app)
			for _, file := range created {
				fmt.Fprintln(p.Stdout, "Wrote", project.Relative(file))
			}
			if err != nil {
				return err
			}
			if len(created) == 0 {
				fmt.Fprintln(p.Stdout, "The project is there already. Nothing was changed.")
			}
			next := "artemis run " + filepath.Join(dir, "flows")
			if app == "" {
				next += " --app YOUR_APP"
			}
			fmt.Fprintln(p.Stdout, "Next:", next)
			return nil
		},
	}
	cmd.Flags().StringVar(&app, "app", "", "the app: a URL, a package or bundle id, or an .apk or .app file")
	return cmd
}
