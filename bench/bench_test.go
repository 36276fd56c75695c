package main

import (
	"io/fs"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artemis/artemis/bench/apps"
)

func TestSpeedTable(t *testing.T) {
	got := speedTable("Playwright", []race{
		{app: "odd", artemis: []float64{9, 1, 2}, peer: []float64{16, 17, 15}},
		{app: "even", artemis: []float64{5, 1, 9, 3}, peer: []float64{2, 2, 2, 2}},
	})
	want := `| App | Artemis, s | Playwright, s | Playwright ÷ Artemis |
|---|---|---|---|
| odd | 2.00 (1.00–9.00) | 16.00 (15.00–17.00) | 8.00× |
| even | 4.00 (1.00–9.00) | 2.00 (2.00–2.00) | 0.50× |
| Geometric mean | | | 2.00× |
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPassTable(t *testing.T) {
	got := passTable([]tally{{app: "shaky", runs: 20, passed: 19, modelCalls: 2}, {app: "broken"}})
	want := `| App | Replays passed | Model calls |
|---|---|---|
| shaky | 19 of 20 | 2 |
| broken | not recorded | |
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyPassedCounts(t *testing.T) {
	for _, c := range []struct {
		output string
		green  bool
		calls  int
	}{
		{`{"verdict": "passed", "model_calls": 2}`, true, 2},
		{`{"verdict": "failed", "model_calls": 1}`, false, 1},
		{`{"verdict": "healed"}`, false, 0},
		{`{"verdict": "flaky"}`, false, 0},
		{`{}`, false, 0},
		{``, false, 0},
	} {
		result, err := readOutcome([]byte(c.output))
		if (err == nil) != c.green || result.ModelCalls != c.calls {
			t.Errorf("%q gave %+v, %v", c.output, result, err)
		}
	}
}

func TestEveryAppHasAFlow(t *testing.T) {
	for _, name := range apps.Names() {
		if _, err := fs.Stat(journeys, "flows/"+name+".yaml"); err != nil {
			t.Error(err)
		}
	}
}
