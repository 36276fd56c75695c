package studio

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/guided"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// plan is a list of things for a person to confirm.
type plan struct {
	Question string     `json:"question"`
	Items    []planItem `json:"items"`
}

// planItem is a case that a model has planned, which a person may edit, or else just a text.
type planItem struct {
	Name string `json:"name,omitempty"`
	Kind string `json:"kind,omitempty"`
	Text string `json:"text"`
}

// fact is something that only the author of a case knows.
type fact struct {
	Question string `json:"question"`
	Secret   bool   `json:"secret"`
}

// author is the person at the page, as a suite.Person.
type author struct {
	*Studio
	// edited has the cases of a plan that they changed, which are then their own.
	edited []planItem
}

func (a *author) Tell(ctx context.Context, asked string, secret bool) (told string, err error) {
	a.ask(ctx, question{Fact: &fact{asked, secret}}, nil, func(given answer) error {
		told = given.Text
		return nil
	})
	return told, ctx.Err()
}

func (a *author) Approve(ctx context.Context, asked string, things []string) (approved bool, err error) {
	p := &plan{Question: asked}
	for _, thing := range things {
		p.Items = append(p.Items, itemOf(thing))
	}
	a.ask(ctx, question{Plan: p}, nil, func(given answer) error {
		if approved = given.Choice == "yes"; given.Choice == "edit" {
			a.edited = given.Items
		}
		return nil
	})
	return approved, ctx.Err()
}

func itemOf(thing string) planItem {
	for _, kind := range []string{guided.MainPath, guided.NegativePath} {
		if name, sentence, is := strings.Cut(thing, " ("+kind+"): "); is {
			return planItem{name, kind, sentence}
		}
	}
	return planItem{Text: thing}
}

// onlooker shows the screen at each step, and alters nothing.
type onlooker struct{ *Studio }

func (o onlooker) Decide(ctx context.Context, m runner.Moment) runner.Decision {
	_ = o.show(ctx, m.Window, false) // the step reports what is wrong
	return runner.Decision{}
}

type writeRequest struct{ Sentence string }

// write does what artemis write does.
func (s *Studio) write(asked writeRequest) (nothing, error) {
	dir, err := s.pathOf(flowsFolder)
	if err != nil {
		return nothing{}, err
	}
	if strings.TrimSpace(asked.Sentence) == "" {
		return nothing{}, errors.New("say what the flow should do")
	}
	return nothing{}, s.job(writing, func(ctx context.Context) error {
		if err := errors.Join(s.confineRuns(), s.letGo()); err != nil {
			return err
		}
		options := s.options
		options.Overseer = onlooker{s}
		session, err := suite.OpenSession(options, follower{s})
		if err != nil {
			return err
		}
		written, err := s.commission(ctx, session, suite.Commission{Sentence: asked.Sentence, Dir: dir})
		if err != nil {
			err = errors.New(session.Secrets().Mask(err.Error()))
		}
		given := session.HidePasswords(&flow.Flow{})
		s.update(func(*state) { maps.Copy(s.given, given) })
		run, closing := session.Close()
		if err = errors.Join(err, closing); len(written) > 0 {
			s.conclude(session.Folder, run, s.resultOf(written, session.Folder, err))
		}
		return err
	})
}

func (s *Studio) commission(ctx context.Context, session *suite.Session, c suite.Commission) ([]suite.Written, error) {
	person := &author{Studio: s}
	c.Person = person
	written, err := session.Write(ctx, c)
	if len(person.edited) > 0 {
		written = nil // all that it says is that the plan was not taken
	}
	for _, item := range person.edited {
		if c.Name, c.Sentence = item.Name, item.Text; err == nil && strings.TrimSpace(item.Text) != "" {
			var more []suite.Written
			more, err = s.commission(ctx, session, c)
			written = append(written, more...)
		}
	}
	return written, err
}

// resultOf names each flow from the project's folder, and each draft from the run's.
func (s *Studio) resultOf(written []suite.Written, folder suite.Folder, err error) *result {
	ended := &result{Verdict: trace.Passed, Written: written}
	if err != nil {
		ended.Verdict = trace.Error
	}
	for i, w := range written {
		if w.Verdict.Worse(ended.Verdict) {
			ended.Verdict = w.Verdict
		}
		if w.Path != "" {
			written[i].Path, _ = s.nameOf(w.Path) // its folder is within the project
		}
		if w.Draft != "" {
			written[i].Draft, _ = filepath.Rel(folder.Dir, w.Draft) // it was made from that path
		}
	}
	return ended
}
