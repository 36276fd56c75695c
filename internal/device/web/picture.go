package web

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/artemis/artemis/internal/devtools"
)

// Screenshot gives the tab in front as a JPEG.
func (d *Device) Screenshot(ctx context.Context) ([]byte, error) {
	t, err := d.front()
	if err != nil {
		return nil, err
	}
	return t.capture()(ctx)
}

// Snap starts a picture of the page's next frame. What is done to the page afterwards waits
// for that frame, and not for the picture to be copied, encoded and sent.
func (d *Device) Snap() func(context.Context) ([]byte, error) {
	t, err := d.front()
	if err != nil {
		return func(context.Context) ([]byte, error) { return nil, err }
	}
	develop := t.capture()
	if t.openAlert() == nil {
		t.shutter = devtools.Start(t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: pageCall("afterFrame", "[]"), AwaitPromise: new(true)})
	}
	return develop
}

func (t *tab) capture() func(context.Context) ([]byte, error) {
	if t.openAlert() != nil {
		return func(context.Context) ([]byte, error) { return nil, errInterrupted }
	}
	pending := devtools.Start(t.session, page.CaptureScreenshot, page.CaptureScreenshotParams{
		Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(70)), OptimizeForSpeed: new(true),
	})
	return func(ctx context.Context) ([]byte, error) {
		ctx, done := t.attend(ctx)
		defer done()
		shot, err := pending.Wait(ctx)
		return shot.Data, err
	}
}

// awaitShutter gives up soon, since a picture matters less than the step.
func (t *tab) awaitShutter(ctx context.Context) {
	if t.shutter != nil {
		ctx, cancel := context.WithTimeout(ctx, 250*time.Millisecond)
		defer cancel()
		_ = t.shutter.Done(ctx)
		t.shutter = nil
	}
}
