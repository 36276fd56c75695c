package web

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/artemis/artemis/internal/devtools"
)

// Confine keeps every tab, and those that open later, from going to another origin. Frames and requests are free.
func (d *Device) Confine(ctx context.Context, origin string) error {
	d.mu.Lock()
	var commands []devtools.Waiter
	if d.confinedTo == "" && strings.HasPrefix(origin, "http") {
		d.confinedTo = origin
		for _, t := range d.tabs {
			commands = append(commands, t.confine(origin))
		}
	}
	d.mu.Unlock()
	return d.browser.explain(devtools.All(ctx, commands...))
}

func (t *tab) confine(origin string) devtools.Waiter {
	devtools.On(t.session, fetch.RequestPaused, func(e fetch.EventRequestPaused) {
		if e.FrameID == t.mainFrame() && !strings.HasPrefix(e.Request.URL, origin+"/") {
			devtools.Start(t.session, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonBlockedByClient})
		} else {
			devtools.Start(t.session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		}
	})
	return devtools.Start(t.session, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}})
}
