package lock

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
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
	data    map[string]bool // the labels that have been seen in lists
}

type value struct {
	text, name string
	pattern    *regexp.Regexp
}

// Hide has a variable's value, or typed text when name is "", written as a placeholder.
func (v *Veil) Hide(name, text string) {
	text = words.Tidy(text)
	if utf8.RuneCountInString(text) < 2 || !words.HasLetter(text) || slices.ContainsFunc(v.values, func(known value) bool { return known.text == text }) {
		return
	}
	placeholder := "${" + cmp.Or(name, "…") + "}"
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

// Notice notes the data in a screen's lists, so that it is still known as data when it
// becomes the heading of the next screen.
func (v *Veil) Notice(s *screen.Snapshot) {
	if v.data == nil {
		v.data = map[string]bool{}
	}
	for _, e := range s.Sayers() {
		if e.Repeated && len(v.data) < 50000 {
			v.data[e.OwnLabels()[0].Key] = true
		}
	}
}

// Longer than this, a control's label is the content of a card.
const longestLabel = 40

var personal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\S+@\S+|^(hi|hello|hey|dear|good (morning|afternoon|evening))[ ,，]+\S|^welcome( back)?[,，]|(signed|logged) in as |` +
		`'s\s|https?://|^(你好|您好|嗨|欢迎|欢迎回来|欢迎您)[,，:： ]+\S|[,，]\s*(你好|您好)`)
})

// Mark gives what a lock may keep of an element, less its place.
func (v *Veil) Mark(e *screen.Element) Mark {
	states := slices.DeleteFunc(e.States(), func(state string) bool { return state == "focused" })
	m := Mark{Type: e.Role, ID: v.id(e), State: strings.Join(states, " ")}
	if e.Repeated && m.ID != "" && !e.Role.IsField() {
		m.ID = m.IDName()
	}
	label := labelOf(e)
	if label == "" || v.Secret(label) {
		return m
	}
	key, general := words.Key(label), v.general(label)
	isFrame := e.IsControl() || e.Role == screen.Heading || e.Role == screen.Dialog && strings.Contains(e.Description, label)
	isData := (e.Repeated || v.data[key]) && e.Role != screen.Input && e.Role != screen.Tab ||
		utf8.RuneCountInString(general) > longestLabel || personal().MatchString(general)
	switch {
	case v.written[key]:
		m.Label = label
	case isFrame && !isData:
		m.Label = general
	default:
		m.Hash = words.Digest(general)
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
	return e.Role == screen.Picker && label == words.Tidy(e.Value)
}

func (v *Veil) id(e *screen.Element) string {
	if e.ID == "" || v.Secret(e.ID) {
		return ""
	}
	return v.general(e.ID)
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
	for _, known := range v.values {
		if len(text) >= len(known.text) && known.pattern.MatchString(text) && (len(known.text) > 5 || words.Within(text, known.text)) {
			text = known.pattern.ReplaceAllLiteralString(text, known.name)
		}
	}
	return words.WithoutDigits(text)
}
