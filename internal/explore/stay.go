package explore

import (
	"slices"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// A screen with fewer fixed parts than this is too plain to be known by most of them.
const fewestParts = 10

// staysOn reports whether a move only scrolled a screen, opened something on it or changed a detail of it.
func staysOn(before, after *page, by *move) bool {
	if (before.Dialog == nil) != (after.Dialog == nil) || before.Title != after.Title {
		return false
	}
	if by.Kind == scrolling {
		return by.Steps[0].Arg == flow.Down || by.Steps[0].Arg == flow.Up
	}
	change := screen.Compare(before.Snapshot, after.Snapshot).Without(func(e *screen.Element) bool {
		return e.ChangesByItself() || e.Inside(screen.Toast) != nil
	})
	isWorked := func(e *screen.Element) bool { return appmap.KeyOf(e) == by.Control }
	if slices.ContainsFunc(change.Came, func(e *screen.Element) bool { return isChosenTab(e, change.Went, isWorked(e)) }) {
		return false
	}
	// A heading that holds the control also holds the words of its menu.
	change = change.Without(func(e *screen.Element) bool {
		return isWorked(e) || e.Role == screen.Heading && slices.ContainsFunc(e.Subtree(), func(inner *screen.Element) bool { return inner.IsControl() && isWorked(inner) })
	})
	isAside := func(e *screen.Element) bool { return after.hasBehindMenu(e, by.Navigates) }
	if change.Went = slices.DeleteFunc(change.Went, isAside); len(change.Went) == 0 {
		return len(before.controls) > 1
	}
	isRow := func(e *screen.Element) bool { return e.Repeated }
	fixed, went := slices.DeleteFunc(before.Contents(), isRow), change.Without(isRow).Went
	isHeading := func(e *screen.Element) bool { return e.Role == screen.Heading && !e.Repeated }
	isNotice := func(e *screen.Element) bool { return e.Role == screen.Text && !e.Repeated }
	isData := func(e *screen.Element) bool { return e.Repeated && e.Node.Role != screen.Button }
	emptied := slices.ContainsFunc(change.Went, isData) && !slices.ContainsFunc(change.Came, isRow) && slices.ContainsFunc(change.Came, isNotice)
	return by.Family == "" && len(fixed) >= fewestParts && len(went)*4 <= len(fixed) && !emptied && !slices.ContainsFunc(slices.Concat(change.Came, went), isHeading)
}

// isChosenTab tells a tab from a menu's button, which is also marked while it is open but takes
// the mark from no control beside it.
func isChosenTab(e *screen.Element, went []*screen.Element, isWorked bool) bool {
	if !e.Traits.Has(screen.Selected) || e.Role == screen.Tab {
		return e.Traits.Has(screen.Selected)
	}
	return isWorked && e.Role != screen.Picker && slices.ContainsFunc(went, func(other *screen.Element) bool {
		return other.Traits.Has(screen.Selected) && other.Role == e.Role && other.Parent.Slot() == e.Parent.Slot()
	})
}

// hasBehindMenu reports whether an element of an earlier screen is still there, under something
// smaller than a page or pushed aside by the app's navigation.
func (p *page) hasBehindMenu(earlier *screen.Element, byNavigation bool) bool {
	e := p.Twin(earlier)
	if e == nil || e.Label() != earlier.Label() {
		return false
	}
	return byNavigation && e.Sight == screen.Clipped || e.Sight == screen.Covered && screen.Area(e.Cover.Shown)*3 < screen.Area(p.Bounds())*2
}
