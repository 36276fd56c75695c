package ios

import (
	"errors"
	"fmt"
	"testing"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
)

func TestASimulatorIsSetUpBeforeTheAppStarts(t *testing.T) {
	m := newMac(t)
	d, ctx := m.open(bootedUDID), t.Context()
	m.ran = nil
	permissions := []flow.Variable{{Name: "photos", Value: flow.Unset}, {Name: "all", Value: flow.Allow}, {Name: "sms", Value: flow.Deny}}
	must(t, d.Start(ctx, device.App{Ref: shop}, device.Opening{Permissions: permissions}))
	m.expect("privacy, grant all " + shop + ", privacy, reset photos " + shop)
	must(t, errors.Join(d.SetDark(ctx, true), d.MoveTo(ctx, &device.Place{}), d.AddMedia(ctx, "a.png"), d.ClearKeychain(ctx)))
	m.expect("ui, location, addmedia, keychain")
	err := d.Start(ctx, device.App{Ref: shop}, device.Opening{Permissions: []flow.Variable{{Name: "notifications", Value: flow.Deny}}})
	if !errors.Is(err, device.ErrUnsupported) {
		t.Errorf("a refusal that simctl cannot make gave %v", err)
	}
}

func TestCommandLine(t *testing.T) {
	line := CommandLine([]flow.Argument{{Name: "demo", Value: "true", Typed: true}, {Name: "user", Value: "true"}, {Name: "-n", Value: "2", Typed: true}})
	if got := fmt.Sprint(line); got != "[demo true -user true -n 2]" {
		t.Errorf("got %s", got)
	}
}

func TestAnAppOpenedByALinkStartsAfresh(t *testing.T) {
	server := scriptAgent(t)
	server.On("POST /wda/apps/terminate", true)
	server.On("POST /url", nil)
	must(t, launch(t, server).Start(t.Context(), device.App{Ref: shop}, device.Opening{Link: "shop://cart"}))
	if got := fmt.Sprint(server.Routes()[:2]); got != "[POST /wda/apps/terminate POST /url]" {
		t.Errorf("got %s", got)
	}
}
