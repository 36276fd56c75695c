package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

func (p Process) exploreCommand() *cobra.Command {
	var (
		options      suite.Options
		asked        suite.ExploreOptions
		out          output
		common       runFlags
		limit, reset string
	)
	cmd := &cobra.Command{
		Use:   "explore [APP]",
		Short: "Crawl an app, map it, and save each fault as the shortest flow that shows it",
		Example: "  artemis explore http://localhost:3000\n  artemis explore build/app.apk --setup flows/sign-in.yaml -e PASSWORD=...\n" +
			"  artemis explore com.example.shop --allow delete --deny 'Settings->Sync'",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if err := common.read(&options, "."); err != nil {
				return err
			}
			if asked.Crawl.Time, err = flow.ParseDuration(limit); err != nil {
				return fmt.Errorf("--time: %w", err)
			}
			switch asked.Reset = flow.Reset(reset); {
			case len(args) == 1 && options.App != "":
				return errors.New("name the app once: as the argument, or with --app")
			case asked.Crawl.Actions < 1 || asked.Crawl.Screens < 1 || asked.Crawl.Time <= 0:
				return errors.New("--actions, --screens and --time must be above 0")
			case reset != "" && asked.Reset != flow.ResetClear && asked.Reset != flow.ResetRestart:
				return errors.New("--reset is clear or restart")
			case asked.Resume != "" && options.Out != "" && options.Out != asked.Resume:
				return errors.New("--resume goes on in the folder that it names, so --out cannot name another")
			case len(args) == 1:
				options.App = args[0]
			}
			return p.explore(cmd.Context(), options, asked, out)
		},
	}
	common.addFlags(cmd, &options)
	flags := cmd.Flags()
	flags.Lookup("model").Usage = "a model that names screens, ranks controls and fills forms, as PROVIDER/NAME"
	flags.StringVar(&asked.Crawl.Goal, "goal", "", "steer towards this, and stop there")
	flags.IntVar(&asked.Crawl.Actions, "actions", explore.DefaultActions, "stop after this many actions")
	flags.IntVar(&asked.Crawl.Screens, "screens", explore.DefaultScreens, "stop after this many screens")
	flags.StringVar(&limit, "time", fmt.Sprint(explore.DefaultTime.Minutes(), "m"), "stop crawling after this long")
	flags.Uint64Var(&asked.Crawl.Seed, "seed", 1, "the same seed makes the same choices on the same app")
	flags.StringVar(&asked.SetUp, "setup", "", "a flow to run after each launch, such as one that signs in")
	flags.StringVar(&reset, "reset", "", "clear wipes the app's data at each launch, and restart does not")
	flags.StringArrayVar(&asked.Allow, "allow", nil, "let it try pay, delete, send, sign-out, leave, confirm, password, language, a LABEL or SCREEN->LABEL")
	flags.StringArrayVar(&asked.Deny, "deny", nil, "keep it from a LABEL, SCREEN->LABEL or SCREEN->*")
	flags.StringVar(&asked.Build, "build", "", "the name of this build in the map (default: the last one named)")
	flags.StringVar(&asked.Resume, "resume", "", "go on with the exploration in this run folder")
	out.addFlags(cmd)
	flags.Lookup("verbose").Usage = "show each action"
	return cmd
}

func (p Process) explore(ctx context.Context, options suite.Options, asked suite.ExploreOptions, out output) error {
	options.Environment, options.Version = p.Environment, version()
	shown := report.NewCrawl(p.Stderr, p.display(out.verbose))
	asked.Crawl.Watch = func(e explore.Event) {
		switch {
		case e.NewScreen != "":
			shown.Reached(e.Actions, e.NewScreen)
		case e.Finding != "":
			shown.Met(e.Finding)
		case e.Proving != "":
			shown.Doing(e.Actions, e.Screens, "reproducing: "+e.Proving)
		case e.On != "":
			shown.Doing(e.Actions, e.Screens, e.Step+"  on "+e.On)
		default:
			shown.Doing(e.Actions, e.Screens, e.Step)
		}
	}
	explored, err := suite.Explore(ctx, options, asked)
	if explored == nil {
		return err
	}
	shown.Ended(explored.Exploration, explored.Folder.Dir)
	if out.json {
		err = errors.Join(err, p.printJSON(report.SummariseExploration(explored.Exploration, explored.Folder.Dir)))
	}
	verdict := explored.Verdict()
	if err != nil && verdict.Green() {
		verdict = trace.Error
	}
	return exit(verdict.ExitCode(), err)
}
