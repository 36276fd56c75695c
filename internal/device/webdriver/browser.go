package webdriver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/devtools"
)

const chromeOptions = "goog:chromeOptions"

// OpenBrowser takes a Chromium from a Selenium Grid, waiting in its queue if need be, and
// drives it as a local one over the DevTools connection that the Grid relays.
func OpenBrowser(ctx context.Context, options Options) (*web.Device, error) {
	server, err := newClient(options)
	if err != nil {
		return nil, err
	}
	wanted, granted := browserCapabilities(options.Capabilities), map[string]any{}
	session, err := remote.Start(ctx, server, wanted, &granted)
	if err != nil {
		server.Close()
		return nil, explainStart(server, wanted, err)
	}
	end := func() error {
		defer server.Close()
		return remote.End(session)
	}
	relay, _ := granted["se:cdp"].(string)
	address, err := relayAddress(options.URL, relay)
	if err != nil {
		return nil, errors.Join(err, end())
	}
	transport, err := devtools.Dial(ctx, address, nil)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s did not relay the browser's DevTools: %w", server.Address(), err), end())
	}
	return web.Attach(transport, web.Options{Locale: options.Locale}, fmt.Sprintf("Chromium at %s", server.Address()), end), nil
}

func browserCapabilities(given map[string]any) map[string]any {
	wanted, chrome := map[string]any{"unhandledPromptBehavior": "ignore"}, map[string]any{}
	maps.Copy(wanted, given)
	if theirs, is := given[chromeOptions].(map[string]any); is {
		maps.Copy(chrome, theirs)
	}
	args, _ := chrome["args"].([]any)
	for _, flag := range web.Flags() {
		args = append(args, flag)
	}
	chrome["args"], wanted[chromeOptions] = args, chrome
	return wanted
}

// relayAddress goes through the endpoint that the user named, whatever host the Grid gives:
// that is often one which only its own network knows.
func relayAddress(endpoint, relay string) (string, error) {
	_, ofSession, found := strings.Cut(relay, "/session/")
	if !found {
		return "", errors.New("the session has no DevTools connection (se:cdp): the endpoint must be a Selenium Grid 4 with Chrome or Edge")
	}
	address, err := url.Parse(endpoint)
	if err != nil {
		return "", err
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/wd/hub")
	return address.JoinPath("session", ofSession).String(), nil
}

// BrowserDoctor starts a browser's session and ends it.
func BrowserDoctor(ctx context.Context, options Options) []device.Finding {
	var findings remote.Findings
	d, err := OpenBrowser(ctx, options)
	if err != nil {
		findings.NoteOpen("session", err, "Check the URL, its credentials and the capabilities; the Grid's own log says more.")
		return findings
	}
	findings.Note("session", d.Info().Name, d.Close(), "")
	return findings
}
