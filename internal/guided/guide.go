// Package guided works a case in prose out on the live app. Code parts it into stages. For
// each it tries rules, then what has worked before, then a model. Whatever proposes a step,
// the same guards pass it, the engine runs it, and code alone says when a stage is done.
package guided

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// Model is what the roles ask. A *model.Client is one.
type Model interface {
	Ask(ctx context.Context, question model.Question, record func(trace.ModelCall)) (model.Answer, error)
	Name(role string) string
}

// Person answers what only the author of a case can.
type Person interface {
	// Tell asks for a missing fact. An empty answer leaves it missing.
	Tell(ctx context.Context, question string, secret bool) (string, error)
	// Approve asks whether the things listed are right.
	Approve(ctx context.Context, question string, things []string) (bool, error)
}

// Guide is what the cases of a run share. Every field may be left empty.
type Guide struct {
	Model  Model
	Person Person
	// Navigator is asked first for a stage that is no direct form.
	Navigator Navigator
	// Sources are asked in order for a stage that no rule carries out, then Cache, then Model.
	Sources []Source
	Cache   *Cache
	// Anew has the cache written and not read.
	Anew   bool
	Finder locate.Finder
}

// Case resolves the sentences of one case, in order. It is a runner.Resolver.
type Case struct {
	Guide
	wording

	stage    runner.Stage
	sentence string
	clauses  []*clause
	app      string           // the app in front at the first look
	now      *screen.Snapshot // the latest look
	stages   []*progress      // those begun
	doubts   []*doubt
	facts    []string // what the person told
	proven   bool     // a check has held that did not hold before

	moves  []move  // decided for the present screen, and not yet made
	claims []claim // generated, and not yet checked
	sights sights

	writing  *Writing // nil in a run
	inferred bool     // the sentence is a model's, and not the author's
	complete bool     // every stage of the latest sentence was gone through
}

// NewCase starts a case.
func (g Guide) NewCase() *Case { return &Case{Guide: g} }

// refusal is why a proposal was not run. The model is told, and may try once more.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

func isRefusal(err error) bool {
	_, refused := errors.AsType[refusal](err)
	return refused || errors.Is(err, runner.ErrRefused)
}

func review(format string, args ...any) error { return runner.Doubt(fmt.Sprintf(format, args...)) }

// Resolve carries a sentence out, stage by stage.
func (k *Case) Resolve(ctx context.Context, request runner.Request, stage runner.Stage) (err error) {
	k.stage, k.wording = stage, newWording(stage, k.Finder)
	k.sentence, k.moves, k.claims = request.Sentence, nil, nil
	if k.writing != nil {
		if request.MustCheck, err = true, k.outline(ctx); err != nil {
			return err
		}
	}
	if k.clauses, err = split(k.sentence, request.CheckOnly); err != nil {
		return err
	}
	if request.MustCheck && !slices.ContainsFunc(k.clauses, func(c *clause) bool { return c.isCheck }) && !k.proven {
		return errors.New(`the case does not check its result: end the sentence with what should be seen, as in: and check that "Saved" is shown`)
	}
	if err := k.look(ctx); err != nil {
		return err
	}
	for _, c := range k.clauses {
		p := k.begin(c)
		if c.isCheck {
			err = k.check(ctx, p)
		} else {
			err = k.act(ctx, p)
		}
		if err != nil {
			return err
		}
	}
	if k.complete = true; request.MustCheck && !k.proven && slices.ContainsFunc(k.stages, func(p *progress) bool { return !p.isCheck }) {
		return review("every check of the case held before its steps too, so none shows that they worked: " +
			`check something that they bring about, or write "still"`)
	}
	return k.closeDoubts(ctx, request.Next)
}

// Ended keeps what worked in the cache, or takes out what was used and did not.
func (k *Case) Ended(green bool) {
	for _, p := range k.stages {
		switch {
		case k.Cache == nil:
		case !green && p.drewOn(k.Cache.Name()):
			k.Cache.evict(p.key, p.start)
		case green && p.drewOn(byModel):
			k.Cache.put(p.key, p.start, p.locked())
		}
	}
	if k.Cache != nil {
		k.Cache.save()
	}
}

func (k *Case) look(ctx context.Context) (err error) {
	if k.now, err = k.stage.Look(ctx); err == nil && k.app == "" {
		k.app = k.now.App
	}
	return err
}

// ask puts a question to a role's model, with every secret masked.
func (k *Case) ask(ctx context.Context, question model.Question, about string) (model.Answer, error) {
	if k.Model == nil {
		return nil, fmt.Errorf("%q needs a model here, and none is named: give one with --model", about)
	}
	question.Prompt = k.stage.Mask(question.Prompt)
	return k.Model.Ask(ctx, question, k.stage.Called)
}

// text is all that the author has said: the sentence, and the facts told since.
func (k *Case) text() string { return strings.Join(append([]string{k.sentence}, k.facts...), "\n") }

// tokens are those of the whole sentence.
func (k *Case) tokens() (all []token) {
	for _, c := range k.clauses {
		all = append(all, c.tokens...)
	}
	return all
}

// following gives the clauses after one that are of its kind, up to the first that is not.
func (k *Case) following(c *clause, most int) []*clause {
	rest := k.clauses[c.number:]
	if end := slices.IndexFunc(rest, func(next *clause) bool { return next.isCheck != c.isCheck || next.leadsIn }); end >= 0 {
		rest = rest[:end]
	}
	return rest[:min(len(rest), most)]
}
