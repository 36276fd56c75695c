package export_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/export"
	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/project"
)

// scriptedModel gives each code in turn for one function, and notes what it is asked.
func scriptedModel(t *testing.T, function string, codes ...string) (client *model.Client, asked *[]string) {
	asked = new([]string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		code := codes[min(len(*asked), len(codes)-1)]
		*asked = append(*asked, string(must(io.ReadAll(r.Body))))
		reply := must(json.Marshal(map[string]any{"functions": []any{map[string]string{"name": function, "code": code}}}))
		w.Header().Set("Content-Type", "application/json")
		must(0, json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]string{"content": string(reply)}}}}))
	}))
	t.Cleanup(server.Close)
	return must(model.Open("openai/scripted", func(name string) string { return map[string]string{"OPENAI_BASE_URL": server.URL + "/v1"}[name] })), asked
}

// Here a shell command stands for the target's test runner. The real ones are in run_test.go.
func TestAModelsCodeIsKeptOnlyWhenItIsSeenToWork(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("skipped: there is no shell")
	}
	const (
		steps      = "steps:\n- input: {into: Password, text: hunter-2}\n- theme: dark\n- see: Night"
		works      = "if value:\n    works(\"a: #b\")"
		needsWorks = `echo "typed $PASSWORD"; grep -q works generated.py`
	)
	for name, c := range map[string]struct {
		steps, runner string
		codes         []string
		asks          int
		refusal       string
	}{
		"at the second try":  {steps, needsWorks, []string{"broken(", works}, 2, ""},
		"never passes":       {steps, needsWorks, []string{"broken("}, 2, "did not pass with the model's code"},
		"changes nothing":    {steps, "true", []string{works}, 1, "pass without do_theme_dark too"},
		"a check is missing": {steps + "\n- looksLike: home", "true", []string{works}, 0, `no template for "looksLike"`},
		"a script":           {"steps: [script: ./seed.sh]", "true", []string{works}, 0, `no template for "script"`},
	} {
		t.Run(name, func(t *testing.T) {
			path := flowFile(t, c.steps)
			flows, out := must(project.Load([]string{path})), t.TempDir()
			o := export.Options{Target: must(export.FindTarget("appium-python")), Config: project.Config{Dir: filepath.Dir(path)}}
			o.Target.Command = []string{"sh", "-c", c.runner}
			client, asked := scriptedModel(t, "do_theme_dark", c.codes...)
			err := export.Filler{Model: client, Dir: out, Environment: os.Environ(), Say: func(string) {}}.Fill(t.Context(), flows, o)
			if sent := strings.Join(*asked, ""); len(*asked) != c.asks || strings.Contains(sent, "hunter-2") || strings.Contains(sent, "Night") {
				t.Errorf("the model was asked %d times:\n%s", len(*asked), sent)
			}
			if left := must(os.ReadDir(out)); len(left) > 0 {
				t.Errorf("the trials left %v", left)
			}
			e, unfilled := export.New(flows, o)
			if c.refusal != "" {
				if err == nil || !strings.Contains(err.Error(), c.refusal) || strings.Contains(err.Error(), "hunter-2") || unfilled == nil {
					t.Errorf("got %v, and then %v", err, unfilled)
				}
				return
			}
			if err != nil || unfilled != nil {
				t.Fatal(err, unfilled)
			}
			wantAll(t, (*asked)[1], "typed ***", "broken(")
			wantAll(t, allText(e), `generated.do_theme_dark(app, None, "dark")`, "    if value:\n        works(\"a: #b\")")
			if cases := must(project.Load([]string{o.Config.Dir})); len(cases) != 1 {
				t.Error("the library was taken for a flow")
			}
		})
	}
}

func TestTheLibraryOpensFormatOneAndRefusesALaterOne(t *testing.T) {
	for text, want := range map[string]string{
		"version: 1\ncode: {playwright/web: {do_stop: stop()}}": "",
		"version: 1\ncode: {playwright/web: {do_stop: ' '}}":    "With --model",
		"version: 2\ncode: [other]":                             "upgrade Artemis",
		"code: {}":                                              "has no version",
	} {
		path := flowFile(t, "steps: [stop]")
		config := project.Config{Dir: filepath.Dir(path)}
		must(0, os.WriteFile(filepath.Join(config.Dir, export.LibraryFile), []byte(text), 0o600))
		_, err := exportOf("playwright", export.Options{Config: config}, path)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
