package cli

import (
	"errors"
	"fmt"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/studio"
	"github.com/artemis/artemis/internal/suite"
)

func (p Process) studioCommand() *cobra.Command {
	var (
		options = suite.Options{Environment: p.Environment}
		common  runFlags
		port    int
		noOpen  bool
	)
	cmd := &cobra.Command{
		Use:     "studio",
		Short:   "Record, run and review flows in a page on this machine",
		Example: "  artemis studio --app http://localhost:3000\n  artemis studio --app com.example.shop --device emulator-5554",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if err := common.read(&options, "."); err != nil {
				return err
			}
			options.Version = version()
			s, err := studio.Open(options)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, s.Close()) }()
			address, err := s.Listen(port)
			if err != nil {
				return err
			}
			fmt.Fprintln(p.Stdout, address)
			fmt.Fprintln(p.Stderr, "The studio is at this address until Ctrl-C. Whoever has it can run programs as you, so keep it to yourself.")
			if p.Stdin != nil && !noOpen {
				go func() { p.tellIfNotOpened(browser.OpenURL(address)) }()
			}
			<-cmd.Context().Done()
			return nil
		},
	}
	flags := cmd.Flags()
	common.addAppFlags(cmd, &options)
	addModelFlag(cmd, &options)
	flags.IntVar(&port, "port", 0, "the port on 127.0.0.1 (default: any that is free)")
	flags.BoolVar(&noOpen, "no-open", false, "only print the address")
	return cmd
}
