package guided

import (
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/words"
)

// Draft is the steps that a case came to, as a flow would have them.
type Draft struct {
	Steps []flow.Step
	// Marks has one mark for each step.
	Marks  []Mark
	Stages []lock.Stage
}

// Mark says where a step came from, and how far it can be trusted.
type Mark struct {
	Step string `json:"step"`
	// Basis is "stated" when the author's words name the step, and otherwise "inferred".
	Basis      string  `json:"basis"`
	Confidence float64 `json:"confidence"`
	Source     string  `json:"source"`
	Reason     string  `json:"reason,omitempty"`
}

// Complete reports whether every stage was gone through, though some may be in doubt.
func (k *Case) Complete() bool { return k.complete }

// Draft gives the steps so far, with or without their detours.
func (k *Case) Draft(detours bool) Draft {
	var draft Draft
	for _, p := range k.stages {
		deeds := p.deeds
		if !detours {
			deeds = withoutDetours(deeds)
		}
		stage := lock.Stage{Says: p.key}
		for _, d := range deeds {
			step := k.readable(d)
			stage.Steps = append(stage.Steps, step)
			mark := k.mark(p, d, step)
			step.Comment = fmt.Sprintf("%s %.2g", mark.Basis, mark.Confidence)
			if mark.Reason != "" && (mark.Basis != "stated" || len(p.remarks) > 0 && d == p.deeds[0]) {
				step.Comment += ": " + mark.Reason
			}
			draft.Steps, draft.Marks = append(draft.Steps, step), append(draft.Marks, mark)
		}
		if len(stage.Steps) > 0 {
			draft.Stages = append(draft.Stages, stage)
		}
	}
	return draft
}

func (k *Case) mark(p *progress, d *deed, step flow.Step) Mark {
	mark := Mark{Step: k.stage.Mask(step.String()), Basis: "inferred", Confidence: d.confidence, Source: d.origin, Reason: d.Reason}
	switch {
	case k.inferred && (p.isCheck || !k.shares(d.labels(), wordsOf(k.writing.request))):
		if mark.Confidence = min(mark.Confidence, enRoute); !k.writing.Agreed {
			mark.Confidence = min(mark.Confidence, madeUp)
		}
	case d.stated:
		mark.Basis = "stated"
	}
	return mark
}

// readable gives a step in the app's words, where a lock has digests. What the lock has by
// position stays so, and so does a label that holds a secret.
func (k *Case) readable(d *deed) flow.Step {
	step := d.Step
	step.Reason, step.Said = "", ""
	if step.Target == nil {
		return step
	}
	text := step.Target.String()
	if locked := d.inLock.Target; locked != nil && (locked.Index != nil && !strings.Contains(locked.String(), "~") || k.stage.Mask(text) != text) {
		step.Target = locked
	} else if words.IsDigest(step.Target.Label) && d.element != nil {
		step.Target = newView(d.seen, k.wording, nil).target(d.element, step.Action, k.tokens())
	}
	if spec, _ := flow.Spec(step.Action); spec.Kind == flow.Acts && *step.Target == (flow.Target{Label: step.Target.Label}) {
		short := step
		if short.Target = (&flow.Target{Description: step.Target.Label}); d.element != nil && k.find(d.seen, short) == d.element {
			return short
		}
	}
	return step
}
