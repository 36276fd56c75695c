package explore

import (
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	// A list with more rows than this holds data, however plain they are.
	longestMenu = 24
	// A control is known again on another screen by the first few of those beside it.
	neighboursInBlock = 8
	// pressGroup sets the long presses on a group of controls apart from the taps.
	pressGroup = "press "
)

// offer is a move as the present screen offers it.
type offer struct {
	move                    // what a move is first known by
	element *screen.Element // nil for one that works no control
	steps   func() []flow.Step
}

// rowOf gives the row of a list that holds an element.
func rowOf(e *screen.Element) *screen.Element {
	for !e.IsRow() && e.Parent != nil {
		e = e.Parent
	}
	return e
}

// isData tells a row of a feed or a table from an entry of a menu, which says one thing.
func isData(e *screen.Element) bool {
	if !e.Repeated || e.Role == screen.Tab {
		return false
	}
	row := rowOf(e)
	var texts []string
	for _, sayer := range e.Sayers() {
		if key := sayer.OwnLabels()[0].Key; sayer.Text != "" && (words.HasLetter(key) || words.HasDigit(key)) && !slices.Contains(texts, key) {
			texts = append(texts, key)
		}
	}
	isLong := row.Parent != nil && len(row.Parent.Children) > longestMenu
	return isLong || len(texts) > 1 || words.HasDigit(e.Label()) || wordCount(words.Spell(e.Label())) > 2*longestCommand
}

// offers gives all that may be tried on a page, and tells of each control that may not.
func (c *crawler) offers(p *page, holdBack func(o offer, h hold)) (all []offer) {
	namesakes, pressed := map[string]int{}, map[string]bool{}
	for _, e := range p.controls {
		if e.Role == screen.Input && !e.Traits.Has(screen.ReadOnly) || !e.Enabled() || p.isWrapper(e) {
			continue
		}
		o := c.offerOf(p, e)
		o.Key = fmt.Sprint(o.Control, "/", namesakes[o.Control])
		namesakes[o.Control]++
		if h := c.guard.judge(p.Snapshot, e); h.kind != "" {
			holdBack(o, h)
			continue
		}
		all = append(all, o)
		if (e.Traits.Has(screen.LongClickable) || o.Data && o.Kind == tapping) && !pressed[o.Group] {
			pressed[o.Group] = true
			o.move = move{Key: pressGroup + o.Group, Kind: pressing, Control: o.Control, Name: o.Name, Group: pressGroup + o.Group, Data: o.Data, Worth: 0.02}
			if o.steps = func() []flow.Step { return c.stepsOn(flow.LongPress, p.Snapshot, e) }; e.Traits.Has(screen.LongClickable) {
				o.Worth = 0.2
			}
			all = append(all, o)
		}
	}
	return slices.Concat(all, c.formOffers(p), gestureOffers(p))
}

// offerOf says what a tap on a control is worth before anything is known of it: most, if it looks like a way on.
func (c *crawler) offerOf(p *page, e *screen.Element) offer {
	o := offer{element: e, steps: func() []flow.Step { return c.stepsOn(flow.Tap, p.Snapshot, e) }}
	o.move = move{Kind: tapping, Control: appmap.KeyOf(e), Name: nameOf(e), Data: isData(e), Bare: isBare(e), Worth: 0.7}
	o.Group = digest(e.Role, e.Class, e.Repeated, o.Data, builtWithin(e))
	o.Twin, o.Family = twinOf(p, e)
	o.Echo = echoOf(e)
	o.Style, o.Sort = "style "+o.Group, fmt.Sprint("sort ", e.Role, e.Link != "", e.Repeated, o.Bare)
	o.Picks, o.InBar = e.Role == screen.Picker, e.Role == screen.Tab || e.IsPinned() || e.Inside(screen.Bar) != nil || !p.Whole && e.Scroller(screen.ScrollsY) == nil
	o.Corner = o.Bare && e.Shown.Max.X < p.Size.X/4 && e.Shown.Max.Y < p.Size.Y/7
	switch label := words.Spell(e.Label()); {
	case p.dismisses(e), p.Dialog != nil && p.choices == 1 && len(p.fields) == 0 && !e.Role.IsField():
		o.Kind, o.Worth, o.Twin = closing, 0.02, ""
	case e.Role.IsField() && e.Role != screen.Picker && e.Role != screen.Input:
		o.Kind, o.Worth, o.Twin = toggling, 0.1, ""
	case e.Shows(screen.Selected), isFile().MatchString(e.Link):
		o.Worth = 0.01
	case opensNavigation(e) && !o.Data, o.Corner && len(c.Places) == 1:
		o.Worth, o.Group, o.Style, o.Sort = 2, "menu "+o.Control, "", ""
		o.Navigates = true
	case isDelegate(e):
		o.Worth = 0.05
	case e.Link == "" && !o.Data && p.opensMore(e):
		o.Worth, o.Style, o.Sort = 1, "", "sort opener"
	case e.Role == screen.Tab, e.Link != "", e.Repeated && e.Node.Role != screen.Button, e.Role == screen.Row:
		o.Worth = 1
	case inPlace.In(label), e.Role == screen.Picker:
		o.Worth = 0.12
	}
	isLikeButton := e.Role == screen.Button && !o.Data && len(e.Sayers()) == 1 && wordCount(words.Spell(e.Label())) <= longestCommand
	o.Plain = (isLikeButton || e.Node.Role == screen.Button || e.Node.Role == screen.Link && e.Link == "") && !isBare(e) && !e.Shows(screen.Selected) &&
		!e.Traits.Has(screen.Checked) && !mayBeSilent.In(words.Spell(e.Label())) && !goesBack(e) && (len(p.fields) == 0 || !commits(e))
	return o
}

// opensNavigation reports whether a control is named as the way to an app's other screens is.
func opensNavigation(e *screen.Element) bool {
	label := words.Spell(e.Label())
	if isBare(e) {
		return ofNavigation.In(label) || ofNavigation.In(namesOf(e))
	}
	return !e.Repeated && e.Link == "" && wordCount(label) <= 4 && ofNavigation.In(label)
}

// opensMore reports whether a control is worded or styled as one that opens a form or a menu.
func (p *page) opensMore(e *screen.Element) bool {
	label := words.Spell(e.Label())
	if e.Role == screen.Picker || inPlace.In(label) || wordCount(label) > longestCommand {
		return false
	}
	handsIn := slices.ContainsFunc(p.forms(), func(f form) bool { return !f.isSearch() && slices.Contains(f.buttons, e) })
	return unfolds.In(spellName(e.Tags)) || opens.Start(label) && !handsIn && len(p.fields) <= 1
}

// isDelegate reports whether a container most likely only listens for the several controls in it.
func isDelegate(e *screen.Element) bool {
	inner := slices.DeleteFunc(slices.Clone(e.Subtree()[1:]), func(part *screen.Element) bool { return !part.IsControl() })
	return !e.Node.Role.IsControl() && !e.Repeated && len(inner) > 1
}

var isFile = words.Regexp(`(?i)[./](rss|atom)\b|\.(txt|xml|json|csv|pdf|zip|gz|apk|png|jpe?g|gif|svg|mp[34])($|\?)`)

func (c *crawler) formOffers(p *page) (all []offer) {
	for _, f := range p.forms() {
		var button *screen.Element
		if len(f.buttons) > 0 && !f.isSearch() && c.guard.judge(p.Snapshot, f.buttons[0]).kind == "" {
			button = f.buttons[0]
		} else if len(f.buttons) > 0 && f.isSearch() && commits(f.buttons[0]) {
			button = f.buttons[0]
		}
		if slices.ContainsFunc(f.fields, func(field *screen.Element) bool { return c.guard.judge(p.Snapshot, field).kind != "" }) {
			continue
		}
		first := appmap.KeyOf(f.fields[0])
		for how := range fillings {
			o := offer{element: f.fields[0], steps: func() []flow.Step { return c.fill(p, f, how, button) }}
			o.move = move{Key: fmt.Sprint("fill ", first, how), Kind: fillingIn, Filling: how, Control: first, Name: nameOf(f.fields[0]), Worth: 0.03}
			if o.Group = o.Key; button != nil {
				o.Control = appmap.KeyOf(button)
			}
			if f.isSearch() {
				o.Twin = digest(o.Key)
			}
			if how == sensibly && (button != nil || f.isSearch() || p.addsToList(f)) {
				o.Worth = 0.6 / float64(1+len(f.fields))
			}
			all = append(all, o)
		}
	}
	return all
}

// gestureOffers never swipes a row, which may delete it.
func gestureOffers(p *page) (all []offer) {
	add := func(kind moveKind, worth float64, step flow.Step) {
		name := step.String()
		all = append(all, offer{move: move{Key: name, Kind: kind, Name: name, Group: name, Worth: worth}, steps: func() []flow.Step { return []flow.Step{step} }})
	}
	var down, across bool
	for _, e := range p.Elements {
		if e.Visible() && (p.Dialog == nil || p.Dialog.Holds(e)) && e.Inside(screen.Keyboard) == nil {
			down = down || e.Traits.Has(screen.ScrollsY)
			across = across || e.Traits.Has(screen.ScrollsX) && screen.Area(e.Shown)*2 > screen.Area(p.Bounds()) && !p.Whole
		}
	}
	switch {
	case down && p.Whole: // the tree has all that is loaded
		add(scrolling, 0.02, flow.Step{Action: flow.Scroll, Arg: flow.Down})
	case down:
		add(scrolling, 0.45, flow.Step{Action: flow.Scroll, Arg: flow.Down})
		add(scrolling, 0.005, flow.Step{Action: flow.Scroll, Arg: flow.Up})
	}
	if across {
		add(scrolling, 0.3, flow.Step{Action: flow.Scroll, Arg: flow.Right})
	}
	if p.Dialog != nil && p.Platform == screen.Web {
		add(closing, 0.001, flow.Step{Action: flow.Press, Arg: "Escape"})
	}
	add(goingBack, 0.01, flow.Step{Action: flow.Back})
	return all
}
