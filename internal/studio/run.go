package studio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// holds says where a run of a flow is to pause.
type holds struct {
	Name  string
	Lines []int
	// Next pauses it before its next step too.
	Next bool
}

func (s *Studio) hold(asked holds) (nothing, error) {
	file, err := s.pathOf(asked.Name)
	if err != nil {
		return nothing{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stepping, s.breakpoints = s.stepping || asked.Next, nil
	for _, line := range asked.Lines {
		s.breakpoints = append(s.breakpoints, runner.Breakpoint{File: file, Line: line})
	}
	return nothing{}, nil
}

// run runs a saved flow as the command line does, with its lock and its report.
func (s *Studio) run(asked holds) (nothing, error) {
	file, err := s.pathOf(asked.Name)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, s.job(running, func(ctx context.Context) error {
		if err := s.checkSaved(file); err != nil {
			return err
		}
		options := s.options
		options.Paths, options.Overseer = []string{file}, s
		plan, err := suite.Prepare(options)
		if err != nil {
			return err
		}
		s.setStepping(false)
		if _, err := s.hold(asked); err != nil {
			return err
		}
		if err := errors.Join(s.confineRuns(), s.letGo()); err != nil {
			return err
		}
		folder := plan.NewFolder()
		run, err := plan.Run(ctx, folder, follower{s})
		if run != nil {
			s.conclude(folder, run, &result{Verdict: suite.Verdict(run, err), Message: messageOf(run)})
		}
		return err
	})
}

func messageOf(run *trace.Run) string {
	i := slices.IndexFunc(run.Cases, func(c *trace.Case) bool { return c.Verdict() == run.Verdict() })
	if i < 0 {
		return run.Message()
	}
	return cmp.Or(run.Message(), run.Cases[i].Message())
}

// conclude shows a run's result, and the last picture that it took in place of the live screen.
func (s *Studio) conclude(folder suite.Folder, run *trace.Run, ended *result) {
	proposals, _ := review.Load(folder.Dir) // with none to read there are none to count
	ended.Run, ended.Changes = folder.ID, len(review.Group(proposals))
	last := &screenView{}
	for _, c := range run.Cases {
		if whole, err := run.Whole(c); err == nil {
			c = whole
		}
		for _, step := range slices.Backward(c.Steps) {
			picture, _ := s.read(filepath.Join(folder.Dir, cmp.Or(step.After, step.Before)))
			if size, _, err := image.DecodeConfig(bytes.NewReader(picture)); err == nil {
				last = &screenView{Size: [2]int{size.Width, size.Height}, Picture: picture}
				break
			}
		}
	}
	s.screens = nil
	s.update(func(now *state) {
		if last.ID, now.Result, now.Screen = now.Version, ended, last; last.Picture == nil {
			now.Screen = nil
		}
	})
}

func (s *Studio) setStepping(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stepping = on
}

// Decide makes the studio a runner.Overseer. It pauses after any failure, and where it was asked to.
func (s *Studio) Decide(ctx context.Context, m runner.Moment) (decision runner.Decision) {
	s.mu.Lock()
	pauses := m.Failed || s.stepping || m.Reaches(s.breakpoints)
	s.mu.Unlock()
	_ = s.show(ctx, m.Window, pauses) // the step reports what is wrong
	if !pauses {
		return decision
	}
	look := func() { _ = s.show(ctx, m.Window, false) }
	s.ask(ctx, question{Pause: &pause{m.Step, m.Failed, m.Points}}, look, func(given answer) error {
		switch given.Choice {
		case "continue", "step":
			s.setStepping(given.Choice == "step")
		case "skip":
			decision.Skip = true
		case "again":
			decision.Again = m.Failed
		case "point":
			_, target, err := s.picked(ctx, m.Window, given.Pick)
			if err != nil {
				return err
			}
			decision.Target = &target
		default:
			return fmt.Errorf("a paused run cannot %q", given.Choice)
		}
		return nil
	})
	return decision
}
