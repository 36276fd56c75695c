package flow

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/artemis/artemis/internal/words"
)

// sentenceForm is one direct form. Its pattern must match a whole sentence, in which
// quotations are masked. A space stands for any white space, and the placeholders are
// those of compileForms; ~ is the space or colon that Chinese may have between words.
type sentenceForm struct {
	pattern string
	// build gives the step, or one with no action to pass the sentence on to later forms.
	build func(*reading) Step
}

// compiledForm is compiled when a sentence first gets as far as it, since most flows need few.
type compiledForm struct {
	pattern func() *regexp.Regexp
	build   func(*reading) Step
	chinese bool
}

var (
	checkForms  = sync.OnceValue(func() []compiledForm { return compileForms(englishChecks(), chineseChecks()) })
	actionForms = sync.OnceValue(func() []compiledForm { return compileForms(englishActions(), chineseActions()) })
)

const (
	quotation = `\x01\x02*`
	// literalValue is unmistakably the text itself, and no description of it.
	literalValue = quotation + `|\$\{[\pL\d_]+\}|[!-~]*[\d@][!-~]*`
)

func compileForms(english, chinese []sentenceForm) []compiledForm {
	placeholders := strings.NewReplacer(
		"(?P<", "(?P<", // a named group is no placeholder
		"<target>", `(?P<target>\S(?:.*?\S)??)`,
		"<quoted>", `(?P<target>`+quotation+`)`,
		"<value>", `(?P<value>`+literalValue+`)`,
		"<name>", `(?P<value>\S(?:.*?\S)??)`,
		"<url>", `(?P<value>`+quotation+`|[!-~]+)`,
		"<way>", `(?P<way>up|down|left|right|[上下左右])`,
		"~", `[ \t\p{Zs}:：]*`,
		" ", `[ \t\p{Zs}]+`,
	)
	var forms []compiledForm
	for i, form := range append(english, chinese...) {
		pattern := words.Regexp(`(?i)^(?:` + placeholders.Replace(form.pattern) + `)$`)
		forms = append(forms, compiledForm{pattern, form.build, i >= len(english)})
	}
	return forms
}

// ParseSentence reads a sentence that is wholly a direct form as that step. Any other is
// a Sentence step. If it could be a direct form or could mean more, Body holds the direct
// reading, which is right only when an element has exactly the label that it names.
func ParseSentence(text string) Step {
	text = strings.TrimSpace(text)
	step, m := readSentence(text, checkForms())
	if m == nil {
		step, m = readSentence(text, actionForms())
	}
	switch {
	case m == nil:
		return Step{Action: Sentence, Arg: text}
	case m.doubtful:
		return Step{Action: Sentence, Arg: text, Body: []Step{step}}
	}
	if step.Said = text; m.loose {
		return Step{Action: Sentence, Arg: text, Body: []Step{step}}
	}
	return step
}

// StandsAlone reports whether a sentence's direct reading is beyond doubt, so that all a
// model could add is the way to its screen. With no model, that reading is the step.
func (s Step) StandsAlone() bool {
	return s.Action == Sentence && len(s.Body) > 0 && s.Body[0].Said != ""
}

// directCheck reads a sentence that is wholly a direct check.
func directCheck(text string) (Condition, bool) {
	switch step, m := readSentence(strings.TrimSpace(text), checkForms()); {
	case m == nil || m.doubtful:
		return Condition{}, false
	case step.Condition != nil:
		return *step.Condition, true
	case step.Action == NotSee:
		return Condition{Test: Absent, Target: step.Target}, true
	default:
		return Condition{Test: Visible, Target: step.Target}, true
	}
}

var courtesy = words.Regexp(`(?i)^(?:please,?\s+|请\s*)?(.*?)(?:,\s*please)?\s*(?:[.。．]|(\.\.\.))?$`)

// readSentence gives no reading when the sentence has none of the forms.
func readSentence(text string, forms []compiledForm) (Step, *reading) {
	masked, ok := maskQuotes(text)
	if !ok {
		return Step{}, nil
	}
	at := courtesy().FindStringSubmatchIndex(masked)
	if at == nil {
		return Step{}, nil // several lines
	}
	start, end := at[2], max(at[3], at[5]) // an ellipsis may belong to a label
	hasChinese, hasEnglish := words.HasHan(masked), strings.ContainsFunc(masked, func(r rune) bool { return unicode.Is(unicode.Latin, r) })
	for _, form := range forms {
		if form.chinese && !hasChinese || !form.chinese && !hasEnglish {
			continue
		}
		if groups := form.pattern().FindStringSubmatchIndex(masked[start:end]); groups != nil {
			m := &reading{text: text[start:end], masked: masked[start:end], form: form.pattern(), groups: groups}
			if step := form.build(m); step.Action != "" && !m.refused {
				return step, m
			}
		}
	}
	return Step{}, nil
}

// IsDirectCheck reports whether a sentence, as a condition, needs no model.
func IsDirectCheck(text string) bool {
	_, direct := directCheck(text)
	return direct
}
