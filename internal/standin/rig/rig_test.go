package rig

import (
	"testing"

	"github.com/artemis/artemis/internal/trace"
)

func TestTheShopRunsOnBothPhones(t *testing.T) {
	for _, way := range []Way{Android, IOS} {
		t.Run(string(way), func(t *testing.T) {
			r := Start(t, Options{Way: way})
			run, err := r.Run(t.Context(), "cart.yaml")
			if err != nil {
				t.Fatal(err)
			}
			c := run.Cases[0]
			if c.Verdict() != trace.Passed || c.Platform != string(way) {
				t.Errorf("%s on %s: %s", c.Verdict(), c.Platform, c.Message())
			}
			if removed := r.Shop.State().CartRemovals; removed != 1 {
				t.Errorf("the shop saw %d removals from the cart, want 1", removed)
			}
		})
	}
}
