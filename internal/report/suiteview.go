package report

import (
	"slices"

	"github.com/artemis/artemis/internal/trace"
)

// These are what the page shows of a suite. They name cases by their numbers.

type causeView struct {
	Cases []int  `json:"cases"`
	Step  string `json:"step,omitempty"` // where all of them stop, if at one step
}

type matrixView struct {
	Devices []string        `json:"devices"`
	Rows    []matrixRowView `json:"rows"`
}

type matrixRowView struct {
	Cells  []int `json:"cells"` // 0 where the case did not run
	Passed bool  `json:"passed"`
}

// trendView is a case's earlier runs, the oldest first.
type trendView struct {
	Verdicts []trace.Verdict `json:"verdicts"`
	MS       []int64         `json:"ms"`
	UsualMS  int64           `json:"usual_ms,omitempty"`
}

func viewOfCauses(run *trace.Run) []causeView {
	views := []causeView{}
	for _, cause := range run.Causes() {
		view := causeView{Step: sharedStep(cause)}
		for _, c := range cause.Cases {
			view.Cases = append(view.Cases, c.Number)
		}
		views = append(views, view)
	}
	return views
}

func viewOfMatrix(run *trace.Run) *matrixView {
	m := matrixOf(run)
	if len(m.Rows) == 0 {
		return nil
	}
	view := &matrixView{Devices: m.Devices}
	for _, cells := range m.Rows {
		numbers := make([]int, len(cells))
		for i, c := range cells {
			if c != nil {
				numbers[i] = c.Number
			}
		}
		view.Rows = append(view.Rows, matrixRowView{numbers, cells.passedEverywhere()})
	}
	return view
}

func viewOfTrend(run *trace.Run, c *trace.Case) *trendView {
	// The history may hold what the case did on another device in this very run.
	past := slices.DeleteFunc(slices.Clone(c.Past), func(result trace.Result) bool { return result.Run == run.ID })
	if len(past) == 0 {
		return nil
	}
	view := &trendView{UsualMS: trace.Usual(past)}
	for _, result := range past {
		view.Verdicts, view.MS = append(view.Verdicts, result.Verdict), append(view.MS, result.MS)
	}
	return view
}
