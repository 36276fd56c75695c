package suite

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
)

const (
	mostShards = 10_000
	// A case that has no timing is taken to need this many milliseconds for each step.
	guessPerStep = 500
)

func parseShard(text string) (*trace.Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, _ := strconv.Atoi(strings.TrimSpace(index))
	n, _ := strconv.Atoi(strings.TrimSpace(count))
	if i < 1 || i > n || n > mostShards {
		return nil, fmt.Errorf("--shard takes this machine's number and the number of machines, from 1/4 to 4/4, not %q", text)
	}
	return &trace.Shard{Index: i, Count: n}, nil
}

// takeShard gives this machine's cases.
func (p *Plan) takeShard(cases []selected) (_ []selected, err error) {
	if p.Timings != "" {
		text, err := project.ReadText(p.Timings)
		if err == nil {
			p.timings, err = report.ParseTimings(text)
		}
		if err != nil {
			return nil, fmt.Errorf("the timings %s cannot be used: %w", p.Timings, err)
		}
	}
	if p.Shard == "" {
		return cases, nil
	}
	if p.shard, err = parseShard(p.Shard); err != nil {
		return nil, err
	}
	return split(cases, p.timings, p.shard), nil
}

func countSteps(top *flow.Flow) (steps int64) {
	if top.Folded != nil {
		steps = int64(top.Folded.Steps)
	}
	for _, f := range runner.Flows(top) {
		f.Walk(func(*flow.Step) { steps++ })
	}
	return steps
}

// weigh gives each case's time in milliseconds. One that has none takes the others' time for a step.
func weigh(cases []selected, timed func(key string) int64) map[string]int64 {
	weights := map[string]int64{}
	var timedMS, timedSteps int64
	for _, c := range cases {
		if ms := timed(c.key); ms > 0 {
			weights[c.key], timedMS, timedSteps = ms, timedMS+ms, timedSteps+countSteps(c.flow)+1
		}
	}
	perStep := int64(guessPerStep)
	if timedSteps > 0 {
		perStep = max(1, timedMS/timedSteps)
	}
	for _, c := range cases {
		if weights[c.key] == 0 {
			weights[c.key] = perStep * (countSteps(c.flow) + 1)
		}
	}
	return weights
}

// split gives a shard's cases, and sets its Split. It depends only on what every machine
// has alike: the cases' keys and steps, and the timings.
func split(cases []selected, timings report.Timings, shard *trace.Shard) []selected {
	weights := weigh(cases, func(key string) int64 { return timings.MS[key] })
	longestFirst := slices.SortedFunc(slices.Values(cases), func(a, b selected) int {
		return cmp.Or(cmp.Compare(weights[b.key], weights[a.key]), cmp.Compare(a.key, b.key))
	})
	loads, mine, digest := make([]int64, shard.Count), map[string]bool{}, sha256.New()
	for _, c := range longestFirst {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += weights[c.key]
		mine[c.key] = lightest+1 == shard.Index
		fmt.Fprintln(digest, lightest, c.key)
	}
	keepTogether(cases, mine)
	shard.Split = fmt.Sprintf("%x", digest.Sum(nil)[:8])
	return slices.DeleteFunc(slices.Clone(cases), func(c selected) bool { return !mine[c.key] })
}
