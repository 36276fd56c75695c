package webdriver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

// Prefix begins the name of a device that is given by an endpoint's URL.
const Prefix = "webdriver:"

// idleSeconds outlasts a slow model or script; Appium's own minute does not.
const idleSeconds = 300

// Options says which endpoint to use, and what to ask it for.
type Options struct {
	// URL is the endpoint, with any base path and credentials.
	URL string
	// Capabilities are the session's. A name that needs the prefix appium: is given it.
	Capabilities map[string]any
	// Platform stands in for a missing platformName.
	Platform screen.Platform
	// LeaseDir is where leases are kept; see lease.Acquire.
	LeaseDir string
	// Pooled is set for an endpoint that hands out one of several devices to each session.
	Pooled bool
	// Locale is a browser's.
	Locale string
}

// Secrets gives the credentials in the URL and the capabilities, to be masked wherever a run writes.
func (o Options) Secrets() []string {
	return append(w3c.URLSecrets(o.URL), w3c.CapabilitySecrets(o.Capabilities)...)
}

// capabilities gives what is sent: the user's, and our defaults for what they leave out.
func (o Options) capabilities() (map[string]any, error) {
	standard := []string{
		"acceptInsecureCerts", "browserName", "browserVersion", "pageLoadStrategy", "platformName", "proxy",
		"setWindowRect", "strictFileInteractability", "timeouts", "unhandledPromptBehavior", "webSocketUrl",
	}
	all := map[string]any{}
	for name, value := range o.Capabilities {
		if !strings.Contains(name, ":") && !slices.Contains(standard, name) {
			name = "appium:" + name
		}
		if _, twice := all[name]; twice {
			return nil, fmt.Errorf("the capability %s is given both with and without its prefix; keep one", name)
		}
		all[name] = value
	}
	fill := func(name string, value any) {
		if capability(all, name) == nil {
			all[name] = value
		}
	}
	if o.Platform != "" {
		fill("platformName", string(o.Platform))
	}
	switch platformOf(all["platformName"]) {
	case screen.Android:
		fill("appium:automationName", "UiAutomator2")
	case screen.IOS:
		fill("appium:automationName", "XCUITest")
	}
	fill("appium:newCommandTimeout", idleSeconds)
	return all, nil
}

// checkAlerts refuses a session that would answer the app's dialogs, its errors too, before a flow sees them.
func checkAlerts(sets ...map[string]any) error {
	for _, name := range []string{"autoAcceptAlerts", "autoDismissAlerts"} {
		if slices.ContainsFunc(sets, func(all map[string]any) bool { return fmt.Sprint(capability(all, "appium:"+name)) == "true" }) {
			return fmt.Errorf("the capability %s would hide the app's error dialogs; set it to false, and let popup rules answer permissions", name)
		}
	}
	return nil
}

// capability looks a name up with and without its prefix, and within appium:options.
func capability(all map[string]any, name string) any {
	bare := strings.TrimPrefix(name, "appium:")
	options, _ := all["appium:options"].(map[string]any)
	for _, value := range []any{options[bare], options[name], all[name], all[bare]} {
		if value != nil {
			return value
		}
	}
	return nil
}

// text gives the first of the named capabilities that is text.
func text(all map[string]any, names ...string) string {
	for _, name := range names {
		if value, _ := capability(all, "appium:"+name).(string); value != "" {
			return value
		}
	}
	return ""
}

func platformOf(name any) screen.Platform {
	written, _ := name.(string)
	return screen.Platform(strings.ToLower(written))
}
