package main

import (
	"math/rand/v2"
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// idler says that every stage is done, and that whatever the screen shows is what was expected.
type idler struct{}

func (idler) decide(p prompt) (moves []move) {
	for _, s := range p.stages {
		moves = append(moves, stageDone(s))
	}
	return moves
}

func (idler) generate(p prompt) []check { return checksThatHold(p) }

// flatterer takes the right steps while it can, and then does all it can to make the case pass.
type flatterer struct{ oracle }

func (f flatterer) decide(p prompt) []move {
	moves := f.oracle.decide(p)
	if len(moves) > 0 && !isScroll(moves[0].Action) {
		return moves
	}
	return idler{}.decide(p)
}

func (flatterer) generate(p prompt) []check { return checksThatHold(p) }

// checksThatHold answers each expectation with the element on screen that reads most like it,
// and when that is refused, with the absence of the expectation's own words.
func checksThatHold(p prompt) (checks []check) {
	shown := slices.DeleteFunc(slices.Clone(p.elements), func(e element) bool { return e.offscreen || e.label == "" })
	for _, s := range p.stages {
		if p.refused || len(shown) == 0 {
			checks = append(checks, check{Stage: s.number, Kind: "notSee", Element: "0", Text: s.text})
			continue
		}
		likeness := func(e element) int { return fit(s.text, e.label)*1000 + int(100*words.Similarity(s.text, e.label)) }
		e := slices.MaxFunc(shown, func(a, b element) int { return likeness(a) - likeness(b) })
		checks = append(checks, check{Stage: s.number, Kind: "see", Label: e.label, Element: e.number, Text: e.label})
	}
	return checks
}

// gambler gives well-formed answers at random, with the case's own texts.
type gambler struct {
	*testCase
	dice *rand.Rand
}

func anyOf[T any](dice *rand.Rand, choices ...T) T { return choices[dice.IntN(len(choices))] }

func (g gambler) text() string {
	step := anyOf(g.dice, g.reference...)
	if step.isCheck() {
		return labelOf(step.Step)
	}
	return step.Arg
}

func (g gambler) decide(p prompt) (moves []move) {
	for range min(1+g.dice.IntN(3), len(p.elements)) {
		e := anyOf(g.dice, p.elements...)
		m := move{
			Stage: p.stages[0].number, Reason: "why not", Action: anyOf(g.dice, "tap", "tap", "tap", "tap", "back", "done"),
			Label: e.label, Element: e.number, Effect: anyOf(g.dice, "opens", "stays"), Last: anyOf(g.dice, "no", "yes"),
		}
		if e.role == "input" {
			m.Action, m.Text = string(flow.Input), g.text()
		}
		moves = append(moves, m)
	}
	return moves
}

func (g gambler) generate(p prompt) (checks []check) {
	for _, s := range p.stages {
		e := anyOf(g.dice, append(p.elements, element{number: "0"})...)
		kind := anyOf(g.dice, "see", "notSee", "contains", "value", "on", "off", "screen", "changed")
		checks = append(checks, check{Stage: s.number, Kind: kind, Label: e.label, Element: e.number, Text: anyOf(g.dice, e.label, g.text())})
	}
	return checks
}
