package explore

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	// A dialog with more controls than this is a menu or a panel.
	mostChoicesInQuestion = 5
	// One with more bytes than this, and no way to decline, is something to read.
	longestQuestion = 600
	// This many texts before a control may be about it.
	nearTexts = 3
	// Only so much of a long text is read.
	mostTextsRead = 30
)

// page is a snapshot, read for what its controls would do.
type page struct {
	*screen.Snapshot
	controls []*screen.Element // those within reach, wherever the screen is scrolled
	fields   []*screen.Element // of those, the ones that take text
	prose    []*screen.Element
	titles   []string
	heading  string

	showsMoney bool
	// Of the dialog in front:
	choices    int
	mayDecline bool
	hasOptions bool
	unasked    bool // it came with the launch, and so confirms no action

	allForms []form
	formsAre bool // worked out
}

func readPage(s *screen.Snapshot) *page {
	p := &page{Snapshot: s, titles: s.Titles()}
	if len(p.titles) > 0 {
		p.heading = p.titles[0]
	}
	for _, e := range s.Contents() {
		inDialog := s.Dialog != nil && s.Dialog.Holds(e)
		switch {
		case s.Dialog != nil && !inDialog && !e.Visible(), e.Inside(screen.Toast) != nil:
		case e.IsControl() && !e.Traits.Has(screen.Drawn), e.Class == drawnWords:
			p.addControl(e, inDialog)
		case e.Role != screen.Dialog:
			p.prose = append(p.prose, e)
			p.showsMoney = p.showsMoney || money().MatchString(e.Label())
		}
	}
	return p
}

// drawnWords is the class of the texts that were read off a drawing, any of which may be a control.
const drawnWords = "sight"

func (p *page) addControl(e *screen.Element, inDialog bool) {
	p.controls = append(p.controls, e)
	if e.Class == drawnWords {
		p.prose = append(p.prose, e)
	}
	if e.Role == screen.Input && !e.Traits.Has(screen.ReadOnly) && e.Enabled() {
		p.fields = append(p.fields, e)
	}
	if !inDialog {
		return
	}
	if p.hasOptions = p.hasOptions || e.Role.IsField() && e.Role != screen.Checkbox; !e.Role.IsField() && !isCross(e) && !p.isScrim(e) {
		p.choices++
		p.mayDecline = p.mayDecline || declines(e) && !strings.EqualFold(e.Label(), "close") || goesBack(e)
	}
}

// isScrim reports whether a control is the dimmed layer around a dialog.
func (p *page) isScrim(e *screen.Element) bool {
	return p.Dialog != nil && len(e.Sayers()) == 0 && screen.Area(e.Bounds)*4 >= screen.Area(p.Bounds())*3
}

// isWrapper reports whether a control only listens around others, which take every touch.
func (p *page) isWrapper(e *screen.Element) bool {
	if !e.Visible() || !slices.ContainsFunc(e.Subtree()[1:], (*screen.Element).IsControl) {
		return false
	}
	points, blocker := p.Reach(e)
	return len(points) == 0 && blocker != nil && e.Holds(blocker)
}

func isCross(e *screen.Element) bool {
	return isBare(e) && (closers.Are(words.Spell(e.Label())) || closesByName.In(namesOf(e)))
}

var closesByName, backByName = words.NewPhrases("close,dismiss"), words.NewPhrases("back")

func declines(e *screen.Element) bool {
	label := words.Spell(e.Label())
	return closers.Are(label) || closerStarts.Start(label) || strings.HasPrefix(string(label), " no , ")
}

func goesBack(e *screen.Element) bool {
	label := words.Spell(e.Label())
	return backs.Are(label) || strings.HasPrefix(string(label), " back to ") || isBare(e) && backByName.In(namesOf(e))
}

// dismisses reports whether a control only closes or goes back. Under "Cancel this order?", Cancel may not.
func (p *page) dismisses(e *screen.Element) bool {
	if p.Dialog != nil && cancelling.Are(words.Spell(e.Label())) && cancelling.In(words.Spell(p.proseIn(p.Dialog))) {
		return false
	}
	return declines(e) || isCross(e) || goesBack(e) || p.isScrim(e)
}

func joinLabels(texts []*screen.Element) string {
	var labels []string
	for _, e := range texts[:min(len(texts), mostTextsRead)] {
		labels = append(labels, e.Label())
	}
	return strings.Join(labels, " \n ")
}

// proseIn gives what a container says, but for its controls.
func (p *page) proseIn(holder *screen.Element) string {
	texts := slices.DeleteFunc(slices.Clone(p.prose), func(e *screen.Element) bool { return !holder.Holds(e) })
	// A native alert may have its title as its own label, or make its message touchable.
	for _, e := range p.controls {
		if holder.Holds(e) && e.Node.Role != screen.Button && !e.Role.IsField() && wordCount(words.Spell(e.Label())) > longestCommand {
			texts = append(texts, e)
		}
	}
	if own := holder.OwnLabels(); len(own) > 0 {
		return own[0].Text + " \n " + joinLabels(texts)
	}
	return joinLabels(texts)
}

// proseNear gives the texts that come just before a control.
func (p *page) proseNear(e *screen.Element) string {
	end, _ := slices.BinarySearchFunc(p.prose, e.Order(), func(text *screen.Element, order int) int { return text.Order() - order })
	return joinLabels(p.prose[max(0, end-nearTexts):end])
}

// isForProse reports whether a field takes several lines.
func (p *page) isForProse(field *screen.Element) bool {
	return field.Accepts == "prose" || field.Accepts == "" && field.Bounds.Dy()*9 > p.Size.Y
}

// fieldWords gives all that a field is called.
func fieldWords(field *screen.Element) words.Spelled {
	names := []string{field.ID}
	for _, label := range field.Labels() {
		names = append(names, label.Text)
	}
	return spellName(strings.Join(names, " , "))
}
