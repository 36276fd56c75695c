//go:build devices

package phones

import (
	"slices"
	"testing"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

const full = true

// TestTheShopsFlows records them through every driver. On both phones it then replays
// those locks on the same build, on the redesign, and on each planted bug.
func TestTheShopsFlows(t *testing.T) {
	eachWay(t, allWays, func(t *testing.T, way rig.Way) {
		good := start(t, rig.Options{Way: way})
		run, err := good.Run(t.Context(), ".")
		must(t, err)
		for _, c := range run.Cases {
			expect(t, c, trace.Passed)
		}
		if shop := good.Shop.State(); len(run.Cases) != 10 || shop.OrdersPlaced != 1 || shop.Cancellations != 1 || shop.CartRemovals != 1 {
			t.Errorf("%d cases placed %d orders, cancelled %d and removed %d rows", len(run.Cases), shop.OrdersPlaced, shop.Cancellations, shop.CartRemovals)
		}
		if !slices.Contains(bothPhones, way) {
			return
		}
		t.Run("replay", func(t *testing.T) {
			for _, c := range replay(t, good, good.Dir) {
				expect(t, c, trace.Passed)
			}
		})
		t.Run("redesign", func(t *testing.T) { expectHealing(t, way, good) })
		for _, planted := range demo.Bugs() {
			t.Run(string(planted.Bug), func(t *testing.T) { expectCaught(t, way, good, planted) })
		}
	})
}

// replay runs flows with their locks and changes none.
func replay(t *testing.T, r *rig.Rig, path string) []*trace.Case {
	t.Helper()
	options := r.Options(path)
	options.Frozen = true
	run, err := rig.Run(t.Context(), options)
	must(t, err)
	return run.Cases
}

func expectHealing(t *testing.T, way rig.Way, recorded *rig.Rig) {
	healed := 0
	for _, c := range replay(t, start(t, rig.Options{Way: way, Shop: demo.Options{Build: demo.Redesign}}), recorded.Dir) {
		switch c.Verdict() {
		case trace.Healed:
			healed++
		case trace.Passed:
		default:
			t.Error(account(c))
		}
	}
	if healed == 0 {
		t.Error("nothing healed")
	}
}

func expectCaught(t *testing.T, way rig.Way, recorded *rig.Rig, planted demo.PlantedBug) {
	r := start(t, rig.Options{Way: way, Shop: demo.Options{Bugs: []demo.Bug{planted.Bug}}})
	c := replay(t, r, recorded.Options(planted.Flow).Paths[0])[0]
	if c.Verdict() != trace.Failed || c.Failure().Blame != trace.App || !r.Shop.State().Triggered[planted.Bug] {
		t.Errorf("%s\nThe shop met %v. %s", planted.Description, r.Shop.State().Triggered, account(c))
	}
}
