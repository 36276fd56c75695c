package studio

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/page/pagetest"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// tester is a person at the studio's page.
type tester struct {
	*pagetest.Browser
	close func()
}

func sitDown(t testing.TB, options suite.Options) tester {
	t.Chdir(options.Config.Dir)
	address, closed := serve(t, options)
	b := pagetest.Start(t)
	b.Open(address)
	return tester{b, closed}
}

func (p tester) press(label string) { p.Click("button", label) }

// touch clicks an element of the app once the studio will take it.
func (p tester) touch(element string) { p.Click(`.elements[aria-busy="false"] button`, element) }

func (p tester) enter(text string) {
	p.Fill("dialog input", text)
	p.Press(kb.Enter)
}

func (p tester) recorded(line string) { p.See(".coloured div", line) }

func (p tester) choose(flow string) {
	p.See("select", flow)
	pagetest.Eval[bool](p.Browser, fmt.Sprintf(`((choice) => (choice.value = %q, choice.dispatchEvent(new Event("change"))))(document.querySelector("select"))`, flow))
	p.Await(fmt.Sprintf(`sessionStorage.flow === %q`, flow))
}

func (p tester) ends(verdict trace.Verdict) {
	p.Await(`document.querySelector(".result")`)
	p.See(".result h2", string(verdict))
}

// alone leaves the rig's project with these flows only.
func alone(r *rig.Rig, flows map[string]string) {
	for _, entry := range must(os.ReadDir(r.Dir)) {
		check(os.RemoveAll(filepath.Join(r.Dir, entry.Name())))
	}
	for name, text := range flows {
		put(filepath.Join(r.Dir, name), text)
	}
}

func TestAFlowIsRecordedByClickingAndReplays(t *testing.T) {
	for _, way := range []rig.Way{rig.Web, rig.Android} {
		t.Run(string(way), func(t *testing.T) {
			r := rig.Start(t, rig.Options{Way: way})
			alone(r, nil)
			p := sitDown(t, r.Options())
			p.Review("empty")
			p.press("New flow")
			p.enter("Push can be turned off")
			p.recorded("steps:")
			p.Fill("textarea", "# Mine\n"+pagetest.Eval[string](p.Browser, `document.querySelector("textarea").value`)+"  # To begin with\n")
			p.press("Launch")
			p.touch(`input "Username"`)
			p.enter(demo.Username)
			p.recorded("qa01")
			p.touch(`input "Password"`)
			p.Await(`document.querySelector("dialog input").type === "password"`)
			p.enter(demo.Password)
			p.recorded("${PASSWORD}")
			p.touch(`button "Sign in"`)
			p.touch(`"Account"`)
			p.touch(`"Settings"`)
			p.touch(`switch "Push notifications"`)
			p.recorded("set:")
			p.press("Check")
			p.touch(`switch "Push notifications"`)
			p.recorded("checked: false")

			t.Log("A check that fails is red here too, and is not recorded.")
			p.Await(`!document.querySelector(".tools:last-child button").disabled`)
			p.Fill("#typed", "{see: Absent, timeout: 2s}")
			p.Press(kb.Enter)
			p.See(".entry.failed", "is not on the screen")
			p.Review("record-" + string(way))
			p.press("Save")
			p.Await(`[...document.querySelectorAll("button")].find((b) => b.textContent === "Save").disabled`)
			if page := pagetest.Eval[string](p.Browser, `fetch("state?after=-1").then((reply) => reply.text())`); strings.Contains(page, demo.Password) {
				t.Error("the page is told the password")
			}
			p.close()

			const want = `steps:
  # To begin with
  - input: {into: Username, text: qa01}
  - input: {into: Password, text: "${PASSWORD}"}
  - tap: Sign in
  - tap: Account
  - tap: Settings
  - set: {target: Push notifications, to: off}
  - see: {label: Push notifications, checked: false}
`
			if got := textOf("flows/push-can-be-turned-off.yaml"); !strings.HasPrefix(got, "# Mine\n") || !strings.HasSuffix(got, want) {
				t.Errorf("the flow is\n%s", got)
			}
			if run := must(r.Run(t.Context(), "flows")); run.Verdict() != trace.Passed {
				t.Errorf("its replay is %s: %s", run.Verdict(), run.Cases[0].Message())
			}
		})
	}
}

const signIn = `name: Signing in
steps:
  - input: {into: Username, text: qa01}
    reason: The demo account
  - input: {into: Password, text: "${SECRET_WORD}"}
  - tap: %s
  - see: Welcome back
`

func TestARunIsPausedCorrectedAndResumed(t *testing.T) {
	r := rig.Start(t, rig.Options{Way: rig.Web})
	alone(r, map[string]string{"a.yaml": fmt.Sprintf(signIn, "Open sesame\n    timeout: 2s"), "b.yaml": "steps:\n  - see: Absent\n    timeout: 2s\n"})
	p := sitDown(t, r.Options())
	p.press("Give it")
	p.enter(demo.Password)
	p.Await(`!document.querySelector(".problems p")`)
	p.press("Pause at line 3")
	p.press("Run")
	p.See(".status", "Reason: The demo account")
	p.Review("paused")
	p.press("Next step")
	p.See(".status", "a.yaml:5")
	p.press("Continue")
	p.See(".status", "This step has failed")
	p.Review("failed")
	p.touch(`button "Sign in"`)
	p.ends(trace.Review)
	p.See(".result", "A person pointed at another element: Sign in")
	p.See(".entry.passed", "see: Welcome back")
	p.Review("altered")
	if _, err := os.Stat("a.lock"); err == nil {
		t.Error("a lock has learned from a run that a person altered")
	}

	t.Log("A flow that is red on the command line is red here, and in the report.")
	p.choose("b.yaml")
	p.press("Run")
	p.press("Let it fail")
	p.ends(trace.Failed)
	p.Open(pagetest.Eval[string](p.Browser, `document.querySelector(".result a").href`))
	p.See(".brand", "failed")
	p.Await(`document.querySelector(".pictures img").naturalWidth`)
	if run := must(r.Run(t.Context(), "b.yaml")); run.Verdict() != trace.Failed {
		t.Errorf("on the command line it is %s", run.Verdict())
	}
}

func TestAHealIsAccepted(t *testing.T) {
	r := rig.Start(t, rig.Options{Way: rig.Web})
	alone(r, map[string]string{"a.yaml": fmt.Sprintf(signIn, "Sign in  # the big one")})
	options := r.Options("a.yaml")
	options.Given = map[string]string{"SECRET_WORD": demo.Password}
	must(rig.Run(t.Context(), options))
	options.App = rig.Start(t, rig.Options{Way: rig.Web, Shop: demo.Options{Build: demo.Redesign}}).App

	p := sitDown(t, options)
	p.recorded("tap: Sign in")
	p.press("Run")
	p.ends(trace.Healed)
	p.Click("a", "Review 1 change")
	p.See("ins", "Log")
	p.Await(`document.querySelector("article img").naturalWidth`)
	p.Review("heal")
	p.press("Accept, and reword the flow")
	p.See("article", "Accepted")
	p.Click(".tabs a", "Flow")
	p.recorded("tap: Log in  # the big one")
	if run := must(rig.Run(t.Context(), options)); run.Verdict() != trace.Passed {
		t.Errorf("the next run is %s", run.Verdict())
	}
}

func TestACrashIsShownThoughOnlyTheStudioWasLooking(t *testing.T) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta name="viewport" content="width=device-width">
			<button onclick="this.textContent = 'Gone'; setTimeout(() => { throw new Error('boom') }, 400)">Go</button>`)
	}))
	defer app.Close()
	dir := t.TempDir()
	put(filepath.Join(dir, "a.yaml"), "steps:\n  - tap: Go\n  - see: Gone\n")
	p := sitDown(t, suite.Options{App: app.URL, Config: project.Config{Dir: dir}, Environment: os.Environ()})
	p.recorded("see: Gone")
	p.press("Pause at line 3")
	p.press("Run")
	p.Await(`document.querySelector(".choices, .result")`)
	if p.Count(".choices") > 0 { // on a slow machine the tap itself meets the crash
		p.press("Continue")
	}
	p.ends(trace.Failed)
	p.See(".result", "boom")

	p.press("Launch")
	p.touch(`button "Go"`)
	p.See(".entry.failed", "boom")
}
