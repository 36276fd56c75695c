package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// race holds the seconds that each tool took on one app, a figure for each run.
type race struct {
	app           string
	artemis, peer []float64
}

// tally counts the replays of one app.
type tally struct {
	app                      string
	runs, passed, modelCalls int
}

// speedTable is Markdown. A ratio above 1 means that Artemis is faster.
func speedTable(peer string, races []race) string {
	var table strings.Builder
	fmt.Fprintf(&table, "| App | Artemis, s | %s, s | %[1]s ÷ Artemis |\n|---|---|---|---|\n", peer)
	var ratios []float64
	for _, r := range races {
		ratio := median(r.peer) / median(r.artemis)
		ratios = append(ratios, ratio)
		fmt.Fprintf(&table, "| %s | %s | %s | %.2f× |\n", r.app, spread(r.artemis), spread(r.peer), ratio)
	}
	fmt.Fprintf(&table, "| Geometric mean | | | %.2f× |\n", geometricMean(ratios))
	return table.String()
}

func passTable(tallies []tally) string {
	var table strings.Builder
	table.WriteString("| App | Replays passed | Model calls |\n|---|---|---|\n")
	for _, t := range tallies {
		if t.runs == 0 {
			fmt.Fprintf(&table, "| %s | not recorded | |\n", t.app)
			continue
		}
		fmt.Fprintf(&table, "| %s | %d of %d | %d |\n", t.app, t.passed, t.runs, t.modelCalls)
	}
	return table.String()
}

func spread(values []float64) string {
	return fmt.Sprintf("%.2f (%.2f–%.2f)", median(values), slices.Min(values), slices.Max(values))
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func geometricMean(values []float64) float64 {
	product := 1.0
	for _, v := range values {
		product *= v
	}
	return math.Pow(product, 1/float64(len(values)))
}
