package explore

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// look is what a screen is compared by when its fingerprint is new. Each list is a sorted set of digests.
type look struct {
	Title    string
	Mode     string // the dialog in front, the chosen tab, and whether there are rows
	Tabs     string // the platform's title, and the chosen among the tabs that it declares
	InDialog bool
	Headings []string
	Controls []string // outside lists
	Menu     []string // in lists, but for rows of data
	Build    []string // the kinds of view that it is made of
}

// fingerprintOf adds to a screen's fingerprint the words that were read off its drawing.
func fingerprintOf(p *page) string {
	var drawn []string
	for _, e := range p.controls {
		if e.Class == drawnWords && !words.HasDigit(e.Label()) {
			drawn = append(drawn, words.Key(e.Label()))
		}
	}
	if drawn == nil {
		return p.Fingerprint()
	}
	return digest(p.Fingerprint(), drawn)
}

func lookOf(p *page) look {
	l := look{Title: digest(words.WithoutDigits(appmap.NameOf(p.Snapshot))), InDialog: p.Dialog != nil}
	var mode []string
	for _, mark := range p.Frame() {
		switch role, _, _ := strings.Cut(mark, " "); {
		case role == "rows", role == string(screen.Dialog), strings.HasPrefix(mark, role+" selected "):
			mode = append(mode, mark)
		case screen.Role(role).IsControl():
			l.Controls = append(l.Controls, digest(mark))
		default:
			l.Headings = append(l.Headings, digest(mark))
		}
	}
	for _, e := range p.controls {
		if e.Class == drawnWords || e.Repeated && !isData(e) {
			l.Menu = append(l.Menu, appmap.KeyOf(e))
		}
	}
	built := map[string]bool{}
	for _, e := range p.Elements {
		if e.Parent != nil && p.Present(e) {
			built[e.Parent.Class+">"+e.Class+"#"+words.WithoutDigits(e.ID)] = true
		}
	}
	for kind := range built {
		l.Build = append(l.Build, digest(kind)[:6])
	}
	for _, set := range []*[]string{&l.Headings, &l.Controls, &l.Menu, &l.Build} {
		slices.Sort(*set)
		*set = slices.Compact(*set)
	}
	l.Mode = digest(mode)
	l.Tabs = digest(p.Title, slices.DeleteFunc(mode, func(mark string) bool { return !strings.HasPrefix(mark, string(screen.Tab)+" ") }))
	return l
}

// common gives what two sorted sets share.
func common(a, b []string) (both []string) {
	for _, item := range a {
		if _, found := slices.BinarySearch(b, item); found {
			both = append(both, item)
		}
	}
	return both
}

// mostlyShared reports whether the smaller of two sets is nearly all within the other.
func mostlyShared(a, b []string) bool { return len(common(a, b))*5 >= min(len(a), len(b))*4 }

// isRetouched reports whether two looks differ in one control at most, as when "Follow" becomes "Unfollow".
func (l look) isRetouched(other look) bool {
	shared := len(common(l.Controls, other.Controls))
	return l.Title == other.Title && l.Mode == other.Mode && slices.Equal(l.Headings, other.Headings) && mostlyShared(l.Menu, other.Menu) &&
		shared >= 2 && shared+1 >= max(len(l.Controls), len(other.Controls)) && mostlyShared(l.Build, other.Build)
}

// A screen with this many controls and headings is known by most of them, whatever its widgets show.
const controlsOfBusy, headingsOfBusy = 20, 3

// isBusyLike reports whether two looks are of one busy screen, such as a dashboard.
func (l look) isBusyLike(other look) bool {
	nearlyEqual := func(a, b []string) bool { return len(common(a, b))*5 >= max(len(a), len(b))*4 }
	return len(l.Controls) >= controlsOfBusy && len(l.Headings) >= headingsOfBusy && l.Tabs == other.Tabs && !l.InDialog && !other.InDialog &&
		slices.Equal(l.Headings, other.Headings) && nearlyEqual(l.Controls, other.Controls)
}

// isBuiltLike reports whether two looks may be one template, filled with other data.
func (l look) isBuiltLike(other look) bool {
	return l.Mode == other.Mode && mostlyShared(l.Controls, other.Controls) && mostlyShared(l.Build, other.Build) &&
		(l.Title == other.Title || mostlyShared(l.Menu, other.Menu))
}

// unfolds reports whether a look is another with more or other parts of it open.
func (l look) unfolds(other look) bool {
	return l.Title == other.Title && !l.InDialog && mostlyShared(l.Controls, other.Controls) && mostlyShared(l.Build, other.Build)
}

// recognise gives the known place that a screen with a new fingerprint is a variant of, or
// nowhere. The move that led to it, from the screen before, may be nil.
func (c *crawler) recognise(p *page, l look, by *move, before *page) int {
	if by != nil && before != nil {
		if staysOn(before, p, by) {
			return by.Place
		}
		// A move leads where it led before, and a row of data where the rows beside it did.
		for _, earlier := range []int{c.placeOf(by.To), c.group(strings.Replace(by.Group, pressGroup, "", 1)).Place} {
			if earlier == nowhere || earlier == by.Place || !l.isBuiltLike(c.Places[earlier].Look) {
				continue
			}
			if known := c.Places[earlier].Look; by.Data || l.Title == known.Title && (earlier == c.placeOf(by.To) || len(c.ownControls(earlier, l)) > 0) {
				return earlier
			}
		}
	}
	for i, known := range c.Places {
		if l.isRetouched(known.Look) || l.isBusyLike(known.Look) {
			return i
		}
		if !l.InDialog && l.isBuiltLike(known.Look) && (by == nil || by.Place != i) {
			if own := len(c.ownControls(i, l)); own >= 2 && l.Title == known.Look.Title || own >= 3 && by != nil && by.Data {
				return i
			}
		}
	}
	return nowhere
}

// ownControls gives those that a look shares with a place and that no other place has, as it would a tab bar.
func (c *crawler) ownControls(index int, l look) []string {
	own := common(l.Controls, c.Places[index].Look.Controls)
	for i, other := range c.Places {
		if i != index && len(own) > 0 && !other.Look.isBuiltLike(l) {
			shared := common(own, other.Look.Controls)
			own = slices.DeleteFunc(own, func(control string) bool { return slices.Contains(shared, control) })
		}
	}
	return own
}
