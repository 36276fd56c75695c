package lock

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Effect is what an action did to the screen. An action that did nothing has none.
type Effect struct {
	// Came and Went are controls, headings and states, and body text by its hash.
	Came []Mark `json:"came,omitempty"`
	Went []Mark `json:"went,omitempty"`
	// Data is set when numbers, values or the rows of a list changed. It is one digest of
	// the labels of all that did.
	Data string `json:"data,omitempty"`
	// Brief is set when the flow went on before the app had finished, as it does to check a spinner.
	Brief bool `json:"brief,omitempty"`
}

// At most this many marks are kept of what came, and of what went.
const mostMarks = 8

// Effect gives what a lock may keep of a change, and of the messages that passed meanwhile.
func (v *Veil) Effect(before, after *screen.Snapshot, change screen.Change) *Effect {
	v.Notice(before)
	had, has := v.Census(before), v.Census(after)
	effect := &Effect{}
	var data []string
	marks := func(elements []*screen.Element, elsewhere Census) (kept []Mark) {
		for _, e := range elements {
			m := v.Mark(e)
			if e.Repeated && !e.Traits.Has(screen.Selected) && !e.Role.IsField() || elsewhere.Has(m) || m.Name()+m.ID == "" {
				data = append(data, m.Name()+m.State)
			} else if m.ID = idIfNameless(m); !slices.Contains(kept, m) {
				kept = append(kept, m)
			}
		}
		// Controls and headings outlast body text.
		slices.SortStableFunc(kept, func(a, b Mark) int { return len(a.Hash) - len(b.Hash) })
		return kept[:min(len(kept), mostMarks)]
	}
	effect.Came, effect.Went = marks(change.Came, had), marks(change.Went, has)
	if slices.Sort(data); len(data) > 0 {
		effect.Data = words.Digest(letters(strings.Join(data, "")))
	}
	for _, message := range after.Passing {
		if m := (Mark{Type: screen.Toast, Hash: v.Hash(message)}); m.Hash != "" && !slices.Contains(effect.Came, m) && len(effect.Came) < mostMarks {
			effect.Came = append(effect.Came, m)
		}
	}
	if len(effect.Came)+len(effect.Went) == 0 && effect.Data == "" {
		return nil
	}
	return effect
}

// anyData is the Data of a step that changed something else each time.
const anyData = "varies"

// letters keeps a digest of digests from losing their digits.
func letters(digests string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return r - '0' + 'g'
		}
		return r
	}, digests)
}

func idIfNameless(m Mark) string {
	if m.Name() != "" {
		return ""
	}
	return m.ID
}

// Common gives what two rounds of one step both did, since they share an entry.
func (e *Effect) Common(other *Effect) *Effect {
	if e == nil || other == nil {
		return nil
	}
	both := func(mine, theirs []Mark) []Mark {
		return slices.DeleteFunc(slices.Clone(mine), func(m Mark) bool { return !slices.Contains(theirs, m) })
	}
	common := &Effect{Came: both(e.Came, other.Came), Went: both(e.Went, other.Went), Brief: e.Brief || other.Brief}
	if common.Data = e.Data; e.Data != other.Data || len(common.Came)+len(common.Went) < len(e.Came)+len(e.Went) {
		common.Data = anyData
	}
	return common
}

// Census is the marks of a screen, for asking whether it has one.
type Census map[string]bool

// Census counts the screen in front and the messages that have passed over it.
func (v *Veil) Census(s *screen.Snapshot) Census {
	census := Census{}
	for _, e := range s.Contents() {
		census[censusKey(v.Mark(e))] = true
	}
	for _, message := range s.Passing {
		census[censusKey(Mark{Hash: v.Hash(message)})] = true
	}
	return census
}

// Has reports whether the screen has something of that name and state, of whatever type.
func (c Census) Has(m Mark) bool { return c[censusKey(m)] }

func censusKey(m Mark) string { return m.Name() + "\x00" + idIfNameless(m) + "\x00" + m.State }

// Shown counts the marks of the effect that a screen bears out: those that came and are
// there, and those that went and are not.
func (e *Effect) Shown(now Census) (came, went int) {
	for _, m := range e.Came {
		if now.Has(m) {
			came++
		}
	}
	for _, m := range e.Went {
		if !now.Has(m) {
			went++
		}
	}
	return came, went
}

// PictureData is the Data of an action that changed only what the tree cannot see.
const PictureData = "picture"

// HasMarks reports whether anything but data came or went.
func (e *Effect) HasMarks() bool { return len(e.Came)+len(e.Went) > 0 }

// Resembles reports whether a healed action did what the recorded one did. Most of what came
// must be there; the rest may have been redesigned with the control. On a translated
// screen the words prove nothing, so the kinds of thing that came must agree. Mere data
// confirms only a heal that was sure anyway.
func (e *Effect) Resembles(now *Effect, census Census, translated, sure bool) bool {
	if now == nil {
		return false
	}
	_, went := e.Shown(census)
	switch {
	case len(e.Came) > 0:
		return e.MostlyCame(census) || translated && sameKinds(e.Came, now.Came)
	case len(e.Went) > 0:
		return went*2 >= len(e.Went) && len(now.Went) > 0 && len(now.Came) == 0
	}
	return now.Data == e.Data || sure && now.Data != "" && !now.HasMarks()
}

// MostlyCame reports whether a screen has half of what came, or else every heading that did.
func (e *Effect) MostlyCame(now Census) bool {
	came, _ := e.Shown(now)
	headings := slices.DeleteFunc(slices.Clone(e.Came), func(m Mark) bool { return m.Type != screen.Heading })
	return came*2 >= len(e.Came) || len(headings) > 0 && (&Effect{Came: headings}).Reached(now)
}

func sameKinds(recorded, now []Mark) bool {
	left := map[screen.Role]int{}
	for _, m := range now {
		left[m.Type]++
	}
	shared := 0
	for _, m := range recorded {
		if left[m.Type]--; left[m.Type] >= 0 {
			shared++
		}
	}
	return shared*4 >= max(len(recorded), len(now))*3
}

// Reached reports whether a screen bears out every mark of the effect.
func (e *Effect) Reached(now Census) bool {
	came, went := e.Shown(now)
	return came == len(e.Came) && went == len(e.Went)
}

// Opening gives the effect of a launch: the first controls and headings that it shows.
func (v *Veil) Opening(s *screen.Snapshot) *Effect {
	nothing := screen.New(&screen.Tree{Size: s.Size})
	effect := v.Effect(nothing, s, screen.Compare(nothing, s).Without(func(e *screen.Element) bool {
		return e.ChangesByItself() || e.IsLoadingSign()
	}))
	if effect == nil {
		return &Effect{Data: anyData}
	}
	effect.Brief = len(s.Loading()) > 0
	return effect
}

// Describe says in a line or two what the effect was.
func (e *Effect) Describe() []string {
	var lines []string
	for _, side := range []struct {
		verb  string
		marks []Mark
	}{{"came", e.Came}, {"went", e.Went}} {
		var names []string
		for _, m := range side.marks[:min(len(side.marks), 3)] {
			if name := strings.TrimSpace(m.String() + " " + m.State); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if len(names) > 0 {
			lines = append(lines, "When recorded, this "+side.verb+": "+strings.Join(names, ", "))
		}
	}
	if len(lines) == 0 {
		return []string{"When recorded, a value or a list changed."}
	}
	return lines
}
