package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/export"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/words"
)

type exportFlags struct {
	export.Options
	to, out, platform, device, model string
	force, verify                    bool
}

func (p Process) exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:     "export PATH... --to KIND --out DIR",
		Short:   "Write flows as tests for Appium, UI Automator, Playwright or Maestro",
		Example: "  artemis export flows --to appium-python --out tests\n  artemis export flows/login.yaml --to playwright --out e2e --verify",
		Args:    needsPaths,
		RunE:    func(cmd *cobra.Command, paths []string) error { return p.export(cmd.Context(), paths, f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.to, "to", "", "the kind of tests: "+export.TargetNames())
	flags.StringVar(&f.out, "out", "", "the folder for the tests")
	flags.StringVar(&f.platform, "platform", "", "android, ios or web (default: one that the locks have)")
	flags.StringVar(&f.App, "app", "", "the app, in place of the one that the flows name")
	flags.StringVar(&f.Templates, "templates", "", "a folder of your own templates")
	flags.BoolVar(&f.force, "force", false, "replace files that have other content")
	flags.BoolVar(&f.verify, "verify", false, "run the exported tests")
	flags.StringVar(&f.device, "device", "", "for --verify and --model: an Appium device named in "+project.ConfigFile)
	flags.StringVar(&f.model, "model", "", "a model, as PROVIDER/NAME, to write the actions that the target lacks; its code is run on this machine")
	return cmd
}

func (p Process) export(ctx context.Context, paths []string, f exportFlags) (err error) {
	if f.Target, err = export.FindTarget(f.to); err != nil {
		return err
	}
	if f.out == "" {
		return errors.New("name a folder for the tests with --out")
	}
	if f.Config, err = configFor(paths[0]); err != nil {
		return err
	}
	environment, err := p.exportEnvironment(f)
	if err != nil {
		return err
	}
	flows, err := project.Load(paths)
	if err != nil {
		return err
	}
	f.Platform = screen.Platform(f.platform)
	if err := p.fillGaps(ctx, flows, f, environment); err != nil {
		return err
	}
	e, err := export.New(flows, f.Options)
	if err != nil {
		return err
	}
	if err := e.Write(f.out, f.force); err != nil {
		return err
	}
	p.printExport(e, f.out)
	if !f.verify {
		return nil
	}
	err = e.Run(ctx, f.out, environment, p.Stderr)
	if _, ran := errors.AsType[*exec.ExitError](err); ran && ctx.Err() == nil {
		return exit(exitFailed, fmt.Errorf("the exported tests did not pass. They need %s", f.Target.Needs))
	} else if err != nil {
		return exit(exitUnjudged, fmt.Errorf("the exported tests could not be run: %w. They need %s", err, f.Target.Needs))
	}
	fmt.Fprintln(p.Stdout, "The exported tests passed.")
	return nil
}

// fillGaps asks only a model that this very command names, since what it writes is run.
func (p Process) fillGaps(ctx context.Context, flows []*flow.Flow, f exportFlags, environment []string) error {
	if f.model == "" {
		return nil
	}
	client, err := suite.Options{Model: f.model, Config: f.Config, Environment: p.Environment}.OpenModel()
	if client == nil {
		return err
	}
	say := func(text string) {
		for line := range strings.SplitSeq(text, "\n") {
			fmt.Fprintln(p.Stderr, words.Printable(line))
		}
	}
	err = export.Filler{Model: client, Dir: f.out, Environment: environment, Say: say}.Fill(ctx, flows, f.Options)
	if _, inFlows := errors.AsType[flow.Faults](err); err != nil && !inFlows {
		return exit(exitUnjudged, err)
	}
	return err
}

// exportEnvironment leads the tests to our browser, and to the device that --device names.
func (p Process) exportEnvironment(f exportFlags) ([]string, error) {
	environment := append([]string{}, p.Environment...)
	if browser, err := web.FindBrowser(p.Environment.Get(web.BrowserVariable)); err == nil {
		environment = slices.Insert(environment, 0, "CHROMIUM_PATH="+browser) // the user's own comes later, and wins
	}
	if f.device == "" {
		return environment, nil
	}
	endpoint, named := f.Config.Devices[f.device]
	if !named {
		return nil, fmt.Errorf("%s names no device %q under devices", project.ConfigFile, f.device)
	}
	endpoint, err := endpoint.Expand(func(name string) (string, bool) {
		value := p.Environment.Get(name)
		return value, value != ""
	})
	if err != nil {
		return nil, err
	}
	capabilities, err := json.Marshal(endpoint.Capabilities)
	return append(environment, "APPIUM_URL="+endpoint.URL, "APPIUM_CAPABILITIES="+string(capabilities)), err
}

func (p Process) printExport(e *export.Export, out string) {
	say(p.Stdout, "Exported %s for %s to %s, in %s.", words.Count(len(e.Suite.Files), "flow"), e.Suite.Platform, out, words.Count(len(e.Files), "file"))
	say(p.Stdout, "Run them there with: %s\nThey need: %s", strings.Join(e.Target.Command, " "), e.Target.Needs)
	if needs := e.Needs(); len(needs) > 0 {
		say(p.Stdout, "Set in the environment: %s", strings.Join(needs, ", "))
	}
	if len(e.Unrecorded) > 0 {
		say(p.Stdout, "Not yet passed on %s, so exported with no ids and no check that each tap does something: %s", e.Suite.Platform, strings.Join(e.Unrecorded, ", "))
	}
}
