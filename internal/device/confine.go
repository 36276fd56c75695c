package device

import "context"

// Confiner is a device that can keep an app from opening anything but itself.
type Confiner interface {
	// Confine lasts until the next launch. The app is named as its trees name it. An attempt to
	// leave it reaches nobody, and shows a screen that is not the app's.
	Confine(ctx context.Context, app string) error
}
