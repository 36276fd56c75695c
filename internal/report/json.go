package report

import (
	"io"
	"path/filepath"

	"github.com/artemis/artemis/internal/trace"
)

type jsonRun struct {
	Verdict    trace.Verdict `json:"verdict"`
	Message    string        `json:"message,omitempty"`
	ID         string        `json:"id"`
	MS         int64         `json:"ms"`
	ModelCalls int           `json:"model_calls"`
	Planned    int           `json:"planned"`
	LeftOut    int           `json:"left_out,omitempty"`
	Report     string        `json:"report"`
	JUnit      string        `json:"junit"`
	Trace      string        `json:"trace"`
}

type jsonCase struct {
	Name     string        `json:"name"`
	Verdict  trace.Verdict `json:"verdict"`
	Message  string        `json:"message"`
	Blame    trace.Blame   `json:"blame,omitempty"`
	File     string        `json:"file"`
	Platform string        `json:"platform"`
	Device   string        `json:"device,omitempty"`
	MS       int64         `json:"ms"`
	// Quarantined is set when the verdict does not count towards the run's.
	Quarantined bool       `json:"quarantined,omitempty"`
	Steps       []jsonStep `json:"steps"`
}

type jsonStep struct {
	Line    int           `json:"line"`
	Verdict trace.Verdict `json:"verdict"`
	MS      int64         `json:"ms"`
	Number  int           `json:"number"`
	File    string        `json:"file"`
	Text    string        `json:"text"`
	Phase   trace.Phase   `json:"phase,omitempty"`
	Within  string        `json:"within,omitempty"`
	Retried bool          `json:"retried,omitempty"`
	Locator string        `json:"locator,omitempty"`
	Message string        `json:"message,omitempty"`
	Details []string      `json:"details,omitempty"`
	Notes   []string      `json:"notes,omitempty"`
	Blame   trace.Blame   `json:"blame,omitempty"`
	Heal    *trace.Heal   `json:"heal,omitempty"`
}

// JSON writes the run as one object. Dir is the run's folder, as it opens from the working directory.
// The launch and the closing checks are listed among the steps only when they went wrong.
// The verdict is the command's, which is an error where a green run could not be stored.
func JSON(w io.Writer, run *trace.Run, verdict trace.Verdict, dir string) error {
	out := jsonRun{
		Verdict: verdict, Message: run.Message(), ID: run.ID, MS: run.MS, ModelCalls: run.ModelCalls(), Planned: run.Planned, LeftOut: run.LeftOut,
		Report: filepath.Join(dir, PageName), JUnit: filepath.Join(dir, junitName), Trace: filepath.Join(dir, trace.FileName),
	}
	return writeWithCases(w, jsonStyle{}, out, run, run.Cases, func(c *trace.Case) any { return caseAsJSON(c) })
}

func caseAsJSON(c *trace.Case) jsonCase {
	out := jsonCase{
		Name: c.Name, Verdict: c.Verdict(), Message: c.Message(),
		File: c.File, Platform: c.Platform, Device: c.Device, MS: c.MS, Quarantined: c.Quarantined, Steps: []jsonStep{},
	}
	if failure := c.Failure(); failure != nil {
		out.Blame = failure.Blame
	}
	for _, s := range c.Steps {
		if implicit := s.Phase == trace.Launching || s.Phase == trace.Closing; implicit && !s.Red() {
			continue
		}
		step := jsonStep{
			Line: s.Line, Verdict: s.Verdict, MS: s.MS, Number: s.Number, File: s.File, Text: s.Text, Phase: s.Phase,
			Within: s.Within, Retried: s.Retried, Message: s.Message, Details: s.Details, Notes: s.Notes, Blame: s.Blame, Heal: s.Heal,
		}
		if s.Element != nil {
			step.Locator = s.Element.Locator
		}
		out.Steps = append(out.Steps, step)
	}
	return out
}
