package ios

import (
	"context"
	"errors"
	"maps"
	"math"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

const (
	defaultDepth = 50
	// wantedDepth is deeper, yet short of where XCTest fails the whole read.
	wantedDepth = 60
	// UnusedAttributes are costly for WebDriverAgent to work out.
	UnusedAttributes = "accessible,index"
	// frameSlack allows for frames being rounded differently in two answers.
	frameSlack = 2
)

// Agent is what differs between WebDriverAgent reached directly and through Appium.
type Agent interface {
	Source(ctx context.Context) ([]byte, error)
	// Screen reads the description of the screen into out.
	Screen(ctx context.Context, out any) error
	PressHome(ctx context.Context) error
	// PredicateStrategy is its name for finding elements by an NSPredicate.
	PredicateStrategy() string
}

// Controls reads and works an iOS screen over one session. All its coordinates are points.
type Controls struct {
	session *w3c.Client
	agent   Agent
	depth   int
	size    screen.Point // of the screen as it last lay; zero when the server does not say
	origin  screen.Point // of the app in front, from which gestures are measured
}

// NewControls turns a session's own waiting off, since the engine does the waiting.
// The extra settings are applied with ours.
func NewControls(ctx context.Context, session *w3c.Client, agent Agent, extra map[string]any) (*Controls, error) {
	// accessibilityDeadline stays off: it makes every read wait for the app to be idle.
	settings := map[string]any{
		"waitForIdleTimeout":        0,
		"animationCoolOffTimeout":   0,
		"snapshotMaxDepth":          wantedDepth,
		"respectSystemAlerts":       true,
		"shouldUseCompactResponses": false,
		"elementResponseAttributes": "rect",
	}
	maps.Copy(settings, extra)
	depth, err := remote.Configure(ctx, session, settings, defaultDepth)
	if err != nil {
		return nil, err
	}
	var described struct{ ScreenSize frame }
	if err := agent.Screen(ctx, &described); err != nil && !remote.Refused(err) {
		return nil, err
	}
	return &Controls{session: session, agent: agent, depth: depth, size: described.ScreenSize.rect().Size()}, nil
}

// Tree reads the app in front, or the system's alert while one shows.
func (c *Controls) Tree(ctx context.Context) (*screen.Tree, error) {
	source, err := c.agent.Source(ctx)
	if err != nil {
		return nil, err
	}
	tree, err := c.parse(source)
	if err != nil {
		return nil, err
	}
	return tree, c.markFocus(ctx, tree)
}

// parse gives the tree the size of the screen, which a screenshot spans, and not that of the app's window.
func (c *Controls) parse(source []byte) (*screen.Tree, error) {
	tree, err := hierarchy.IOS(source, hierarchy.Options{Size: c.size, DepthLimit: c.depth, Strict: true})
	if err != nil {
		return nil, remote.Unreadable(err)
	}
	if len(tree.Roots) == 0 || tree.Roots[0].Bounds.Empty() {
		return nil, remote.NotReady(errors.New("the app has no window yet"))
	}
	window := tree.Roots[0].Bounds
	c.origin = window.Min
	if size := orient(c.size, window); size != c.size {
		c.size = size
		return c.parse(source)
	}
	return tree, nil
}

// orient lays a screen's size the way that a window on it shows it to lie. A window
// that shares an iPad's screen may be upright on a screen that is not.
func orient(size screen.Point, window screen.Rect) screen.Point {
	short, long := min(size.X, size.Y), max(size.X, size.Y)
	if window.Max.X > short+frameSlack || window.Max.X < short && window.Max.Y == short {
		return screen.Point{X: long, Y: short}
	}
	return screen.Point{X: short, Y: long}
}

// markFocus asks which field takes the keys, which the source does not say. It asks only while a keyboard shows.
func (c *Controls) markFocus(ctx context.Context, tree *screen.Tree) error {
	fields := find(tree.Roots, func(n *screen.Node) bool { return n.Role == screen.Input })
	if len(fields) == 0 || len(find(tree.Roots, func(n *screen.Node) bool { return n.Role == screen.Keyboard })) == 0 {
		return nil
	}
	focused, err := c.focused(ctx)
	switch {
	case w3c.HasCode(err, w3c.NoSuchElement):
		return nil
	case remote.Refused(err):
		return remote.NotReady(err)
	case err != nil:
		return err
	}
	for _, field := range fields {
		if !field.Traits.Has(screen.Hidden) && sameFrame(field.Bounds, focused.bounds) {
			field.Traits |= screen.Focused
		}
	}
	return nil
}

// Touch performs a gesture.
func (c *Controls) Touch(ctx context.Context, gesture device.Gesture) error {
	gesture.From, gesture.To = gesture.From.Sub(c.origin), gesture.To.Sub(c.origin)
	return c.session.Touch(ctx, gesture)
}

func (c *Controls) tap(ctx context.Context, at screen.Point) error {
	return c.Touch(ctx, device.Gesture{Kind: device.Tap, From: at})
}

func (c *Controls) snapshot(ctx context.Context) (*screen.Snapshot, error) {
	tree, err := c.Tree(ctx)
	if err != nil {
		return nil, err
	}
	return screen.New(tree), nil
}

// frame is a rectangle as WebDriverAgent writes it.
type frame struct{ X, Y, Width, Height float64 }

func (f frame) rect() screen.Rect {
	round := func(v float64) int { return int(math.Round(v)) }
	return screen.Box(round(f.X), round(f.Y), round(f.X+f.Width), round(f.Y+f.Height))
}

func sameFrame(a, b screen.Rect) bool {
	return a.In(b.Inset(-frameSlack)) && b.In(a.Inset(-frameSlack))
}

func find(nodes []*screen.Node, matches func(*screen.Node) bool) (found []*screen.Node) {
	for _, node := range nodes {
		if matches(node) {
			found = append(found, node)
		}
		found = append(found, find(node.Children, matches)...)
	}
	return found
}
