package android

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
)

const (
	rotationTime = 4 * time.Second
	networkTime  = 15 * time.Second

	vendorFix = "In Developer options turn on \"USB debugging (Security settings)\" on Xiaomi, or \"Disable permission monitoring\" on OPPO, OnePlus and realme"
)

// put changes one of Android's settings until Close.
func (d *Device) put(ctx context.Context, table, name, value string) error {
	was, err := d.shell.read(ctx, "settings", "get", table, name)
	if err != nil || was == value {
		return err
	}
	undo := []string{"settings", "put", table, name, was}
	if was == "null" {
		undo = []string{"settings", "delete", table, name}
	}
	return d.journal.apply(ctx, name, []string{"settings", "put", table, name, value}, undo)
}

func (d *Device) stopAnimations(ctx context.Context) error {
	for _, name := range []string{"window_animation_scale", "transition_animation_scale", "animator_duration_scale"} {
		if err := d.put(ctx, "global", name, "0"); isRefusal(err) {
			d.limits = append(d.limits, limit{"Settings", &problem{"The device does not let adb turn its animations off, and may refuse touches too", vendorFix}})
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// wake lights the screen and lifts a lock that needs no code. Some devices refuse, and are awake all the same.
func (d *Device) wake(ctx context.Context) error {
	if _, err := d.shell.once(ctx, "input", "keyevent", strconv.Itoa(wakeKey)); err != nil {
		return err
	}
	_, err := d.shell.once(ctx, "wm", "dismiss-keyguard")
	return err
}

// Rotate turns the screen, and waits until it has turned.
func (d *Device) Rotate(ctx context.Context, landscape bool) error {
	natural, err := d.shell.naturalSize(ctx)
	if err != nil {
		return err
	}
	quarters := "0"
	if landscape != (natural.X > natural.Y) {
		quarters = "1"
	}
	d.agent.beforeAction(ctx)
	if err := d.put(ctx, "system", "accelerometer_rotation", "0"); err != nil {
		return err
	}
	if err := d.put(ctx, "system", "user_rotation", quarters); err != nil {
		return err
	}
	turned, err := remote.Poll(ctx, rotationTime, func() (bool, error) {
		tree, err := d.Tree(ctx)
		return err == nil && landscape == (tree.Size.X > tree.Size.Y), err
	})
	if err == nil && !turned {
		return remote.Unsupported("the screen did not turn; the app may keep to one orientation")
	}
	return err
}

// naturalSize is the size of the screen when it is not turned.
func (s shell) naturalSize(ctx context.Context) (size screen.Point, err error) {
	text, err := s.read(ctx, "wm", "size")
	if err != nil {
		return size, err
	}
	// An override, when there is one, comes last.
	if _, err := fmt.Sscanf(capture(`(?s).*size: (\d+x\d+)`, text), "%dx%d", &size.X, &size.Y); err != nil {
		return size, fmt.Errorf("the device does not tell the size of its screen: %s", reason(text))
	}
	return size, nil
}

// radios are the services that `svc` switches, with the setting that tells whether each is on.
var radios = [...]struct{ service, setting string }{{"wifi", "wifi_on"}, {"data", "mobile_data"}}

// ShapeNetwork turns Wi-Fi and mobile data off, or back to what they were.
func (d *Device) ShapeNetwork(ctx context.Context, state device.Network) error {
	switch state {
	case device.NetworkOffline:
		return d.goOffline(ctx)
	case device.NetworkNormal:
		return d.goOnline(ctx)
	}
	return remote.Unsupported("Android cannot make its network %s; use `network: offline`, or start the emulator with -netspeed", state)
}

func (d *Device) goOffline(ctx context.Context) error {
	if isWireless(d.shell.Serial) {
		return remote.Unsupported("%s is attached over the network, and going offline would cut it off; attach it by USB", d.shell.Serial)
	}
	for _, radio := range radios {
		was, err := d.shell.read(ctx, "settings", "get", "global", radio.setting)
		if err == nil && was != "0" {
			err = d.journal.apply(ctx, radio.service, []string{"svc", radio.service, "disable"}, []string{"svc", radio.service, "enable"})
		}
		if err != nil && !isRefusal(err) { // a tablet has no mobile data to switch; the outcome decides
			return err
		}
	}
	offline, err := d.awaitNetwork(ctx, false)
	if err == nil && !offline {
		return &problem{"The device still has a network after Wi-Fi and mobile data were switched off", "Unplug its Ethernet, or end its VPN or tethering"}
	}
	return err
}

func (d *Device) goOnline(ctx context.Context) error {
	cut := false
	for _, radio := range radios {
		cut = cut || d.journal.index(radio.service) >= 0
		if err := d.journal.undo(ctx, radio.service); err != nil {
			return err
		}
	}
	if !cut {
		return nil
	}
	_, err := d.awaitNetwork(ctx, true) // a device that had no network before gets none now
	return err
}

func (d *Device) awaitNetwork(ctx context.Context, wanted bool) (bool, error) {
	return remote.Poll(ctx, networkTime, func() (bool, error) {
		online, err := d.shell.online(ctx)
		return err == nil && online == wanted, err
	})
}

// online goes by the network in use or, on a device that does not tell that, by the radios.
func (s shell) online(ctx context.Context) (bool, error) {
	dump, err := s.query(ctx, "dumpsys", "connectivity")
	if network := capture(`Active default network: (\S+)`, dump.Stdout); network != "" || err != nil {
		return network != "none", err
	}
	for _, radio := range radios {
		if state, err := s.read(ctx, "settings", "get", "global", radio.setting); err != nil || state != "0" && state != "null" {
			return true, err
		}
	}
	return false, nil
}

func isWireless(serial string) bool {
	host, _, err := net.SplitHostPort(serial)
	return err == nil && host != "localhost" && !net.ParseIP(host).IsLoopback() || strings.Contains(serial, "._tcp")
}
