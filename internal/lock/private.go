package lock

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Longer than this, a control's label is the content of a card.
const longestLabel = 40

// personal matches the ways in which apps name their users.
var personal = words.Regexp(`(?i)@\S|://|^(hi|hello|hey|dear|thanks|thank you|good (morning|afternoon|evening))[ ,!]+\S|` +
	`^welcome( back)?,|(?-i:^Welcome( back)? \p{Lu})|(signed in|logged in|continue|sign in|log in) as (?-i:[^ag])|^not \S+( \S+)?\?|['’]s\s|` +
	`^(sign|log) ?out\W+\w|^(account|user|username|profile|name) ?[:(]|` +
	`^(你好|您好|嗨|欢迎|欢迎回来|欢迎您)[,，:：!！ ]+\S|[,，]\s*(你好|您好|欢迎)|先生|女士|^亲爱的|^尊敬的|^[^我你您].+的(主页|空间|资料|账[号户])`)

// generated matches the parts of ids that differ with each build or visit: UUIDs and hashes.
var generated = words.Regexp(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{6,}\b|[a-z]*\d+[a-z]+\d[a-z\d]*`)

// personWords, in the id of something that is no field, say that it shows who the user is.
var personWords = []string{"name", "username", "nickname", "nick", "user", "avatar", "author", "owner", "email", "address"}

// isFrame reports whether an element's label is of the kind that the app itself writes.
func isFrame(e *screen.Element, label string) bool {
	return e.IsControl() || e.Role == screen.Heading || e.Role == screen.Dialog && strings.Contains(e.Description, label)
}

// isFrameInList reports whether an element is repeated only as the fields of a form and the tabs of a bar are.
func isFrameInList(e *screen.Element) bool {
	return e.Role == screen.Tab || e.Role == screen.Input && e.Inside(screen.Row) == nil && e.Inside(screen.List) == nil
}

func holdsValue(e *screen.Element) bool {
	return e.Value != "" && (e.Role == screen.Input || e.Role == screen.Picker)
}

// isData reports whether the label of a control or heading may hold a user's data.
func (v *Veil) isData(e *screen.Element, label string) bool {
	namesPerson := func(sayer *screen.Element) bool {
		return sayer.ID != "" && slices.ContainsFunc(Stem(sayer.ID), func(word string) bool { return slices.Contains(personWords, word) })
	}
	switch {
	case utf8.RuneCountInString(label) > longestLabel, holdsValue(e) && words.Within(label, e.Value):
		return true
	case isFrameInList(e):
	case e.Repeated, v.quotesData(label), v.data[words.Key(e.Label())], !e.Role.IsField() && (namesPerson(e) || slices.ContainsFunc(e.Sayers(), namesPerson)):
		return true
	}
	return v.isPersonal(label)
}

// isPersonal remembers its answers, since each look asks about every label again.
func (v *Veil) isPersonal(label string) bool {
	is, known := v.personal[label]
	if !known {
		if v.personal == nil || len(v.personal) >= mostData {
			v.personal = map[string]bool{}
		}
		is = personal().MatchString(label)
		v.personal[label] = is
	}
	return is
}

// quotesData reports whether any run of a label's words has been noticed as data.
func (v *Veil) quotesData(label string) bool {
	parts := words.Split(label)
	for i := range parts {
		run := ""
		for _, part := range parts[i:] {
			if run += part; v.data[run] && (utf8.RuneCountInString(run) > 1 || len(parts) == 1) {
				return true
			}
		}
	}
	return false
}

// idIsData reports whether an id may be made of a user's data, as those in lists often are.
// On iOS an element with no id of its own answers to its label.
func (v *Veil) idIsData(e *screen.Element, m Mark) bool {
	id := lettersOf(m.ID)
	repeats := func(text string) bool {
		text = lettersOf(text)
		return len(text) > 2 && strings.Contains(id, text)
	}
	isProse := strings.ContainsFunc(e.ID, func(r rune) bool { return r == ' ' || r == '@' || r > unicode.MaxASCII })
	return e.Repeated && !isFrameInList(e) || isProse && e.ID != m.Label || len(m.ID) > 2*longestLabel ||
		m.Hash != "" && repeats(e.Label()) || holdsValue(e) && repeats(e.Value) ||
		!strings.Contains(m.ID, "${") && slices.ContainsFunc(v.values, func(known value) bool { return repeats(known.text) })
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
