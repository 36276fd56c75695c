package remote

import (
	"context"
	"errors"
	"slices"

	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

const (
	androidDefaultDepth = 70
	// AndroidDepth is how deep the UiAutomator2 server is asked to read.
	AndroidDepth = 200
)

// AndroidSettings turn the UiAutomator2 server's own waiting off, and have it read all windows.
func AndroidSettings() map[string]any {
	return map[string]any{
		"waitForIdleTimeout": 0, "waitForSelectorTimeout": 0, "actionAcknowledgmentTimeout": 0, "trackScrollEvents": false,
		"enableMultiWindows": true, "snapshotMaxDepth": AndroidDepth, "mapTestTagToResourceId": true,
	}
}

// ConfigureAndroid applies AndroidSettings, and gives the depth at which the server cuts a tree off.
func ConfigureAndroid(ctx context.Context, session *w3c.Client) (int, error) {
	return Configure(ctx, session, AndroidSettings(), androidDefaultDepth)
}

// ParseAndroid reads a whole source or dump, in which an app has a window.
func ParseAndroid(source []byte, options hierarchy.Options) (*screen.Tree, error) {
	options.Strict, options.BareBars = true, true
	tree, err := hierarchy.Android(source, options)
	if err != nil {
		return nil, Unreadable(err)
	}
	isContent := func(window *screen.Node) bool {
		return window.Role != screen.Keyboard && window.Role != screen.Bar && !window.Bounds.Empty()
	}
	if !slices.ContainsFunc(tree.Roots, isContent) { // the server skips a window whose app does not answer
		return nil, NotReady(errors.New("no app has a window"))
	}
	return tree, nil
}
