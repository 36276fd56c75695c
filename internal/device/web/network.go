package web

import (
	"context"

	"github.com/chromedp/cdproto/network"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
)

// A slow connection is that of a poor mobile signal.
const slowLatencyMS, slowBytesPerSecond = 400, 50_000

// ShapeNetwork cuts, slows or restores the connection of every tab, and of those that open later.
func (d *Device) ShapeNetwork(ctx context.Context, state device.Network) error {
	d.mu.Lock()
	d.network = state
	var commands []devtools.Waiter
	for _, t := range d.tabs {
		commands = append(commands, t.shapeNetwork(state))
	}
	d.mu.Unlock()
	return d.browser.explain(devtools.All(ctx, commands...))
}

func (t *tab) shapeNetwork(state device.Network) devtools.Waiter {
	conditions := network.Conditions{Offline: state == device.NetworkOffline, DownloadThroughput: -1, UploadThroughput: -1}
	if state == device.NetworkSlow {
		conditions.Latency, conditions.DownloadThroughput, conditions.UploadThroughput = slowLatencyMS, slowBytesPerSecond, slowBytesPerSecond
	}
	devtools.Start(t.session, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		EmulateOfflineServiceWorker: &conditions.Offline, MatchedNetworkConditions: []*network.Conditions{&conditions},
	})
	return devtools.Start(t.session, network.OverrideNetworkState, network.OverrideNetworkStateParams{
		Offline: conditions.Offline, Latency: conditions.Latency, DownloadThroughput: conditions.DownloadThroughput, UploadThroughput: conditions.UploadThroughput,
	})
}
