package runner

import (
	"context"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// Probe takes one action to see what it does, and leaves nothing in the trace, so that a
// case can take any number. What it gives may show secrets: see Mask.
func (l *Live) Probe(ctx context.Context, p engine.Probe) engine.Probed {
	return l.run.probe(ctx, l.at, p)
}

func (r *run) probe(ctx context.Context, at place, p engine.Probe) engine.Probed {
	var err error
	if p.Step, err = p.Step.Expand(r.Variables.lookup(at.scope)); err != nil {
		return engine.Probed{Step: trace.Step{Verdict: trace.Error, Message: words.Sentence(err.Error())}}
	}
	return r.engine.Probe(ctx, p)
}
