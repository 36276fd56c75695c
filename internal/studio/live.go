package studio

import (
	"context"
	"errors"
	"os"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/suite"
)

// bench is an app that is open for steps one at a time. Its trace is not a run of the
// project's, and goes with it.
type bench struct {
	session *suite.Session
	live    *runner.Live
}

type launchRequest struct {
	document
	// Play runs the flow's steps first, so that recording goes on from their end.
	Play bool
}

func (s *Studio) launch(asked launchRequest) (nothing, error) {
	f, err := s.draft(asked.document)
	if err != nil {
		return nothing{}, err
	}
	l, err := project.ReadLock(f.File)
	if err != nil {
		return nothing{}, err
	}
	if f.After = nil; !asked.Play {
		f.Before, f.Steps = nil, nil
	}
	f.Assert = nil // recorded steps come before the final checks
	return nothing{}, s.job(launching, func(ctx context.Context) (err error) {
		if err := s.letGo(); err != nil {
			return err
		}
		options, b := s.options, &bench{}
		if options.Out, err = os.MkdirTemp("", "artemis-studio-"); err != nil {
			return err
		}
		if b.session, err = suite.OpenSession(options, follower{s}); err != nil {
			return errors.Join(err, os.RemoveAll(options.Out))
		}
		s.bench = b
		// With a Live, the error is a step that failed, which the pages have been shown.
		if b.live, err = b.session.StartFrom(ctx, f, l); b.live == nil {
			return errors.Join(err, s.letGo())
		}
		s.update(func(now *state) { now.Live = true })
		return s.show(ctx, b.live.Window(), true)
	})
}

// letGo closes the app and its device, if one is open. The caller has the turn.
func (s *Studio) letGo() error {
	b := s.bench
	if s.bench, s.screens = nil, nil; b == nil {
		return nil
	}
	if b.live != nil {
		b.live.Close()
	}
	s.update(func(now *state) { now.Live, now.Screen = false, nil })
	_, err := b.session.Close()
	return errors.Join(err, os.RemoveAll(b.session.Folder.Dir))
}

// look shows what the app has done by itself, unless the device is in use.
func (s *Studio) look(nothing) (nothing, error) {
	if s.turn.TryLock() {
		defer s.turn.Unlock()
		if s.bench != nil {
			_ = s.show(s.ctx, s.bench.live.Window(), false) // the next step reports what is wrong
		}
	}
	return nothing{}, nil
}
