package suite

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/guided"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

const longestFlowName = 80

// Person answers the questions that come up while a flow is written.
type Person = guided.Person

// Commission asks for flows to be written.
type Commission struct {
	Sentence string
	Name     string // of the flow; by default what its sentence does
	Dir      string // where flows are saved
	// Person is nil when nobody is there to ask.
	Person Person
	// Agreed accepts, unseen, the cases that a model plans for a request with no check.
	Agreed bool
}

// Written is what became of one case of a commission.
type Written struct {
	Name     string        `json:"name"`
	Kind     string        `json:"kind"`
	Sentence string        `json:"sentence"`
	Verdict  trace.Verdict `json:"verdict"`
	Message  string        `json:"message,omitempty"`
	// Path is the saved flow. Draft is one that has replayed and awaits review, in the run's folder.
	Path  string `json:"path,omitempty"`
	Draft string `json:"draft,omitempty"`
	// Needs names the variables that a run of it must be given.
	Needs []string      `json:"needs,omitempty"`
	Steps []guided.Mark `json:"steps"`
}

// Write works a sentence out on the live app, and saves each flow that it comes to once that
// has replayed from a fresh start with no model. With an error it gives the cases before it.
func (s *Session) Write(ctx context.Context, c Commission) ([]Written, error) {
	sentence := s.withoutPasswords(strings.TrimSpace(c.Sentence))
	whole := &flow.Flow{File: "the sentence", Steps: []flow.Step{{Action: flow.Sentence, Arg: sentence, Line: 1}}}
	if unset := s.plan.unset(whole); len(unset) > 0 {
		return nil, errors.New(unset[0].Message)
	}
	guide := s.plan.guide
	guide.Person = c.Person
	writing, err := guide.Write(sentence, c.Agreed)
	if err != nil {
		return nil, err
	}
	var all []Written
	for i := 0; i < len(writing.Outlines) && ctx.Err() == nil; i++ {
		written, err := s.writeCase(ctx, c, writing, i)
		if err != nil {
			return all, err
		}
		if all = append(all, written); written.Path+written.Draft == "" && i == 0 {
			break // a negative path says nothing where the main one does not work
		}
	}
	return all, ctx.Err()
}

// withoutPasswords puts a variable in place of each password that a sentence spells out.
func (s *Session) withoutPasswords(sentence string) string {
	template, passwords := flow.HidePasswords(sentence)
	var renames []string
	for _, password := range passwords {
		s.plan.secrets.Add(password.Value)
		name := s.secretVariable(password.Value, func(name string) bool { return strings.Contains(sentence, "${"+name+"}") })
		renames = append(renames, "${"+password.Name+"}", "${"+name+"}")
	}
	return strings.NewReplacer(renames...).Replace(template)
}

func (s *Session) writeCase(ctx context.Context, c Commission, writing *guided.Writing, n int) (Written, error) {
	named := func() string {
		if o := writing.Outlines[n]; n > 0 || c.Name == "" {
			return cmp.Or(o.Name, words.Shorten(words.Tidy(o.Sentence), longestFlowName))
		}
		return c.Name
	}
	worker := writing.NewCase()
	worked, err := s.workOut(ctx, &flow.Flow{File: filepath.Join(c.Dir, project.Stem(named())+".yaml"), Name: named()}, writing.Outlines[n].Sentence, worker)
	if err != nil {
		return Written{}, err
	}
	for name, value := range writing.Told {
		s.give(name, value)
	}
	outline := writing.Outlines[n]
	w := Written{
		Name: named(), Kind: outline.Kind, Sentence: outline.Sentence, Verdict: worked.Verdict(), Message: worked.Message(),
		Steps: append([]guided.Mark{}, worker.Draft(true).Marks...),
	}
	if !worker.Complete() || !w.Verdict.Green() && w.Verdict != trace.Review {
		return w, nil
	}
	if !writing.Agreed && w.Verdict.Green() {
		w.Verdict, w.Message = trace.Review, "The request does not say what should be seen, so a model chose the check. Read the draft, or accept such plans with --yes."
	}
	return w, s.save(ctx, c.Dir, worker, &w)
}

// workOut runs a sentence as a case of its own.
func (s *Session) workOut(ctx context.Context, f *flow.Flow, sentence string, worker *guided.Case) (*trace.Case, error) {
	c, err := s.begin(ctx, f, nil)
	if err != nil {
		return nil, err
	}
	c.Resolver = worker
	live, err := runner.Start(ctx, c)
	if err == nil {
		_, err = live.Do(ctx, flow.Step{Action: flow.Sentence, Arg: sentence})
	}
	if err == nil {
		_ = live.Finish(ctx) // the case's verdict says what went wrong, here and above
	}
	return live.Close(), nil
}

// save keeps the flow without its detours, or with them if it replays only so.
func (s *Session) save(ctx context.Context, dir string, worker *guided.Case, w *Written) error {
	path := &w.Path
	if w.Verdict == trace.Review {
		dir, path = filepath.Join(s.Folder.Dir, "drafts"), &w.Draft
	}
	drafts := slices.CompactFunc([]guided.Draft{worker.Draft(false), worker.Draft(true)}, func(a, b guided.Draft) bool { return len(a.Steps) == len(b.Steps) })
	var kept Kept
	for _, draft := range drafts {
		f := &flow.Flow{Name: w.Name, App: s.plan.AppToWrite(dir), Steps: draft.Steps}
		if w.Name != w.Sentence {
			f.Comment = w.Sentence
		}
		var err error
		if kept, err = s.Keep(ctx, dir, f, draft.Stages...); err != nil {
			return err
		}
		if *path, w.Needs, w.Steps = kept.Path, kept.Needs, draft.Marks; kept.Path != "" {
			return nil
		}
	}
	w.Verdict, w.Message = trace.Error, "The steps worked once, and not again from a fresh start, so nothing was saved. "+kept.Case.Message()+
		" If the case creates something, put ${unique} in its name."
	return nil
}

// AppToWrite gives the app that a flow in dir should name: none that the project names already,
// nor an address that holds a password.
func (o Options) AppToWrite(dir string) flow.App {
	app := o.App
	address, err := url.Parse(app)
	if app == "" || slices.Contains(slices.Collect(maps.Values(o.Config.App)), app) || err == nil && address.User != nil {
		return nil
	}
	if !strings.Contains(app, "://") && !filepath.IsAbs(app) && isFile(app) {
		app = project.PathFrom(dir, app)
	}
	return flow.App{"": flow.Literal(app)}
}
