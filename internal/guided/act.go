package guided

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

const (
	stepsPerStage     = 20
	questionsPerStage = 10
	refusalsInARow    = 2
)

// act carries a stage out. The cheapest thing that has a step gives it: a direct form, what
// was decided already, a rule, the sources, and last the model.
func (k *Case) act(ctx context.Context, p *progress) error {
	k.moves = slices.DeleteFunc(k.moves, func(m move) bool { return m.stage < p.number })
	if k.needsNoStep(p) {
		return nil
	}
	if m, found := k.directMove(p, false); found {
		return k.makeDirect(ctx, p, m)
	}
	if arrived, err := k.navigate(ctx, p); arrived || err != nil {
		return err
	}
	for len(p.deeds) < stepsPerStage {
		m, found := k.nextMove(p)
		var finished bool
		var err error
		if found {
			finished, err = k.make(ctx, p, m)
		} else {
			err = k.consult(ctx, p, k.decide)
		}
		_, isStuck := errors.AsType[stuck](err)
		if isStuck && p.leadsIn {
			return nil // its check says what is wrong
		}
		if direct, spelt := k.directMove(p, true); isStuck && spelt {
			return k.makeDirect(ctx, p, direct) // so that the engine says what is missing
		}
		if isRefusal(err) {
			k.moves = nil
			if found && m.origin != byModel {
				p.refusals, p.ruledOut = nil, true // the model has not had its say
			}
			continue
		}
		if err != nil || finished {
			return err
		}
	}
	return fmt.Errorf("%q was not carried out in %d steps: write it as several stages", p.clause, stepsPerStage)
}

// consult lets a role's model propose, unless it has had its tries.
func (k *Case) consult(ctx context.Context, p *progress, role func(context.Context, *progress) error) error {
	if len(p.refusals) >= refusalsInARow {
		return fmt.Errorf("the model found nothing for %q that could be trusted: %s", p.clause, strings.Join(slices.Compact(p.refusals), "; "))
	}
	if p.questions++; p.questions > questionsPerStage {
		return fmt.Errorf("%q took more than %d questions to the model: write it as several stages", p.clause, questionsPerStage)
	}
	return k.noted(p, role(ctx, p))
}

// noted keeps a refusal for the model's next try.
func (k *Case) noted(p *progress, err error) error {
	if isRefusal(err) {
		p.refusals = append(p.refusals, k.stage.Mask(err.Error()))
	}
	return err
}

func (k *Case) nextMove(p *progress) (move, bool) {
	if m, found := k.takeDecided(p); found {
		return m, true
	}
	if m, found := k.soleMove(p); found {
		return m, true
	}
	if !p.recalled {
		p.recalled, k.moves = true, k.recall(p)
		if m, found := k.takeDecided(p); found {
			return m, true
		}
	}
	if !p.ruledOut {
		k.moves = k.plainMoves(p)
	}
	return k.takeDecided(p)
}

// takeDecided gives the next move that is waiting, if the screen still has its element. If not, all are dropped.
func (k *Case) takeDecided(p *progress) (move, bool) {
	if len(k.moves) == 0 {
		return move{}, false
	}
	m, was := k.moves[0], k.moves[0].element
	movedOn := m.seen != nil && !samePage(m.seen, k.now)
	m.seen, m.element, k.moves = k.now, k.find(k.now, m.Step), k.moves[1:]
	lost := m.element == nil && needsElement(m.Step) && (was != nil || k.now.Whole)
	replaced := was != nil && m.element != nil && (was.Label() != m.element.Label() || was.RowName() != m.element.RowName())
	if m.element == nil && needsElement(m.Step) && !lost {
		lost = !scrolls(k.now) || m.Action != flow.Tap || !k.covers([]string{m.Target.Label}, only(p.tokens, token.names))
	}
	if m.stage != p.number || movedOn || lost || replaced {
		k.moves = nil
		return move{}, false
	}
	return m, true
}

func needsElement(step flow.Step) bool {
	return step.Target != nil && step.Action != flow.ScrollTo && *step.Target != flow.Target{Point: step.Target.Point}
}

// scrolls reports whether there may be more than the tree holds.
func scrolls(s *screen.Snapshot) bool {
	return !s.Whole && slices.ContainsFunc(s.Elements, func(e *screen.Element) bool { return e.Traits.Has(screen.ScrollsY) })
}

func (k *Case) makeDirect(ctx context.Context, p *progress, m move) error {
	k.bearOutBy(m)
	if err := k.perform(ctx, p, m); err != nil {
		return err
	}
	k.payDebts(p)
	return nil
}

// make guards a move, runs it, and reports whether that finished the stage.
func (k *Case) make(ctx context.Context, p *progress, m move) (finished bool, err error) {
	if m.Action != done {
		if err := k.guard(ctx, p, &m); err != nil {
			return false, k.noted(p, err)
		}
		if len(p.deeds) == 0 {
			k.bearOutBy(m)
		}
		if err := k.perform(ctx, p, m); err != nil {
			return false, k.noted(p, err)
		}
		if k.now.App != k.app && k.now.App != "" && k.now.Dialog == nil {
			return false, fmt.Errorf("%s left the app for %s, where no model may act", k.told(m), k.safe(k.now.App))
		}
		if m.opens && m.touches() && unchanged(m.seen, k.now) && !k.shares(m.labels(), p.tokens) {
			return false, k.noted(p, refuse("%s changed nothing", k.told(m)))
		}
	}
	if k.awaitsConfirmation(p) && (!m.last || !k.answeredLater(p)) || k.openedForm(p) || !m.last && !k.arrived(p) {
		return false, k.noted(p, k.unlessIdle(m))
	}
	err = k.conclude(p)
	return err == nil, k.noted(p, err)
}

// unlessIdle refuses a "done" that code does not accept, so that it cannot be said without end.
func (k *Case) unlessIdle(m move) error {
	if m.Action == done {
		return refuse("the stage is not done: the screen waits for an answer")
	}
	return nil
}

// conclude judges a stage that is said to be over. Words that no step accounts for leave a
// doubt, or a refusal where nothing that comes later could stand in for them.
func (k *Case) conclude(p *progress) error {
	open := k.unmet(p.clause, p.deeds)
	values, verbs := k.binding(p, open)
	actsOn := p.number < len(k.clauses) && !k.clauses[p.number].isCheck
	if !actsOn && len(p.refusals) == 0 {
		values = append(values, verbs...)
	}
	if len(values) > 0 && !p.leadsIn {
		return refuse("stage %d is not done: no step has used %s", p.number, quoteAll(p.spans(values)))
	}
	k.payDebts(p)
	last := p.latest()
	switch {
	case p.leadsIn:
	case last != nil && last.origin != byModel && last.origin != byRule:
	case len(open) == 0 && (last == nil && k.isNamed(p.clause, k.now) || last != nil && k.ends(p.clause, p.deeds)):
	default:
		k.doubt(p, open, verbs)
	}
	return nil
}
