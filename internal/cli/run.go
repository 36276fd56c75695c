package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

type output struct {
	json, verbose bool
	allure        string
}

func (o *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.json, "json", false, "print the result as one JSON object")
	cmd.Flags().BoolVarP(&o.verbose, "verbose", "v", false, "show each step's element, log and model calls")
}

// runFlags are those of every command that runs steps on an app.
type runFlags struct {
	variables []string
	timeout   string
}

func (f *runFlags) addFlags(cmd *cobra.Command, options *suite.Options) {
	f.addAppFlags(cmd, options)
	addModelFlag(cmd, options)
	cmd.Flags().StringVar(&options.Out, "out", "", "the folder for the report and the trace (default: under .artemis/runs)")
}

func addModelFlag(cmd *cobra.Command, options *suite.Options) {
	cmd.Flags().StringVar(&options.Model, "model", "", "the model for sentences that have no direct form, as PROVIDER/NAME")
}

// addAppFlags adds those that a command which serves many runs has too.
func (f *runFlags) addAppFlags(cmd *cobra.Command, options *suite.Options) {
	flags := cmd.Flags()
	flags.StringVar(&options.App, "app", "", "the app: a URL, a package or bundle id, or an .apk or .app file")
	if flags.Lookup("device") == nil { // run takes several
		flags.StringVar(&options.Device, "device", "", "a device from \"artemis devices\", or android, ios or web")
	}
	flags.StringArrayVarP(&f.variables, "env", "e", nil, "a variable, as NAME=VALUE")
	flags.StringVar(&f.timeout, "timeout", "", "how long a step may wait (default 10s)")
}

// read completes the options, with the project around the working directory or the path.
func (f *runFlags) read(options *suite.Options, path string) (err error) {
	if options.Given, err = parseVariables(f.variables); err != nil {
		return err
	}
	if f.timeout != "" {
		if options.Timeout, err = flow.ParseDuration(f.timeout); err != nil {
			return fmt.Errorf("--timeout: %w", err)
		}
	}
	options.Config, err = configFor(path)
	return err
}

func (p Process) runCommand() *cobra.Command {
	var (
		options suite.Options
		out     output
		person  stepping
		common  runFlags
	)
	cmd := &cobra.Command{
		Use:     "run PATH...",
		Short:   "Run flows, and write the lock of each that passes",
		Example: "  artemis run flows/login.yaml --app http://localhost:3000 -e PASSWORD=...\n  artemis run flows --frozen",
		Args:    needsPaths,
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			options.Paths = paths
			if err := common.read(&options, paths[0]); err != nil {
				return err
			}
			if err := p.settleSuiteFlags(cmd.Context(), &options); err != nil {
				return err
			}
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			if options.Overseer, err = person.overseer(p, stop); err != nil {
				return err
			}
			return p.run(ctx, options, out)
		},
	}
	flags := cmd.Flags()
	addSuiteFlags(cmd, &options)
	common.addFlags(cmd, &options)
	flags.StringVar(&out.allure, "allure", "", allureHelp)
	flags.BoolVar(&options.Strict, "strict", false, "fail a case that is healed or flaky")
	flags.BoolVar(&options.Frozen, "frozen", false, "use no model and write no lock")
	flags.BoolVar(&options.Record, "record", false, "make every entry of the locks anew")
	flags.BoolVar(&options.Repair, "repair", false, "look for another way to an element that has moved, and propose it for review")
	person.addFlags(cmd)
	out.addFlags(cmd)
	return cmd
}

func needsPaths(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return fmt.Errorf("name a flow or a folder of flows, as in: %s flows", cmd.CommandPath())
	}
	return nil
}

// configFor takes the project around the working directory, or else the one around the path.
func configFor(path string) (project.Config, error) {
	config, err := project.LoadConfig(".")
	if err != nil || config.Found {
		return config, err
	}
	if filepath.Ext(path) != "" {
		path = filepath.Dir(path)
	}
	if beside, err := project.LoadConfig(path); err != nil || beside.Found {
		return beside, err
	}
	return config, nil
}

// parseVariables never repeats what it was given, which may be a secret.
func parseVariables(pairs []string) (map[string]string, error) {
	given := map[string]string{}
	for _, pair := range pairs {
		name, value, found := strings.Cut(pair, "=")
		if !found || !flow.IsName(name) {
			return nil, errors.New("-e takes NAME=VALUE")
		}
		given[name] = value
	}
	return given, nil
}

func (p Process) run(ctx context.Context, options suite.Options, out output) error {
	options.Environment, options.Version = p.Environment, version()
	plan, err := suite.Prepare(options)
	if err != nil {
		return err
	}
	for _, line := range plan.Chosen {
		fmt.Fprintln(p.Stderr, words.Printable(line))
	}
	folder, display := plan.NewFolder(), p.display(out.verbose)
	display.Live, display.ReportPath = display.Live && options.Overseer == nil, filepath.Join(folder.Dir, report.PageName)
	terminal := report.NewTerminal(p.Stderr, display)
	var listener trace.Listener = terminal
	if plan.Parallel() {
		listener = terminal.ByCase()
	}
	run, err := plan.Run(ctx, folder, listener)
	if run == nil {
		return err
	}
	for _, line := range plan.Advice(folder) {
		fmt.Fprintln(p.Stderr, "  "+words.Printable(line))
	}
	if err = errors.Join(err, p.publish(run, folder.Dir, out.allure)); out.json {
		err = errors.Join(err, report.JSON(p.Stdout, run, suite.Verdict(run, err), folder.Dir))
	}
	return exit(suite.Verdict(run, err).ExitCode(), err)
}
