package android

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
)

const existingTask = "0x10200000" // FLAG_ACTIVITY_NEW_TASK and FLAG_ACTIVITY_RESET_TASK_IF_NEEDED, as a launcher sends

// Stop ends an app, and wipes its data if asked to.
func (d *Device) Stop(ctx context.Context, app device.App) error {
	component, _, err := d.provide(ctx, strings.TrimSpace(app.Ref))
	if err != nil {
		return err
	}
	name, _, _ := strings.Cut(component, "/")
	return d.halt(ctx, name, app.Clear != nil && *app.Clear)
}

func (d *Device) halt(ctx context.Context, name string, wipe bool) error {
	if name == d.app {
		d.watch.stop()
		d.watch = nil
	}
	if err := d.shell.act(ctx, "am", "force-stop", name); err != nil || !wipe {
		return err
	}
	err := d.shell.act(ctx, "pm", "clear", name)
	if isRefusal(err) {
		return &problem{"The app's data could not be wiped: " + err.Error(), vendorFix + ", or use `reset: restart`"}
	}
	return err
}

// Start starts a package, a PACKAGE/ACTIVITY or an .apk, which is installed once in a run.
func (d *Device) Start(ctx context.Context, app device.App, opening device.Opening) error {
	component, fromFile, err := d.provide(ctx, strings.TrimSpace(app.Ref))
	if err != nil {
		return err
	}
	name, _, named := strings.Cut(component, "/")
	if !named {
		if component, err = d.launcherActivity(ctx, name); err != nil {
			return err
		}
	}
	d.watch.stop()
	d.app, d.component, d.watch = name, component, nil
	if !opening.Resume {
		if err := d.halt(ctx, name, app.Clear == nil && fromFile || app.Clear != nil && *app.Clear); err != nil {
			return err
		}
	}
	if err := d.permitAll(ctx, opening.Permissions); err != nil {
		return err
	}
	if d.watch, err = startWatch(ctx, d.shell, name); err != nil {
		return err
	}
	return d.bringUp(ctx, opening)
}

func (d *Device) bringUp(ctx context.Context, opening device.Opening) error {
	d.agent.follow(ctx, d.app)
	d.webViews.close()
	if opening.Link != "" {
		return d.Open(ctx, opening.Link)
	}
	flags := freshTask
	if opening.Resume {
		flags = existingTask
	}
	command := []string{"am", "start", "-W", "-a", mainAction, "-c", launcherCategory, "-f", flags, "-n", d.component}
	if len(opening.Arguments) == 0 {
		return d.shell.act(ctx, command...)
	}
	for _, argument := range opening.Arguments {
		command = append(command, extraOption(argument), argument.Name, argument.Value)
	}
	// Android's words are not passed on, since they may quote an argument.
	result, err := d.shell.once(ctx, command...)
	if err == nil && failed(result) {
		return errors.New("the device refused to start " + d.app + " with these arguments")
	}
	return err
}

// extraOption gives the option of `am start` for an argument's type.
func extraOption(argument flow.Argument) string {
	_, notInt := strconv.ParseInt(argument.Value, 10, 32)
	switch {
	case !argument.Typed:
		return "--es"
	case argument.Value == "true" || argument.Value == "false":
		return "--ez"
	case strings.Contains(argument.Value, "."):
		return "--ef"
	case notInt != nil:
		return "--el"
	}
	return "--ei"
}

// permitAll sets those of the permissions that the app asks for, until Close.
func (d *Device) permitAll(ctx context.Context, permissions []flow.Variable) error {
	if len(permissions) == 0 {
		return nil
	}
	about, err := d.shell.read(ctx, "dumpsys", "package", d.app)
	if err != nil {
		return err
	}
	_, atRuntime, _ := strings.Cut(about, "runtime permissions:")
	atRuntime, _, _ = strings.Cut(atRuntime, "User ") // the first user's
	for _, held := range regexp.MustCompile(`(?m)^\s*([\w.]+): granted=(\w+)(.*)`).FindAllStringSubmatch(atRuntime, -1) {
		name, granted, final := held[1], held[2] == "true", strings.Contains(held[3], "USER_FIXED")
		wanted, found := wishFor(name, permissions)
		if !found {
			continue
		}
		allow := !slices.Contains([]string{flow.Deny, flow.Unset, "never"}, wanted.Value)
		err := d.setPermission(ctx, name, allow, granted, final || wanted.Value == flow.Unset)
		// "All" includes permissions that only the system can give or take.
		if err != nil && (!isRefusal(err) || wanted.Name != flow.AllPermissions) {
			return err
		}
	}
	return nil
}

// wishFor gives the entry that names a permission, or else the one for all.
func wishFor(name string, permissions []flow.Variable) (wanted flow.Variable, found bool) {
	short := strings.TrimPrefix(name, "android.permission.")
	parts := map[string]string{"bluetooth": "BLUETOOTH_", "phone": "PHONE", "sms": "_SMS", "storage": "_EXTERNAL_STORAGE", "medialibrary": "READ_MEDIA_"}
	for _, p := range permissions {
		part, known := parts[p.Name]
		switch {
		case p.Name == name, slices.Contains(permissionGroups[p.Name], short), known && strings.Contains(short, part):
			return p, true
		case p.Name == flow.AllPermissions:
			wanted, found = p, true
		}
	}
	return wanted, found
}
