package android

import (
	"math"
	"slices"

	"github.com/artemis/artemis/internal/screen"
)

// graft makes a page the content of its web view, which lies at place. The page is scaled
// from CSS pixels, and painted after the web view and before whatever the app paints over that.
func graft(tree *screen.Tree, host *screen.Node, content *screen.Tree, place screen.Rect) {
	var layers []int
	walk(content.Roots, func(n *screen.Node) { layers = append(layers, n.Layer) })
	slices.Sort(layers)
	layers = slices.Compact(layers)
	walk(tree.Roots, func(n *screen.Node) {
		if n.Layer > host.Layer {
			n.Layer += len(layers)
		}
	})

	factor := float64(place.Dx()) / float64(content.Size.X)
	scale := func(r screen.Rect) screen.Rect {
		at := func(css int) int { return int(math.Round(max(-1<<30, min(1<<30, float64(css)*factor)))) }
		return screen.Box(at(r.Min.X), at(r.Min.Y), at(r.Max.X), at(r.Max.Y)).Add(place.Min)
	}
	window := host.Bounds
	if host.Clip != nil {
		window = window.Intersect(*host.Clip)
	}
	walk(content.Roots, func(n *screen.Node) {
		clip := window
		if n.Clip != nil {
			clip = clip.Intersect(scale(*n.Clip))
		}
		rank, _ := slices.BinarySearch(layers, n.Layer)
		n.Bounds, n.Clip, n.Layer, n.Handle = scale(n.Bounds), &clip, host.Layer+1+rank, 0
	})

	// The page says for itself whether it scrolls.
	host.Traits = host.Traits&^(screen.Drawn|screen.ScrollsX|screen.ScrollsY|screen.Focused) | screen.Confines
	host.Children = content.Roots
	tree.CutOff = tree.CutOff || content.CutOff || content.Activity.Opening
}
