package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// stepping is what the flags of run ask of a person at the terminal.
type stepping struct {
	everyStep, onFailure bool
	places               []string
}

func (s *stepping) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.everyStep, "step", false, "pause before each step, and after a failure")
	cmd.Flags().StringArrayVar(&s.places, "break", nil, "pause at LINE or FLOW:LINE, and after a failure")
	cmd.Flags().BoolVar(&s.onFailure, "pause-on-failure", false, "pause after a failure, to point at the right element or go on")
}

// overseer gives nil when nobody asked to step in. Stop ends the run.
func (s stepping) overseer(p Process, stop func()) (runner.Overseer, error) {
	if !s.everyStep && !s.onFailure && len(s.places) == 0 {
		return nil, nil
	}
	if p.Stdin == nil {
		return nil, errors.New("--step, --break and --pause-on-failure need a terminal, and there is none")
	}
	person := &stepper{out: p.Stderr, answers: bufio.NewReader(p.Stdin), stop: stop, everyStep: s.everyStep}
	for _, place := range s.places {
		at := strings.LastIndex(place, ":")
		line, err := strconv.Atoi(place[at+1:])
		if err != nil || line < 1 {
			return nil, fmt.Errorf("--break takes LINE or FLOW:LINE, not %q", place)
		}
		person.breakpoints = append(person.breakpoints, runner.Breakpoint{File: place[:max(at, 0)], Line: line})
	}
	return person, nil
}

// stepper is a person at a terminal, as a runner.Overseer.
type stepper struct {
	out         io.Writer
	answers     *bufio.Reader
	stop        func()
	everyStep   bool
	breakpoints []runner.Breakpoint
}

func (s *stepper) Decide(ctx context.Context, m runner.Moment) runner.Decision {
	if !m.Failed && !s.everyStep && !m.Reaches(s.breakpoints) {
		return runner.Decision{}
	}
	choices := "Enter: run it · c: continue · s: skip"
	say(s.out, "‖ %s  %s", m.Step.Place(), m.Step.Text)
	if m.Step.Reason != "" {
		say(s.out, "  Reason: %s", m.Step.Reason)
	}
	if m.Failed {
		choices = "Enter: let it fail · r: run it again · s: go on regardless"
		say(s.out, "  %s", m.Step.Message)
	}
	var listed *screen.Snapshot
	for {
		fmt.Fprintf(s.out, "  %s · l: list the screen · q: stop > ", choices)
		answer := s.answer(ctx)
		switch number, err := strconv.Atoi(answer); {
		case answer == "":
			s.everyStep = s.everyStep || !m.Failed
			return runner.Decision{}
		case answer == "c":
			s.everyStep = false
			return runner.Decision{}
		case answer == "s":
			return runner.Decision{Skip: true}
		case answer == "r" && m.Failed:
			return runner.Decision{Again: true}
		case answer == "q":
			s.stop()
			return runner.Decision{}
		case answer == "l":
			listed = s.list(ctx, m)
		case err == nil && listed != nil && m.Points:
			if i := slices.IndexFunc(listed.Listed(), func(e *screen.Element) bool { return e.Number == number }); i >= 0 {
				return runner.Decision{Target: new(locate.Describe(listed, listed.Listed()[i]))}
			}
			say(s.out, "  The screen has no element %d.", number)
		}
	}
}

func (s *stepper) list(ctx context.Context, m runner.Moment) *screen.Snapshot {
	seen, err := m.Glimpse(ctx, true)
	if err != nil {
		say(s.out, "  %s", m.Mask(err.Error()))
		return nil
	}
	say(s.out, "%s", m.Mask(strings.TrimSpace(seen.Snapshot.Text())))
	if m.Points {
		say(s.out, "  Type an element's number to have the step take that one.")
	}
	return seen.Snapshot
}

// answer is "q" once the input or the run has ended.
func (s *stepper) answer(ctx context.Context) string {
	typed, err := await(ctx, func() string {
		line, err := s.answers.ReadString('\n')
		if err != nil {
			return "q"
		}
		return words.Fold(line)
	})
	if err != nil {
		return "q"
	}
	return typed
}
