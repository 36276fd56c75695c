//go:build exports

// These tests run the exports with their real tools, which they install.

package export_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/export"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

var shopFlows = flag.String("flows", "account,browse,cancel-order,cart,checkout,notifications,search,sign-in", "the shop's flows to export")

// platform has flows recorded by Artemis's own driver, and their exports run through each target's.
type platform struct {
	record, replay rig.Way
	targets        []string
	appium         *standin.Appium
}

func eachPlatform(t *testing.T, test func(t *testing.T, p platform)) {
	phones := []string{"appium-python", "appium-java"}
	for _, p := range []platform{
		{record: rig.Web, replay: rig.Web, targets: []string{"playwright"}},
		{record: rig.Android, replay: rig.AppiumAndroid, targets: phones},
		{record: rig.IOS, replay: rig.AppiumIOS, targets: phones},
	} {
		t.Run(string(p.record), func(t *testing.T) {
			if p.replay != rig.Web {
				p.appium = standin.StartAppium(t)
			}
			test(t, p)
		})
	}
}

func TestTheShopIsGreenAndItsBugsAreRed(t *testing.T) {
	eachPlatform(t, func(t *testing.T, p platform) {
		folder := t.TempDir()
		must(0, os.CopyFS(folder, demo.Flows()))
		var flows, failing []string
		for name := range strings.SplitSeq(*shopFlows, ",") {
			flows = append(flows, filepath.Join(folder, name+".yaml"))
			if slices.ContainsFunc(demo.Bugs(), func(bug demo.PlantedBug) bool { return bug.Flow == name+".yaml" }) {
				failing = append(failing, strings.ReplaceAll(name, "-", ""))
			}
		}
		record(t, rig.Start(t, rig.Options{Way: p.record}), flows...)
		for _, target := range p.targets {
			t.Run(target, func(t *testing.T) {
				e, dir := install(t, target, flows...)
				run(t, e, dir, rig.Start(t, rig.Options{Way: p.replay, Appium: p.appium}))
				run(t, e, dir, rig.Start(t, rig.Options{Way: p.replay, Appium: p.appium, Shop: demo.Options{Build: demo.Buggy}}), failing...)
			})
		}
	})
}

func TestExportsAreNoMoreReadyToPass(t *testing.T) {
	eachPlatform(t, func(t *testing.T, p platform) {
		flows := t.TempDir()
		must(0, os.CopyFS(flows, os.DirFS("testdata/strict")))
		record(t, startStrict(t, p, p.record, false), filepath.Join(flows, "green.yaml"), filepath.Join(flows, "dead.yaml"))
		for _, target := range p.targets {
			t.Run(target, func(t *testing.T) {
				e, dir := install(t, target, flows)
				run(t, e, dir, startStrict(t, p, p.replay, true), "covered", "dead", "late", "otherrow", "partial", "tie", "within")
			})
		}
	})
}

func TestAGapIsFilledThroughTheRealTools(t *testing.T) {
	codes := map[string]string{
		"playwright":    "await app.page.keyboard.type(value);",
		"appium-python": "field = app._device.driver.switch_to.active_element\nfield.send_keys(field.text + value)",
		"appium-java":   "var field = app.device.driver.switchTo().activeElement();\nfield.sendKeys(field.getText() + value);",
	}
	eachPlatform(t, func(t *testing.T, p platform) {
		if p.record == rig.IOS {
			t.Skip("skipped: the scripted code is for Android and the web")
		}
		path := flowFile(t, "steps:\n- input: {into: Note, text: a}\n- append: b\n- read: {from: Note, as: HELD}\n- assert: {includes: ['${HELD}', ab]}")
		for _, target := range p.targets {
			t.Run(target, func(t *testing.T) {
				_, dir := install(t, target, "testdata/strict/partial.yaml")
				o := export.Options{Target: must(export.FindTarget(target)), Config: project.Config{Dir: t.TempDir(), Timeout: patience}}
				client, _ := scriptedModel(t, "do_append", codes[target])
				r := startStrict(t, p, p.replay, false)
				filler := export.Filler{Model: client, Dir: dir, Environment: environmentOf(r), Say: func(line string) { t.Log(line) }}
				if err := filler.Fill(t.Context(), must(project.Load([]string{path})), o); err != nil {
					t.Fatal(err)
				}
				must(export.New(must(project.Load([]string{path})), o))
			})
		}
	})
}

func startStrict(t *testing.T, p platform, way rig.Way, dead bool) *rig.Rig {
	if way != rig.Web {
		return rig.Start(t, rig.Options{Way: way, Appium: p.appium, Phone: standin.Options{Screens: strictApp(dead)}})
	}
	r := rig.Start(t, rig.Options{Way: way})
	r.App = strictSite(t, dead)
	return r
}

func record(t *testing.T, r *rig.Rig, paths ...string) {
	t.Helper()
	defer r.Close()
	options := r.Options(paths...)
	options.Timeout = patience
	for _, c := range must(rig.Run(t.Context(), options)).Cases {
		if !c.Verdict().Green() {
			t.Fatalf("%s is %s in Artemis itself: %s", c.Name, c.Verdict(), messages(c))
		}
	}
}

func messages(c *trace.Case) (all []string) {
	for _, step := range c.Steps {
		if !step.Verdict.Green() && step.Message != "" {
			all = append(all, step.Text+": "+step.Message)
		}
	}
	return all
}

// install exports flows, and fetches what the export says it needs.
func install(t *testing.T, target string, flows ...string) (*export.Export, string) {
	t.Helper()
	e, dir := must(exportOf(target, export.Options{Config: project.Config{Timeout: patience}}, flows...)), t.TempDir()
	must(0, e.Write(dir, false))
	do := func(command ...string) { runIn(t, dir, command...) }
	switch target {
	case "appium-python":
		venv := filepath.Join(must(os.UserCacheDir()), "artemis", "export-venv")
		if _, err := os.Stat(venv); err != nil {
			do("python3", "-m", "venv", venv)
		}
		do(filepath.Join(venv, "bin", "pip"), "install", "-r", "requirements.txt")
		t.Setenv("PATH", filepath.Join(venv, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	case "playwright":
		do("npm", "install", "--no-audit", "--no-fund")
	}
	return e, dir
}

func environmentOf(r *rig.Rig) []string {
	endpoint := r.Config.Devices[r.Device]
	return append(slices.Clone(r.Env), "APP="+r.App, "CHROMIUM_PATH="+must(web.FindBrowser(os.Getenv(web.BrowserVariable))),
		"APPIUM_URL="+endpoint.URL, "APPIUM_CAPABILITIES="+string(must(json.Marshal(endpoint.Capabilities))))
}

// run runs an export, and wants just these tests to fail, each with a screenshot.
func run(t *testing.T, e *export.Export, dir string, r *rig.Rig, failing ...string) {
	t.Helper()
	defer r.Close()
	var output bytes.Buffer
	err := e.Run(t.Context(), dir, environmentOf(r), &output)

	var failed []string
	for _, picture := range must(filepath.Glob(filepath.Join(dir, "screenshots", "*-failure.png"))) {
		name := strings.ReplaceAll(strings.ToLower(filepath.Base(picture)), "_", "")
		failed = append(failed, strings.TrimSuffix(strings.ReplaceAll(name, "test", ""), "-failure.png"))
	}
	if slices.Sort(failed); !slices.Equal(failed, failing) || (err == nil) != (len(failing) == 0) {
		t.Fatalf("%v failed (%v), want %v\n%s", failed, err, failing, &output)
	}
	for _, secret := range []string{demo.Password, "not-the-right-one", "hunter-2"} {
		if strings.Contains(output.String(), secret) {
			t.Errorf("the output shows the password %s", secret)
		}
	}
	for line := range strings.Lines(output.String()) {
		if strings.Contains(line, "StepFailed: ") || strings.Contains(line, "passed") || strings.Contains(line, "Tests run") {
			t.Log(strings.TrimSpace(line))
		}
	}
}

// Maestro itself is not run: Artemis reads the export as it does any Maestro flow.
func TestAMaestroExportKeepsItsLabels(t *testing.T) {
	e, dir := must(exportOf("maestro", export.Options{}, "testdata/maestro.yaml", "testdata/strict/partial.yaml", "testdata/strict/within.yaml")), t.TempDir()
	must(0, e.Write(dir, false))
	r := rig.Start(t, rig.Options{Way: rig.Android, Phone: standin.Options{Screens: strictApp(false)}})
	options := r.Options(dir)
	options.Environment = append(options.Environment, "MAESTRO_APP="+r.App, "MAESTRO_PASSWORD=hunter-2")
	cases := must(rig.Run(t.Context(), options)).Cases
	for _, c := range cases {
		if want := map[bool]trace.Verdict{true: trace.Passed, false: trace.Failed}[c.Name == "maestro"]; c.Verdict() != want {
			t.Errorf("%s is %s: %s", c.Name, c.Verdict(), messages(c))
		}
	}
	if len(cases) != 3 {
		t.Errorf("%d cases ran", len(cases))
	}
}
