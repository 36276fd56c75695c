package report

import (
	"os"
	"path/filepath"

	"github.com/artemis/artemis/internal/trace"
)

// runView is a run as the page gets it: judged already, the worst case first, and naming
// only the files that are in its folder. viewer/run.js has the same types.
type runView struct {
	*trace.Run
	Verdict     trace.Verdict      `json:"verdict"`
	Message     string             `json:"message"`
	MS          int64              `json:"ms"`
	Missing     int                `json:"missing"`
	ModelCalls  int                `json:"model_calls"`
	Cases       []caseView         `json:"cases"`
	Causes      []causeView        `json:"causes"`
	Matrix      *matrixView        `json:"matrix,omitempty"`
	Exploration *trace.Exploration `json:"exploration,omitempty"`
}

type caseView struct {
	*trace.Case
	Verdict trace.Verdict  `json:"verdict"`
	Message string         `json:"message"`
	Failure int            `json:"failure,omitempty"` // the number of the step that keeps it from being green
	MS      int64          `json:"ms"`
	Steps   []*trace.Step  `json:"steps"`
	Trend   *trendView     `json:"trend,omitempty"`
	Past    []trace.Result `json:"past,omitempty"` // left empty: Trend says it in fewer bytes
}

func viewOf(run *trace.Run, explored *trace.Exploration, dir string) runView {
	view := runView{
		Run: run, Verdict: run.Verdict(), Message: run.Message(), MS: run.MS,
		Missing: run.Missing(), ModelCalls: run.ModelCalls(), Cases: []caseView{},
		Causes: viewOfCauses(run), Matrix: viewOfMatrix(run),
	}
	for _, c := range worstFirst(run) {
		view.Cases = append(view.Cases, viewOfCase(run, c, dir))
	}
	if explored != nil {
		dropAbsent(dir, explored.Files())
		view.Exploration, view.Verdict, view.Message, view.ModelCalls = explored, explored.Verdict(), "", explored.ModelCalls
	}
	return view
}

func viewOfCase(run *trace.Run, c *trace.Case, dir string) caseView {
	view := caseView{Case: c, Verdict: c.Verdict(), Message: c.Message(), MS: c.MS, Steps: []*trace.Step{}, Trend: viewOfTrend(run, c)}
	if failure := c.Failure(); failure != nil {
		view.Failure = failure.Number
	}
	for _, step := range c.Steps {
		shown := *step
		dropAbsent(dir, shown.Pictures())
		view.Steps = append(view.Steps, &shown)
	}
	return view
}

// dropAbsent empties each path that names no file within dir.
func dropAbsent(dir string, paths []*string) {
	for _, path := range paths {
		if !filepath.IsLocal(*path) {
			*path = ""
		} else if info, err := os.Stat(filepath.Join(dir, *path)); err != nil || !info.Mode().IsRegular() {
			*path = ""
		}
	}
}
