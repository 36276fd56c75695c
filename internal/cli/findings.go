package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runs"
	"github.com/artemis/artemis/internal/words"
)

func (p Process) findingsCommand() *cobra.Command {
	var confirm, pin []int
	cmd := &cobra.Command{
		Use:     "findings [RUN_DIR]",
		Short:   "List what an exploration found, confirm a finding, or pin its path as a regression flow",
		Example: "  artemis findings\n  artemis findings --confirm 2 --pin 2",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			config, err := configFor(".")
			if err != nil {
				return err
			}
			if len(args) == 0 {
				last, err := review.LastRun(config)
				if err != nil {
					return err
				}
				args = []string{last}
			}
			return p.findings(args[0], confirm, pin, project.Relative(filepath.Join(config.Dir, "flows")))
		},
	}
	cmd.Flags().IntSliceVar(&confirm, "confirm", nil, "take the finding with this number for a fault")
	cmd.Flags().IntSliceVar(&pin, "pin", nil, "save the path to the finding with this number under flows")
	return cmd
}

func (p Process) findings(dir string, confirm, pin []int, flowsDir string) error {
	for _, number := range confirm {
		if err := runs.Confirm(dir, number); err != nil {
			return err
		}
	}
	for _, number := range pin {
		path, err := runs.PinFinding(dir, number, flowsDir)
		if err != nil {
			return err
		}
		fmt.Fprintln(p.Stdout, "Pinned", words.Printable(path))
	}
	x, err := runs.Findings(dir)
	if err != nil {
		return err
	}
	if len(x.Findings) == 0 {
		fmt.Fprintln(p.Stdout, "The exploration found nothing.")
	}
	for i, f := range x.Findings {
		say(p.Stdout, "%d. %s (%s, %s risk): %s", i+1, f.Kind, f.Standing, f.Risk, f.Message)
	}
	return nil
}
