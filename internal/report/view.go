package report

import (
	"os"
	"path/filepath"

	"github.com/artemis/artemis/internal/trace"
)

// runView is a run as the page gets it, less its cases: judged already, and naming only the
// files that are in its folder. viewer/run.js has the same types.
type runView struct {
	*trace.Run
	Verdict     trace.Verdict      `json:"verdict"`
	Message     string             `json:"message"`
	MS          int64              `json:"ms"`
	Missing     int                `json:"missing"`
	ModelCalls  int                `json:"model_calls"`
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
		Missing: run.Missing(), ModelCalls: run.ModelCalls(),
		Causes: viewOfCauses(run), Matrix: viewOfMatrix(run),
	}
	if explored != nil {
		dropAbsent(dir, explored.Files())
		view.Exploration, view.Verdict, view.Message, view.ModelCalls = explored, explored.Verdict(), "", explored.ModelCalls
	}
	return view
}

// Where scripts are forbidden, the page lists no plain pass beyond this many cases.
const mostListed = 200

// scriptlessView is what fallback.html is given.
type scriptlessView struct {
	runView
	Cases    []caseView
	Unlisted int
}

func viewWithNoScripts(run runView, worstFirst []*trace.Case, dir string) scriptlessView {
	view := scriptlessView{runView: run}
	for i, c := range worstFirst {
		if i < mostListed || c.Verdict() != trace.Passed || c.Quarantined {
			view.Cases = append(view.Cases, viewOfCase(run.Run, c, dir))
		} else {
			view.Unlisted++
		}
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
