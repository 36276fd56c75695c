package web

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/screen"
)

// View reads a page that something else shows and touches, such as a web view in an app.
type View struct{ tab *tab }

// OpenView takes over a connection to the page with that target id. It closes the connection if it fails.
func OpenView(ctx context.Context, transport chromedp.Transport, id string) (*View, error) {
	session := devtools.Session{Conn: devtools.Connect(transport)}
	v := &View{newTab(session, target.ID(id), &url.URL{}, func(device.Event) {})}
	// The page is there already, and an older web view runs a tab's script only in pages to come.
	if err := devtools.Start(session, runtime.Evaluate, runtime.EvaluateParams{Expression: pageScript(), Silent: new(true)}).Done(ctx); err != nil {
		return nil, errors.Join(err, v.Close())
	}
	return v, nil
}

// Tree reads the page, with all its frames, in CSS pixels.
func (v *View) Tree(ctx context.Context) (*screen.Tree, error) {
	tree, err := v.tab.tree(ctx)
	if errors.Is(err, errInterrupted) {
		return nil, fmt.Errorf("%w: %w", device.ErrNotReady, err)
	}
	return tree, err
}

// Close ends the connection and leaves the page open.
func (v *View) Close() error { return v.tab.session.Conn.Close() }
