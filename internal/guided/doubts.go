package guided

import (
	"context"
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// doubt is a stage that only the model says was carried out. What comes next bears it out by
// finding something that was not there before it.
type doubt struct {
	*progress
	lacking []string // its words that no step accounts for
	// related is set when its last step does have a word of it. Any later check may then bear it out.
	related bool
	// owed are its verbs that change the app's data. Only a later step that does so makes up for them.
	owed  []need
	place int // how many stages had been begun
}

func (k *Case) doubt(p *progress, open, owed []need) {
	d := &doubt{progress: p, place: len(k.stages), related: p.latest() != nil && k.ends(p.clause, p.deeds), lacking: p.spans(open), owed: owed}
	d.related = d.related || len(owed) > 0
	regrade(p, doubtful)
	k.doubts = append(k.doubts, d)
}

// payDebts lets a stage do what an earlier one only began, as in "buy the mug, then pay".
func (k *Case) payDebts(p *progress) {
	for _, d := range k.doubts {
		d.owed = slices.DeleteFunc(d.owed, func(n need) bool { return k.performs(d.clause, p.deeds, n[0]) })
	}
}

// regrade gives the confidence to the steps of a stage that its words do not name.
func regrade(p *progress, confidence float64) {
	for _, d := range p.deeds {
		if !d.stated && d.confidence != madeUp {
			d.confidence = confidence
		}
	}
}

// bearOut ends the doubts for which the present stage has found something new.
func (k *Case) bearOut(byCheck bool, isNew func(since *screen.Snapshot) bool) {
	k.doubts = slices.DeleteFunc(k.doubts, func(d *doubt) bool {
		// Several checks in a row all follow the same stage.
		follows := !slices.ContainsFunc(k.stages[d.place:max(d.place, len(k.stages)-1)], func(p *progress) bool { return !p.isCheck && len(p.deeds) > 0 })
		borne := len(d.owed) == 0 && (follows || byCheck && d.related) && isNew(d.start)
		if borne {
			regrade(d.progress, borneOut)
		}
		return borne
	})
}

// bearOutBy takes the first move of a stage as evidence, if the stage names its element.
func (k *Case) bearOutBy(m move) {
	if m.element != nil && (m.origin == byForm || m.Action == flow.Input || k.shares(m.labels(), k.clauses[m.stage-1].tokens)) {
		k.bearOut(false, func(since *screen.Snapshot) bool { return !offers(since, m.element) })
	}
}

func offers(s *screen.Snapshot, e *screen.Element) bool {
	return slices.ContainsFunc(s.Elements, func(old *screen.Element) bool {
		standsAlike := old.Repeated == e.Repeated && (old.Owner == nil) == (e.Owner == nil)
		return s.Present(old) && standsAlike && old.Role == e.Role && old.ID == e.ID && old.Label() == e.Label() && old.Enabled()
	})
}

// closeDoubts settles what is left at the end of a sentence: by the flow's next step, which
// the engine will judge, or by the person.
func (k *Case) closeDoubts(ctx context.Context, next *flow.Step) error {
	if next != nil && (next.Action == flow.Sentence || next.Condition != nil && next.Condition.Test == flow.Stated) {
		return nil // that sentence takes them on
	}
	if next != nil && !next.Optional {
		spec, _ := flow.Spec(next.Action)
		k.stages = append(k.stages, &progress{})
		k.bearOut(spec.Kind == flow.Checks, func(since *screen.Snapshot) bool {
			if spec.Kind == flow.Checks {
				return !k.held(since, *next)
			}
			return next.Target != nil && k.find(since, *next) == nil && k.find(k.now, *next) != nil
		})
		k.stages = k.stages[:len(k.stages)-1]
	}
	for _, d := range k.doubts {
		question := fmt.Sprintf("Nothing shows that %q was carried out.", d.clause)
		if len(d.lacking) > 0 {
			question = fmt.Sprintf("No step accounts for %s in %q, and no check bears it out.", quoteAll(d.lacking), d.clause)
		}
		steps := k.toldAll(d.deeds)
		if len(steps) == 0 {
			steps = []string{"no step"}
		}
		if err := k.approve(ctx, question+" Is this right?", steps...); err != nil {
			return err
		}
		regrade(d.progress, certain)
	}
	k.doubts = nil
	return nil
}
