package studio

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

const (
	mostScreens = 8
	filmFor     = 250 * time.Millisecond
)

// screenView is the screen as a page shows it.
type screenView struct {
	ID       int           `json:"id"`
	Size     [2]int        `json:"size"`
	Summary  string        `json:"summary"`
	Picture  []byte        `json:"picture"` // a JPEG
	Elements []elementView `json:"elements"`
}

type elementView struct {
	Name   string `json:"name"`
	Target string `json:"target"`
	Bounds [4]int `json:"bounds"`
	// Takes says what a page must ask for before the element is worked: "text", "password", "option" or nothing.
	Takes string `json:"takes,omitempty"`
}

// shownScreen is what lies behind a screenView. Its lists are in the order of that one's elements.
type shownScreen struct {
	id       int
	snapshot *screen.Snapshot
	elements []*screen.Element
	targets  []flow.Target
}

// pick is an element that a person clicked.
type pick struct{ Screen, Element int }

// show tells the pages of the screen, if it has changed. The caller has the turn.
func (s *Studio) show(ctx context.Context, window runner.Window, atRest bool) error {
	seen, err := window.Glimpse(ctx, atRest)
	if err != nil {
		return errors.New(window.Mask(err.Error()))
	}
	snapshot, namer := seen.Snapshot, locate.NewNamer(seen.Snapshot)
	shown := &shownScreen{snapshot: snapshot, elements: snapshot.Listed()}
	view := &screenView{Size: [2]int{snapshot.Size.X, snapshot.Size.Y}, Summary: window.Mask(snapshot.Summary()), Picture: seen.Picture}
	for _, e := range shown.elements {
		target, b := shortest(snapshot, e, namer.Describe(e)), e.Shown
		shown.targets = append(shown.targets, target)
		view.Elements = append(view.Elements, elementView{
			Name: window.Mask(e.String()), Target: window.Mask(target.String()), Bounds: [4]int{b.Min.X, b.Min.Y, b.Max.X, b.Max.Y}, Takes: takes(e),
		})
	}
	s.mu.Lock()
	last := s.state.Screen
	s.mu.Unlock()
	if last != nil {
		if view.ID = last.ID; reflect.DeepEqual(view, last) {
			return nil
		}
	}
	s.update(func(now *state) { view.ID, shown.id, now.Screen = now.Version, now.Version, view })
	s.screens = append(s.screens[max(0, len(s.screens)+1-mostScreens):], shown)
	return nil
}

// film shows the screen over and over for a moment, so that an action's effect need not wait for the app to rest.
func (s *Studio) film(ctx context.Context, window runner.Window) {
	for began := time.Now(); time.Since(began) < filmFor; {
		if s.show(ctx, window, false) != nil {
			return
		}
	}
}

// shortest gives a bare label in place of {label: …} where it names the same element.
func shortest(s *screen.Snapshot, e *screen.Element, target flow.Target) flow.Target {
	if bare := (flow.Target{Description: target.Label}); target == (flow.Target{Label: target.Label}) {
		if match, one := (locate.Finder{}).Find(s, bare, locate.Touch).One(); one && match.Element == e {
			return bare
		}
	}
	return target
}

func takes(e *screen.Element) string {
	switch {
	case e.Traits.Has(screen.Password):
		return "password"
	case e.Role == screen.Input:
		return "text"
	case e.Role == screen.Picker:
		return "option"
	}
	return ""
}

var errMovedOn = errors.New("the screen has changed since then, so nothing was done: click again")

// picked gives the element that a person clicked and its target, unless that could now name another.
func (s *Studio) picked(ctx context.Context, window runner.Window, p pick) (*screen.Element, flow.Target, error) {
	i := slices.IndexFunc(s.screens, func(shown *shownScreen) bool { return shown.id == p.Screen })
	if i < 0 || p.Element < 0 || p.Element >= len(s.screens[i].elements) {
		return nil, flow.Target{}, errMovedOn
	}
	shown := s.screens[i]
	now, err := window.Read(ctx)
	if err != nil {
		return nil, flow.Target{}, errors.New(window.Mask(err.Error()))
	}
	e, target := shown.elements[p.Element], shown.targets[p.Element]
	if locate.MovedOn(shown.snapshot, now, e, target) {
		return nil, flow.Target{}, errMovedOn
	}
	return e, target, nil
}
