package phones

import (
	"context"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

// startTrigger gives a phone on which a tap on "Pay" makes something befall it.
func startTrigger(t *testing.T, way rig.Way, befall func(*rig.Rig, *standin.Memory)) (r *rig.Rig) {
	t.Helper()
	trigger := button("Pay", "")
	trigger.OnTap = func(m *standin.Memory) { befall(r, m) }
	r = startApp(t, way, onePage(heading("Shop"), trigger))
	return r
}

func TestACrashAfterTheLastTapFailsTheCase(t *testing.T) {
	eachWay(t, allPhones, func(t *testing.T, way rig.Way) {
		r := startTrigger(t, way, func(_ *rig.Rig, m *standin.Memory) { m.Crash("no card") })
		expect(t, play(t, r, "tap: Pay"), trace.Failed, "The app crashed")
		expect(t, play(t, r, "tap: Pay", "notSee: Error"), trace.Failed, "The app crashed")
	})
}

// The stand-in's log also holds a crash of the app from before the run.
func TestOtherAppsFaultsFailNothing(t *testing.T) {
	r := startTrigger(t, rig.Android, func(r *rig.Rig, _ *standin.Memory) {
		r.Android.ANR("com.google.android.apps.nexuslauncher")
		r.Android.Crash(standin.DefaultApp+"2", "another app's")
	})
	expect(t, play(t, r, "tap: Pay", "see: Shop"), trace.Passed)
}

func TestAStackIsKeptOnTheHostWhenThePhonesStorageIsFull(t *testing.T) {
	r := startTrigger(t, rig.Android, func(_ *rig.Rig, m *standin.Memory) { m.Crash("no space") })
	r.Android.Files.Full.Store(true)
	options := r.Options(save(t, r, "tap: Pay"))
	options.Out = t.TempDir()
	_, err := rig.Run(t.Context(), options)
	must(t, err)
	stored, err := trace.Read(options.Out)
	must(t, err)
	expect(t, stored.Cases[0], trace.Failed, "no space")
	if !strings.Contains(account(stored.Cases[0]), "MainActivity.onClick") {
		t.Errorf("the stack is not in the trace: %s", account(stored.Cases[0]))
	}
}

func TestADumpThatCannotBeWrittenIsReported(t *testing.T) {
	r := startApp(t, rig.Fallback, onePage(heading("Shop")))
	r.Android.Files.Full.Store(true)
	expect(t, play(t, r, "notSee: Error"), trace.Error, "could not write its file")
}

// A stalled call is never answered, so a case that ends at all has cancelled it.
func TestADeadlineCancelsTheCallInFlight(t *testing.T) {
	eachWay(t, bothPhones, func(t *testing.T, way rig.Way) {
		r := startTrigger(t, way, func(r *rig.Rig, _ *standin.Memory) {
			r.Phone.FailAt(1, standin.Stall, standin.PictureCall)
			r.Phone.FailAt(2, standin.Stall, standin.TreeCall)
		})
		expect(t, play(t, r, "tap: Pay", "{see: Never, timeout: 1s}"), trace.Error, "did not answer within")
	})
}

// silentADB accepts connections and says nothing. It gives the variable that leads to it.
func silentADB(t *testing.T) (variable string, contacts *atomic.Int64) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	contacts = &atomic.Int64{}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			contacts.Add(1)
			context.AfterFunc(t.Context(), func() { conn.Close() })
		}
	}()
	return "ADB_SERVER_SOCKET=tcp:" + listener.Addr().String(), contacts
}

func TestASilentADBHoldsUpNoWebRunAndIsNamedOnAndroid(t *testing.T) {
	variable, contacts := silentADB(t)
	r := start(t, rig.Options{Way: rig.Web})
	r.Env = append(r.Env, variable)
	if expect(t, play(t, r, "see: Username"), trace.Passed); contacts.Load() > 0 {
		t.Error("a web run spoke to adb")
	}
	if full {
		r.App, r.Device = standin.DefaultApp, "android"
		expect(t, play(t, r, "see: Username"), trace.Error, "adb server", "answer")
	}
}

func TestTwoPhonesOnOneADBServerRunSideBySide(t *testing.T) {
	apps := []*standin.Memory{through(button("Details", "")), through(button("Details", ""))}
	r := startApp(t, rig.Android, apps[0])
	second, err := standin.NewAndroid(standin.Options{Screens: apps[1], ServerInstalled: true})
	must(t, err)
	defer second.Unplug()
	defer r.Android.ADB.Detach(second)
	must(t, r.Android.ADB.Attach(second))
	options := r.Options(save(t, r, "tap: Details", "see: Done"))
	options.Frozen = true
	var runs sync.WaitGroup
	for i, serial := range []string{r.Android.Serial, second.Serial} {
		options := options
		options.Device = serial
		runs.Go(func() {
			if run, err := rig.Run(t.Context(), options); err != nil {
				t.Error(err)
			} else {
				expect(t, run.Cases[0], trace.Passed)
			}
			expectTaps(t, apps[i], "Details")
		})
	}
	runs.Wait()
	forwards, err := r.Android.ADB.Command(t.Context(), "forward", "--list").Output()
	if must(t, err); strings.TrimSpace(string(forwards)) != "" {
		t.Errorf("ports are forwarded: %s", forwards)
	}
	r.Device = "android"
	expect(t, play(t, r, "see: Order"), trace.Error, r.Android.Serial, second.Serial)
}
