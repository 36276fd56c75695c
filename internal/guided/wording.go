package guided

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const longestLabel = 60

// vault knows a case's variables and secrets. A runner.Stage does.
type vault interface {
	Expand(text string) (string, error)
	Mask(text string) string
}

// wording compares a case's words with the app's.
type wording struct {
	vault
	finder locate.Finder
	// formsOf remembers what each word may be written as.
	formsOf map[string][]string
}

func newWording(v vault, finder locate.Finder) wording {
	return wording{v, finder, map[string][]string{}}
}

// expand gives a text's value for comparing. It may be a secret. An unset variable matches no
// label, and the engine reports it when a step uses it.
func (w wording) expand(text string) string {
	if value, err := w.Expand(text); err == nil {
		return value
	}
	return text
}

// safe masks before it shortens, since half a secret would not be found.
func (w wording) safe(text string) string {
	return words.Shorten(w.Mask(words.Tidy(w.Mask(text))), longestLabel)
}

// says reports whether a text holds a token: a literal as it is, a word also as its plural or a synonym.
func (w wording) says(text string, t token) bool {
	word := w.expand(t.text)
	if t.is(literal) {
		return words.Within(text, word) || text == word || words.HasDigit(word) && words.Reformats(word, text, false)
	}
	key := words.Key(text)
	return slices.ContainsFunc(w.forms(word), func(form string) bool {
		return strings.Contains(key, strings.ReplaceAll(form, " ", "")) && words.Within(text, form)
	})
}

func (w wording) forms(word string) []string {
	if known := w.formsOf[word]; known != nil {
		return known
	}
	folded := words.Fold(word)
	forms := []string{folded, folded + "s", strings.TrimSuffix(folded, "s")}
	for _, synonym := range w.finder.SynonymsOf(folded) {
		forms = append(forms, words.Fold(synonym))
	}
	for _, group := range sameVerbs {
		if slices.Contains(group, folded) {
			forms = append(forms, group...)
		}
	}
	for _, form := range forms {
		forms = append(forms, strings.ReplaceAll(form, " ", "")) // Login for "log in"
	}
	w.formsOf[word] = slices.Compact(slices.Sorted(slices.Values(forms)))
	return w.formsOf[word]
}

// covers reports whether the texts, between them, hold every one of the tokens.
func (w wording) covers(texts []string, tokens []token) bool {
	if len(tokens) > 1 {
		if len(w.said(texts, []token{{text: spoken(tokens)}})) > 0 {
			return true // by a synonym of the whole name
		}
	}
	return len(w.said(texts, tokens)) == len(tokens)
}

// said gives those of the tokens that one of the texts holds.
func (w wording) said(texts []string, tokens []token) []token {
	return only(tokens, func(t token) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return w.says(text, t) })
	})
}

// shares reports whether the texts have a name in common with the tokens. One Chinese character is no name.
func (w wording) shares(texts []string, tokens []token) bool {
	common := w.said(texts, only(tokens, func(t token) bool { return !t.is(filler | checks | links) }))
	return len(common) > 1 || len(common) == 1 && (len([]rune(common[0].text)) > 1 || !words.HasHan(common[0].text))
}

// spells reports whether a text holds all the words of a label, small ones aside.
func (w wording) spells(text, label string) bool {
	text = w.expand(text)
	wanted := only(wordsOf(label), func(t token) bool { return !t.is(filler) })
	return words.Within(text, label) || len(wanted) > 0 && w.covers([]string{text}, wanted)
}

// labels gives what an element is called.
func labels(e *screen.Element) []string {
	if e == nil {
		return nil
	}
	if e.Label() == "" {
		return []string{strings.NewReplacer("_", " ", "-", " ").Replace(e.ID)}
	}
	var texts []string
	for _, label := range e.Labels() {
		texts = append(texts, label.Text)
	}
	return texts
}

// templated writes an app's text for a flow: with a sentence's variables in place of their values, and no others.
func (w wording) templated(text string, sentence []token) string {
	text = flow.Literal(text)
	for _, t := range sentence {
		if value := w.expand(t.text); value != t.text && words.Within(text, value) {
			text = strings.Replace(text, value, t.text, 1)
		}
	}
	return text
}

// find gives the one element that a step's target names on a screen, or nil.
func (w wording) find(s *screen.Snapshot, step flow.Step) *screen.Element {
	if step.Target == nil {
		return nil
	}
	aimed, err := w.expandStep(flow.Step{Action: flow.Tap, Target: step.Target})
	if err != nil {
		return nil
	}
	purpose := locate.Touch
	switch step.Action {
	case flow.Input:
		purpose = locate.Fill
	case flow.Set:
		purpose = locate.Choose
	}
	result := w.finder.Find(s, *aimed.Target, purpose)
	if len(result.Matches) == 0 {
		result = w.finder.FindSynonym(s, *aimed.Target, purpose)
	}
	if m, found := result.One(); found && s.Present(m.Element) && (m.Element.Visible() || !liesBehind(m.Element)) {
		return m.Element
	}
	return nil
}

func (w wording) expandStep(step flow.Step) (flow.Step, error) {
	return step.Expand(func(name string) (string, bool) {
		value, err := w.Expand("${" + name + "}")
		return value, err == nil
	})
}

func holdsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return words.Within(text, phrase) })
}

// reverses reports whether a label undoes what it names, as "Don't save" does, and the clause does not.
func reverses(label, clause string) bool {
	return slices.ContainsFunc([]string{"not", "don't", "no", "never", "cancel", "undo", "keep", "不", "取消", "撤销", "保留"}, func(word string) bool {
		return words.Within(label, word) && !words.Within(clause, word)
	})
}

// agrees reports whether a label says yes to a dialog.
func agrees(label string) bool {
	if holdsAny(label, "yes", "confirm", "确定", "确认") {
		return !holdsAny(label, "not", "don't", "不")
	}
	return !reverses(label, "") && holdsAny(label, "ok", "continue", "是", "好", "继续")
}
