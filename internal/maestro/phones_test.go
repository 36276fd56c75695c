package maestro_test

import (
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/sight"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

// phone is the sample app on a stand-in phone.
type phone struct {
	*rig.Rig
	t       *testing.T
	app     *standin.Memory
	timeout time.Duration
}

func newPhone(t *testing.T, way rig.Way) phone {
	app := standin.SampleApp()
	return phone{rig.Start(t, rig.Options{Way: way, Phone: standin.Options{Screens: app, SmallPictures: true}}), t, app, 0}
}

// run runs commands as a flow, which must get the verdict, with a message that holds the text.
func (p phone) run(want trace.Verdict, text, commands string) {
	p.t.Helper()
	write(p.t, p.Dir, map[string]string{"f.yaml": "appId: any\n---\n" + commands})
	options := p.Options("f.yaml")
	options.Timeout = p.timeout
	run, err := rig.Run(p.t.Context(), options)
	must(p.t, err)
	message := ""
	if failure := run.Cases[0].Failure(); failure != nil {
		message = failure.Text + ": " + failure.Message
	}
	if run.Verdict() != want || !strings.Contains(message, text) {
		p.t.Fatalf("the flow is %s (%s), want %s (%s)", run.Verdict(), message, want, text)
	}
}

func TestOnPhones(t *testing.T) {
	for _, way := range []rig.Way{rig.Android, rig.IOS} {
		t.Run(string(way), func(t *testing.T) {
			t.Parallel()
			p := newPhone(t, way)
			p.run(trace.Passed, "", `
- launchApp
- tapOn: Username
- inputText: ad
- inputText: ax
- eraseText: 1
- tapOn: {id: password}
- inputText: sec
- inputText: ret
- launchApp: {stopApp: false}`)
			if got := fmt.Sprint(p.app.Text("username"), " ", p.app.Text("password"), " ", p.Phone.Launches()); got != "ada secret 1" {
				t.Errorf("the fields and the number of launches are %s", got)
			}
			p.run(trace.Passed, "", `
- launchApp
- stopApp
- openLink: sample://home
- assertVisible: Welcome
- setOrientation: LANDSCAPE_LEFT
- killApp`)
			if p.Phone.Running() || p.Phone.Landscape() {
				t.Errorf("the app runs: %t; the phone is turned: %t", p.Phone.Running(), p.Phone.Landscape())
			}
			p.run(trace.Failed, "crashed", "- launchApp\n- tapOn: Crash\n- stopApp")
		})
	}
}

// onScreenshot is a listener that is called when a step takes a picture.
type onScreenshot func()

func (onScreenshot) RunBegan(*trace.Run)                {}
func (onScreenshot) CaseBegan(*trace.Case)              {}
func (onScreenshot) StepEnded(*trace.Case, *trace.Step) {}
func (onScreenshot) CaseEnded(*trace.Case)              {}
func (onScreenshot) RunEnded(*trace.Run)                {}

func (call onScreenshot) StepStarting(_ *trace.Case, step *trace.Step) {
	if strings.HasPrefix(step.Text, "takeScreenshot") {
		call()
	}
}

func TestAndroidIsSetUpAndPutBack(t *testing.T) {
	t.Parallel()
	p := newPhone(t, rig.Android)
	write(t, p.Dir, map[string]string{"a.png": "picture", "f.yaml": `appId: any
---
- addMedia: [a.png]
- launchApp:
    clearState: true
    arguments: {demo: true, count: 2, name: "it's $HOME"}
- setPermissions: {permissions: {camera: deny}}
- setLocation: {latitude: 1.5, longitude: -2}
- setDarkMode: enabled
- assertDarkMode
- pressKey: Volume Up
- takeScreenshot: all set`})
	var during string
	state := func() string {
		a := p.Android
		return fmt.Sprintln(a.Granted("android.permission.CAMERA"), a.Granted("android.permission.RECORD_AUDIO"), a.Setting("location/gps"), a.Setting("uimode/night"))
	}
	run, err := rig.Run(t.Context(), p.Options("f.yaml"), onScreenshot(func() { during = state() }))
	if must(t, err); run.Verdict() != trace.Passed {
		t.Fatalf("%+v", run.Cases[0].Failure())
	}
	if got := during + state(); got != "false true 1.500000,-2.000000 yes\nfalse false null null\n" {
		t.Errorf("during and after the flow, the phone had:\n%s", got)
	}
	got := fmt.Sprint([]string{p.Android.Setting("extra/demo"), p.Android.Setting("extra/count"), p.Android.Setting("extra/name"), p.Android.Setting("gallery/last")})
	if got != "[--ez true --ei 2 --es it's $HOME file:///sdcard/Pictures/a.png]" {
		t.Errorf("the app was given %s", got)
	}
}

func TestAssertScreenshot(t *testing.T) {
	t.Parallel()
	p := newPhone(t, rig.IOS)
	p.run(trace.Error, "there is no file", "- assertScreenshot: home")
	p.run(trace.Passed, "", "- takeScreenshot: home")
	taken, _ := filepath.Glob(filepath.Join(p.Dir, ".artemis", "runs", "*", "*", "*home*"))
	if len(taken) != 1 {
		t.Fatalf("the pictures named home are %q", taken)
	}
	picture, err := os.ReadFile(taken[0])
	must(t, err)
	button, err := sight.Cut(picture, image.Rect(16, 324, 374, 372), image.Pt(390, 844))
	must(t, err)
	write(t, p.Dir, map[string]string{"home.jpg": string(picture), "button.png": string(button)})
	p.run(trace.Passed, "", "- assertScreenshot: {path: home.jpg, thresholdPercentage: 100}\n- assertScreenshot: {path: button, cropOn: Sign in}")
	p.timeout = time.Second
	p.run(trace.Failed, "of the picture is as in home.jpg", "- tapOn: Sign in\n- assertScreenshot: home.jpg")
	p.run(trace.Failed, "0.00% of the picture", "- assertScreenshot: {path: button, thresholdPercentage: 0}")
}

func TestAModelsCheckFailsByDefault(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": %q}}]}`, `{"reason": "It is blue", "answer": "no"}`)
	}))
	defer server.Close()
	p := newPhone(t, rig.IOS)
	p.run(trace.Error, "No model is named", "- assertNoDefectsWithAI")
	p.Env = append(p.Env, "ARTEMIS_MODEL=openai/scripted", "OPENAI_BASE_URL="+server.URL, "OPENAI_API_KEY=none")
	p.run(trace.Failed, "A model finds", "- assertWithAI: The mug is ${'red'}")
	p.run(trace.Passed, "", "- assertWithAI: {assertion: The mug is red, optional: true}")
}
