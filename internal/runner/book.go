package runner

import (
	"slices"
	"sync"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// Book is a flow's lock while cases use it and add to it. Cases may share one.
type Book struct {
	launch *lock.Slot
	slots  map[*flow.Step]*lock.Slot
	anew   bool
	old    map[*lock.Slot]bool // those that the lock had before this run

	mu      sync.Mutex
	lock    *lock.Lock
	fresh   map[*lock.Entry]bool // learned in this run, and so still open to what other rows show
	stale   bool                 // the lock holds steps that the flow no longer has
	changed bool
	// passedOn has the platforms on which a case of this run has passed.
	passedOn map[screen.Platform]bool
}

// NewBook pairs a flow's steps with the slots of its lock. With anew, what the lock has
// for a platform is ignored, and replaced once a case has passed on it.
func NewBook(f *flow.Flow, l *lock.Lock, anew bool) *Book {
	keys, steps := []string{"start"}, []*flow.Step{nil}
	f.Walk(func(step *flow.Step) { keys, steps = append(keys, lock.Key(*step)), append(steps, step) })
	old := map[*lock.Slot]bool{}
	for _, slot := range l.Steps {
		old[slot] = true
	}
	b := &Book{old: old, lock: l, slots: map[*flow.Step]*lock.Slot{}, anew: anew, passedOn: map[screen.Platform]bool{}, fresh: map[*lock.Entry]bool{}, stale: l.Align(keys)}
	for i, step := range steps {
		b.slots[step] = l.Steps[i]
	}
	b.launch = b.slots[nil]
	return b
}

// Changes gives the lock's text if it has changed since the last call, else nil.
func (b *Book) Changes() ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.changed {
		return nil, nil
	}
	b.changed = false
	return b.lock.Text()
}

// Adopt takes from another version of the lock the entries for platforms that this run has not passed on.
func (b *Book) Adopt(other *lock.Lock) {
	b.mu.Lock()
	defer b.mu.Unlock()
	keys := make([]string, len(b.lock.Steps))
	for i, slot := range b.lock.Steps {
		keys[i] = slot.Step
	}
	other.Align(keys)
	for i, slot := range b.lock.Steps {
		for platform, entry := range other.Steps[i].Entries {
			if slot.Entries == nil {
				slot.Entries = map[screen.Platform]*lock.Entry{}
			}
			if !b.passedOn[platform] {
				slot.Entries[platform] = entry
			}
		}
	}
}

// HasChanges reports whether Changes would give a text.
func (b *Book) HasChanges() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.changed
}

// recorded gives the entry that an earlier run wrote, or nil.
func (b *Book) recorded(slot *lock.Slot, platform screen.Platform) *lock.Entry {
	if entry, fresh := b.entry(slot, platform); !fresh {
		return entry
	}
	return nil
}

func (b *Book) entry(slot *lock.Slot, platform screen.Platform) (entry *lock.Entry, fresh bool) {
	if slot == nil {
		return nil, false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if entry = slot.Entries[platform]; b.anew && !b.fresh[entry] {
		return nil, false
	}
	return entry, b.fresh[entry]
}

// elsewhere gives a step's entry for another platform, or nil.
func (b *Book) elsewhere(slot *lock.Slot, platform screen.Platform) *lock.Entry {
	for _, other := range flow.Platforms {
		if entry := b.recorded(slot, screen.Platform(other)); entry != nil && other != string(platform) {
			return entry
		}
	}
	return nil
}

// hasPassed reports whether the step, as it is now written, was in the flow when that passed on the platform.
func (b *Book) hasPassed(slot *lock.Slot, platform screen.Platform) bool {
	if b.anew || !b.old[slot] {
		return false
	}
	// A check has no entry of its own, and a sub-flow no launch.
	return slices.ContainsFunc(b.lock.Steps, func(other *lock.Slot) bool { return b.recorded(other, platform) != nil })
}

// nth counts the slots before this one that have the same key.
func (b *Book) nth(slot *lock.Slot) (n int) {
	for _, other := range b.lock.Steps[:slices.Index(b.lock.Steps, slot)] {
		if other.Step == slot.Step {
			n++
		}
	}
	return n
}

// Find gives the nth step that has a key, with its slot, or nil.
func (b *Book) Find(key string, nth int) (*flow.Step, *lock.Slot) {
	for step, slot := range b.slots {
		if slot.Step == key && b.nth(slot) == nth {
			return step, slot
		}
	}
	return nil, nil
}

// lesson is an entry that goes in the lock if its case turns out green.
type lesson struct {
	slot  *lock.Slot
	entry *lock.Entry
}

func (r *run) learn(slot *lock.Slot, entry *lock.Entry) {
	if slot != nil && entry != nil {
		r.lessons = append(r.lessons, lesson{slot, entry})
	}
}

func (r *run) teach() {
	for _, f := range r.flows() {
		r.Books[f].absorb(r.platform, r.lessons)
	}
}

// absorb adds the lessons for its own slots. An entry of an earlier run is never rewritten.
func (b *Book) absorb(platform screen.Platform, lessons []lesson) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.changed, b.stale = b.changed || b.stale, false
	b.passedOn[platform] = true
	for _, slot := range b.lock.Steps {
		if old := slot.Entries[platform]; b.anew && old != nil && !b.fresh[old] {
			delete(slot.Entries, platform)
			b.changed = true
		}
	}
	for _, l := range lessons {
		if !slices.Contains(b.lock.Steps, l.slot) {
			continue
		}
		switch old := l.slot.Entries[platform]; {
		case old == nil:
			if l.slot.Entries == nil {
				l.slot.Entries = map[screen.Platform]*lock.Entry{}
			}
			l.slot.Entries[platform], b.fresh[l.entry], b.changed = l.entry, true, true
		case b.fresh[old]:
			old.Share(l.entry)
			b.changed = true
		}
	}
}

// Unresolved gives the lines of the sentences that have no direct form and no entry.
func (b *Book) Unresolved() (lines []int) {
	for step, slot := range b.slots {
		if step != nil && len(slot.Entries) == 0 {
			if _, requests := splitSentences(*step); len(requests) > 0 {
				lines = append(lines, step.Line)
			}
		}
	}
	slices.Sort(lines)
	return lines
}
