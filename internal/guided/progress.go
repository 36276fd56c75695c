package guided

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Where a step came from, besides a Source.
const (
	byForm  = "direct form"
	byRule  = "rule"
	byModel = "model"
)

// move is a step that something has proposed.
type move struct {
	flow.Step
	origin string
	stage  int  // the number of its clause
	last   bool // it is said to finish its stage
	opens  bool // it is expected to bring another screen

	// seen is the screen that it was chosen on, and element what it works there.
	seen    *screen.Snapshot
	element *screen.Element
	called  string // the name that a picture or a caption gave its element
}

func (m move) labels() []string {
	if m.called != "" {
		return append(labels(m.element), m.called)
	}
	return labels(m.element)
}

func (m move) touches() bool {
	return m.Action == flow.Tap || m.Action == flow.DoubleTap || m.Action == flow.LongPress
}

// deed is a move that was made.
type deed struct {
	move
	inLock     flow.Step
	after      *screen.Snapshot
	harm       words.HarmKind
	stated     bool // the case's words name it
	confidence float64
}

// How far a step can be trusted, by the evidence for it. These are grades, not measured rates.
const (
	certain  = 1.0  // a direct form, or a step that a person approved
	named    = 0.95 // the case's words name its element
	recalled = 0.9  // it has passed before, for the same words
	enRoute  = 0.8  // it led to what the case names
	borneOut = 0.7  // only what came after it bears it out
	madeUp   = 0.6  // the model chose the text
	doubtful = 0.4
)

// progress is the work on one stage.
type progress struct {
	*clause
	key   string // its words, with those before them where it leans on those
	start *screen.Snapshot
	deeds []*deed

	questions int
	refusals  []string // since the last step
	ruledOut  bool     // a step that no model proposed has been refused
	recalled  bool     // the sources have been asked
}

func (k *Case) begin(c *clause) *progress {
	p := &progress{clause: c, key: c.String(), start: k.now}
	if n := len(k.stages); n > 0 && (c.isCheck || c.has(refers) || !slices.ContainsFunc(c.tokens, token.names)) {
		p.key = k.stages[n-1].String() + " › " + p.key
	}
	if c.borrows {
		p.key += " › " + c.sentence
	}
	k.stage.Begin(p.key)
	k.stages = append(k.stages, p)
	return p
}

func (p *progress) drewOn(origin string) bool {
	return slices.ContainsFunc(p.deeds, func(d *deed) bool { return d.origin == origin })
}

func (p *progress) latest() *deed {
	if len(p.deeds) == 0 {
		return nil
	}
	return p.deeds[len(p.deeds)-1]
}

// locked gives the stage's steps as a lock has them, less its detours.
func (p *progress) locked() (steps []flow.Step) {
	for _, d := range withoutDetours(p.deeds) {
		steps = append(steps, d.inLock)
	}
	return steps
}

// perform hands a move to the engine, whose verdict is final, and looks at what came of it.
func (k *Case) perform(ctx context.Context, p *progress, m move) error {
	if len(p.deeds) == 0 && len(p.remarks) > 0 {
		m.Reason = "not checked: " + strings.Join(p.remarks, "; ")
	}
	d := &deed{move: m, harm: harmOf(m)}
	k.grade(p, d)
	// It is on record before it runs, so that a cached step that fails is evicted.
	p.deeds = append(p.deeds, d)
	var err error
	if d.inLock, err = k.stage.Do(ctx, m.Step); isRefusal(err) {
		p.deeds = p.deeds[:len(p.deeds)-1]
	}
	if err == nil && m.Action != flow.See && m.Action != flow.NotSee && m.Action != flow.Assert {
		err = k.look(ctx)
	}
	if err == nil {
		p.refusals = nil
	}
	d.after = k.now
	return err
}

func (k *Case) grade(p *progress, d *deed) {
	d.stated = p.isCheck || d.origin == byForm || k.shares(d.labels(), p.tokens) ||
		slices.ContainsFunc(p.tokens, func(t token) bool { return t.gesture == d.Action })
	if d.Action == flow.Input {
		d.stated = strings.Contains(k.sentence, d.Arg)
	}
	switch {
	case d.origin == byForm:
		d.confidence = certain
	case d.Action == flow.Input && !k.gives(d.Arg):
		d.confidence = madeUp
	case d.stated:
		d.confidence = named
	case d.origin != byModel && d.origin != byRule:
		d.confidence = recalled
	default:
		d.confidence = enRoute
	}
}

// told is a move as a model or a person is told of it.
func (k *Case) told(m move) string {
	parts := []string{string(m.Action)}
	if names := m.labels(); m.element != nil && m.element.Label() != "" {
		parts = append(parts, fmt.Sprintf("%q", k.safe(m.element.Label())))
	} else if len(names) > 0 {
		parts = append(parts, fmt.Sprintf("%q", k.safe(names[len(names)-1])))
	}
	if m.Arg != "" {
		parts = append(parts, "=", fmt.Sprintf("%q", k.safe(m.Arg)))
	}
	return strings.Join(parts, " ")
}

func (k *Case) toldAll(deeds []*deed) (lines []string) {
	for _, d := range deeds {
		lines = append(lines, k.told(d.move))
	}
	return lines
}

const (
	stagesRecounted = 3
	popupsRecounted = 3
)

// summary is what has been concluded so far. It rolls, so that a prompt does not grow with the case.
func (k *Case) summary() string {
	var lines []string
	over := k.stages[:len(k.stages)-1]
	for _, p := range over[max(0, len(over)-stagesRecounted):] {
		line := "did " + k.safe(p.String())
		if d := p.latest(); d != nil && !samePage(p.start, d.after) && title(d.after) != "" {
			line += fmt.Sprintf(", which led to %q", k.safe(title(d.after)))
		}
		lines = append(lines, line)
	}
	popups := k.stage.Popups()
	return strings.Join(append(lines, popups[max(0, len(popups)-popupsRecounted):]...), "; ")
}

// prompt joins the lines that have a text, each after its heading.
func prompt(headingsAndTexts ...string) string {
	var lines []string
	for pair := range slices.Chunk(headingsAndTexts, 2) {
		if pair[1] != "" {
			lines = append(lines, pair[0]+pair[1])
		}
	}
	return strings.Join(lines, "\n")
}

func numberedClauses(clauses []*clause) string {
	var lines []string
	for _, c := range clauses {
		line := fmt.Sprintf("%d. %s", c.number, words.Tidy(c.String()))
		if c.borrows && c.denied {
			line += " (denied)"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
