package report

import (
	"maps"
	"slices"

	"github.com/artemis/artemis/internal/trace"
)

// matrix holds the cases that ran on several devices.
type matrix struct {
	Devices []string
	Rows    []matrixRow // by key
}

// matrixRow has a cell for each device: the worst result of the case there, or nil when it did not run there.
type matrixRow []*trace.Case

func matrixOf(run *trace.Run) (m matrix) {
	results := map[string]map[string]*trace.Case{}
	for _, c := range run.Cases {
		if results[c.Key] == nil {
			results[c.Key] = map[string]*trace.Case{}
		}
		if other := results[c.Key][c.Device]; other == nil || c.Verdict().Worse(other.Verdict()) {
			results[c.Key][c.Device] = c
		}
	}
	maps.DeleteFunc(results, func(key string, byDevice map[string]*trace.Case) bool { return key == "" || len(byDevice) < 2 })
	for _, byDevice := range results {
		m.Devices = slices.AppendSeq(m.Devices, maps.Keys(byDevice))
	}
	slices.Sort(m.Devices)
	m.Devices = slices.Compact(m.Devices)
	for _, key := range slices.Sorted(maps.Keys(results)) {
		var cells matrixRow
		for _, device := range m.Devices {
			cells = append(cells, results[key][device])
		}
		m.Rows = append(m.Rows, cells)
	}
	return m
}

func (r matrixRow) first() *trace.Case {
	return r[slices.IndexFunc(r, func(c *trace.Case) bool { return c != nil })]
}

func (r matrixRow) passedEverywhere() bool {
	return !slices.ContainsFunc(r, func(c *trace.Case) bool { return c == nil || c.Quarantined || c.Verdict() != trace.Passed })
}
