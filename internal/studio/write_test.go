package studio

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/page/pagetest"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// withPlanner names a scripted model that answers every question with one plan.
func withPlanner(t *testing.T, options suite.Options, sentence string) suite.Options {
	plan := must(json.Marshal(map[string]any{"cases": []any{map[string]string{"name": "An empty form is refused", "kind": "main", "sentence": sentence}}}))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		sendJSON(w, map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]string{"role": "assistant", "content": string(plan)}}}})
	}))
	t.Cleanup(server.Close)
	options.Model = "openai/scripted"
	options.Environment = append(options.Environment, "OPENAI_BASE_URL="+server.URL, "OPENAI_API_KEY=none")
	return options
}

func TestAPlanIsConfirmedOrEdited(t *testing.T) {
	r := rig.Start(t, rig.Options{Way: rig.Web})
	alone(r, nil)
	p := sitDown(t, withPlanner(t, r.Options(), `Tap Sign in and check that "Username" is shown`))
	p.Click(".tabs a", "Write")
	p.Fill("#sentence", "Try to get in with nothing filled in")
	p.press("Work it out")
	p.See(".planned textarea", `check that "Username" is shown`)
	p.Review("plan")
	p.press("Confirm")
	p.ends(trace.Review) // since the check held before the tap too
	p.See(".marks li", "inferred")
	p.Review("written")
	p.press("Confirm these steps, and save")
	p.See(".written", "Saved as")
	if got := textOf("flows/an-empty-form-is-refused.yaml"); !strings.Contains(got, "see: Username") {
		t.Errorf("the flow is\n%s", got)
	}

	p.press("Work it out")
	p.Fill(".planned textarea", `Type "x" into Username, type "${PASSWORD}" into Password, tap Sign in and check that "Wrong username or password" is shown`)
	p.press("Confirm")
	p.Click(".written a", "flows/an-empty-form-is-refused-2.yaml")
	p.recorded("see: Wrong username or password")
}

func TestAFindingIsConfirmedAndItsPathPinned(t *testing.T) {
	dir := t.TempDir()
	run := filepath.Join(dir, ".artemis", "runs", "crawl")
	must(must(trace.Create(run, trace.Run{ID: "crawl"}, trace.NewSecrets())).Close())
	put(filepath.Join(run, "findings", "1.yaml"), "name: Coupons show NaN\nsteps:\n  - tap: Coupons\n  - notSee: NaN\n")
	check(trace.WriteExploration(run, &trace.Exploration{Stopped: trace.Exhausted, Findings: []trace.Finding{{
		Kind: trace.RawValue, Standing: trace.Suspected, Risk: trace.LowRisk, Message: `The screen shows "NaN".`, Times: 2,
		Reproduced: true, Flow: "findings/1.yaml", Steps: []string{"tap: Coupons", "notSee: NaN"},
	}}}, trace.NewSecrets()))

	p := sitDown(t, suite.Options{Config: project.Config{Dir: dir}})
	p.Click(".tabs a", "Review")
	p.See("main .pill", "passed")
	p.Review("finding")
	p.press("Confirm it as a fault")
	p.See("main .pill", "failed")
	p.press("Pin as a regression flow")
	p.Click("article a", "flows/coupons-show-nan.yaml")
	p.recorded("notSee: NaN")
	if got := pagetest.Eval[string](p.Browser, `document.querySelector("select").value`); got != "flows/coupons-show-nan.yaml" {
		t.Errorf("the open flow is %q", got)
	}
}
