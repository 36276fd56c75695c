package screen

import (
	"slices"
	"strings"
)

// How many texts on either side of a field, in tree order, may be its caption.
const captionReach = 3

// assignCaptions gives each field the text beside it. A caption serves one field, and
// the surer kinds are claimed first: tied by the platform, on its line, then above it.
func (s *Snapshot) assignCaptions() {
	var fields []*Element
	bound := map[string]bool{}
	for _, e := range s.Elements {
		if e.Caption != "" {
			e.addCaption(newLabel(e.Caption, Beside, e))
		}
		if len(e.captions) > 0 {
			bound[e.captions[0].Key] = true
		}
		if e.Role.IsField() && e.Sight != Unseen {
			fields = append(fields, e)
		}
	}
	claimed := map[*Element]bool{}
	taken := func(text *Element) bool { return claimed[text] || bound[text.own[0].Key] }
	for _, choose := range []func(field *Element, before, after []*Element) *Element{captionOnLine, captionAbove} {
		for i, field := range fields {
			if len(field.captions) > 0 || field.Role.IsToggle() && field.hasText() {
				continue
			}
			before, after := s.textsAround(fields, i, taken)
			if text := choose(field, before, after); text != nil {
				claimed[text] = true
				field.addCaption(newLabel(text.own[0].Text, Beside, field))
			}
		}
	}
}

func (e *Element) hasText() bool {
	return slices.ContainsFunc(e.Sayers(), func(sayer *Element) bool { return sayer.Text != "" })
}

// addCaption also adds it without the colon or the asterisk that forms put on captions.
func (e *Element) addCaption(label Label) {
	e.captions = addLabel(e.captions, newLabel(strings.Trim(label.Text, ":：*＊ "), Beside, e))
	e.captions = addLabel(e.captions, label)
}

// textsAround gives the free texts between a field and its neighbours, nearest first.
func (s *Snapshot) textsAround(fields []*Element, i int, taken func(*Element) bool) (before, after []*Element) {
	field, first, last := fields[i], 0, len(s.sayers)
	if i > 0 {
		first = min(fields[i-1].to, field.from)
	}
	if i+1 < len(fields) {
		last = max(fields[i+1].from, field.to)
	}
	unfit := func(text *Element) bool {
		foreign := text.Owner != nil && !text.Owner.Holds(field)
		apart := text.Sight > Covered || text.Sight == Covered && field.Visible() && !text.Cover.pinned
		return text.Text == "" || text.Traits.Has(Fragment) || foreign || apart || taken(text)
	}
	before = slices.DeleteFunc(slices.Clone(s.sayers[max(first, field.from-captionReach):field.from]), unfit)
	slices.Reverse(before)
	return before, slices.DeleteFunc(slices.Clone(s.sayers[field.to:min(last, field.to+captionReach)]), unfit)
}

// captionOnLine takes the top line of the text to the left, or for a toggle that has
// none there, of the text to the right. A label that floats in the field counts too.
func captionOnLine(field *Element, before, after []*Element) *Element {
	topOf := func(texts []*Element, fits func(*Element) bool) (top *Element) {
		for _, text := range texts {
			level := text.Bounds.Min.Y < field.Bounds.Max.Y && field.Bounds.Min.Y < text.Bounds.Max.Y
			if level && fits(text) && (top == nil || text.Bounds.Max.Y <= Centre(top.Bounds).Y) {
				top = text
			}
		}
		return top
	}
	left := topOf(before, func(text *Element) bool { return text.Bounds.Min.X < Centre(field.Bounds).X })
	right := topOf(after, func(text *Element) bool {
		return field.Role.IsToggle() || text.Bounds.Min.X < Centre(field.Bounds).X
	})
	if left == nil {
		return right
	}
	if right != nil && field.Role.IsToggle() && Gap(right.Bounds, field.Bounds) < Gap(left.Bounds, field.Bounds) {
		return right
	}
	return left
}

func captionAbove(field *Element, before, _ []*Element) *Element {
	if len(before) == 0 {
		return nil
	}
	text := before[0]
	isTitle := text.Inside(Heading) != nil && len(field.own) > 0 || text.Inside(Bar) != field.Inside(Bar)
	near := Gap(text.Bounds, field.Bounds) <= 2*text.Bounds.Dy()
	if isTitle || !near || text.Bounds.Min.Y >= field.Bounds.Min.Y {
		return nil
	}
	return text
}
