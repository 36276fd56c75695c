package guided

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

var amount = words.Regexp(`\p{Sc}?\d(?:[\d.,]*\d)?`)

// readValue reads `Email holds "x"`, "the total is $12" and "the quantity is 2". Where the
// value must stand is taken from the layout, and never from where the right value happens to be.
func (k *Case) readValue(c *clause, cl claim, text string) (reading, error) {
	e := cl.element
	if captions := k.captions(cl.view, c); e != nil && !e.Role.IsField() && !words.HasLetter(e.Label()) && len(captions) == 1 {
		e = captions[0]
	}
	if e == nil || c.denied || !k.about(c, e) {
		return reading{}, refuse("value needs the field or the caption that the stage names")
	}
	label := e.Label()
	r := reading{texts: append(labels(e), e.RowName())}
	if words.HasDigit(label) {
		r.texts = []string{words.WithoutDigits(label), e.RowName()}
	}
	r.texts = append(r.texts, k.expand(text))
	target := flow.Target{Label: text}
	switch numbers := amount().FindAllString(label, -1); {
	case e.Role.IsField() && !e.Role.IsToggle():
		target = *cl.target(e, flow.Input, k.tokens())
		target.Value = &text
	case len(numbers) == 1 && amount().FindString(text) == text:
		target.Label = strings.Replace(flow.Literal(label), numbers[0], dressed(text, numbers[0]), 1)
	case len(numbers) > 0:
	case strings.Contains(strings.TrimRight(words.Fold(label), ": "), ":"):
		target.Label = flow.Literal(label[:strings.IndexAny(label, ":：")]) + ": " + text
	default:
		return k.beside(cl, e, r, text)
	}
	if row := e.RowName(); target.In == "" && row != "" && k.shares([]string{row}, c.tokens) {
		target.In = cl.templated(row, k.tokens())
	}
	r.Step = see(target)
	return r, nil
}

// beside checks the text on a caption's line, or else the nearer of those over and under it.
func (k *Case) beside(cl claim, caption *screen.Element, r reading, text string) (reading, error) {
	others := slices.DeleteFunc(cl.Contents(), func(e *screen.Element) bool {
		return e.Label() == "" || e.Holds(caption) || caption.Holds(e) || words.HasDigit(text) && e.IsControl() || e.IsPinned() != caption.IsPinned()
	})
	if len(others) == 0 {
		return r, refuse("nothing stands beside %q", k.safe(caption.Label()))
	}
	onLine := func(e *screen.Element) bool { return screen.SameLine(e.Bounds, caption.Bounds) }
	if slices.ContainsFunc(others, onLine) {
		others = slices.DeleteFunc(others, func(e *screen.Element) bool { return !onLine(e) })
	}
	nearest := slices.MinFunc(others, func(a, b *screen.Element) int {
		return screen.Gap(a.Bounds, caption.Bounds) - screen.Gap(b.Bounds, caption.Bounds)
	})
	anchor := &flow.Target{Label: cl.templated(caption.Label(), k.tokens())}
	if len(k.finder.Find(cl.Snapshot, *anchor, locate.Check).Matches) > 1 {
		anchor = cl.target(caption, flow.Tap, k.tokens())
	}
	target := flow.Target{Label: dressed(text, nearest.Label())}
	switch at, from := screen.Centre(nearest.Bounds), screen.Centre(caption.Bounds); {
	case onLine(nearest) && at.X > from.X:
		target.RightOf = anchor
	case onLine(nearest):
		target.LeftOf = anchor
	case at.Y > from.Y:
		target.Below = anchor
	default:
		target.Above = anchor
	}
	r.Step = see(target)
	return r, nil
}

// dressed gives the case's number in the app's form, as $12.00 for $12. Any other number stays the case's.
func dressed(expected, shown string) string {
	if words.HasDigit(expected) && !words.HasLetter(shown) && words.Reformats(expected, shown, false) {
		return shown
	}
	return expected
}
