package device

import (
	"context"
	"fmt"

	"github.com/artemis/artemis/internal/flow"
)

// AppManager is a device that can stop an app and start it in more ways than Launch does.
type AppManager interface {
	// Stop ends the app, which is then no crash, and wipes its data if app.Clear is true.
	Stop(ctx context.Context, app App) error
	// Start is Launch in the way that the opening says.
	Start(ctx context.Context, app App, opening Opening) error
}

// Opening says how an app is to be started.
type Opening struct {
	Resume bool   // an app that runs is only brought to the front
	Link   string // what to open in place of its first screen
	// Arguments reach the app as its intent's extras, or on its command line.
	Arguments []flow.Argument
	// Permissions are set before it starts. A device that cannot set them does not refuse
	// "all: allow", since the engine then answers the dialogs.
	Permissions []flow.Variable
}

// Themer is a device with a dark mode.
type Themer interface {
	IsDark(ctx context.Context) (bool, error)
	SetDark(ctx context.Context, dark bool) error
}

// Place is a latitude and a longitude, in degrees.
type Place struct{ Latitude, Longitude float64 }

// String gives it as "latitude,longitude".
func (p Place) String() string { return fmt.Sprintf("%.6f,%.6f", p.Latitude, p.Longitude) }

// Mover is a device that can be told where it is.
type Mover interface {
	// MoveTo takes nil for wherever the device really is.
	MoveTo(ctx context.Context, place *Place) error
}

// Gallery is a device that keeps pictures and videos for its apps to pick from.
type Gallery interface {
	AddMedia(ctx context.Context, path string) error
}

// KeychainOwner is a device with secrets that outlive an app's data.
type KeychainOwner interface {
	ClearKeychain(ctx context.Context) error
}
