package guided

import (
	"slices"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Library is the stages that have worked in a project. It is rebuilt from the project's
// locks, and stores nothing of its own. It is safe for concurrent use.
type Library struct {
	ways func() map[string][][]flow.Step
}

// NewLibrary reads the locks when a stage is first looked for.
func NewLibrary(locks func() []*lock.Lock) *Library {
	return &Library{sync.OnceValue(func() map[string][][]flow.Step {
		ways := map[string][][]flow.Step{}
		for _, l := range locks() {
			for _, stage := range l.Stages() {
				key := stageKey(stage.Says)
				if !slices.ContainsFunc(ways[key], func(known []flow.Step) bool { return sameSteps(known, stage.Steps) }) {
					ways[key] = append(ways[key], stage.Steps)
				}
			}
		}
		return ways
	})}
}

// Name implements Source.
func (*Library) Name() string { return "library" }

// Ways implements Source.
func (l *Library) Ways(stage string, _ *screen.Snapshot) [][]flow.Step {
	return l.ways()[stageKey(stage)]
}

func sameSteps(a, b []flow.Step) bool {
	return slices.EqualFunc(a, b, func(a, b flow.Step) bool { return a.String() == b.String() })
}

// stageKey is the same for stages that differ only in spacing, the style of quotes, and the
// case of words that are no value.
func stageKey(stage string) string {
	tokens, err := tokenize(stage)
	if err != nil {
		return stage
	}
	var parts []string
	for _, t := range tokens {
		switch {
		case t.is(joint | sequel), holdsAny(t.text, "please", "请") && t.is(filler):
		case t.sense == 0 || t.is(literal):
			parts = append(parts, t.text)
		default:
			parts = append(parts, words.Fold(t.text))
		}
	}
	return strings.Join(parts, "\x00")
}
