package mcp_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/mcp"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

type agent struct {
	*testing.T
	*rig.Rig
	session *sdk.ClientSession
}

// connect serves the demo shop in a browser, or the sample app on a phone.
func connect(t *testing.T, way rig.Way) agent {
	wanted := rig.Options{Way: way}
	if way != rig.Web {
		wanted.Phone = standin.Options{Screens: standin.SampleApp(), SmallPictures: true}
	}
	r := rig.Start(t, wanted)
	fromAgent, toServer := io.Pipe()
	fromServer, toAgent := io.Pipe()
	options := r.Options()
	served := make(chan error)
	go func() { served <- mcp.Serve(t.Context(), options, fromAgent, toAgent) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: fromServer, Writer: toServer}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		session.Close()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return agent{t, r, session}
}

const green, red = false, true

// call gives a tool's text, which must match the pattern, and whether a picture came with it.
func (a agent) call(tool string, arguments map[string]any, wantRed bool, pattern string) (text string, pictured bool) {
	a.Helper()
	result, err := a.session.CallTool(a.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		a.Fatal(err)
	}
	text = result.Content[0].(*sdk.TextContent).Text
	if result.IsError != wantRed || !regexp.MustCompile("(?s)"+pattern).MatchString(text) || strings.Contains(text, demo.Password) {
		a.Fatalf("%s %v: red is %v, and the answer should match %s:\n%s", tool, arguments, result.IsError, pattern, text)
	}
	return text, len(result.Content) > 1
}

func steps(all ...any) map[string]any { return map[string]any{"steps": all} }

func TestAnAgentLeavesAFlowThatReplays(t *testing.T) {
	for way, welcome := range map[rig.Way]string{rig.Web: "Welcome back", rig.Android: "Welcome"} {
		t.Run(string(way), func(t *testing.T) {
			a := connect(t, way)
			screen, _ := a.call("launch", nil, green, `input "Username"`)
			button := regexp.MustCompile(`\[(\d+)\] button "Sign in"`).FindStringSubmatch(screen)[1]
			a.call("act", steps(
				`Type "qa01" into Username`,
				map[string]any{"action": "input", "target": "Password", "text": demo.Password},
				"tap: {element: "+button+"}",
			), green, welcome)
			a.call("save", map[string]any{"name": "Sign in"}, red, "checks nothing")
			a.call("check", steps("{see: Goodbye, timeout: 0.3}"), red, "left out")
			a.call("check", steps("see: "+welcome), green, "✓")
			if _, pictured := a.call("screen", map[string]any{"picture": true}, green, welcome); !pictured {
				t.Error("no picture came")
			}
			saved, _ := a.call("save", map[string]any{"name": "Sign in"}, green, `\$\{PASSWORD\}.*must be given PASSWORD`)
			if strings.Contains(saved, "Goodbye") {
				t.Errorf("a failed step was saved:\n%s", saved)
			}
			options := a.Options("flows/sign-in.yaml")
			options.Frozen = true
			if run, err := rig.Run(t.Context(), options); err != nil || run.Verdict() != trace.Passed {
				t.Errorf("the replay gave %v, %v", run.Cases[0].Message(), err)
			}
		})
	}
}

func TestAFailingFlowIsRedAndCanBeRead(t *testing.T) {
	a := connect(t, rig.Web)
	if err := os.WriteFile(filepath.Join(a.Dir, "absent.yaml"), []byte("steps: [{see: Not on any screen, timeout: 0.3}]"), 0o600); err != nil {
		t.Fatal(err)
	}
	a.call("run", map[string]any{"paths": []string{"absent.yaml"}}, red, `^failed: 0 of 1.*absent.yaml:1`)
	if _, pictured := a.call("failure", nil, green, `is not on the screen.*button "Sign in"`); !pictured {
		t.Error("no picture came")
	}
	a.call("launch", nil, green, "")
	a.call("save", map[string]any{"name": "Untrue", "steps": []string{"{see: Welcome back, timeout: 0.3}"}}, red, "Not saved")
	if _, err := os.Stat(filepath.Join(a.Dir, "flows")); err == nil {
		t.Error("a flow that fails was saved")
	}
}

func TestWhatAnAgentMayNotDo(t *testing.T) {
	a := connect(t, rig.Web)
	if err := os.Symlink(t.TempDir(), filepath.Join(a.Dir, "elsewhere")); err != nil {
		t.Fatal(err)
	}
	a.call("act", steps("back"), red, "call launch")
	a.call("launch", map[string]any{"app": "file://" + a.Dir}, red, "http")
	for _, path := range []string{"../other", "elsewhere/flow.yaml", t.TempDir()} {
		a.call("run", map[string]any{"paths": []string{path}}, red, "within the project")
	}
	a.call("launch", nil, green, "")
	a.call("act", steps("repeat: {times: 1, steps: [script: touch made]}"), red, "only a person")
	a.call("save", map[string]any{"name": "A", "steps": []string{"script: touch made", "see: Sign in"}}, red, "only a person")
	for _, step := range []string{"use: ../../other.yaml", `use: ..\..\other.yaml`, "addMedia: ../../photo.jpg"} {
		a.call("act", steps(step), red, "within the project")
	}
	a.call("act", steps(`launch: {app: "file://`+a.Dir+`"}`), red, "http")
	a.call("check", steps("tap: Sign in"), red, "not a check")
	a.call("act", steps("tap: Sign in", "tpa: Sign in"), red, `step 2.*Did you mean "tap".*Nothing was run`)
	a.call("act", steps("tap: {element: 999}"), red, "no element 999")
}

func TestAnAgentExploresAndReadsTheMap(t *testing.T) {
	a := connect(t, rig.Android)
	a.call("map", nil, red, "no map")
	a.call("explore", map[string]any{"actions": 20}, green, `button "Delete". It may delete.*2 screens`)
	a.call("map", nil, green, "Welcome")
	a.call("map", map[string]any{"screen": "Welcome"}, green, "Controls:.*Sign out")
}

func TestASavedFlowKeepsNoCredentialsOfItsApp(t *testing.T) {
	a := connect(t, rig.Web)
	a.call("launch", map[string]any{"app": strings.Replace(a.App, "://", "://qa:gate-key-77@", 1)}, green, "")
	if text, _ := a.call("save", map[string]any{"name": "Opens", "steps": []string{"see: Sign in"}}, green, "Saved"); strings.Contains(text, "app:") {
		t.Error(text)
	}
}
