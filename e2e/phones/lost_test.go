package phones

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

// through is an app in which the view leads from "first" to a screen that says "Done".
func through(view *standin.View) *standin.Memory {
	view.OnTap = func(m *standin.Memory) { m.Show("last") }
	return standin.NewMemory("first", map[string]standin.Frame{"first": page(heading("Order"), view), "last": page(heading("Done"))})
}

func TestACaseThatLostItsDeviceStartsAgainOnlyIfItDidNoHarm(t *testing.T) {
	for _, c := range []struct {
		name, step string
		view       *standin.View
		starts     int
	}{
		{"a tap that leads on", "tap: Details", button("Details", ""), 2},
		{"a tap that pays", "tap: Pay now", button("Pay now", ""), 1},
		{"a tap that submits", "tap: 提交", button("提交", ""), 1},
		{"a tap on an icon with no words", "tap: {id: fab}", &standin.View{Role: screen.Image, ID: "fab", Traits: screen.Clickable}, 1},
		{"a switch that subscribes", "set: {target: Subscribe, to: on}", &standin.View{Role: screen.Switch, Text: "Subscribe"}, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			ways := []rig.Way{rig.Android}
			if full {
				ways = allPhones
			}
			eachWay(t, ways, func(t *testing.T, way rig.Way) {
				app := through(c.view)
				r := startApp(t, way, app)
				r.Phone.FailAt(1, standin.DropReply, standin.TouchCall)
				verdict := map[int]trace.Verdict{1: trace.Error, 2: trace.Flaky}[c.starts]
				if expect(t, play(t, r, c.step, "see: Done"), verdict); r.Phone.Launches() != c.starts || len(app.Taps()) != c.starts {
					t.Errorf("%d launches and the taps %q, want %d of each", r.Phone.Launches(), app.Taps(), c.starts)
				}
			})
		})
	}
}

func TestASwipeAcrossARowIsNotMadeAgain(t *testing.T) {
	r := startApp(t, rig.IOS, onePage(heading("Inbox"), button("Your receipt", "")))
	r.Phone.FailAt(1, standin.DropReply, standin.TouchCall)
	if expect(t, play(t, r, "swipe: {direction: left, target: Your receipt}"), trace.Error); len(r.Phone.Touches()) != 1 {
		t.Errorf("the touches were %v", r.Phone.Touches())
	}
}

func TestTheNetworkIsCutForTheFlowAndPutBack(t *testing.T) {
	eachWay(t, []rig.Way{rig.Android, rig.AppiumAndroid}, func(t *testing.T, way rig.Way) {
		radios := func(r *rig.Rig) string {
			return r.Android.Setting("global/wifi_on") + r.Android.Setting("global/mobile_data")
		}
		during := make(chan string, 1)
		r := startTrigger(t, way, func(r *rig.Rig, _ *standin.Memory) { during <- radios(r) })
		if c := play(t, r, "network: offline", "tap: Pay"); c.Verdict() != trace.Passed {
			t.Fatal(account(c))
		}
		if cut, after := <-during, radios(r); cut != "00" || after != "11" {
			t.Errorf("Wi-Fi and data were %s, and then %s", cut, after)
		}
	})
}

// startArtemis runs a flow that changes the phone and then waits, in a process of its own, until it is waiting.
func startArtemis(t *testing.T, r *rig.Rig, app *standin.Memory) *exec.Cmd {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows has no signals to send")
	}
	program, err := os.Executable()
	must(t, err)
	path := save(t, r, "network: offline", "tap: Details", "{see: Never, timeout: 5m}")
	artemis := exec.CommandContext(t.Context(), program, append([]string{"run", path}, r.Args()...)...)
	artemis.Dir, artemis.Env = r.Dir, slices.Concat(r.Env, []string{asArtemis + "=1"})
	must(t, artemis.Start())
	for deadline := time.Now().Add(time.Minute); len(app.Taps()) == 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the run never came to its tap")
		}
	}
	if r.Android.Setting("global/wifi_on") != "0" || r.Android.Setting("global/window_animation_scale") != "0" {
		t.Fatalf("the run changed only %q", r.Android.Changes())
	}
	return artemis
}

func TestSettingsArePutBackAfterCtrlC(t *testing.T) {
	app := through(button("Details", ""))
	r := startApp(t, rig.Android, app)
	artemis := startArtemis(t, r, app)
	must(t, artemis.Process.Signal(os.Interrupt))
	if _ = artemis.Wait(); artemis.ProcessState.ExitCode() != trace.Error.ExitCode() {
		t.Errorf("it ended with %v", artemis.ProcessState)
	}
	expectAsFound(t, r)
}

func TestTheNextRunPutsSettingsBackAfterAKill(t *testing.T) {
	app := through(button("Details", ""))
	r := startApp(t, rig.Android, app)
	artemis := startArtemis(t, r, app)
	expect(t, play(t, r, "see: Order"), trace.Error, "in use by another run")
	must(t, artemis.Process.Kill())
	if _ = artemis.Wait(); len(r.Android.Changes()) == 0 || !r.Android.ServerRunning() {
		t.Fatal("the kill left nothing to put back")
	}
	expect(t, play(t, r, "see: Order"), trace.Passed)
	expectAsFound(t, r)
}
