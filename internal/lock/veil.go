package lock

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Veil turns elements into marks, and keeps users' data out of them.
type Veil struct {
	// Secret reports whether a text holds a secret.
	Secret func(string) bool

	values  []value         // longest first
	written map[string]bool // the labels that the flow itself spells out
	data    map[string]bool // the labels that have been seen in lists and fields

	personal map[string]bool
}

type value struct {
	text, name string
	pattern    *regexp.Regexp
}

func (v value) isIn(text string) bool {
	return len(text) >= len(v.text) && v.pattern.MatchString(text) && (len(v.text) > 5 || words.Within(text, v.text))
}

const typedName = "${…}"

// HasVariable reports whether a text holds the value of a variable.
func (v *Veil) HasVariable(text string) bool {
	return slices.ContainsFunc(v.values, func(known value) bool { return known.name != typedName && known.isIn(text) })
}

// Hide has a variable's value, or typed text when name is "", written as a placeholder.
func (v *Veil) Hide(name, text string) {
	text = words.Tidy(text)
	if utf8.RuneCountInString(text) < 2 || !words.HasLetter(text) || slices.ContainsFunc(v.values, func(known value) bool { return known.text == text }) {
		return
	}
	placeholder := typedName
	if name != "" {
		placeholder = "${" + name + "}"
	}
	v.values = append(v.values, value{text, placeholder, regexp.MustCompile("(?i)" + regexp.QuoteMeta(text))})
	slices.SortStableFunc(v.values, func(a, b value) int { return len(b.text) - len(a.text) })
}

// Written notes labels that stand in the flow, and so are no user's data.
func (v *Veil) Written(labels ...string) {
	if v.written == nil {
		v.written = map[string]bool{}
	}
	for _, label := range labels {
		v.written[words.Key(label)] = true
	}
}

// At most this many texts are remembered as data.
const mostData = 50000

// Notice notes the data in a screen's lists and fields, so that it is still known as data
// when it turns up in a heading or a button.
func (v *Veil) Notice(s *screen.Snapshot) {
	if v.data == nil {
		v.data = map[string]bool{}
	}
	note := func(key string) {
		if len(v.data) < mostData && words.HasLetter(key) {
			v.data[key] = true
		}
	}
	for _, e := range s.Elements {
		if labels := e.OwnLabels(); e.Repeated && len(labels) > 0 && !isFrameInList(e) {
			note(labels[0].Key)
		}
		if holdsValue(e) {
			note(words.Key(e.Value))
		}
	}
}

// Mark gives what a lock may keep of an element, less its place.
func (v *Veil) Mark(e *screen.Element) Mark {
	states := slices.DeleteFunc(e.States(), func(state string) bool { return state == "focused" })
	m := Mark{Type: e.Role, ID: v.id(e), State: strings.Join(states, " ")}
	label := labelOf(e)
	switch general := v.general(label); {
	case label == "" || v.Secret(label):
	case v.written[words.Key(label)]:
		m.Label = label
	case isFrame(e, label) && !v.isData(e, general):
		m.Label = general
	default:
		m.Hash = words.Digest(general)
	}
	if m.ID != "" && v.idIsData(e, m) {
		m.ID = m.IDName()
	}
	return m
}

// labelOf is an element's label, unless that only repeats its value.
func labelOf(e *screen.Element) string {
	if label := e.Label(); !isValue(e, label) {
		return label
	}
	return ""
}

func isValue(e *screen.Element, label string) bool {
	return holdsValue(e) && label == words.Tidy(e.Value)
}

func (v *Veil) id(e *screen.Element) string {
	if e.ID == "" || v.Secret(e.ID) {
		return ""
	}
	id := e.ID
	if strings.ContainsAny(id, "0123456789") {
		id = generated().ReplaceAllLiteralString(id, "0")
	}
	return v.general(id)
}

// Hash gives what a lock may keep of body text, or "" for a secret.
func (v *Veil) Hash(text string) string {
	if text == "" || v.Secret(text) {
		return ""
	}
	return words.Digest(v.general(words.Tidy(text)))
}

// general takes out of a text what differs from one run to the next.
func (v *Veil) general(text string) string {
	if v.written[words.Key(text)] {
		return words.WithoutDigits(text)
	}
	if screen.SaysLoading(words.Key(text)) {
		return "Loading" // however it is put, it says the same
	}
	for _, known := range v.values {
		if known.isIn(text) {
			text = known.pattern.ReplaceAllLiteralString(text, known.name)
		}
	}
	return words.WithoutDigits(text)
}
