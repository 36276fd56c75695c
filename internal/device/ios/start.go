package ios

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/flow"
)

// Launch starts the app afresh.
func (d *Device) Launch(ctx context.Context, app device.App) error {
	return d.Start(ctx, app, device.Opening{})
}

// prepare installs and clears the app as asked, and gives its bundle id.
func (d *Device) prepare(ctx context.Context, app device.App) (string, error) {
	switch kind := remote.KindOf(app.Ref); {
	case kind == remote.Link:
		return "", remote.ErrLinkAsApp
	case d.simulator != nil:
		return d.simulator.prepare(ctx, app)
	case kind == remote.File:
		return "", remote.Unsupported("WebDriverAgent cannot install %s; install it yourself and give its bundle id, "+
			"or give a simulator's UDID as the device", app.Ref)
	case app.Clear != nil && *app.Clear:
		return "", remote.Unsupported(`WebDriverAgent cannot clear the data of %s; use "reset: restart", `+
			"or give a simulator's UDID as the device", app.Ref)
	}
	return app.Ref, nil
}

// Stop ends an app, and on a simulator wipes its data if asked to.
func (d *Device) Stop(ctx context.Context, app device.App) error {
	bundle, err := d.prepare(ctx, app)
	if err != nil {
		return err
	}
	if bundle == d.watch.App() {
		d.watch.Begin("")
		// The app's own session would refuse to go on without it.
		if err := d.startSession(ctx, nil); err != nil {
			return err
		}
	}
	return d.terminate(ctx, bundle)
}

func (d *Device) terminate(ctx context.Context, bundle string) error {
	return remote.UnlessDeclined(d.session.Act(ctx, "/wda/apps/terminate", map[string]any{"bundleId": bundle}, nil))
}

// Start starts the app in a session of its own. Only in such a session does
// WebDriverAgent show the system's alerts, and refuse to go on once the app has died.
func (d *Device) Start(ctx context.Context, app device.App, opening device.Opening) error {
	d.watch.Begin("")
	bundle, err := d.prepare(ctx, app)
	if err == nil {
		err = d.permitAll(ctx, bundle, opening.Permissions)
	}
	if err == nil && opening.Link != "" && !opening.Resume { // a link alone would find the app as it was left
		err = d.terminate(ctx, bundle)
	}
	if err == nil && opening.Link != "" {
		err = d.session.Act(ctx, "/url", map[string]any{"url": opening.Link}, nil)
	}
	if err != nil {
		return err
	}
	capabilities := map[string]any{
		"bundleId": bundle, "forceAppLaunch": !opening.Resume && opening.Link == "", "shouldTerminateApp": false, "shouldWaitForQuiescence": false,
	}
	if len(opening.Arguments) > 0 {
		capabilities["arguments"] = CommandLine(opening.Arguments)
	}
	if err := d.startSession(ctx, capabilities); remote.Refused(err) {
		return fmt.Errorf("cannot launch %s; check that it is installed and that the device is unlocked: %w", bundle, err)
	} else if err != nil {
		return err
	}
	d.watch.Begin(bundle)
	return nil
}

// CommandLine writes arguments as UserDefaults reads them. A truth value has no dash, as in Maestro.
func CommandLine(arguments []flow.Argument) (line []string) {
	for _, argument := range arguments {
		name := argument.Name
		if isTruth := argument.Typed && (argument.Value == "true" || argument.Value == "false"); !isTruth {
			name = "-" + strings.TrimPrefix(name, "-")
		}
		line = append(line, name, argument.Value)
	}
	return line
}

// permitAll sets "all" first, so that the others are exceptions to it. Those that only Android has are passed over.
func (d *Device) permitAll(ctx context.Context, bundle string, permissions []flow.Variable) error {
	if d.simulator == nil {
		if len(flow.Demanded(permissions)) > 0 {
			return remote.Unsupported("permissions can be set only on a simulator; answer their alerts instead")
		}
		return nil
	}
	permissions = slices.Clone(permissions)
	if i := slices.IndexFunc(permissions, func(p flow.Variable) bool { return p.Name == flow.AllPermissions }); i > 0 {
		permissions[0], permissions[i] = permissions[i], permissions[0]
	}
	services := map[string]string{
		flow.AllPermissions: "all", "calendar": "calendar", "contacts": "contacts", "location": "location", "photos": "photos",
		"medialibrary": "media-library", "microphone": "microphone", "motion": "motion", "reminders": "reminders", "siri": "siri",
	}
	for _, p := range permissions {
		verb, service := "grant", services[p.Name]
		switch p.Value {
		case flow.Deny, "never":
			verb = "revoke"
		case flow.Unset:
			verb = "reset"
		case "always":
			service = strings.Replace(service, "location", "location-always", 1)
		}
		androidOnly := strings.Contains(p.Name, ".") || slices.Contains([]string{"phone", "sms", "storage"}, p.Name)
		if service == "" && verb == "revoke" && !androidOnly {
			return remote.Unsupported("simctl cannot refuse the %s permission; answer its alert instead", p.Name)
		} else if service == "" {
			continue // its alert comes, and a rule or the flow answers it
		}
		if _, err := d.simulator.do(ctx, "privacy", verb, service, bundle); err != nil {
			return err
		}
	}
	return nil
}
