// Package lock holds what was learned about each step of a flow on each platform, and
// writes it as text that is meant to be committed. It holds no user data. It does no I/O.
package lock

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// FormatVersion is the version of the lock that this release writes.
const FormatVersion = 1

// MaxSteps is the most steps that one file may have, since pairing them with an older lock's
// takes memory with their square.
const MaxSteps = 5000

// Lock is the record of one flow file.
type Lock struct {
	Version int `json:"version"`
	// Steps has every step of the file, in order, so that an edit can be told from a move.
	Steps []*Slot `json:"steps"`
	// Written has the stages of the sentence that the flow was written from, if it was.
	Written []Stage `json:"written,omitempty"`
}

// Slot is one step, with its entry for each platform on which it has passed.
type Slot struct {
	Step    string                     `json:"step"`
	Entries map[screen.Platform]*Entry `json:"on,omitempty"`
}

// Entry is what was learned about a step on one platform.
type Entry struct {
	// Resolved is what a sentence turned out to mean.
	Resolved []Resolved `json:"resolved,omitempty"`

	Element *Mark `json:"element,omitempty"`
	// Accepted is set when a person accepted Element in place of what the step's words name.
	Accepted bool `json:"accepted,omitempty"`
	// Opens is set when the element only led to a screen that bears its name.
	Opens bool `json:"opens,omitempty"`
	// Picture is the hash of how an element with no label looked.
	Picture string `json:"picture,omitempty"`
	// Scrolled is how far the element had to be scrolled for, in percent of the screen's
	// height; a negative distance is upwards.
	Scrolled int `json:"scrolled,omitempty"`
	// Screen is the size of the screen, as the bounds that hold it.
	Screen string `json:"screen,omitempty"`
	// Around has the controls and headings near the element.
	Around []Mark  `json:"around,omitempty"`
	Effect *Effect `json:"effect,omitempty"`
	// Mapped has a hash for each look of a screen that a check called by its name in the map.
	Mapped []string `json:"mapped,omitempty"`
	// IdleTimers are the delays, in milliseconds, that the step set and that changed nothing,
	// such as those of a ripple. A replay goes on without them, or hurries them.
	IdleTimers []int64 `json:"idle_timers,omitempty"`
	// LeftTimers are those that were still running when the flow went on, such as a toast's.
	// They did not bring the next step's target, so a heal does not wait for them.
	LeftTimers []int64 `json:"left_timers,omitempty"`
}

// Share keeps of an entry's effects only what another round of the same step had too.
func (e *Entry) Share(other *Entry) {
	if e == nil || other == nil {
		return
	}
	e.Effect = e.Effect.Common(other.Effect)
	e.IdleTimers = slices.DeleteFunc(e.IdleTimers, func(timer int64) bool { return !slices.Contains(other.IdleTimers, timer) })
	e.LeftTimers = slices.DeleteFunc(e.LeftTimers, func(timer int64) bool { return !slices.Contains(other.LeftTimers, timer) })
	e.Opens = e.Opens && other.Opens
	e.Mapped = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Mapped, other.Mapped))))
	for i := range min(len(e.Resolved), len(other.Resolved)) {
		e.Resolved[i].Entry.Share(other.Resolved[i].Entry)
	}
}

// Resolved is one of the steps that a sentence stands for.
type Resolved struct {
	// Begins has the words of the stage whose first step this is.
	Begins string    `json:"begins,omitempty"`
	Step   flow.Step `json:"do"`
	Entry  *Entry    `json:"entry,omitempty"`
}

// Key is the text by which a step is known in a lock. It leaves out the text that an
// input types, which is a field's value, and a script's command.
func Key(step flow.Step) string {
	switch step.Action {
	case flow.Input, flow.Append, flow.Script:
		step.Arg = "…"
	case flow.EvalScript:
		step.Arg, step.Env = "…", nil
	case flow.Sentence:
		step.Arg, _ = flow.HidePasswords(step.Arg)
	}
	step.Env, step.Arguments = slices.Clone(step.Env), slices.Clone(step.Arguments)
	for i, v := range step.Env {
		step.Env[i].Value = unlessSecret(v.Name, v.Value)
	}
	for i, a := range step.Arguments {
		step.Arguments[i].Value = unlessSecret(a.Name, a.Value)
	}
	return step.String()
}

// unlessSecret leaves out a value that is spelt out under a secret's name.
func unlessSecret(name, value string) string {
	if flow.IsSecretName(name) && !strings.Contains(value, "${") {
		return "…"
	}
	return value
}

// Align gives a slot for each of a flow's keys, in order. Steps that are still there keep
// their slots; an edited or new step gets an empty one. It reports whether any changed.
func (l *Lock) Align(keys []string) (changed bool) {
	old := l.Steps
	l.Steps = make([]*Slot, len(keys))
	for i, from := range pairUp(old, keys) {
		if from >= 0 {
			l.Steps[i] = old[from]
		} else {
			l.Steps[i] = &Slot{Step: keys[i]}
		}
		changed = changed || from != i
	}
	return changed || len(old) != len(keys)
}

// pairUp gives, for each key, the index of its old slot or -1, by the fewest edits. Of two
// ways with as few edits it takes the one that keeps more slots.
func pairUp(old []*Slot, keys []string) []int {
	pairs := make([]int, len(keys))
	start := 0
	for ; start < min(len(old), len(keys)) && old[start].Step == keys[start]; start++ {
		pairs[start] = start
	}
	const added, replaced = 2, 3
	rows, columns := len(old)-start, len(keys)-start
	cost := make([][]int32, rows+1) // of turning old[start+i:] into keys[start+j:]
	step := func(i, j int) int32 {
		if old[start+i].Step == keys[start+j] {
			return cost[i+1][j+1]
		}
		return cost[i+1][j+1] + replaced
	}
	for i := rows; i >= 0; i-- {
		cost[i] = make([]int32, columns+1)
		for j := columns; j >= 0; j-- {
			if i == rows || j == columns {
				cost[i][j] = int32(added * (rows - i + columns - j))
			} else {
				cost[i][j] = min(step(i, j), cost[i+1][j]+added, cost[i][j+1]+added)
			}
		}
	}
	for i, j := 0, 0; j < columns; {
		pairs[start+j] = -1
		switch {
		case i < rows && cost[i][j] == step(i, j):
			if old[start+i].Step == keys[start+j] {
				pairs[start+j] = start + i
			}
			i, j = i+1, j+1
		case i < rows && cost[i][j] == cost[i+1][j]+added:
			i++
		default:
			j++
		}
	}
	return pairs
}
