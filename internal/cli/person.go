package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/artemis/artemis/internal/words"
)

// person is whoever is at the terminal, as a suite.Person.
type person struct {
	in      io.Reader
	answers *bufio.Reader
	out     io.Writer
}

// person gives nil when nobody is there.
func (p Process) person() *person {
	if p.Stdin == nil {
		return nil
	}
	return &person{in: p.Stdin, answers: bufio.NewReader(p.Stdin), out: p.Stderr}
}

func (a *person) Tell(ctx context.Context, question string, secret bool) (string, error) {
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

func (a *person) Approve(ctx context.Context, question string, things []string) (bool, error) {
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
