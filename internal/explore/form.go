package explore

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	mostFieldsFilled = 12
	// This many buttons after a form's last field may be what hands it in.
	buttonsAfterForm = 2
)

// form is fields with the buttons that may hand them in, the likeliest first.
type form struct {
	fields, buttons []*screen.Element
}

func isForSearch(field *screen.Element) bool {
	name := fieldWords(field)
	return field.Accepts == "search" || searches.In(name) && harmOf(name) == ""
}

func (f form) isSearch() bool { return len(f.fields) == 1 && isForSearch(f.fields[0]) }

// addsToList reports whether a form is a lone field for a new entry, which Enter hands in. Any
// other may be a chat's.
func (p *page) addsToList(f form) bool {
	name := fieldWords(f.fields[0])
	return len(f.fields) == 1 && len(f.buttons) == 0 && !p.isForProse(f.fields[0]) && ofEntries.In(name) &&
		harmOf(name) == "" && !toPeople.In(name) && !toPeople.In(words.Spell(p.heading))
}

func commits(e *screen.Element) bool {
	label := words.Spell(e.Label())
	return agrees.Start(label) || agreesWeakly.Are(label) || saves.Start(label) || searches.Start(label)
}

// forms parts the fields of a page at each button that hands some in. A search box stands alone.
func (p *page) forms() []form {
	if p.formsAre {
		return p.allForms
	}
	p.formsAre = true
	buttons := slices.DeleteFunc(slices.Clone(p.controls), func(e *screen.Element) bool {
		return e.Role != screen.Button && (e.Role != screen.Link || e.Link != "") || p.dismisses(e)
	})
	for _, field := range p.fields {
		n := len(p.allForms)
		if n > 0 && !p.allForms[n-1].isSearch() && !isForSearch(field) {
			last := &p.allForms[n-1]
			previous := last.fields[len(last.fields)-1]
			parts := func(b *screen.Element) bool {
				return previous.Order() < b.Order() && b.Order() < field.Order() && (commits(b) || harmOf(words.Spell(b.Label())) != "")
			}
			if !slices.ContainsFunc(buttons, parts) {
				last.fields = append(last.fields, field)
				continue
			}
		}
		p.allForms = append(p.allForms, form{fields: []*screen.Element{field}})
	}
	for i := range p.allForms {
		p.allForms[i].buttons = p.buttonsOf(i, buttons)
	}
	return p.allForms
}

// buttonsOf gives those that follow the ith form, and those above it that say as much, as in a title bar.
func (p *page) buttonsOf(i int, buttons []*screen.Element) []*screen.Element {
	f, end := p.allForms[i], len(p.Elements)
	if i+1 < len(p.allForms) {
		end = p.allForms[i+1].fields[0].Order()
	}
	last := f.fields[len(f.fields)-1]
	var saying, following, above []*screen.Element
	for _, b := range buttons {
		after := last.Order() < b.Order() && b.Order() < end
		switch {
		case f.isSearch() && (!after || !screen.SameLine(b.Bounds, last.Bounds) && !searches.Start(words.Spell(b.Label()))):
		case after && (commits(b) || harmOf(words.Spell(b.Label())) != ""):
			saying = append(saying, b)
		case after && (len(following) < buttonsAfterForm && (!b.Repeated || last.Repeated) || screen.SameLine(b.Bounds, last.Bounds)):
			following = append(following, b)
		case b.Order() < f.fields[0].Order() && commits(b) && !searches.Start(words.Spell(b.Label())):
			above = append(above, b)
		}
	}
	return slices.Concat(saying, above, following)
}

// filling is a way to fill a form in.
type filling int

const (
	sensibly filling = iota
	withOddSigns
	atLength
	fillings // their number
)

// fill gives the steps that fill a form in and hand it in. A form whose button is held back is
// emptied again. Text that a field already holds is added to and never replaced.
func (c *crawler) fill(p *page, f form, how filling, button *screen.Element) (steps []flow.Step) {
	var undo []flow.Step
	for _, field := range f.fields[:min(len(f.fields), mostFieldsFilled)] {
		text := c.textFor(field, how)
		if text == "" {
			continue
		}
		if target := c.targetOf(p.Snapshot, field); target != nil {
			steps = append(steps, flow.Step{Action: flow.Input, Target: target, Arg: text})
			undo = append(undo, flow.Step{Action: flow.Input, Target: target, Arg: flow.Literal(field.Value)})
		}
	}
	switch {
	case len(steps) == 0:
		return nil
	case button != nil:
		return slices.Concat(steps, c.choices(p, f, button), c.stepsOn(flow.Tap, p.Snapshot, button))
	case f.isSearch(), p.addsToList(f):
		return append(steps, flow.Step{Action: flow.Press, Arg: "Enter"})
	case len(f.buttons) == 0 && how == sensibly:
		return steps // its button may only show now
	}
	return append(steps, undo...)
}

// choices ticks the boxes that a form asks a person to agree with.
func (c *crawler) choices(p *page, f form, button *screen.Element) (steps []flow.Step) {
	for _, e := range p.controls {
		inForm := f.fields[0].Order() < e.Order() && e.Order() < button.Order()
		if inForm && e.Role == screen.Checkbox && !e.Traits.Has(screen.Checked) && consents.In(words.Spell(e.Label())) {
			steps = append(steps, c.stepsOn(flow.Tap, p.Snapshot, e)...)
		}
	}
	return steps
}
