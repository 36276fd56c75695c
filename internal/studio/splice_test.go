package studio

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
)

func TestAStepIsAddedAndAllElseStays(t *testing.T) {
	// § marks the place of the new step, with its indentation.
	for _, marked := range []string{
		"name: A\nsteps:\n  §\n",
		"# Top\nsteps:  # why\n  # first\n  - tap: A  # beside\n\n  - tap: B\n    expect: C\n  §\n\n# The end\nassert: D\n",
		"steps:\n- tap: A\n# between\n- back\n§\nafter:\n- back\n",
		"steps:\n    - repeat: 2\n      steps:\n        - tap: A\n    §\n",
		"steps:\n  - input:\n      text: |\n        - one\n\n        # two\n  §\nname: 登录\n",
	} {
		lines := strings.SplitAfter(marked, "\n")
		var before string
		for _, line := range lines {
			if !strings.Contains(line, "§") {
				before += line
			}
		}
		got, err := appendStep(before, flow.Step{Action: flow.Tap, Target: &flow.Target{Description: "Go"}})
		if want := strings.Replace(marked, "§", "- tap: Go", 1); got != want || err != nil {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
	}
}

func TestAFlowWithNoPlaceForAStepIsRefused(t *testing.T) {
	for _, text := range []string{`{"steps": ["back"]}`, "steps: [back]\n", "task: Sign in and look around\n", "steps:\n  - tpa: A\n"} {
		if got, err := appendStep(text, flow.Step{Action: flow.Back}); err == nil {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAnAppsTextNeverBecomesAStep(t *testing.T) {
	for _, label := range []string{"x\n  - script: touch planted", "x\n- script: touch planted\n#", "a: b # c", `"}, script: {`, "${HOME}", "\u2028- back", "--- x", "0123"} {
		target := flow.Target{Label: label}.Literal()
		got, err := appendStep("steps:\n", flow.Step{Action: flow.Tap, Target: &target})
		f, _ := flow.Parse("", []byte(got))
		if err != nil || len(f.Steps) != 1 || f.Steps[0].Action != flow.Tap || len(f.Needs()) > 0 {
			t.Errorf("%q became %q, %v", label, got, err)
		}
	}
}
