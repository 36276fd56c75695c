package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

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
			if p.Stdin != nil {
				commission.Person = &author{in: p.Stdin, answers: bufio.NewReader(p.Stdin), out: p.Stderr}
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
	width := p.terminalWidth()
	session, err := suite.OpenSession(options, stepsOnly{report.NewTerminal(p.Stderr, report.Options{
		Colour: width > 0 && p.Environment.Get("NO_COLOR") == "", Verbose: out.verbose, Width: min(width, 110),
	})})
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
	fmt.Fprintf(p.Stderr, "\n%s. Report: %s\n", plural(result.ModelCalls, "model call"), result.Report)
	if out.json {
		err = errors.Join(err, p.printJSON(result))
	}
	return exit(result.Verdict.ExitCode(), err)
}

// stepsOnly leaves out a run's summary, which would count a flow and its replay as two cases.
type stepsOnly struct{ *report.Terminal }

func (stepsOnly) RunEnded(*trace.Run) {}

func showWritten(out io.Writer, w suite.Written) {
	say := func(format string, args ...any) { fmt.Fprintln(out, words.Printable(fmt.Sprintf(format, args...))) }
	switch {
	case w.Path != "":
		say("\nSaved %s and its lock. It has replayed from a fresh start with no model.", w.Path)
	case w.Draft != "":
		say("\nTo review: %s\nIf %s is right, move it and its lock among your flows.", w.Message, w.Draft)
	default:
		say("\nNothing was saved (%s). %s", w.Verdict, w.Message)
		return
	}
	for _, step := range w.Steps {
		say("  %-8s %.2f  %s", step.Basis, step.Confidence, step.Step)
	}
	if w.Path != "" {
		command := "artemis run " + w.Path
		for _, name := range w.Needs {
			command += " -e " + name + "=…"
		}
		say("Run it with: %s", command)
	}
}

// author is a person at a terminal, as a suite.Person.
type author struct {
	in      io.Reader
	answers *bufio.Reader
	out     io.Writer
}

func (a *author) Tell(ctx context.Context, question string, secret bool) (string, error) {
	fmt.Fprint(a.out, "? ", words.Printable(question), " ")
	terminal, isFile := a.in.(*os.File)
	if !secret || !isFile {
		return await(ctx, func() string {
			line, _ := a.answers.ReadString('\n') // the end of input is no answer
			return strings.TrimRight(line, "\r\n")
		})
	}
	descriptor := int(terminal.Fd())
	if state, err := term.GetState(descriptor); err == nil {
		defer func() { _ = term.Restore(descriptor, state) }() // Ctrl-C must not leave the echo off
	}
	defer fmt.Fprintln(a.out)
	return await(ctx, func() string {
		typed, _ := term.ReadPassword(descriptor) // as above
		return string(typed)
	})
}

func (a *author) Approve(ctx context.Context, question string, things []string) (bool, error) {
	for _, thing := range things {
		fmt.Fprintln(a.out, "    "+words.Printable(thing))
	}
	answer, err := a.Tell(ctx, question+" [y/N]", false)
	return strings.HasPrefix(words.Fold(answer), "y"), err
}

// await gives what a read gives, unless the command is interrupted first.
func await(ctx context.Context, read func() string) (string, error) {
	answer := make(chan string, 1)
	go func() { answer <- read() }()
	select {
	case text := <-answer:
		return text, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
