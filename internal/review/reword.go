package review

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/words"
)

// Rewording puts an accepted element's new label or id in its step.
type Rewording struct {
	Old, New string

	flow   *flow.Flow
	lock   *lock.Lock
	step   *flow.Step
	slot   *lock.Slot
	wanted flow.Target
	// shared is set when another platform knows the element by other words than the new ones.
	shared bool
}

// Reword gives the change of words that an accepted heal calls for. It is nil when the step
// has none to change, or when the new ones are data.
func Reword(p runner.Proposal) (*Rewording, error) {
	if p.Heal == nil || p.Was == nil || p.Part > 0 {
		return nil, nil
	}
	f, l, err := load(p.File)
	if err != nil {
		return nil, err
	}
	r := &Rewording{flow: f, lock: l}
	if r.step, r.slot = runner.NewBook(f, l, false).Find(p.Step, p.Nth); r.step == nil || r.step.Target == nil {
		return nil, nil
	}
	r.wanted = *r.step.Target
	text, of := &r.wanted.Description, func(m *lock.Mark) string { return labelOf(m, p) }
	if r.wanted.ID != "" && r.wanted.ID == p.Was.ID && r.wanted.ID != p.Entry.Element.ID {
		text, of = &r.wanted.ID, func(m *lock.Mark) string { return m.ID }
	} else if r.wanted.Label != "" {
		text = &r.wanted.Label
	}
	r.Old, r.New = of(p.Was), of(p.Entry.Element)
	at := places(*text, r.Old)
	if r.Old == "" || r.New == "" || r.Old == r.New || strings.ContainsAny(r.New, "#~$") || len(at) == 0 {
		return nil, nil
	}
	*text = (*text)[:at[0]] + r.New + (*text)[at[0]+len(r.Old):]
	for _, entry := range r.slot.Entries {
		r.shared = r.shared || entry == nil || entry.Element == nil || of(entry.Element) != r.New
	}
	return r, nil
}

// labelOf gives a mark's label. One that a lock keeps only as a hash, as it does in a list, is
// known when it is the label that the heal reported.
func labelOf(m *lock.Mark, p runner.Proposal) string {
	quoted, _ := strconv.QuotedPrefix(strings.TrimPrefix(p.Heal.To, string(m.Type)+" "))
	if label, err := strconv.Unquote(quoted); err == nil && !words.HasDigit(label) && words.Digest(label) == m.Hash {
		return label
	}
	return m.Label
}

// places gives where a text holds the words, in any letter case.
func places(text, words string) (found []int) {
	for i := 0; i+len(words) <= len(text); i++ {
		if strings.EqualFold(text[i:i+len(words)], words) {
			found = append(found, i)
		}
	}
	return found
}

// Apply writes the flow and its lock. Only the words' own bytes change, so comments and
// layout stay as they are.
func (r *Rewording) Apply() error {
	if r.shared {
		return errors.New("another platform still has the old words")
	}
	source, err := os.ReadFile(r.flow.File)
	if err != nil {
		return err
	}
	wanted := *r.step
	wanted.Target = &r.wanted
	edited := splice(r.flow, source, r.step, r.Old, r.New, lock.Key(wanted))
	if edited == nil {
		return errors.New("the words cannot be changed in place without changing something else")
	}
	r.slot.Step = lock.Key(wanted)
	if err := project.WriteFile(r.flow.File, edited); err != nil {
		return err
	}
	return project.WriteLock(r.flow.File, r.lock)
}

// splice tries each place of the old words from the step's line on, and takes the first
// after which the file reads as before but for that one step's new key.
func splice(f *flow.Flow, source []byte, step *flow.Step, old, now, wantedKey string) []byte {
	steps := func(f *flow.Flow, changed *flow.Step) (keys []string) {
		f.Walk(func(s *flow.Step) {
			key := lock.Key(*s)
			if s == changed {
				key = wantedKey
			}
			keys = append(keys, key, s.Arg) // a key leaves typed text out
		})
		return keys
	}
	lines := bytes.SplitAfter(source, []byte("\n"))
	start := len(bytes.Join(lines[:min(step.Line-1, len(lines))], nil))
	candidates := places(string(source[start:]), old)
	for _, at := range candidates[:min(len(candidates), 8)] {
		edited := slices.Concat(source[:start+at], []byte(now), source[start+at+len(old):])
		again, faults := flow.Parse(f.File, bytes.TrimPrefix(edited, []byte("\uFEFF")))
		if faults.Err() == nil && slices.Equal(steps(again, nil), steps(f, step)) {
			return edited
		}
	}
	return nil
}
