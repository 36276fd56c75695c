package project

import (
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// Endpoint is a device behind a WebDriver server. Its texts may hold ${NAME}.
type Endpoint struct {
	URL          string
	Capabilities map[string]any
	Sessions     int // how many a run may have there at once; 0 is one
}

// Platform is what the capabilities ask for, or "" when they do not say.
func (e Endpoint) Platform() screen.Platform {
	name, _ := e.Capabilities["platformName"].(string)
	if platform := screen.Platform(strings.ToLower(name)); platform == screen.Android || platform == screen.IOS {
		return platform
	}
	if e.Capabilities["browserName"] != nil {
		return screen.Web
	}
	return ""
}

func readEndpoints(r *flow.Reader, c *Config, n *flow.Node) {
	c.Devices = map[string]Endpoint{}
	r.Pairs(n, "devices by name", func(name string, value *flow.Node) {
		var endpoint Endpoint
		flow.ReadMap(r, value, "a device", []flow.Key[Endpoint]{
			{Name: "url", Read: func(r *flow.Reader, e *Endpoint, n *flow.Node) { e.URL = r.Words(n) }},
			{Name: "capabilities", Read: readCapabilities},
			{Name: "sessions", Read: func(r *flow.Reader, e *Endpoint, n *flow.Node) { e.Sessions = readLimit(r, n) }},
		}, &endpoint)
		if endpoint.URL == "" {
			r.Faultf(value.Line, "The device %q needs a url.", name)
		}
		c.Devices[name] = endpoint
	})
}

func readCapabilities(r *flow.Reader, e *Endpoint, n *flow.Node) {
	e.Capabilities = map[string]any{}
	r.Pairs(n, "capabilities", func(name string, value *flow.Node) {
		e.Capabilities[name] = value.Value()
		if name == "platformVersion" || name == "appium:platformVersion" || name == "udid" || name == "appium:udid" {
			e.Capabilities[name] = r.Text(value) // servers want these as text, digits or not
		}
	})
}

// Expand gives the endpoint with its variables replaced.
func (e Endpoint) Expand(lookup flow.Lookup) (Endpoint, error) {
	var firstError error
	var expand func(value any) any
	expand = func(value any) any {
		switch value := value.(type) {
		case string:
			text, err := flow.ExpandText(value, lookup)
			if firstError == nil {
				firstError = err
			}
			return text
		case []any:
			items := make([]any, len(value))
			for i, item := range value {
				items[i] = expand(item)
			}
			return items
		case map[string]any:
			values := map[string]any{}
			for name, item := range value {
				values[name] = expand(item)
			}
			return values
		}
		return value
	}
	expanded := Endpoint{URL: expand(e.URL).(string), Capabilities: expand(e.Capabilities).(map[string]any)}
	return expanded, firstError
}
