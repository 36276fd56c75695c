package webdriver

import (
	"context"
	"fmt"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
)

// network remembers which radios were on before they were cut.
type network struct{ before map[string]any }

// ShapeNetwork cuts an Android device's connection, or puts it back.
func (d *Device) ShapeNetwork(ctx context.Context, state device.Network) error {
	switch {
	case state == device.NetworkNormal:
		return d.network.put(ctx, d.session)
	case state == device.NetworkOffline && d.info.Platform == screen.Android:
		return d.network.cut(ctx, d.session)
	}
	return remote.Unsupported("this endpoint cannot make the network %s; a device cloud may have a capability for that", state)
}

func (n *network) cut(ctx context.Context, session mobile) error {
	if n.before == nil {
		var radios struct{ Wifi, Data bool }
		if err := session.query(ctx, "getConnectivity", &radios); err != nil {
			return err
		}
		n.before = map[string]any{"wifi": radios.Wifi, "data": radios.Data}
	}
	return session.act(ctx, "setConnectivity", map[string]any{"wifi": false, "data": false})
}

func (n *network) put(ctx context.Context, session mobile) error {
	if n.before == nil {
		return nil
	}
	if err := session.act(ctx, "setConnectivity", n.before); err != nil {
		return fmt.Errorf("cannot put the network back: %w", err)
	}
	n.before = nil
	return nil
}

func (n *network) restore(session mobile) error {
	ctx, cancel := context.WithTimeout(context.Background(), remote.CloseTime)
	defer cancel()
	return n.put(ctx, session)
}
