// Package device says what the engine needs of a phone or a browser. A driver supplies
// the common tree and carries out touches; it never locates, waits or judges.
package device

import (
	"context"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

// Device is one phone, simulator or browser. Screenshot may be called while any other
// method runs; the rest are called one at a time. Every method ends when its context does.
// A driver may repeat a read, but never sends an action twice.
type Device interface {
	// Info describes the device.
	Info() Info
	// Launch stops the app if it runs, and starts it afresh.
	Launch(ctx context.Context, app App) error
	// Tree reads the screen. A read that failed is an error, never an empty tree.
	Tree(ctx context.Context) (*screen.Tree, error)
	// Screenshot gives the whole screen as PNG or JPEG, at any scale.
	Screenshot(ctx context.Context) ([]byte, error)
	// Touch performs one gesture.
	Touch(ctx context.Context, gesture Gesture) error
	// Type makes the focused field hold exactly the text.
	Type(ctx context.Context, typing Typing) error
	// Press sends one of flow.Keys. "Back" goes back in the platform's own way.
	Press(ctx context.Context, key string) error
	// Open follows a URL or deep link.
	Open(ctx context.Context, link string) error
	// Events gives what befell the app since the last call or the launch. It makes no
	// round trip unless thorough is set, when it must not miss anything that has happened.
	Events(ctx context.Context, thorough bool) ([]Event, error)
	// Close puts back whatever the driver changed and lets the device go.
	Close() error
}

// Info describes a device.
type Info struct {
	Platform screen.Platform
	Name     string
}

// App is an app to launch.
type App struct {
	// Ref is a package or bundle id, the path of an .apk or .app, or a URL.
	Ref string
	// Clear says whether to wipe its data first. When nil, the driver wipes the data of
	// a web app and of an app that it installed, and leaves any other's.
	Clear *bool
}

// Gesture is one movement of one finger.
type Gesture struct {
	Kind     GestureKind
	From, To screen.Point  // To is for Swipe and Drag
	Duration time.Duration // of a LongPress, Swipe or Drag
}

// GestureKind names a movement.
type GestureKind string

// The gestures.
const (
	Tap       GestureKind = "tap"
	DoubleTap GestureKind = "doubleTap"
	LongPress GestureKind = "longPress"
	Swipe     GestureKind = "swipe" // lifts while moving, so the content flings
	Drag      GestureKind = "drag"  // rests before lifting, so it does not
)

// Typing is text for the focused field.
type Typing struct {
	Field *screen.Node // the field as last read
	Text  string
	// ByKey asks for one key at a time, for a field that lost text given all at once.
	ByKey bool
}

// Event is something that befell the app under test.
type Event struct {
	Kind    EventKind
	Message string
	Detail  string // a stack or log excerpt
}

// EventKind names a kind of event.
type EventKind string

// The events.
const (
	Crash         EventKind = "crash"     // the app died
	Exception     EventKind = "exception" // it threw and lives on, as a web page does
	Hang          EventKind = "anr"
	FailedRequest EventKind = "request" // a server or network error from the app's own site
)
