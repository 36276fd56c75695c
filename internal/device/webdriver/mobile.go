package webdriver

import (
	"context"

	"github.com/artemis/artemis/internal/device/ios"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

const executePath = "/execute/sync"

// mobile is a session that takes Appium's "mobile:" commands.
type mobile struct{ *w3c.Client }

func command(name string, args map[string]any) map[string]any {
	list := []any{}
	if args != nil {
		list = append(list, args)
	}
	return map[string]any{"script": "mobile: " + name, "args": list}
}

func (m mobile) query(ctx context.Context, name string, out any) error {
	return m.Query(ctx, executePath, command(name, nil), out)
}

func (m mobile) act(ctx context.Context, name string, args map[string]any) error {
	return m.Act(ctx, executePath, command(name, args), nil)
}

// tell is act for a command that answers false when there was nothing to do.
func (m mobile) tell(ctx context.Context, name string, args map[string]any) error {
	return remote.UnlessDeclined(m.act(ctx, name, args))
}

func appArgs(platform screen.Platform, id string) map[string]any {
	if platform == screen.IOS {
		return map[string]any{"bundleId": id}
	}
	return map[string]any{"appId": id}
}

// xcuitest is Appium's way to the same WebDriverAgent that the iOS driver speaks to.
type xcuitest struct{ mobile }

func newIOS(ctx context.Context, session mobile) (phone, error) {
	// Appium passes no query on to WebDriverAgent, and has a setting for it instead.
	return ios.NewControls(ctx, session.Client, xcuitest{session}, map[string]any{"pageSourceExcludedAttributes": ios.UnusedAttributes})
}

func (x xcuitest) Source(ctx context.Context) ([]byte, error) {
	return remote.Source(ctx, x.Client, "")
}

func (x xcuitest) Screen(ctx context.Context, out any) error {
	return x.query(ctx, "deviceScreenInfo", out)
}

func (x xcuitest) PressHome(ctx context.Context) error {
	return x.act(ctx, "pressButton", map[string]any{"name": "home"})
}
