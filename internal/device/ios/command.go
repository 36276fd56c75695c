package ios

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/words"
)

const stopTime = 10 * time.Second

// Command is a program to run, with no shell.
type Command struct {
	Args []string // the program, then its arguments
	Env  []string // added to ours
	// Endless is set for a program that runs until it is stopped. Its standard output is dropped.
	Endless bool
}

// Runner runs a command until it or ctx ends, and gives its standard output. The error
// of a command that failed holds what it said.
type Runner func(ctx context.Context, command Command) ([]byte, error)

func run(ctx context.Context, command Command) ([]byte, error) {
	process := exec.CommandContext(ctx, command.Args[0], command.Args[1:]...)
	process.Env = append(os.Environ(), command.Env...)
	// An interrupt lets xcodebuild stop the tests that it runs.
	process.Cancel = func() error { return process.Process.Signal(os.Interrupt) }
	process.WaitDelay = stopTime
	shield(process)
	var output strings.Builder
	if !command.Endless {
		process.Stdout = &output
	}
	var complaint tail
	process.Stderr = &complaint
	err := process.Start()
	if err == nil {
		if command.Endless {
			defer tether(process)()
		}
		err = process.Wait()
	}
	switch {
	case err == nil:
		return []byte(output.String()), nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, err
	}
	return nil, fmt.Errorf("%s: %w: %s", command.Args[0], err, words.Tidy(strings.ToValidUTF8(string(complaint), "")))
}

// tail keeps the end of what is written to it, where a tool says why it failed.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 800
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(data), nil
}
