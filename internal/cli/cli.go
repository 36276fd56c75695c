// Package cli is the command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/words"
)

// The exit codes besides 0.
const (
	exitFailed   = 1 // the app did not do what the case says
	exitBadInput = 2 // nothing ran
	exitUnjudged = 3
)

// Process is all that a command takes from the process it runs in.
type Process struct {
	Args           []string
	Stdin          io.Reader // nil unless a person is there to answer
	Input          io.Reader // standard input, whoever is there
	Stdout, Stderr io.Writer
	Environment    suite.Environment
}

// ThisProcess gives the real one.
func ThisProcess() Process {
	p := Process{Args: os.Args[1:], Input: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Environment: os.Environ()}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		p.Stdin = os.Stdin
	}
	return p
}

// exitError gives an error an exit code other than exitBadInput. With no cause it prints nothing.
type exitError struct {
	code  int
	cause error
}

func (e *exitError) Error() string { return fmt.Sprint(e.cause) }

func exit(code int, cause error) error {
	if code == 0 && cause == nil {
		return nil
	}
	return &exitError{code, cause}
}

// Main runs one command and gives its exit code. The first Ctrl-C ends a run in good
// order; a second ends the process.
func Main(p Process) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop)

	root := &cobra.Command{
		Use:           "artemis",
		Short:         "Test mobile apps from cases in plain English or Chinese",
		Example:       "  artemis demo\n  artemis init --app https://shop.example\n  artemis run flows",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w. See %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(p.runCommand(), p.writeCommand(), p.exploreCommand(), p.mapCommand(), p.acceptCommand(), p.reportCommand(), p.findingsCommand(), p.studioCommand(), p.checkCommand(), p.inspectCommand(), p.importCommand(), p.exportCommand(), p.initCommand(), p.devicesCommand(), p.doctorCommand(), p.mcpCommand(), p.demoCommand())
	root.SetArgs(p.Args)
	root.SetOut(p.Stdout)
	root.SetErr(p.Stderr)
	return p.conclude(root.ExecuteContext(ctx))
}

// conclude is the one place where an error is printed and becomes an exit code.
func (p Process) conclude(err error) int {
	if err == nil {
		return 0
	}
	code := exitBadInput
	if e, ok := errors.AsType[*exitError](err); ok {
		code, err = e.code, e.cause
	}
	if faults, ok := errors.AsType[flow.Faults](err); ok {
		fmt.Fprintln(p.Stderr, words.Printable(faults.Error()))
	} else if err != nil {
		fmt.Fprintln(p.Stderr, "artemis:", words.Printable(err.Error()))
	}
	return code
}

// release is set by the build of a release.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	} else if release == "" {
		return "dev"
	}
	return release
}
