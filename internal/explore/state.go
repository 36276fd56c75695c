package explore

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/trace"
)

// nowhere stands for a view that is unknown, or outside the app.
const nowhere = -1

// State is all that a crawl has learned, as plain data with no secret in it, so that it can
// be stored and gone on from. Places, views and moves name each other by their index.
type State struct {
	App       appmap.App
	Home      string // what a snapshot calls the app
	Start     int    // the view that it last opened on
	Actions   int
	MS        int64
	Questions int // put to a model
	// Piles is set once a button that returns to a screen has turned out to open it anew, on top.
	Piles bool

	Places   []*place
	Views    []*view
	Moves    []*move
	Groups   map[string]*group
	Twins    map[string]*twin
	Findings []*finding
	Held     []*held
	Coverage []trace.Progress
	Notes    []string

	Query   string            // a word to search for
	Texts   map[string]string // what a model would type, by the key of the field
	Hazards map[string]bool   // the controls that the map has been warned of
	Warned  map[string]bool   // the controls that a model has called harmful
	Matched map[string]bool   // the rules that have covered something
}

// place is one kind of screen, under all the fingerprints that it has shown.
type place struct {
	ID, Name     string
	NamedBy      appmap.Author
	Fingerprints []string

	Look    look
	Photo   string // the path of its picture
	Entry   int    // the view in which it was first seen
	Depth   int    // of the way by which it was first reached
	Barren  int    // how many tries on it in a row have turned up nothing
	Area    int    // the first of the places that it is a further unfolding of, or itself
	Spent   int    // on the first of an area: the tries in it since one led to a new area
	Strayed int    // how much more often Back has gone astray from it than not
}

// view is a place with one set of moves on offer. Opening a menu or scrolling makes another.
type view struct {
	Key    string
	Place  int
	Moves  []int
	Led    map[int]int // the view that each move last led to from here
	Missed int         // how often the way to it has gone astray since it was last seen
	// Scrolling it down, or sideways, shows no more.
	Ended, EndedAcross bool
}

// moveKind is a way of acting, which decides what a move is expected to do.
type moveKind string

const (
	tapping   moveKind = "tap"
	toggling  moveKind = "toggle"
	closing   moveKind = "close" // a control that closes or goes back
	goingBack moveKind = "back"
	pressing  moveKind = "long press"
	scrolling moveKind = "scroll"
	fillingIn moveKind = "fill"
	showing   moveKind = "show" // brings a control that is held back into view, for its picture
)

// move is one thing to try on a place.
type move struct {
	Key       string
	Place     int
	Kind      moveKind
	Control   string // the key of the control that it works, as the map has it
	Name      string
	Group     string // of the moves that are built like it
	Style     string // of the controls that are built like it on any place
	Sort      string // of the controls with its role, while none that is built like them has found anything
	Family    string // of the links that differ only in their numbers and queries
	Echo      string // of the links with its label and ending, as each project or user has them
	Twin      string // of the same control on other places
	Data      bool   // it is a row of data, and not of a menu
	Bare      bool   // it has no label
	InBar     bool   // it stays in view, as a tab does
	Navigates bool   // it opens the app's menu
	Picks     bool   // it opens a list of values
	Corner    bool   // it is a bare icon where a screen has its way back
	Filling   filling
	Worth     float64
	Steps     []flow.Step // as it was last made

	Tries    int
	Runs     int // since the app was launched
	MostRuns int
	To       int // the view that it last led to
	Astray   int // how often it has not led where it did before
	Flips    int // the most switches that were flipped when it was made
	Answered bool
	Opened   bool // it led to a new place
	Barred   bool // it crashes, hangs, leaves the app or signs out
	Plain    bool // it is a labelled button or link, which should do something
	Faulty   bool
	Mapped   string // the ID of the place that the map has it lead to
}

func (m *move) fillsSensibly() bool { return m.Kind == fillingIn && m.Filling == sensibly }

// group is what the moves that are built alike have turned up.
type group struct {
	Size, Tries, Found int
	Barren             int  // tries in a row that turned up nothing
	Place              int  // where the last of them led
	Loads              bool // one of them loads without end
}

// twin is where a control that several places share has led.
type twin struct {
	To     int // nowhere when it stays on its place
	Steps  []flow.Step
	Times  int
	Fickle bool
}

// held is a control that was left alone.
type held struct {
	trace.HeldBack
	Key, ControlKey string
	Place           int
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return hex.EncodeToString(sum[:6])
}

// group gives a blank one for the key "", which stands for none.
func (s *State) group(key string) *group {
	if key == "" {
		return &group{Place: nowhere}
	}
	if s.Groups[key] == nil {
		s.Groups[key] = &group{Place: nowhere}
	}
	return s.Groups[key]
}

// placeOf gives the index of a view's place, or nowhere.
func (s *State) placeOf(view int) int {
	if view == nowhere {
		return nowhere
	}
	return s.Views[view].Place
}

// Reopen readies a state that was stored for another run, whose trace lacks the earlier
// cases. It reports whether the state is whole.
func (s *State) Reopen() bool {
	within := func(index, length int) bool { return 0 <= index && index < length }
	isView := func(index int) bool { return index == nowhere || within(index, len(s.Views)) }
	areMoves := func(list []int) bool {
		return !slices.ContainsFunc(list, func(index int) bool { return !within(index, len(s.Moves)) })
	}
	whole := isView(s.Start) && s.Groups != nil && s.Twins != nil && s.Texts != nil && s.Hazards != nil && s.Warned != nil && s.Matched != nil
	for _, p := range s.Places {
		whole = whole && p != nil && within(p.Entry, len(s.Views)) && within(p.Area, len(s.Places))
	}
	for _, v := range s.Views {
		whole = whole && v != nil && v.Led != nil && within(v.Place, len(s.Places)) && areMoves(v.Moves) &&
			!slices.ContainsFunc(slices.Collect(maps.Values(v.Led)), func(to int) bool { return !isView(to) })
	}
	for _, m := range s.Moves {
		whole = whole && m != nil && within(m.Place, len(s.Places)) && isView(m.To)
	}
	for _, t := range s.Twins {
		whole = whole && t != nil && isView(t.To)
	}
	for _, item := range s.Held {
		whole = whole && item != nil && within(item.Place, len(s.Places))
	}
	for _, f := range s.Findings {
		if whole = whole && f != nil && areMoves(f.Trail); whole {
			f.Case = 0
		}
	}
	return whole
}
