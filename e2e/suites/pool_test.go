package suites

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
)

func expectEachOnce(t *testing.T, o outcome, n int) {
	t.Helper()
	names := map[string]bool{}
	for _, c := range o.Cases {
		names[c.Name] = true
	}
	if len(o.Cases) != n || len(names) != n {
		t.Errorf("want %d cases once each, got %q", n, o.verdicts())
	}
}

func TestPhonesShareTheCasesAndASubFlowsLock(t *testing.T) {
	t.Parallel()
	r := newRack(t, 3, "accounts: [{WHO: '-0'}, {WHO: '-1'}, {WHO: '-2'}]")
	r.onTap = func(phone int, tapped string) bool { return tapped == fmt.Sprint("Details-", phone) }
	r.write("part.yaml", `steps: [{input: {into: User, text: "${WHO}"}}, tap: Details]`)
	r.writeMany(9, "steps: [use: ../part.yaml, see: Done]")
	expectEachOnce(t, r.run(0, "9 passed"), 9)
	for i, app := range r.apps {
		if len(app.Taps()) == 0 {
			t.Errorf("phone %d ran nothing", i)
		}
	}
	if l, err := project.ReadLock(r.path("part.yaml")); err != nil || l.Steps[2].Entries[screen.IOS] == nil {
		t.Errorf("the sub-flow's lock is %+v, %v", l, err)
	}
	r.write("artemis.yaml", "app: a.b\naccounts: [{WHO: a}, {WHO: b}]")
	r.run(2, "3 workers would share the project's 2 accounts")
}

func TestEachDeviceShowsAMatrix(t *testing.T) {
	t.Parallel()
	r := newRack(t, 2, "")
	r.onTap = func(phone int, label string) bool { return phone == 0 || label != "Help" }
	r.write("flows/details.yaml", passes)
	r.write("flows/help.yaml", "steps: [tap: Help, {see: Done, timeout: 1}]")
	o := r.run(1, "✓ ✓ 1 case passed on every device", "--each-device", "--frozen")
	got := slices.Sorted(slices.Values(o.verdicts()))
	if want := []string{"details=passed", "details=passed", "help=failed", "help=passed"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTheCaseOfAPhoneThatDiesEndsOnce(t *testing.T) {
	t.Parallel()
	for label, verdict := range map[string]string{"Details": "flaky", "Pay now": "error"} {
		r := newRack(t, 2, "")
		r.onTap = func(phone int, _ string) bool {
			if phone == 0 {
				go r.phones[0].Unplug()
			}
			return phone != 0
		}
		r.writeMany(5, "steps: [tap: "+label+", see: Done]")
		exit, shown, taps := 0, "Started again on", 6
		if verdict == "error" {
			exit, shown, taps = 3, "1 error, 4 passed", 5
		}
		o := r.run(exit, shown)
		if expectEachOnce(t, o, 5); strings.Count(strings.Join(o.verdicts(), " "), verdict) != 1 || r.taps() != taps {
			t.Errorf("%s: %q after %d taps", label, o.verdicts(), r.taps())
		}
	}
}

func TestWithNoPhoneLeftEveryCaseIsAnError(t *testing.T) {
	t.Parallel()
	r := newRack(t, 2, "")
	r.phones[0].Unplug()
	r.phones[1].Unplug()
	r.writeMany(6, passes)
	expectEachOnce(t, r.run(3, "6 cases stop at launch"), 6)
}

func TestAPassOnRetryIsFlaky(t *testing.T) {
	t.Parallel()
	r := newRack(t, 1, "")
	var taps atomic.Int32
	r.onTap = func(int, string) bool { return taps.Add(1)%2 == 0 }
	r.write("flows/a.yaml", "steps: [tap: Details, {see: Done, timeout: 1}]\nafter: [screenshot: end]")
	o := r.run(0, "1 flaky", "--retries", "2", "--frozen")
	if strings.Count(o.shown, "screenshot: end") != 2 || taps.Load() != 2 {
		t.Errorf("%d taps:\n%s", taps.Load(), o.shown)
	}
	r.run(1, "With --strict", "--retries", "1", "--frozen", "--strict")
	r.write("flows/a.yaml", "steps: [tap: Pay now, {see: Done, timeout: 0.2}]")
	r.run(1, "Not retried", "--retries", "2")
	r.write("flows/a.yaml", fails)
	r.run(1, "as retry 2 of 2", "--retries", "2")
}

func TestSetUpRunsOnceOnEachDevice(t *testing.T) {
	t.Parallel()
	r := newRack(t, 2, "setup: flows/prepare.yaml")
	var setUps [2]atomic.Int32
	r.onTap = func(phone int, label string) bool {
		if label == "Help" {
			setUps[phone].Add(1)
		}
		return setUps[phone].Load() == 1
	}
	r.write("flows/prepare.yaml", "steps: [tap: Help, see: Done]")
	r.writeMany(6, passes)
	expectEachOnce(t, r.run(0, "6 passed"), 6)
	r.write("flows/prepare.yaml", fails)
	r.run(1, "6 cases stop at see: Nowhere")
}

func TestAKilledRunCanStillBeReported(t *testing.T) {
	if t.Parallel(); runtime.GOOS == "windows" {
		t.Skip("skipped: Windows has no signals to send")
	}
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		r := newRack(t, 1, "")
		reached := make(chan struct{})
		reach := sync.OnceFunc(func() { close(reached) })
		r.onTap = func(_ int, label string) bool {
			if label == "Help" {
				reach()
			}
			return label != "Help"
		}
		r.writeMany(4, passes)
		r.write("flows/case-02.yaml", "steps: [tap: Help, {see: Done, timeout: 5m}]")
		artemis := r.process(append([]string{"run", "flows", "--out", "out"}, r.devices()...)...)
		r.must(artemis.Start())
		<-reached
		r.must(artemis.Process.Signal(signal))
		_ = artemis.Wait()
		r.artemis(3, "error", "report", r.path("out"), "--exit-code")
		if junit := r.read("out/junit.xml"); !strings.Contains(junit, `tests="4" failures="0" errors="2"`) {
			t.Errorf("after %v:\n%s", signal, junit)
		}
	}
}
