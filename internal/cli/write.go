package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

func (p Process) writeCommand() *cobra.Command {
	var (
		options    suite.Options
		commission suite.Commission
		common     runFlags
		out        output
	)
	cmd := &cobra.Command{
		Use:   `write "SENTENCE"`,
		Short: "Work a case out on the live app, and save it as a flow",
		Example: `  artemis write 'Log in as qa01, turn off push and check that it is off' --model openai/gpt-4.1-mini -e PASSWORD=...` + "\n" +
			`  artemis write "test login" --app com.example.shop`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New(`give the case as one argument in quotes, as in: artemis write 'Open Help and check that "FAQ" is shown'`)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := common.read(&options, cmp.Or(commission.Dir, ".")); err != nil {
				return err
			}
			commission.Sentence = args[0]
			commission.Dir = cmp.Or(commission.Dir, project.Relative(filepath.Join(options.Config.Dir, "flows")))
			if person := p.person(); person != nil {
				commission.Person = person
			}
			return p.write(cmd.Context(), options, commission, out)
		},
	}
	common.addFlags(cmd, &options)
	flags := cmd.Flags()
	flags.StringVar(&commission.Dir, "dir", "", "the folder to save the flow in (default: the project's flows)")
	flags.StringVar(&commission.Name, "name", "", "the flow's name (default: what the sentence does)")
	flags.BoolVarP(&commission.Agreed, "yes", "y", false, "accept the cases that a model plans for a request with no check")
	flags.BoolVar(&options.Record, "record", false, "take no steps from the project's locks or cache")
	out.addFlags(cmd)
	return cmd
}

type jsonWriting struct {
	Verdict    trace.Verdict   `json:"verdict"`
	Message    string          `json:"message,omitempty"`
	ModelCalls int             `json:"model_calls"`
	Report     string          `json:"report"`
	Trace      string          `json:"trace"`
	Flows      []suite.Written `json:"flows"`
}

func (p Process) write(ctx context.Context, options suite.Options, commission suite.Commission, out output) error {
	options.Environment, options.Version = p.Environment, version()
	display := p.display(out.verbose)
	display.Live = false // a question may come at any time
	session, err := suite.OpenSession(options, stepsOnly{report.NewTerminal(p.Stderr, display)})
	if err != nil {
		return err
	}
	flows, err := session.Write(ctx, commission)
	run, closing := session.Close()
	if err != nil && run != nil && len(run.Cases) == 0 && !errors.Is(err, suite.ErrNoDevice) && ctx.Err() == nil {
		return err // nothing ran
	}
	result := jsonWriting{
		Verdict: trace.Passed, Flows: append([]suite.Written{}, flows...), ModelCalls: run.ModelCalls(),
		Report: filepath.Join(session.Folder.Dir, report.PageName), Trace: filepath.Join(session.Folder.Dir, trace.FileName),
	}
	if err = errors.Join(err, closing); err != nil {
		result.Verdict, result.Message = trace.Error, session.Secrets().Mask(err.Error())
	}
	for _, written := range flows {
		if written.Verdict.Worse(result.Verdict) {
			result.Verdict, result.Message = written.Verdict, written.Message
		}
		showWritten(p.Stderr, written)
	}
	fmt.Fprintf(p.Stderr, "\n%s. Report: %s\n", words.Count(result.ModelCalls, "model call"), result.Report)
	if out.json {
		err = errors.Join(err, p.printJSON(result))
	}
	return exit(result.Verdict.ExitCode(), err)
}

// stepsOnly leaves out a run's summary, which would count a flow and its replay as two cases.
type stepsOnly struct{ *report.Terminal }

func (stepsOnly) RunEnded(*trace.Run) {}

func showWritten(out io.Writer, w suite.Written) {
	switch {
	case w.Path != "":
		say(out, "\nSaved %s and its lock. It has replayed from a fresh start with no model.", w.Path)
	case w.Draft != "":
		say(out, "\nTo review: %s\nIf %s is right, move it and its lock among your flows.", w.Message, w.Draft)
	default:
		say(out, "\nNothing was saved (%s). %s", w.Verdict, w.Message)
		return
	}
	for _, step := range w.Steps {
		say(out, "  %-8s %.2f  %s", step.Basis, step.Confidence, step.Step)
	}
	if w.Path != "" {
		command := "artemis run " + w.Path
		for _, name := range w.Needs {
			command += " -e " + name + "=…"
		}
		say(out, "Run it with: %s", command)
	}
}
