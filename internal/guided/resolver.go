// Package guided works a free sentence out on the live app. Code parts the sentence into
// clauses and lists the steps that could serve each; a model picks among them; the engine
// runs them; and code alone says when a clause has been carried out.
package guided

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

const (
	stepsPerClause       = 8
	questionsPerSentence = 40
)

// NewResolver gives a resolver that asks the model.
func NewResolver(client *model.Client) runner.Resolver { return resolver{client} }

type resolver struct{ client *model.Client }

// attempt is the work on one sentence.
type attempt struct {
	client *model.Client
	stage  runner.Stage

	questions int
	history   []string           // the steps done, as the model wrote them
	screens   []*screen.Snapshot // each screen on which a step was taken
	touched   *screen.Element    // what the last step worked
	doubt     *doubt
}

// doubt is a clause that only the model says was carried out. The next clause settles it
// by finding something that was not there before.
type doubt struct {
	before *screen.Snapshot
	err    error
}

// refusal is why a proposal was not run. The model is told, and may try once more.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

func (r resolver) Resolve(ctx context.Context, request runner.Request, stage runner.Stage) error {
	clauses, err := split(request.Sentence, request.CheckOnly)
	if err != nil {
		return err
	}
	if request.MustCheck && !clauses[len(clauses)-1].isCheck {
		return errors.New(`the case does not check its result: end the sentence with what should be seen, as in: and check that "Saved" is shown`)
	}
	a := &attempt{client: r.client, stage: stage}
	for i, c := range clauses {
		if c.isCheck {
			err = a.check(ctx, c)
		} else {
			err = a.act(ctx, c, clauses[i+1:])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) look(ctx context.Context, c *clause) (*view, error) {
	snapshot, err := a.stage.Look(ctx)
	if err != nil {
		return nil, err
	}
	return newView(snapshot, a.stage, c), nil
}

// choose has the model pick a move and carries it out. A refused move gets its reason and one more try.
func (a *attempt) choose(ctx context.Context, m *menu, carryOut func(move) error) (move, error) {
	var reasons []string
	for range 2 {
		if a.questions++; a.questions > questionsPerSentence {
			return move{}, fmt.Errorf("the sentence took more than %d questions to the model: write it as several steps", questionsPerSentence)
		}
		answer, err := a.client.Ask(ctx, m.question(a.history, strings.Join(reasons, "; ")), a.stage.Called)
		if err != nil {
			return move{}, err
		}
		picked, err := m.find(answer)
		if err == nil && picked.action == stuck {
			return move{}, fmt.Errorf("the model found no step for %q on this screen", m.clause)
		}
		if err == nil {
			err = carryOut(picked)
		}
		if _, refused := errors.AsType[refusal](err); !refused && !errors.Is(err, runner.ErrRefused) {
			return picked, err
		}
		reasons = append(reasons, a.stage.Mask(err.Error()))
		if len(m.moves) > 2 {
			m.moves = slices.DeleteFunc(m.moves, func(each move) bool { return each == picked })
		}
	}
	return move{}, fmt.Errorf("the model found no step for %q that could be trusted: %s", m.clause, strings.Join(slices.Compact(reasons), "; "))
}

// run hands the steps of a move to the engine. Its verdict is final.
func (a *attempt) run(ctx context.Context, m *menu, picked move, steps ...flow.Step) error {
	for _, step := range steps {
		if err := a.stage.Do(ctx, step); err != nil {
			return err
		}
	}
	entry, _, _ := strings.Cut(m.spell(picked), fmt.Sprintf(" [%d]", picked.number))
	if picked.text != "" {
		entry += fmt.Sprintf(" %q", a.stage.Mask(picked.text))
	}
	a.history, a.screens = append(a.history, entry), append(a.screens, m.Snapshot)
	return nil
}
