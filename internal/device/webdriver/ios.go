package webdriver

import (
	"bytes"
	"context"

	"github.com/artemis/artemis/internal/device/ios"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/w3c"
)

const springBoard = "com.apple.springboard"

// xcuitest is Appium's way to the same WebDriverAgent that the iOS driver speaks to.
type xcuitest struct {
	mobile
	// isSessionApp reports whether the session was made for the app under test.
	// Only then does WebDriverAgent look for the system's alerts by itself.
	isSessionApp func() bool
}

func newIOS(ctx context.Context, agent xcuitest) (phone, error) {
	// Appium passes no query on to WebDriverAgent, and has a setting for it instead.
	return ios.NewControls(ctx, agent.Client, agent, map[string]any{"pageSourceExcludedAttributes": ios.UnusedAttributes})
}

// Source gives the app in front, or the system's alert while one shows.
func (x xcuitest) Source(ctx context.Context) ([]byte, error) {
	source, err := remote.Source(ctx, x.Client, "")
	if err != nil || x.isSessionApp() || showsAlert(source) {
		return source, err
	}
	if err := x.Get(ctx, "/alert/text", nil); w3c.HasCode(err, w3c.NoSuchAlert) {
		return source, nil
	} else if err != nil {
		return nil, err
	}
	system, err := x.systemSource(ctx)
	if err != nil || showsAlert(system) {
		return system, err
	}
	return source, nil // the alert is the app's own, and of another kind
}

func showsAlert(source []byte) bool { return bytes.Contains(source, []byte("<XCUIElementTypeAlert")) }

func (x xcuitest) systemSource(ctx context.Context) ([]byte, error) {
	var source []byte
	err := x.turnTo(ctx, springBoard)
	if err == nil {
		source, err = remote.Source(ctx, x.Client, "")
	}
	back, cancel := context.WithTimeout(context.WithoutCancel(ctx), remote.CloseTime)
	defer cancel()
	if stuck := x.turnTo(back, "auto"); stuck != nil {
		return nil, stuck
	}
	return source, err
}

func (x xcuitest) turnTo(ctx context.Context, app string) error {
	return remote.Set(ctx, x.Client, map[string]any{"defaultActiveApplication": app})
}

func (x xcuitest) Screen(ctx context.Context, out any) error {
	return x.query(ctx, "deviceScreenInfo", out)
}

func (x xcuitest) PressHome(ctx context.Context) error {
	return x.act(ctx, "pressButton", map[string]any{"name": "home"})
}

func (xcuitest) PredicateStrategy() string { return "-ios predicate string" }
