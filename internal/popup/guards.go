package popup

import (
	"slices"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

func (l *layer) isForm() bool {
	return slices.ContainsFunc(l.fields, func(e *screen.Element) bool { return e.Role == screen.Input || e.Role == screen.Picker })
}

// isDrawer reports whether it is a panel down one side of the screen, or is titled as a part of the app.
func (l *layer) isDrawer(size screen.Point) bool {
	box := l.root.Shown
	return box.Dy()*10 >= size.Y*9 && (box.Min.X == 0) != (box.Max.X == size.X) || expressions().placeTitle.MatchString(l.title())
}

// isConfirmation reports whether it asks for a decision that belongs to the flow.
func (l *layer) isConfirmation() bool {
	x := expressions()
	for _, choice := range l.choices {
		label := words.Fold(choice.Label())
		if x.decision.MatchString(label) || harms(label) && !x.invitation.MatchString(label) && !harmless(label) {
			return true
		}
	}
	for i, sentence := range l.sentences() {
		kinds := words.Harms(x.harmless.ReplaceAllString(sentence, ","))
		grave := slices.Contains(kinds, words.Delete) || slices.Contains(kinds, words.SignOut)
		if x.warning.MatchString(sentence) || len(kinds) > 0 && x.question.MatchString(sentence) || i == 0 && grave {
			return true
		}
	}
	return false
}

func harmless(text string) bool { return !harms(expressions().harmless.ReplaceAllString(text, ",")) }

// couldBe reports whether it is shaped like a popup of the kind, and not like a menu or a question.
func (l *layer) couldBe(kind Kind) bool {
	x := expressions()
	choices := 0
	for _, e := range l.choices {
		if label := words.Fold(e.Label()); words.HasLetter(label) && !x.star.MatchString(label) {
			choices++
		}
	}
	switch kind {
	case Consent:
		return choices <= 9
	case Permission:
		return choices <= 5 && len(l.fields) <= 3
	case Promotion:
		if slices.ContainsFunc(l.sentences(), func(sentence string) bool {
			return x.outcome.MatchString(sentence) || x.question.MatchString(sentence) && x.usesOffer.MatchString(sentence)
		}) {
			return false
		}
	}
	// One field is "Don't show this again"; a rating's are its stars.
	return choices <= 4 && (len(l.fields) <= 1 || kind == Rating)
}
