package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/screen"
)

// document is what page/read.js gives for one frame.
type document struct {
	Root    *box      `json:"root"`
	Title   string    `json:"title"`
	Origin  string    `json:"origin"`
	CutOff  bool      `json:"cutOff"`
	Opening bool      `json:"opening"`
	Moving  bool      `json:"moving"`
	Working bool      `json:"working"`
	Quiet   float64   `json:"quiet"`
	Timers  []float64 `json:"timers"`
	Earlier []float64 `json:"earlier"`
	RanOut  []float64 `json:"ranOut"`
	Passing []string  `json:"passing"`
}

// frame is where one document of the last read lies.
type frame struct {
	context runtime.ExecutionContextID
	placement
	owner int // the handle of its iframe element
}

// A node's handle is its frame's number, then the page script's own handle.
const handleBits = 32

const deepestFrame = 5

// Tree reads the tab in front, with all its frames.
func (d *Device) Tree(ctx context.Context) (*screen.Tree, error) {
	t, err := d.front()
	if err != nil {
		return nil, err
	}
	tree, err := t.tree(ctx)
	var opening bool
	t.locked(func() { opening = t.opening })
	switch {
	case errors.Is(err, errInterrupted):
		if open := t.openAlert(); open != nil {
			return open.over(t.lastTree), nil
		}
		return nil, fmt.Errorf("%w: %w", device.ErrNotReady, err)
	case errors.Is(err, context.DeadlineExceeded) && opening:
		return nil, fmt.Errorf("%w: the page is still loading", device.ErrNotReady)
	case errors.Is(err, context.DeadlineExceeded):
		d.report(device.Event{Kind: device.Hang, Message: "the page stopped answering"})
	}
	return tree, d.browser.explain(err)
}

func (t *tab) tree(ctx context.Context) (*screen.Tree, error) {
	// What was under way when the read began may have ended too late to show in it.
	activity := &screen.Activity{Requests: t.requests.awaited(), Quiet: time.Hour}
	t.locked(func() { activity.Opening = t.opening })
	tree := &screen.Tree{Platform: screen.Web, Whole: true, Activity: activity}
	t.frames = t.frames[:0]
	root, err := t.readFrame(ctx, tree, frame{placement: placement{scale: 1, shift: outerLayerShift}}, 0)
	if err != nil {
		return nil, err
	}
	tree.Roots, tree.Size = []*screen.Node{root}, root.Bounds.Size()
	activity.Requests, activity.Paced = max(activity.Requests, t.requests.awaited()), t.requests.isPaced()
	t.locked(func() { activity.Opening = activity.Opening || t.opening })
	t.lastTree = tree
	return tree, nil
}

func (t *tab) readFrame(ctx context.Context, tree *screen.Tree, f frame, depth int) (*screen.Node, error) {
	encoded, err := call[string](ctx, t, f.context, "read")
	if err != nil {
		return nil, err
	}
	var doc document
	if err := jsonv2.Unmarshal([]byte(encoded), &doc, chromedp.DefaultUnmarshalOptions); err != nil {
		return nil, fmt.Errorf("the page could not be read: %w", err)
	}
	if doc.Root == nil {
		return nil, fmt.Errorf("%w: the page has not started", device.ErrNotReady)
	}
	doc.addTo(tree, depth == 0)
	f.frame = len(t.frames)
	t.frames = append(t.frames, f)
	root, inner := convert(doc.Root, f.placement)
	for _, owner := range inner {
		content, err := t.readInnerFrame(ctx, tree, f, owner, depth+1)
		if errors.Is(err, device.ErrNotReady) {
			tree.CutOff = tree.CutOff || screen.Area(owner.node.Bounds.Intersect(root.Bounds)) > 0 && t.requests.awaited() > 0
			continue
		} else if err != nil {
			return nil, err
		}
		owner.node.Children = []*screen.Node{content}
	}
	return root, nil
}

func (doc document) addTo(tree *screen.Tree, main bool) {
	if main {
		tree.Title, tree.App = doc.Title, doc.Origin
	}
	a := tree.Activity
	tree.CutOff = tree.CutOff || doc.CutOff
	tree.Passing = append(tree.Passing, doc.Passing...)
	a.Opening, a.Moving = a.Opening || doc.Opening && main, a.Moving || doc.Moving
	a.Working = a.Working || doc.Working
	a.Quiet = min(a.Quiet, milliseconds(doc.Quiet))
	a.Timers, a.Earlier, a.RanOut = withDelays(a.Timers, doc.Timers), withDelays(a.Earlier, doc.Earlier), withDelays(a.RanOut, doc.RanOut)
}

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func withDelays(delays []time.Duration, more []float64) []time.Duration {
	for _, ms := range more {
		delays = append(delays, milliseconds(ms))
	}
	return delays
}

func (t *tab) readInnerFrame(ctx context.Context, tree *screen.Tree, outer frame, owner frameOwner, depth int) (*screen.Node, error) {
	if depth > deepestFrame {
		tree.CutOff = true
		return nil, device.ErrNotReady
	}
	id, err := t.frameOf(ctx, outer, owner.node.Handle)
	if err != nil {
		return nil, err
	}
	inner := frame{placement: owner.placement, owner: owner.node.Handle}
	t.locked(func() { inner.context = t.contexts[id] })
	if inner.context == 0 {
		return nil, device.ErrNotReady
	}
	return t.readFrame(ctx, tree, inner, depth)
}

// frameOf gives the frame that an iframe element holds.
func (t *tab) frameOf(ctx context.Context, outer frame, handle int) (cdp.FrameID, error) {
	element, err := t.evaluate(ctx, outer.context, false, "element", handle&(1<<handleBits-1))
	if err != nil {
		return "", err
	}
	ctx, done := t.attend(ctx)
	defer done()
	described := devtools.Start(t.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: element.ObjectID})
	devtools.Start(t.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: element.ObjectID})
	result, err := described.Wait(ctx)
	if err != nil {
		return "", errors.Join(device.ErrNotReady, err)
	}
	return result.Node.FrameID, nil
}

// locate gives the frame of a node from the last read, and its handle there.
func (t *tab) locate(node *screen.Node) (frame, int, error) {
	number := node.Handle >> handleBits
	if number >= len(t.frames) {
		return frame{}, 0, fmt.Errorf("%w: the frame has gone", device.ErrNotReady)
	}
	return t.frames[number], node.Handle & (1<<handleBits - 1), nil
}

// HitTest asks the browser what a touch at the point would hit. It gives nothing for an alert.
func (d *Device) HitTest(ctx context.Context, at screen.Point) ([]int, error) {
	t, err := d.front()
	if err != nil || t.openAlert() != nil {
		return nil, err
	}
	if err := t.awaitFling(ctx); err != nil {
		return nil, err
	}
	var chain []int
	for number, f := range t.frames {
		if number > 0 && (len(chain) == 0 || chain[0] != f.owner) {
			continue
		}
		handles, err := call[[]int](ctx, t, f.context, "hitTest", float64(at.X-f.origin.X)/f.scale, float64(at.Y-f.origin.Y)/f.scale)
		if errors.Is(err, errInterrupted) {
			return nil, device.ErrNotReady
		} else if err != nil {
			return nil, err
		}
		for i := range handles {
			handles[i] |= number << handleBits
		}
		chain = append(handles, chain...)
	}
	return append(chain, 0), nil
}
