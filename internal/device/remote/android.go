package remote

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

const (
	androidDefaultDepth = 70
	// AndroidDepth is how deep the UiAutomator2 server is asked to read.
	AndroidDepth = 200
)

// AndroidKeycode gives the code that android.view.KeyEvent has for one of flow.Keys.
func AndroidKeycode(key string) (int, error) {
	code, known := map[string]int{
		"Home": 3, "Back": 4, "Up": 19, "Down": 20, "Left": 21, "Right": 22,
		"Tab": 61, "Space": 62, "Enter": 66, "Backspace": 67, "Escape": 111,
		"Select": 23, "VolumeUp": 24, "VolumeDown": 25, "Power": 26, "Menu": 82, "Lock": 223,
	}[key]
	if !known {
		return 0, Unsupported("Android has no %s key", key)
	}
	return code, nil
}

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

// HoldBackEnter parts text that ends in a backslash and an n, after which the UiAutomator2
// server would press Enter. The first part can be set, and the second must go as a key.
func HoldBackEnter(text string) (set, keys string) {
	if strings.HasSuffix(text, `\n`) {
		return text[:len(text)-1], "n"
	}
	return text, ""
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
