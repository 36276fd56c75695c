package guided

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	mostListed    = 100
	mostOffscreen = 24
)

// view is a snapshot as a model is shown it.
type view struct {
	*screen.Snapshot
	wording
	// numbered holds element n at n-1: what shows, then some of what the engine would scroll to by itself.
	numbered []*screen.Element
	// sighted has what only a picture told.
	sighted sighting
}

// newView numbers the elements. Where there are too many, controls and those that the words name are kept.
func newView(s *screen.Snapshot, w wording, about []token) *view {
	rank := func(e *screen.Element) int {
		switch {
		case w.shares(append(labels(e), e.RowName()), about):
			return 0
		case e.IsControl() && !e.Repeated, e.Role == screen.Heading:
			return 1
		case e.IsControl():
			return 2
		}
		return 3
	}
	var offscreen []*screen.Element
	for _, e := range s.Contents() {
		if !e.Visible() && !liesBehind(e) && len(offscreen) < 20*mostOffscreen && rank(e) < 3 {
			offscreen = append(offscreen, e)
		}
	}
	return &view{Snapshot: s, wording: w, numbered: append(best(s.Listed(), rank, mostListed), best(offscreen, rank, mostOffscreen)...)}
}

// liesBehind reports whether an element off screen belongs to a page that another has covered.
func liesBehind(e *screen.Element) bool {
	if e.Sight == screen.Covered && e.Cover.Inside(screen.Keyboard) != nil {
		return false // the engine hides the keyboard by itself
	}
	for holder := range e.Ancestors() {
		if holder.Sight != screen.Offscreen {
			return holder.Sight == screen.Covered && !slices.ContainsFunc(holder.Sayers(), (*screen.Element).Visible)
		}
	}
	return false
}

// best keeps the elements of the lowest ranks, in their order.
func best(elements []*screen.Element, rank func(*screen.Element) int, most int) []*screen.Element {
	if len(elements) <= most {
		return slices.Clone(elements)
	}
	ranks := map[*screen.Element]int{}
	for _, e := range elements {
		ranks[e] = rank(e)
	}
	kept := slices.SortedStableFunc(slices.Values(elements), func(a, b *screen.Element) int { return ranks[a] - ranks[b] })[:most]
	return slices.DeleteFunc(slices.Clone(elements), func(e *screen.Element) bool { return !slices.Contains(kept, e) })
}

func (v *view) name(e *screen.Element) string {
	return v.safe(cmp.Or(e.Label(), v.sighted.names[e], e.ID))
}

func (v *view) String() string {
	var out strings.Builder
	for i, e := range v.numbered {
		fmt.Fprintf(&out, "[%d] %s\n", i+1, v.line(e))
	}
	for i, drawn := range v.sighted.regions {
		fmt.Fprintf(&out, "[%d] drawn %q\n", len(v.numbered)+i+1, v.safe(drawn.name))
	}
	for _, message := range v.Passing {
		fmt.Fprintf(&out, "toast %q\n", v.safe(message))
	}
	if v.sighted.summary != "" {
		fmt.Fprintf(&out, "picture %q\n", words.Shorten(v.Mask(v.sighted.summary), 3*longestLabel))
	}
	return strings.TrimSpace(out.String())
}

func (v *view) line(e *screen.Element) string {
	parts := []string{string(e.Role), strconv.Quote(v.name(e))}
	if e.Value != "" && !e.Role.IsToggle() {
		value := "•••"
		if !e.Traits.Has(screen.Password) {
			value = v.safe(e.Value)
		}
		parts = append(parts, "=", strconv.Quote(value))
	}
	if len(v.twins(e)) > 0 && e.RowName() != "" {
		parts = append(parts, "in", strconv.Quote(v.safe(e.RowName())))
	}
	if parts = append(parts, e.States()...); !e.Visible() {
		parts = append(parts, "offscreen")
	}
	return strings.Join(parts, " ")
}

// twins gives the other controls with the same label.
func (v *view) twins(e *screen.Element) []*screen.Element {
	return slices.DeleteFunc(slices.Clone(v.numbered), func(other *screen.Element) bool {
		return other == e || !e.IsControl() || other.Role != e.Role || other.Label() != e.Label()
	})
}

// offeredLabels are all that a reply may give as a label.
func (v *view) offeredLabels() []string {
	offered := []string{""}
	for _, e := range v.numbered {
		offered = append(offered, v.name(e))
	}
	for _, drawn := range v.sighted.regions {
		offered = append(offered, v.safe(drawn.name))
	}
	// A grammar takes no quotes or backslashes. Such an element is chosen by its number alone.
	offered = slices.DeleteFunc(offered, func(label string) bool { return strings.ContainsAny(label, `"\`) })
	slices.Sort(offered)
	return slices.Compact(offered)
}

// noSuchElement is the refusal of an element that the screen does not have.
type noSuchElement struct{ error }

func (n noSuchElement) Unwrap() error { return n.error }

// number reads a model's choice of an element, which is 0 for none. The label is a check on the
// number, since a small model knows the word it wants better. Where they disagree, the label
// stands if it alone names a control, or if the stage's words name that control too.
func (v *view) number(text, label string, stage []token) (int, error) {
	n, err := strconv.Atoi(cmp.Or(strings.Trim(text, "[] "), "0"))
	if err != nil || n < 0 || n > len(v.numbered)+len(v.sighted.regions) {
		return 0, noSuchElement{refuse("the screen has no element %q", words.Shorten(text, longestLabel))}
	}
	if n == 0 || n > len(v.numbered) || label == "" || words.Within(v.name(v.numbered[n-1]), label) {
		return n, nil
	}
	named := slices.DeleteFunc(slices.Clone(v.numbered), func(e *screen.Element) bool { return !e.IsControl() || !words.Same(v.name(e), label) })
	byNumber := v.numbered[n-1]
	if len(named) == 1 && (!byNumber.Control().IsControl() || v.shares(labels(named[0]), stage) && !v.shares(labels(byNumber), stage)) {
		return slices.Index(v.numbered, named[0]) + 1, nil
	}
	hint := ""
	if i := slices.IndexFunc(v.numbered, func(e *screen.Element) bool { return words.Same(v.name(e), label) }); i >= 0 {
		hint = fmt.Sprintf(", which is [%d]", i+1)
	}
	return 0, noSuchElement{refuse("[%d] is not %q%s", n, words.Shorten(label, longestLabel), hint)}
}

// target names an element for a flow: by the case's own words where those find it, and with its variables.
func (v *view) target(e *screen.Element, action flow.Action, about []token) *flow.Target {
	// A row's whole text may hold a price or a count, which is no part of its name.
	for _, label := range e.Labels() {
		spelt := &flow.Target{Label: v.templated(label.Text, about)}
		isName := words.HasLetter(label.Text) && (!words.HasDigit(label.Text) || v.spells(spoken(about), label.Text))
		if label.Text != e.Label() && words.HasDigit(e.Label()) && isName && v.find(v.Snapshot, flow.Step{Action: action, Target: spelt}) == e {
			return spelt
		}
	}
	target := locate.Describe(v.Snapshot, e)
	if e.Repeated && target.Label != "" && target.In == "" && v.shares([]string{e.RowName()}, about) && e.Role == screen.Button {
		// It is the only such button today, and must stay the one of its row.
		inRow := flow.Target{Label: target.Label, In: e.RowName()}
		if m, found := v.finder.Find(v.Snapshot, inRow, locate.Touch).One(); found && m.Element == e {
			target = inRow
		}
	}
	target.Label, target.In, target.ID = v.templated(target.Label, about), v.templated(target.In, about), flow.Literal(target.ID)
	return &target
}

// title is the name of a screen, or "".
func title(s *screen.Snapshot) string {
	if titles := s.Titles(); len(titles) > 0 {
		return titles[0]
	}
	return ""
}

// samePage reports whether two snapshots are of one screen, whatever has been filled in on it or scrolled.
func samePage(a, b *screen.Snapshot) bool {
	if (a.Dialog == nil) != (b.Dialog == nil) || a.App != b.App {
		return false
	}
	return a.Fingerprint() == b.Fingerprint() || title(a) != "" && title(a) == title(b)
}

// unchanged reports whether a person would see no difference, clocks and the like aside.
func unchanged(a, b *screen.Snapshot) bool {
	return len(b.Passing) == 0 && screen.Compare(a, b).Without((*screen.Element).ChangesByItself).Empty()
}
