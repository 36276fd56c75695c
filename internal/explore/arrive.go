package explore

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

const (
	// Of the controls that are built alike on one place, so many are taken note of.
	mostRowsOfData, mostInGroup = 30, 120
	// A place is known by this many fingerprints; further variants are recognised each time.
	mostFingerprints = 40
	mostHeld         = 300
	// A value in a picker's list seldom leads anywhere.
	worthOfOption = 0.1
)

func (c *crawler) isOutside(s *screen.Snapshot) bool {
	return s.App != "" && c.Home != "" && s.App != c.Home
}

// arrive takes in the screen that a move has led to, and reports whether there is anything new on it.
func (c *crawler) arrive(ctx context.Context, s *screen.Snapshot, by *move) (novel bool) {
	before := c.page
	if c.at, c.page, c.offered = nowhere, nil, nil; s == nil || c.isOutside(s) && !c.guard.allows(leave) {
		return false
	}
	p := readPage(c.withPerceived(ctx, s))
	index, isNew := c.placeFor(p, by, before)
	if index == nowhere {
		return false
	}
	c.page, c.guard.page = p, p
	where := c.Places[index]
	photo := c.photographer(ctx, where)
	c.offered = map[int]offer{}
	known := len(c.Moves)
	take := func(o offer) {
		if i := c.moveFor(index, o); i != nowhere {
			c.offered[i] = o
		}
	}
	for _, o := range c.offers(p, func(o offer, h hold) { c.holdBack(index, o, h, photo, take) }) {
		take(o)
	}
	moves := slices.Sorted(maps.Keys(c.offered))
	key := digest(index, moves)
	at, seen := c.viewByKey[key]
	if !seen {
		at = len(c.Views)
		c.viewByKey[key], c.Views = at, append(c.Views, &view{Key: key, Place: index, Moves: moves, Led: map[int]int{}})
	}
	c.at, c.Views[at].Missed = at, 0
	if by != nil && by.Picks && !isNew {
		for _, option := range c.Moves[known:] {
			option.Data, option.Worth = true, min(option.Worth, worthOfOption)
		}
	}
	// One new control is only one whose label has changed.
	fresh := slices.DeleteFunc(slices.Clone(c.Moves[known:]), func(m *move) bool { return m.Data || m.Kind != tapping || c.novelty(m) == 0 })
	novel = isNew || len(fresh) > 1
	if isNew {
		where.Entry = at
		warned := len(c.Warned)
		if c.meet(ctx, where, by, photo); len(c.Warned) > warned {
			c.arrive(ctx, s, nil)
			c.Views[at].Moves, where.Entry = c.Views[c.at].Moves, c.at
		}
	} else if len(fresh) > 0 {
		c.addToMap(where, nil)
	}
	return novel
}

func (c *crawler) placeFor(p *page, by *move, before *page) (index int, isNew bool) {
	fingerprint := fingerprintOf(p)
	if index, known := c.placeByPrint[fingerprint]; known {
		return index, false
	}
	l := lookOf(p)
	if index = c.recognise(p, l, by, before); index == nowhere {
		if len(c.Places) >= c.options.Screens {
			return nowhere, false
		}
		index, isNew = len(c.Places), true
		c.Places = append(c.Places, &place{ID: fingerprint, Name: c.freeName(titleOf(p, by), p), Look: l, Area: index})
		if by != nil {
			from := c.Places[by.Place]
			if c.Places[index].Depth = from.Depth + 1; l.unfolds(from.Look) {
				c.Places[index].Area = from.Area
			}
		}
	}
	if where := c.Places[index]; len(where.Fingerprints) < mostFingerprints {
		c.placeByPrint[fingerprint], where.Fingerprints = index, append(where.Fingerprints, fingerprint)
		if !isNew {
			c.learned.Screens = append(c.learned.Screens, appmap.Screen{ID: where.ID, Name: where.Name, Fingerprints: []string{fingerprint}})
		}
	}
	return index, isNew
}

// entryName gives the label of the entry of a menu that a move works, or "".
func entryName(by *move) string {
	if by == nil || by.Kind != tapping || by.Data || by.Bare {
		return ""
	}
	return by.Name
}

// titleOf names a screen with no title of its own after the control that led to it.
func titleOf(p *page, by *move) string {
	title := appmap.NameOf(p.Snapshot)
	if !appmap.IsTitle(title) {
		return cmp.Or(entryName(by), title)
	}
	return title
}

// freeName tells a place from others of its title by its next heading, or else by a number.
func (c *crawler) freeName(name string, p *page) string {
	name = c.mask(name)
	candidates := []string{name}
	for _, title := range p.titles {
		if title != p.Title && title != name && words.HasLetter(title) && p.Dialog == nil {
			candidates = append(candidates, name+": "+c.mask(words.Shorten(title, 40)))
		}
	}
	for n := 2; ; n++ {
		for _, candidate := range append(candidates, fmt.Sprintf("%s (%d)", name, n)) {
			if !slices.ContainsFunc(c.Places, func(known *place) bool { return words.Same(known.Name, candidate) }) {
				return candidate
			}
		}
	}
}

// moveFor gives the index of the move that is offered, or nowhere for one too many of its kind.
func (c *crawler) moveFor(place int, o offer) int {
	key := fmt.Sprint(place, " ", o.Key)
	if i, known := c.moveByKey[key]; known {
		return i
	}
	m := o.move
	m.Place, m.To, m.Name, m.Group = place, nowhere, c.mask(m.Name), fmt.Sprint(place, " ", m.Group)
	g := c.group(m.Group)
	if g.Size >= mostInGroup || m.Data && (g.Size >= mostRowsOfData || g.Barren >= mostBarrenRows) && !c.proving {
		return nowhere
	}
	g.Size++
	m.Worth *= c.interest(m.Name) * c.jitter(c.Places[place].ID+m.Key)
	if c.Query == "" && m.Data && m.Name == o.Name {
		c.Query = queryFrom(m.Name)
	}
	c.moveByKey[key], c.Moves = len(c.Moves), append(c.Moves, &m)
	return len(c.Moves) - 1
}

// photograph is a picture of the present screen. Its path is "" when none could be kept.
type photograph struct {
	path  string
	bytes []byte
}

// photographer gives a function that takes a picture when it is first called.
func (c *crawler) photographer(ctx context.Context, where *place) func() photograph {
	var taken *photograph
	return func() photograph {
		if taken == nil {
			taken = &photograph{}
			if picture, err := c.live.Picture(ctx); err == nil {
				*taken = photograph{c.host.Keep(where.ID+"-"+digest(picture)[:6], picture), picture}
			}
		}
		return *taken
	}
}

// meet takes in a place that has never been seen.
func (c *crawler) meet(ctx context.Context, where *place, by *move, photo func() photograph) {
	where.Photo = photo().path
	if !c.proving {
		c.consult(ctx, where)
		c.checkGoal(where)
		c.mark()
	}
	c.addToMap(where, photo().bytes)
	if entry := entryName(by); entry != "" && !where.Look.InDialog && !agreesWeakly.Are(words.Spell(entry)) && !agrees.Are(words.Spell(entry)) {
		added := &c.learned.Screens[len(c.learned.Screens)-1]
		added.Aliases = append(added.Aliases, entry)
	}
	c.tell(Event{NewScreen: where.Name})
}

func (c *crawler) addToMap(where *place, picture []byte) {
	seen := appmap.ScreenOf(c.page.Snapshot)
	if where.NamedBy != appmap.ByTitle && appmap.IsTitle(seen.Name) {
		seen.Aliases = append(seen.Aliases, seen.Name)
	}
	seen.ID, seen.Name, seen.NamedBy, seen.Picture = where.ID, where.Name, where.NamedBy, picture
	c.learned.Screens = append(c.learned.Screens, seen)
}

// holdBack lists a control that is left alone, once for all that are like it. Until a picture
// shows it, scrolling to it is on offer.
func (c *crawler) holdBack(index int, o offer, h hold, photo func() photograph, take func(offer)) {
	e, s := o.element, c.page.Snapshot
	key := digest(index, o.Control)
	if o.Twin != "" && !e.Repeated || e.Link != "" {
		key = o.Twin
	} else if o.Data {
		key = digest(index, o.Group)
	}
	i := slices.IndexFunc(c.Held, func(known *held) bool {
		return known.Key == key || known.Place == index && known.ControlKey == o.Control
	})
	if i < 0 && len(c.Held) < mostHeld {
		i, c.Held = len(c.Held), append(c.Held, &held{Key: key, ControlKey: o.Control, Place: index, HeldBack: trace.HeldBack{
			Screen: c.Places[index].ID, Control: c.mask(e.String()), Why: c.mask(h.why), Allow: c.mask(allowance(s, e, h)),
		}})
	}
	if marked := digest(index, o.Control); !c.Hazards[marked] {
		c.Hazards[marked] = true
		c.learned.Hazards = append(c.learned.Hazards, appmap.Hazard{Screen: c.Places[index].ID, Control: o.Control, Kind: h.kind, Message: h.why, Harm: true})
	}
	if i < 0 || c.Held[i].Place != index {
		return
	}
	if item := c.Held[i]; item.Element.Locator == "" && e.Visible() {
		b := e.Shown
		item.Picture = photo().path
		item.Element = trace.Element{Locator: item.Control, Bounds: [4]int{b.Min.X, b.Min.Y, b.Max.X, b.Max.Y}, Screen: [2]int{s.Size.X, s.Size.Y}}
	}
	key = c.Held[i].Key
	show := move{Key: "show " + key, Kind: showing, Name: o.Name, Group: "show", Twin: key, Worth: 0.004}
	if _, known := c.moveByKey[fmt.Sprint(index, " ", show.Key)]; known || c.Held[i].Element.Locator == "" {
		take(offer{move: show, steps: func() []flow.Step { return c.stepsOn(flow.ScrollTo, s, e) }})
	}
}
