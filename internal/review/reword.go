package review

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
)

// Wording gives the words that a heal would change in its flow. They are "" when it has
// none to change, or when the new ones are data.
func Wording(p runner.Proposal) (old, now string) {
	if p.Heal == nil || p.Was == nil || p.Part > 0 {
		return "", ""
	}
	is := p.Entry.Element
	for _, pair := range [][2]string{{p.Was.Label, is.Label}, {p.Was.ID, is.ID}} {
		old, now = pair[0], pair[1]
		if old != "" && now != "" && old != now && !strings.ContainsAny(now, "#~$") && len(places(p.Step, old)) > 0 {
			return old, now
		}
	}
	return "", ""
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

// Reword changes the flow to name an accepted element by its new words. Only those bytes
// change, so comments and layout stay as they are.
func Reword(p runner.Proposal) error {
	old, now := Wording(p)
	f, err := loadFlow(p.File)
	if err != nil {
		return err
	}
	l, err := project.ReadLock(f.File)
	if err != nil {
		return err
	}
	step, slot := runner.NewBook(f, l, false).Find(p.Step, p.Nth)
	switch {
	case step == nil || step.Target == nil || slot.Entries[p.Platform] == nil:
		return errors.New("the step has been edited since that run")
	case len(slot.Entries) > 1:
		return errors.New("another platform still has the old words")
	}
	source, err := os.ReadFile(f.File)
	if err != nil {
		return err
	}
	wanted := *step
	wanted.Target = reworded(*step.Target, old, now)
	edited := splice(f, source, step, old, now, lock.Key(wanted))
	if edited == nil {
		return errors.New("the words cannot be changed in place without changing something else")
	}
	slot.Step, slot.Entries[p.Platform].Accepted = lock.Key(wanted), false
	if err := project.WriteFile(f.File, edited); err != nil {
		return err
	}
	return project.WriteLock(f.File, l)
}

func reworded(target flow.Target, old, now string) *flow.Target {
	for _, text := range []*string{&target.Description, &target.Label, &target.ID} {
		if at := places(*text, old); len(at) > 0 {
			*text = (*text)[:at[0]] + now + (*text)[at[0]+len(old):]
			break
		}
	}
	return &target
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
