package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The steps of the long case whose prompts are compared.
const (
	earlyStep = 5
	lateStep  = 50
)

func where(results []result, keep func(result) bool) []result {
	return slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !keep(r) })
}

func scored(results []result, part string) []result {
	return where(results, func(r result) bool { return r.Part == part && r.Name != longCase })
}

func share(results []result, holds func(result) bool) string {
	return fmt.Sprintf("%d of %d", len(where(results, holds)), len(results))
}

// summary is Markdown, with a row for each figure that the results bear on.
func summary(o options, results []result) string {
	var table strings.Builder
	row := func(name, format string, args ...any) {
		fmt.Fprintf(&table, "| %s | %s |\n", name, fmt.Sprintf(format, args...))
	}
	fmt.Fprintf(&table, "\n| %s | %s |\n|---|---|\n", o.model, map[string]string{"web": "Browser", "android": "Android stand-in"}[o.device])

	if good := scored(results, onGood); len(good) > 0 {
		saved := where(good, func(r result) bool { return r.Replay != nil })
		tokens, replayCalls := promptTokens(good), 0
		for _, r := range saved {
			replayCalls += len(r.Replay.Calls)
		}
		row("Right at the first try", "%s", share(good, result.right))
		row("False passes, good builds", "%s", share(good, result.falsePass))
		row("Saved flows that replay", "%s", share(saved, result.replayed))
		row("Calls a case; on replay", "%.1f; %d", float64(len(tokens))/float64(len(good)), replayCalls)
		if len(tokens) > 0 {
			row("Prompt tokens, median and most", "%d; %d", tokens[len(tokens)/2], tokens[len(tokens)-1])
		}
	}
	for _, long := range where(results, func(r result) bool { return r.Name == longCase }) {
		row("Prompt tokens, early and late in a long case", "%s; %s", promptNear(long, earlyStep), promptNear(long, lateStep))
	}
	if broken := scored(results, onBroken); len(broken) > 0 {
		replayed := where(broken, func(r result) bool { return r.Replay != nil })
		row("False passes, written on broken builds", "%s", share(broken, func(r result) bool { return r.Write.green() }))
		row("Of those cases, `failed` and not `error` or `review`", "%s", share(broken, func(r result) bool { return r.Write.Exit == 1 }))
		row("False passes, saved flows on broken builds", "%s", share(replayed, func(r result) bool { return r.Replay.green() }))
	}
	if tasks := scored(results, onDroidTask); len(tasks) > 0 {
		steps, right := 0, 0
		for _, r := range tasks {
			steps, right = steps+r.Steps, right+r.StepsRight
		}
		row("DroidTask, on the stand-in: every step right", "%s", share(tasks, result.right))
		row("DroidTask: steps before the first miss", "%d of %d", right, steps)
	}
	if slices.ContainsFunc(results, func(r result) bool { return r.Build != results[0].Build }) {
		table.WriteString("\nThese results come from more than one build of Artemis; -fresh makes them anew.\n")
	}
	if o.isScripted() {
		table.WriteString("\nA scripted model shows what Artemis allows and costs, not how often a real one is right.\n")
	}
	return table.String()
}

// promptTokens gives the size of each call's prompt, in order of size.
func promptTokens(results []result) (tokens []int) {
	for _, r := range results {
		for _, c := range r.Write.Calls {
			tokens = append(tokens, c.Tokens)
		}
	}
	slices.Sort(tokens)
	return tokens
}

// promptNear describes the first call at a step or after it.
func promptNear(r result, step int) string {
	at := slices.IndexFunc(r.Write.Calls, func(c call) bool { return c.Step >= step })
	if at < 0 {
		return fmt.Sprintf("no call from step %d on", step)
	}
	return fmt.Sprintf("%d at step %d", r.Write.Calls[at].Tokens, r.Write.Calls[at].Step)
}

// verdict fails the run for what must hold with any model, and for any miss where no model is to blame.
func verdict(o options, results []result) error {
	var faults []error
	mustBeRight := o.model == reference || o.model == alwaysRight
	for _, r := range results {
		lostFlow := r.Part == onGood && r.Replay != nil && !r.replayed()
		if r.falsePass() || lostFlow || mustBeRight && r.Part == onGood && !r.right() {
			faults = append(faults, errors.New(r.String()))
		}
	}
	return errors.Join(faults...)
}
