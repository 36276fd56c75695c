package lock

import (
	"cmp"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// How much an entry keeps of the screen around its element.
const (
	mostNeighbours = 10  // the nearest, as marks
	mostNamesakes  = 8   // those further off that share its label or id, as marks
	mostOthers     = 150 // the rest, in a Crowd
	mostAlso       = 3   // further labels of one element
)

// Record gives the entry for a step that used an element.
func (v *Veil) Record(s *screen.Snapshot, used *screen.Element) *Entry {
	v.Notice(s)
	target := v.placed(used)
	target.Risky, target.Part = IsRisky(used), !used.Matters()
	for _, label := range used.Labels() {
		if v.written[label.Key] && !v.Secret(label.Text) && !v.written[words.Key(target.Label)] {
			target.Called = cmp.Or(target.Called, label.Text)
		}
	}
	around, others := v.surroundings(s, used, target)
	target.Others, target.Peers = crowdOf(others), CountPeers(s, used.Role)
	entry := &Entry{Element: &target, Screen: screen.FormatBounds(s.Bounds())}
	for _, e := range around {
		entry.Around = append(entry.Around, v.placed(e))
	}
	return entry
}

// surroundings parts the rest of a screen into the elements that get a mark, in tree order,
// and the hashes of the labels and ids of the others.
func (v *Veil) surroundings(s *screen.Snapshot, used *screen.Element, target Mark) (around []*screen.Element, others []string) {
	rest := slices.DeleteFunc(s.Contents(), func(e *screen.Element) bool {
		return e == used || e == used.Owner || target.Part && used.Holds(e) || e.Role == screen.Dialog || e.ChangesByItself() && !e.IsControl()
	})
	slices.SortStableFunc(rest, func(a, b *screen.Element) int {
		return screen.Gap(a.Bounds, used.Bounds) - screen.Gap(b.Bounds, used.Bounds)
	})
	name, id, called := target.Name(), target.IDName(), v.Hash(target.Called)
	namesake := func(m Mark, peer bool) bool {
		return name != "" && m.Hash == name || called != "" && strings.Contains(m.Hash+m.Also, called) || peer && m.ID == id && (id != "" || m.Hash == name)
	}
	neighbours, namesakes, crowded := 0, 0, 0
	for _, e := range rest {
		m := v.Hashed(e)
		peer := IsPeer(e, used.Role)
		switch {
		case peer && neighbours < mostNeighbours:
			around, neighbours = append(around, e), neighbours+1
		case namesakes < mostNamesakes && namesake(m, peer):
			around, namesakes = append(around, e), namesakes+1
		case peer && crowded < mostOthers:
			others, crowded = append(others, m.Hash, m.ID), crowded+1
		}
	}
	slices.SortFunc(around, func(a, b *screen.Element) int { return a.Order() - b.Order() })
	return around, slices.DeleteFunc(others, func(hash string) bool { return hash == "" })
}

// IsPeer reports whether an entry takes note of an element when its own has the given role.
// Body text is noted only around body text.
func IsPeer(e *screen.Element, used screen.Role) bool {
	return e.IsControl() || e.Role == screen.Heading || !used.IsControl() && (e.Role == used || e.Role == screen.Text)
}

// CountPeers counts the peers on a screen, which tells that one has gone when no label can.
func CountPeers(s *screen.Snapshot, used screen.Role) (count int) {
	for _, e := range s.Contents() {
		if IsPeer(e, used) {
			count++
		}
	}
	return count
}

// IsRisky reports whether an element pays, deletes or signs out, by its labels or, having none, by its id.
func IsRisky(e *screen.Element) bool {
	if e.Owner == nil || e.Role == screen.Input {
		return false
	}
	var texts []string
	for _, label := range e.Labels() {
		texts = append(texts, label.Text)
	}
	if len(texts) == 0 {
		texts = []string{strings.Join(Stem(e.ID), " ")}
	}
	return slices.ContainsFunc(words.Harms(strings.Join(texts, " , ")), func(kind words.HarmKind) bool { return kind != words.Send })
}

// Hashed gives an element's type, labels and id as hashes, which compare with the Name,
// Also and IDName of a recorded mark.
func (v *Veil) Hashed(e *screen.Element) Mark {
	m := Mark{Type: e.Role, ID: Mark{ID: v.id(e)}.IDName()}
	m.Hash = v.Hash(labelOf(e))
	if e.Alias != e.ID && !v.Secret(e.Alias) {
		m.Alias = Mark{ID: e.Alias}.IDName()
	}
	var also []string
	for _, label := range OtherLabels(e) {
		if hash := v.Hash(label.Text); hash != "" && hash != m.Hash && !slices.Contains(also, hash) {
			also = append(also, hash)
		}
	}
	m.Also = strings.Join(also, " ")
	return m
}

// OtherLabels gives the few labels of an element that count besides its main one, those that show first.
func OtherLabels(e *screen.Element) (others []screen.Label) {
	if len(e.Labels()) < 2 {
		return nil
	}
	main := e.Label()
	for _, shows := range [...]bool{true, false} {
		for _, label := range e.Labels() {
			fresh := label.Text != main && !slices.ContainsFunc(others, func(other screen.Label) bool { return other.Key == label.Key })
			if len(others) < mostAlso && (label.Kind != screen.Accessible) == shows && fresh && words.HasLetter(label.Text) && !isValue(e, label.Text) {
				others = append(others, label)
			}
		}
	}
	return others
}

// Within gives the hashes of the row and of the dialog that hold an element; "" for none.
func (v *Veil) Within(e *screen.Element) (row, dialog string) {
	if holder := e.Inside(screen.Dialog); holder != nil {
		dialog = v.Hash(holder.Label())
	}
	if e.Repeated {
		row = v.Hash(e.RowName())
	}
	return row, dialog
}

// placed gives the mark of an element with its other labels and its place on the screen.
func (v *Veil) placed(e *screen.Element) Mark {
	m := v.Mark(e)
	hashed := v.Hashed(e)
	m.Also, m.Alias, m.Bounds = hashed.Also, hashed.Alias, screen.FormatBounds(e.Bounds)
	m.Row, m.Dialog = v.Within(e)
	return m
}
