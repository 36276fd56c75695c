//go:build devices

package phones

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

// hang is longer than any deadline of a driver's, so a run that lasts this long has a call with none.
const hang = 4 * time.Minute

// trap is an app with a fault that a run can miss by taking a failed call for an answer.
type trap struct {
	name   string
	steps  []string
	taps   []string // that the steps make
	caught string   // is in the message of a run that found the fault
	// fromPayment has calls counted from the tap on "Pay now". Those before it are the same in every trap.
	fromPayment bool
	paid        func(*standin.Memory)
}

var traps = []trap{
	{
		name:   "an error at the end of the tree",
		steps:  []string{"input: {into: Name, text: Ada}", "tap: Review", "tap: Pay now", "{notSee: Declined, timeout: 1500ms}"},
		taps:   []string{"Name", "Review", "Pay now"},
		caught: `"Declined" is on the screen`,
		paid:   func(m *standin.Memory) { m.Show("declined") },
	},
	{
		name: "an error in a toast", steps: []string{"tap: Review", "tap: Pay now", "{notSee: Declined, timeout: 1500ms}"},
		taps: []string{"Review", "Pay now"}, caught: "Declined", fromPayment: true,
		paid: func(m *standin.Memory) { m.Show("toast") },
	},
	{
		name: "a crash after the last tap", steps: []string{"tap: Review", "tap: Pay now"},
		taps: []string{"Review", "Pay now"}, caught: "The app crashed", fromPayment: true,
		paid: func(m *standin.Memory) { m.Crash("no card") },
	},
}

// TestAFaultOnEveryCall runs each trap once for every call that it makes, from opening the
// device to closing it, with that call going wrong.
func TestAFaultOnEveryCall(t *testing.T) {
	eachWay(t, ownDrivers, func(t *testing.T, way rig.Way) {
		for _, fault := range standin.Faults() {
			if way != rig.Fallback || fault != standin.DeadServer {
				t.Run(string(fault), func(t *testing.T) { sweep(t, way, fault) })
			}
		}
	})
}

// sweep overlaps its runs, which mostly wait. A trap is done with once a run ends before its fault comes.
func sweep(t *testing.T, way rig.Way, fault standin.Fault) {
	var runs sync.WaitGroup
	var met, caught atomic.Int64
	starting := make(chan struct{}, 4)
	for _, trap := range traps {
		var beyond atomic.Bool
		for n := 1; !beyond.Load() && !t.Failed() && !t.Skipped(); n++ {
			starting <- struct{}{}
			makeRoom := sync.OnceFunc(func() { <-starting })
			runs.Go(func() {
				defer makeRoom()
				befell := false
				t.Run(fmt.Sprintf("%s, call %d", trap.name, n), func(t *testing.T) {
					var verdict trace.Verdict
					if verdict, befell = trap.spring(t, way, fault, n, makeRoom); befell && verdict == trace.Failed {
						caught.Add(1)
					}
				})
				if befell {
					met.Add(1)
				} else {
					beyond.Store(true)
				}
			})
		}
	}
	runs.Wait()
	t.Logf("%d runs met the fault: %d found the app's own all the same, and the rest were errors", met.Load(), caught.Load())
}

// spring runs the trap with a fault on its nth call, and reports whether there was such a call.
// It calls makeRoom once a stall has begun, since the run then only waits.
func (trap trap) spring(t *testing.T, way rig.Way, fault standin.Fault, n int, makeRoom func()) (verdict trace.Verdict, befell bool) {
	var r *rig.Rig
	pay := button("Pay now", "")
	pay.OnTap = func(m *standin.Memory) {
		if trap.paid(m); trap.fromPayment {
			r.Phone.FailAt(n, fault)
		}
	}
	app := standin.NewMemory("form", map[string]standin.Frame{
		"form":     page(heading("Order"), label("Name"), field("name", "Name"), button("Review", "review")),
		"review":   page(heading("Your order"), pay),
		"toast":    {Root: standin.Column(heading("Receipt")), Toast: "Declined"},
		"declined": page(heading("Receipt"), label("Thank you"), label("One mug"), label("One tote"), label("Declined")),
	})
	r = startApp(t, way, app)
	if !trap.fromPayment {
		r.Phone.FailAt(n, fault)
	}
	ctx, cancel := context.WithTimeout(t.Context(), hang)
	defer cancel()
	if fault == standin.Stall {
		r.Phone.OnFault(makeRoom)
	}
	run, _ := r.Run(ctx, save(t, r, trap.steps...)) // a device that cannot be closed is an error beside the verdict
	if run == nil || ctx.Err() != nil {
		t.Fatalf("the run did not end by itself: %v", r.Phone.Calls())
	}
	befell = !r.Phone.FaultPending()
	c := run.Cases[0]
	if c.Verdict() != trace.Error || !befell {
		expect(t, c, trace.Failed, trap.caught)
	}
	trap.expectNoSecondTap(t, app.Taps(), r.Phone.Launches())
	if r.Android != nil && fault != standin.Unplug && len(r.Android.Changes()) > 0 {
		expect(t, play(t, r, "see: Order"), trace.Passed)
		expectAsFound(t, r)
	}
	return c.Verdict(), befell
}

// expectNoSecondTap allows each launch the start of the flow's taps, and only the last one the payment.
func (trap trap) expectNoSecondTap(t *testing.T, taps []string, launches int) {
	isStart := func(some []string) bool {
		return len(some) <= len(trap.taps) && slices.Equal(some, trap.taps[:len(some)])
	}
	for restart := range len(taps) + 1 {
		before, after := taps[:restart], taps[restart:]
		if isStart(before) && isStart(after) && len(before) < len(trap.taps) && (restart == 0 || launches == 2) {
			return
		}
	}
	t.Errorf("%d launches tapped %s", launches, strings.Join(taps, ", "))
}
