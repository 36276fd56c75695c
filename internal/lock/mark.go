package lock

import (
	"slices"
	"strings"
	"unicode"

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
	// Called is the label by which the flow names it, when that is not its main one.
	Called string `json:"called,omitempty"`
	// Also has the hashes of its other labels, with spaces between them.
	Also string `json:"also,omitempty"`
	// ID has "#" for each number. One that may hold a user's data is only a hash.
	ID string `json:"id,omitempty"`
	// Alias is the hash of a second id, where the platform has one.
	Alias string `json:"alias,omitempty"`
	State string `json:"state,omitempty"`
	// Row is the hash of the first text in the row or card that holds it.
	Row string `json:"row,omitempty"`
	// Dialog is the hash of the title of the dialog that holds it.
	Dialog string `json:"dialog,omitempty"`
	Bounds string `json:"at,omitempty"`

	// The rest is kept only of the element that a step used.

	// Risky is set when it pays, deletes or signs out, which a hash would not tell.
	Risky bool `json:"risky,omitempty"`
	// Part is set when it is only a piece of a control, or a container of other things.
	Part bool `json:"part,omitempty"`
	// Peers is how many controls and headings the screen had, by CountPeers.
	Peers int `json:"peers,omitempty"`
	// Others stands for what the screen had besides it and the marks around it.
	Others Crowd `json:"others,omitempty"`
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
	case m.Called != "":
		return string(m.Type) + ` "` + m.Called + `"`
	case m.ID != "" && !words.IsDigest(m.ID):
		return string(m.Type) + " #" + m.ID
	}
	return string(m.Type)
}

// IDName is the hash of its id's stem, whether or not the id may be shown; "" when it has none.
func (m Mark) IDName() string {
	if m.ID == "" || words.IsDigest(m.ID) {
		return m.ID
	}
	return words.Digest("id:" + strings.Join(Stem(m.ID), ""))
}

// viewWords are the parts of ids that name a kind of view, not a purpose.
var viewWords = []string{
	"btn", "button", "bt", "tv", "iv", "et", "ib", "img", "image", "txt", "view", "lbl", "label", "input", "field",
	"layout", "ll", "rl", "fl", "cb", "chk", "sw", "id", "link", "icon", "ic", "action", "menu", "item", "nav",
}

// Stem gives the words of an id that outlast a change of naming style, so that "btn_sign_in"
// and "signInButton" have the same. Each number is "#".
func Stem(id string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range words.WithoutDigits(id) {
		switch {
		case r == '#':
			spaced.WriteString(" # ")
		case !unicode.IsLetter(r):
			spaced.WriteByte(' ')
		case unicode.IsUpper(r) && unicode.IsLower(last):
			spaced.WriteByte(' ')
			fallthrough
		default:
			spaced.WriteRune(unicode.ToLower(r))
		}
		last = r
	}
	all := strings.Fields(spaced.String())
	if stem := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(viewWords, word) }); len(stem) > 0 {
		return stem
	}
	return all
}

// Crowd is a set of hashes on one line. Each is cut so short that it can answer "was this
// there?" and cannot be turned back into a text.
type Crowd string

const crowdDigits = 5

func crowdOf(hashes []string) Crowd {
	short := make([]string, len(hashes))
	for i, hash := range hashes {
		short[i] = hash[1 : 1+crowdDigits]
	}
	slices.Sort(short)
	return Crowd(strings.Join(slices.Compact(short), " "))
}

// Has reports whether a hash is one of the set.
func (c Crowd) Has(hash string) bool {
	return words.IsDigest(hash) && strings.Contains(string(c), hash[1:1+crowdDigits])
}
