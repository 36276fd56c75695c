package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
)

// isRunning reports whether there is an app on the screen to look at.
func (e *Engine) isRunning() bool { return e.now != nil && !e.stopped }

// namedApp gives the app that a step launches or stops.
func (a *attempt) namedApp() device.App {
	if a.task.App != "" {
		return device.App{Ref: a.task.App, Clear: new(false)}
	}
	return a.app
}

// leaveApp lets what the last action started end, or fail, before the app is stopped.
func (a *attempt) leaveApp() error {
	if !a.isRunning() {
		return nil
	}
	if err := a.awaitRest(thorough); err != nil {
		return err
	}
	return a.checkHealth(true)
}

// startApp launches the app in the way that the step says.
func (a *attempt) startApp(ctx context.Context, app device.App) error {
	opening := device.Opening{Resume: a.task.Arg == flow.Resume, Arguments: a.task.Arguments, Permissions: a.task.Permissions}
	if a.task.Action == flow.Open {
		opening.Link = a.task.Arg
	}
	for _, permission := range opening.Permissions {
		if permission.Name == flow.AllPermissions {
			a.popups.denying = permission.Value == flow.Deny
		}
	}
	a.stopped, a.inFront = false, app.Ref
	if !opening.Resume && opening.Link == "" && len(opening.Arguments)+len(opening.Permissions) == 0 {
		return a.device.Launch(ctx, app)
	}
	manager, err := ability[device.AppManager](a, "start an app in that way")
	if err != nil {
		return err
	}
	return manager.Start(ctx, app, opening)
}

// stop carries out both Stop and ClearData.
func (a *attempt) stop() error {
	manager, err := ability[device.AppManager](a, "stop an app")
	if err != nil {
		return err
	}
	if err := a.leaveApp(); err != nil {
		return err
	}
	if a.isRunning() {
		if fault := a.unexcusedError(); fault != nil {
			return fault
		}
		a.conclude()
		a.out.Before = a.camera.of(a.now)
	}
	app := a.namedApp()
	app.Clear, a.timeout = new(a.task.Action == flow.ClearData), max(a.timeout, launchTime)
	a.out.Acted, a.last = true, &action{at: time.Now()}
	if app.Ref == cmp.Or(a.inFront, a.app.Ref) {
		a.stopped, a.health = true, health{wasShaped: a.shaped}
	}
	return a.send("stop the app", func(ctx context.Context) error { return manager.Stop(ctx, app) })
}
