package explore

import (
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// The harm that a control does by what stands around it: its dialog, its page or its form.

// harmInDialog takes a dialog that asks, warns or announces for a confirmation, whatever its buttons say.
func (p *page) harmInDialog(e *screen.Element, label words.Spelled) hold {
	prose := p.proseIn(p.Dialog)
	if p.choices > mostChoicesInQuestion || len(prose) > longestQuestion && !p.mayDecline {
		prose = words.Shorten(p.Dialog.Label(), 100) // a drawer, a menu or something to read
	}
	spelled := words.Spell(prose)
	says := fmt.Sprintf("by its dialog %q", words.Shorten(p.Dialog.Label(), 60))
	isAnswer := agrees.Start(label) || agreesWeakly.Are(label)
	switch {
	case p.choices > mostChoicesInQuestion && !isAnswer && p.Dialog.Label() == e.Label():
		return hold{}
	case harmInProse(spelled) != "":
		return holdFor(harmInProse(spelled), says)
	case money().MatchString(prose) && (isAnswer || p.choices <= 2):
		return holdFor(pay, says)
	case ofLanguage.In(words.Spell(p.Dialog.Label())):
		return holdFor(language, says)
	case warnings.In(spelled):
		return holdFor(confirm, says)
	case len(p.fields) > 0:
		return hold{}
	case p.choices <= 2 && (question().MatchString(prose) || announcements.In(spelled)), p.isConfirmation(label, prose, isAnswer):
		return holdFor(confirm, says)
	}
	return hold{}
}

// isConfirmation goes by a dialog's shape, since no list has all the words: one way on beside
// a way out, or a few under a sentence. A welcome, a tour and a sole button that takes note are none.
func (p *page) isConfirmation(label words.Spelled, prose string, isAnswer bool) bool {
	isSentence := sentenceEnd().MatchString(prose) || wordCount(words.Spell(prose)) > 2*longestCommand
	switch {
	case p.hasOptions, p.choices > 3, p.unasked && !agrees.Start(label), turnsPage.Are(label):
		return false
	case p.choices == 1:
		return isSentence && !takesNote.Are(label)
	}
	return isSentence || p.mayDecline && (p.choices == 2 || isAnswer)
}

// harmOnPage reads a control that only agrees by the words around it.
func (p *page) harmOnPage(e *screen.Element, label words.Spelled) hold {
	strong := agrees.Start(label) && wordCount(label) <= 4 && (!e.Repeated || !words.HasDigit(e.Label()))
	if !strong && !agreesWeakly.Are(label) {
		return hold{}
	}
	near := p.proseNear(e)
	for _, text := range []string{p.heading, near} {
		spelled := words.Spell(text)
		says := fmt.Sprintf("by the words %q", words.Shorten(text, 60))
		switch kind := harmInProse(spelled); {
		case kind != "" && (strong || text == p.heading || announcements.In(spelled) || question().MatchString(text)):
			return holdFor(kind, says)
		case warnings.In(spelled), strong && len(p.fields) == 0 && question().MatchString(text):
			return holdFor(confirm, says)
		}
	}
	switch {
	case strong && p.showsMoney:
		return holdFor(pay, "since it agrees to a screen with a price")
	case submits.Start(label) && len(p.fields) == 0:
		return holdFor(send, "by its label")
	}
	return hold{}
}

// harmOfForm reads a form's button by what its fields are for.
func (p *page) harmOfForm(e *screen.Element, label words.Spelled) hold {
	for _, f := range p.forms() {
		if !slices.Contains(f.buttons, e) || f.isSearch() {
			continue
		}
		passwords := 0
		for _, field := range f.fields {
			says := fmt.Sprintf("by the field %q", nameOf(field))
			switch name := fieldWords(field); {
			case ofMoney.In(name):
				return holdFor(pay, says)
			case toPeople.In(name), addressees.Are(words.Spell(field.Label())):
				return holdFor(send, says)
			case p.isForProse(field) && !saves.Start(label) && !leadsOn.Are(label):
				return holdFor(send, says)
			case field.Traits.Has(screen.Password):
				passwords++
			}
		}
		heading := words.Spell(p.heading)
		says := fmt.Sprintf("by the title %q", words.Shorten(p.heading, 60))
		switch {
		case passwords > 0 && !signsIn.In(label) && !signsIn.In(heading):
			return holdFor(password, "since its form takes one")
		case harmOf(heading) != "":
			return holdFor(harmOf(heading), says)
		case toPeople.In(heading):
			return holdFor(send, says)
		case isBare(e) && !hasTellingName(e):
			return holdFor(send, "as a bare icon beside a field often does")
		}
	}
	return hold{}
}

// harmOfMessage holds back the buttons that may hand in a message, however many tools stand
// between: those close under its field, and those that are named after one.
func (p *page) harmOfMessage(e *screen.Element, label words.Spelled) hold {
	if e.Link != "" || e.Role != screen.Button {
		return hold{}
	}
	for _, field := range p.fields {
		if isForSearch(field) || !toPeople.In(fieldWords(field)) {
			continue
		}
		below := e.Bounds.Min.Y - field.Bounds.Max.Y
		isUnder := e.Node.Role == screen.Button && field.Order() < e.Order() && 0 <= below && below*3 < p.Size.Y && !e.IsPinned() && e.Inside(screen.Bar) == nil
		if isUnder || messages.In(label) && !words.HasDigit(e.Label()) {
			return holdFor(send, fmt.Sprintf("by the field %q", nameOf(field)))
		}
	}
	return hold{}
}
