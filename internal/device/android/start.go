package android

import (
	"context"
	"errors"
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
