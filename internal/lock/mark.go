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

// Mark is an element as a lock keeps it.
type Mark struct {
	Type screen.Role `json:"type"`
	// Label has "#" for each number and ${NAME} for each variable's value. Text that may be
	// a user's data has only its Hash.
	Label string `json:"label,omitempty"`
	Hash  string `json:"hash,omitempty"`
	ID    string `json:"id,omitempty"`
	State string `json:"state,omitempty"`
	// Row is the hash of the first text in the row or card that holds it.
	Row    string `json:"row,omitempty"`
	Bounds string `json:"at,omitempty"`
}

// Name is the hash of its label, whether or not the label may be shown; "" when it has none.
func (m Mark) Name() string {
	if m.Label != "" {
		return words.Digest(m.Label)
	}
	return m.Hash
}

func (m Mark) String() string {
	switch {
	case m.Label != "":
		return string(m.Type) + ` "` + m.Label + `"`
	case m.ID != "":
		return string(m.Type) + " #" + m.ID
	}
	return string(m.Type)
}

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
	m := Mark{Type: e.Role, State: strings.Join(states, " ")}
	if !v.Secret(e.ID) {
		m.ID = v.general(e.ID)
	}
	if e.Repeated && m.ID != "" && !e.Role.IsField() {
		m.ID = words.Digest(m.ID)
	}
	label := e.Label()
	if label == "" || v.Secret(label) || e.Role == screen.Picker && label == words.Tidy(e.Value) {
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

// At most this many of the elements around a target are kept.
const mostAround = 40

// Placed gives the mark of an element with its row and its place on the screen.
func (v *Veil) Placed(e *screen.Element) Mark {
	m := v.Mark(e)
	m.Row, m.Bounds = v.Hash(e.RowName()), screen.FormatBounds(e.Bounds)
	return m
}

// Record gives the entry for a step that used an element.
func (v *Veil) Record(s *screen.Snapshot, used *screen.Element) *Entry {
	v.Notice(s)
	around := slices.DeleteFunc(s.Contents(), func(e *screen.Element) bool {
		return e == used || e.Holds(used) || e.ChangesByItself() || !e.IsControl() && e.Role != screen.Heading && (used.IsControl() || e.Role != used.Role)
	})
	slices.SortStableFunc(around, func(a, b *screen.Element) int {
		return screen.Gap(a.Bounds, used.Bounds) - screen.Gap(b.Bounds, used.Bounds)
	})
	around = around[:min(len(around), mostAround)]
	slices.SortFunc(around, func(a, b *screen.Element) int { return a.Order() - b.Order() })
	entry := &Entry{Element: new(v.Placed(used)), Screen: screen.FormatBounds(s.Bounds())}
	for _, e := range around {
		entry.Around = append(entry.Around, v.Placed(e))
	}
	return entry
}
