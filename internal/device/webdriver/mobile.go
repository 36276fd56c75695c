package webdriver

import (
	"context"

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
