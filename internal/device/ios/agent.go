package ios

import (
	"context"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
)

// agent is WebDriverAgent's own way to do what Appium has commands for.
type agent struct{ *Device }

func (a agent) Source(ctx context.Context) ([]byte, error) {
	return remote.Source(ctx, a.session, "?format=xml&excluded_attributes="+UnusedAttributes)
}

func (a agent) Screen(ctx context.Context, out any) error {
	return a.session.Get(ctx, "/wda/screen", out)
}

func (a agent) PressHome(ctx context.Context) error {
	return a.session.Act(ctx, "/wda/pressButton", map[string]any{"name": "home"}, nil)
}

func (agent) PredicateStrategy() string { return "predicate string" }

func (a agent) State(ctx context.Context, app string) (state remote.State, err error) {
	err = a.session.Query(ctx, "/wda/apps/state", map[string]any{"bundleId": app}, &state)
	return state, err
}

func (a agent) Reports(ctx context.Context, app string, dead bool) ([]device.Event, error) {
	if a.simulator == nil {
		return nil, nil
	}
	return a.simulator.reports.collect(ctx, app, dead)
}
