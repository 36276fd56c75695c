package guided

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	mostListed    = 200
	mostOffscreen = 12
	longestLabel  = 60
)

// view is a snapshot as the model is shown it for one clause.
type view struct {
	*screen.Snapshot
	stage  runner.Stage
	clause *clause
	// numbered holds element n at n-1: those that the snapshot lists, then the controls
	// off screen that the clause names, which the engine scrolls to by itself.
	numbered []*screen.Element
}

func newView(snapshot *screen.Snapshot, stage runner.Stage, c *clause) *view {
	listed := snapshot.Listed()
	v := &view{snapshot, stage, c, slices.Clone(listed[:min(len(listed), mostListed)])}
	limit := len(v.numbered) + mostOffscreen
	for _, e := range snapshot.Elements {
		if !c.isCheck && len(v.numbered) < limit && e.Sight == screen.Offscreen && e.IsControl() && e.Matters() &&
			slices.ContainsFunc(needsOf(c), func(need []token) bool { return v.covers(v.labels(e), need) }) {
			v.numbered = append(v.numbered, e)
		}
	}
	return v
}

// safe masks before it shortens, since half a secret would not be found.
func (v *view) safe(text string) string {
	return words.Shorten(v.stage.Mask(words.Tidy(v.stage.Mask(text))), longestLabel)
}

func (v *view) name(e *screen.Element) string {
	if e.Label() == "" {
		return v.safe(e.ID)
	}
	return v.safe(e.Label())
}

func (v *view) String() string {
	var out strings.Builder
	for i, e := range v.numbered {
		fmt.Fprintf(&out, "[%d] %s %q", i+1, e.Role, v.name(e))
		if e.Value != "" && !e.Role.IsToggle() {
			value := "•••"
			if !e.Traits.Has(screen.Password) {
				value = v.safe(e.Value)
			}
			fmt.Fprintf(&out, " = %q", value)
		}
		if row := v.row(e); row != "" {
			fmt.Fprintf(&out, " in %q", v.safe(row))
		}
		out.WriteString(strings.Join(append([]string{""}, e.States()...), " ") + "\n")
	}
	for _, message := range v.Passing {
		fmt.Fprintf(&out, "toast %q\n", v.safe(message))
	}
	return out.String()
}

// twins gives the other controls with the same label.
func (v *view) twins(e *screen.Element) []*screen.Element {
	return slices.DeleteFunc(slices.Clone(v.numbered), func(other *screen.Element) bool {
		return other == e || !e.IsControl() || other.Role != e.Role || other.Label() != e.Label()
	})
}

// row names the row of a control that its label does not tell from others.
func (v *view) row(e *screen.Element) string {
	if len(v.twins(e)) == 0 {
		return ""
	}
	return e.RowName()
}

// labels gives what an element is called, unless it would undo what the clause asks for.
func (v *view) labels(e *screen.Element) []string {
	if e == nil || e.Role == screen.Button && reverses(e.Label(), v.clause.String()) {
		return nil
	}
	if e.Label() == "" {
		return []string{e.ID}
	}
	var texts []string
	for _, label := range e.Labels() {
		texts = append(texts, label.Text)
	}
	return texts
}

// expand gives a text's value for comparing. It may be a secret. An unset variable matches no
// label, and the engine reports it when a step uses it.
func (v *view) expand(text string) string {
	if value, err := v.stage.Expand(text); err == nil {
		return value
	}
	return text
}

// covers reports whether the texts, between them, hold every one of the tokens.
func (v *view) covers(texts []string, tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool {
		word := v.expand(t.text)
		return !slices.ContainsFunc(texts, func(text string) bool {
			if t.sense.has(literal) {
				return words.Within(text, word) || text == word
			}
			return says(text, word)
		})
	})
}

// target names an element for the lock, with the sentence's variables in place of their values.
func (v *view) target(e *screen.Element) *flow.Target {
	target := locate.Describe(v.Snapshot, e)
	for _, t := range v.clause.tokens {
		if value := v.expand(t.text); value != t.text && value != "" {
			for _, text := range []*string{&target.Label, &target.In} {
				if words.Within(*text, value) {
					*text = strings.Replace(*text, value, t.text, 1)
				}
			}
		}
	}
	return &target
}
