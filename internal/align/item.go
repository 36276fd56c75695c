package align

import (
	"cmp"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// item is an element of either screen, in the form in which the two compare.
type item struct {
	role     screen.Role
	password bool
	name     string   // the hash of its main label
	also     []string // those of its other labels
	idName   string   // that of its id's stem
	alias    string   // that of its second id's
	texts    []string // the labels that can be read, the one that it goes by first
	pieces   int      // how many of the texts after the first are parts of it, as the lines of a row are
	id       string   // "" when it cannot be read
	bounds   screen.Rect
	x, y     float64 // its middle, in widths of its screen
	width    float64 // of its screen

	element  *screen.Element // nil when recorded
	veil     *lock.Veil      // set until row and dialog are worked out
	row      string
	dialog   string
	phrases  []phrase
	idPhrase *phrase

	soleID  bool  // no other of its kind on its screen has its id
	known   bool  // the recorded screen had it, far from the target
	wanted  bool  // the target could heal to it
	partner *item // set when it is still itself
	slot    slot
}

func recordedItem(m lock.Mark, size screen.Rect) *item {
	it := &item{
		role: m.Type, password: strings.Contains(m.State, "password"),
		name: m.Name(), also: strings.Fields(m.Also), idName: m.IDName(), alias: m.Alias, row: m.Row, dialog: m.Dialog,
	}
	if text := cmp.Or(m.Called, m.Label, vocabulary().byHash[m.Hash]); text != "" {
		it.texts = []string{text}
	}
	if !words.IsDigest(m.ID) {
		it.id = m.ID
	}
	// A mark with no readable bounds only loses the evidence of its place.
	bounds, _ := screen.ParseBounds(m.Bounds)
	it.put(bounds, size)
	return it
}

func presentItem(e *screen.Element, size screen.Rect, veil *lock.Veil) *item {
	m := veil.Hashed(e)
	it := &item{
		role: e.Role, password: e.Traits.Has(screen.Password),
		name: m.Hash, also: strings.Fields(m.Also), idName: m.ID, alias: m.Alias, id: e.ID, element: e, veil: veil,
	}
	if it.name != "" {
		it.texts = []string{e.Label()}
		for _, label := range lock.OtherLabels(e) {
			it.texts = append(it.texts, label.Text)
			if label.Kind != screen.Accessible && strings.Contains(it.texts[0], label.Text) {
				it.pieces++
			}
		}
	}
	it.put(e.Bounds, size)
	return it
}

func (it *item) put(bounds, size screen.Rect) {
	middle := screen.Centre(bounds)
	it.bounds, it.width = bounds, float64(max(size.Dx(), 1))
	it.x, it.y = float64(middle.X)/it.width, float64(middle.Y)/it.width
}

// within gives the hashes of its row and its dialog.
func (it *item) within() (row, dialog string) {
	if it.veil != nil {
		it.row, it.dialog = it.veil.Within(it.element)
		it.veil = nil
	}
	return it.row, it.dialog
}

// said gives the meaning of each of its texts.
func (it *item) said() []phrase {
	if it.phrases == nil {
		for _, text := range it.texts {
			it.phrases = append(it.phrases, parse(text))
		}
	}
	return it.phrases
}

// stem gives the meaning of its id.
func (it *item) stem() phrase {
	if it.idPhrase == nil {
		it.idPhrase = new(parse(strings.Join(lock.Stem(it.id), " ")))
	}
	return *it.idPhrase
}

// lead is the hash of the first of several labels, as the title of a row is.
func (it *item) lead() string {
	if len(it.also) > 0 {
		return it.also[0]
	}
	return it.name
}

func (it *item) has(hash string) bool {
	return hash != "" && (it.name == hash || slices.Contains(it.also, hash))
}

// hasOwnID reports whether its id names it, and not a position, a kind of row or a build.
func (it *item) hasOwnID() bool { return it.soleID && !strings.ContainsAny(it.id, "#0123456789") }

// kind is a family of roles among which a redesign may choose freely.
type kind int

const (
	static kind = iota
	pressed
	typed
	toggled
	chosen
)

func (it *item) kind() kind {
	switch {
	case it.role == screen.Input:
		return typed
	case it.role.IsToggle():
		return toggled
	case it.role.IsField():
		return chosen
	case it.role.IsControl(), it.role == screen.Row:
		return pressed
	}
	return static
}

func noteSoleIDs(items []*item, others lock.Crowd) {
	type key struct {
		id   string
		kind kind
	}
	counts := make(map[key]int, len(items))
	for _, it := range items {
		counts[key{it.idName, it.kind()}]++
	}
	for _, it := range items {
		it.soleID = it.idName != "" && counts[key{it.idName, it.kind()}] == 1 && !others.Has(it.idName)
	}
}
