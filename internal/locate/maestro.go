package locate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// selection applies Maestro's rules for selectors to one snapshot. Only what is visible is ours.
type selection struct {
	s *screen.Snapshot
	// tooSlow is set when a pattern was given up on, so that "no match" proves nothing.
	tooSlow bool
}

// find gives the one element that a selector picks: one on screen, or else one that is out
// of view, which tells the engine where to scroll and the reader why the step failed.
func (x *selection) find(selector *flow.Selector) *screen.Element {
	onScreen := x.choose(selector, keep(x.s.Elements, x.isOnScreen))
	if onScreen == nil && (selector.Index == "" || selector.Index == "0") {
		return x.choose(selector, keep(x.s.Elements, func(e *screen.Element) bool { return e.Sight <= screen.Covered }))
	}
	return onScreen
}

// isOnScreen is what an index counts: it includes what a bar or the keyboard lies over.
func (x *selection) isOnScreen(e *screen.Element) bool {
	return e.Visible() || e.Sight == screen.Covered && x.s.Present(e)
}

func (x *selection) choose(selector *flow.Selector, pool []*screen.Element) *screen.Element {
	for _, e := range prefer(x.filter(selector, pool), (*screen.Element).Visible) {
		return e
	}
	return nil
}

// filter gives the matches in the order in which Maestro would take them.
func (x *selection) filter(selector *flow.Selector, pool []*screen.Element) []*screen.Element {
	if selector.ChildOf != nil {
		parent := x.choose(selector.ChildOf, pool)
		pool = keep(pool, func(e *screen.Element) bool { return parent != nil && parent.Holds(e) })
	}
	own := x.ownTests(selector)
	matches := pool
	for _, test := range slices.Concat(own, x.relations(selector, pool)) {
		matches = keep(matches, test)
	}
	if len(own) > 0 {
		matches = deepest(matches)
	}
	if index, err := strconv.Atoi(selector.Index); err == nil {
		return at(slices.SortedStableFunc(slices.Values(matches), topLeftFirst), index)
	}
	return slices.Concat(keep(matches, x.isClickable), keep(matches, func(e *screen.Element) bool { return !x.isClickable(e) }))
}

// deepest drops each element that holds another. They come in tree order, so that is the next one.
func deepest(elements []*screen.Element) (kept []*screen.Element) {
	for i, e := range elements {
		if i+1 == len(elements) || !e.Holds(elements[i+1]) {
			kept = append(kept, e)
		}
	}
	return kept
}

func topLeftFirst(a, b *screen.Element) int {
	return cmp.Or(cmp.Compare(a.Bounds.Min.Y, b.Bounds.Min.Y), cmp.Compare(a.Bounds.Min.X, b.Bounds.Min.X))
}

// isClickable goes by the node itself, except on a page, whose text is never the control's own.
func (x *selection) isClickable(e *screen.Element) bool {
	return e.Traits.Has(screen.Clickable) || e.IsControl() || x.s.Platform == screen.Web && e.Owner != nil
}

type elementTest = func(*screen.Element) bool

// ownTests gives what the selector asks of an element itself.
func (x *selection) ownTests(selector *flow.Selector) (tests []elementTest) {
	if selector.ID != "" {
		tests = append(tests, x.hasID(selector.ID))
	}
	if selector.Text != "" {
		matches := x.matcher(selector.Text)
		tests = append(tests, func(e *screen.Element) bool {
			// A page puts a checkbox's words beside it, where a phone has them on it.
			return slices.ContainsFunc(x.textsOf(e), matches) || selector.Checked != nil && matches(e.Caption)
		})
	}
	if selector.Width+selector.Height != "" {
		tests = append(tests, func(e *screen.Element) bool {
			return isAbout(e.Bounds.Dx(), selector.Width, selector.Tolerance) && isAbout(e.Bounds.Dy(), selector.Height, selector.Tolerance)
		})
	}
	for trait := range strings.FieldsSeq(selector.Traits) {
		tests = append(tests, func(e *screen.Element) bool { return hasTrait(e, trait) })
	}
	states := query{Target: flow.Target{Enabled: selector.Enabled, Checked: selector.Checked, Selected: selector.Selected, Focused: selector.Focused}}
	if states.HasStates() {
		tests = append(tests, func(e *screen.Element) bool { return states.inState(Match{Element: e, Aim: e}) })
	}
	return tests
}

func (x *selection) textsOf(e *screen.Element) []string {
	texts := []string{e.Text, e.Description, e.Hint}
	if !e.Traits.Has(screen.Password) {
		texts = append(texts, e.Value)
	}
	for kid := range e.Kids() {
		if x.isPageText(kid) && kid.Sight <= e.Sight {
			texts = append(texts, kid.Text)
		}
	}
	return texts
}

// isPageText reports whether an element is only the words in a page's element, which Maestro counts as that one's own.
func (x *selection) isPageText(e *screen.Element) bool {
	return x.s.Platform == screen.Web && e.Role == screen.Text && e.Text != "" && e.ID == ""
}

// matcher tries a text as it is, and with its line breaks and odd spaces made plain ones.
func (x *selection) matcher(source string) func(string) bool {
	pattern, _ := words.CompileJava(source) // its faults were refused when the step was read or expanded
	return func(text string) bool {
		if text == "" || x.tooSlow {
			return false
		}
		for _, form := range slices.Compact([]string{text, strings.ReplaceAll(text, "\n", " "), words.Tidy(text)}) {
			matched, err := pattern.Match(form)
			if x.tooSlow = err != nil; matched || x.tooSlow {
				return matched
			}
		}
		return false
	}
}

// hasID allows for the common tree, which keeps only the part of an Android id after ":id/",
// and drops an iOS id that repeats the label.
func (x *selection) hasID(source string) elementTest {
	matches, matchesShort := x.matcher(source), func(string) bool { return false }
	if _, short, found := strings.Cut(strings.ReplaceAll(source, `\/`, "/"), ":id/"); found && !strings.ContainsAny(source, "|(") {
		matchesShort = x.matcher(short)
	}
	return func(e *screen.Element) bool {
		if e.ID == "" {
			return x.s.Platform == screen.IOS && matches(e.Description)
		}
		isAndroid := x.s.Platform == screen.Android
		return matches(e.ID) || matches(e.Alias) || matches(e.ID[strings.LastIndexByte(e.ID, '/')+1:]) && strings.Contains(e.ID, "/") ||
			isAndroid && (matchesShort(e.ID) || matches(x.s.App+":id/"+e.ID))
	}
}

func isAbout(size int, wanted, tolerance string) bool {
	goal, err := strconv.Atoi(wanted)
	slack, _ := strconv.Atoi(tolerance)
	return err != nil || max(size-goal, goal-size) <= slack
}

func hasTrait(e *screen.Element, trait string) bool {
	const longText = 200
	width, height := e.Bounds.Dx(), e.Bounds.Dy()
	switch trait {
	case flow.Square:
		return max(width-height, height-width)*100 < height*3
	case flow.LongText:
		return utf8.RuneCountInString(cmp.Or(e.Text, e.Value)) > longText
	}
	return cmp.Or(e.Text, e.Value) != ""
}

// relations gives what the selector asks of the elements around one. Places are compared by
// their top left corners alone.
func (x *selection) relations(selector *flow.Selector, pool []*screen.Element) (tests []elementTest) {
	relate := func(other *flow.Selector, holds func(e, anchor *screen.Element) bool) {
		if other == nil {
			return
		}
		anchors := x.filter(other, pool)
		tests = append(tests, func(e *screen.Element) bool {
			return slices.ContainsFunc(anchors, func(anchor *screen.Element) bool { return holds(e, anchor) })
		})
	}
	relate(selector.Below, func(e, anchor *screen.Element) bool { return e.Bounds.Min.Y > anchor.Bounds.Min.Y })
	relate(selector.Above, func(e, anchor *screen.Element) bool { return e.Bounds.Min.Y < anchor.Bounds.Min.Y })
	relate(selector.LeftOf, func(e, anchor *screen.Element) bool { return e.Bounds.Min.X < anchor.Bounds.Min.X })
	relate(selector.RightOf, func(e, anchor *screen.Element) bool { return e.Bounds.Min.X > anchor.Bounds.Min.X })
	relate(selector.ContainsChild, func(e, anchor *screen.Element) bool {
		return anchor.Parent == e || x.isPageText(anchor) && anchor.Parent != nil && anchor.Parent.Parent == e
	})
	for _, inner := range selector.ContainsDescendants {
		relate(inner, func(e, anchor *screen.Element) bool { return e != anchor && e.Holds(anchor) })
	}
	return tests
}
