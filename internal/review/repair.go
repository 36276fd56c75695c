package review

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

// So many places on and before a step's line are tried for new steps in a list in brackets.
const mostPlaces = 200

var errRecordedAnew = errors.New("the step has been recorded anew or repaired since that run")

// isSound reports whether a repair only moves about the app, as any does that a run made.
func isSound(repair *runner.Repair) bool {
	moves := []flow.Action{flow.Tap, flow.Back, flow.Scroll, flow.ScrollTo, flow.Press}
	return !slices.ContainsFunc(repair.Detour, func(one lock.Resolved) bool {
		return !slices.Contains(moves, one.Step.Action) || len(one.Step.Body)+len(one.Step.Else) > 0
	})
}

func hasMark(entry *lock.Entry, mark *lock.Mark) bool {
	return entry == nil && mark == nil || entry != nil && sameMark(entry.Element, mark)
}

// acceptRepair puts the detour before its step: in the flow, or for a part of a sentence in the lock alone.
func acceptRepair(f *flow.Flow, l *lock.Lock, p runner.Proposal) error {
	step, slot := runner.NewBook(f, l, false).Find(p.Step, p.Nth)
	if step == nil {
		return errors.New("the step has been edited since that run")
	}
	if p.Part == 0 {
		return repairFlow(f, l, slot, p)
	}
	own, at := slot.Entries[p.Platform], p.Part-1
	if own == nil || at >= len(own.Resolved) || !hasMark(own.Resolved[at].Entry, p.Was) {
		return errRecordedAnew
	}
	own.Resolved[at].Entry = p.Entry
	own.Resolved = slices.Insert(own.Resolved, at, p.Repair.Detour...)
	return project.WriteLock(f.File, l)
}

func repairFlow(f *flow.Flow, l *lock.Lock, slot *lock.Slot, p runner.Proposal) error {
	if !hasMark(slot.Entries[p.Platform], p.Was) {
		return errRecordedAnew
	}
	steps := walked(f)
	at := slices.Index(l.Steps, slot) - 1 // the lock starts with the launch
	if at > 0 && steps[at-1].Action == flow.Sentence && len(steps[at-1].Body) > 0 {
		at-- // the step is the direct reading of that sentence
	}
	added, slots := detourOf(p, isShared(slot, p.Platform))
	source, err := os.ReadFile(f.File)
	if err != nil {
		return err
	}
	wanted := slices.Insert(slices.Clone(steps), at, walked(&flow.Flow{Steps: added})...)
	edited := insert(f.File, source, steps[at].Line, added, wanted)
	if edited == nil {
		return errors.New("the steps cannot be put in without changing something else: add them to the flow yourself")
	}
	setEntry(slot, p.Platform, p.Entry)
	l.Steps = slices.Insert(l.Steps, at+1, slots...)
	if err := project.WriteFile(f.File, edited); err != nil {
		return err
	}
	return project.WriteLock(f.File, l)
}

func walked(f *flow.Flow) (steps []*flow.Step) {
	f.Walk(func(step *flow.Step) { steps = append(steps, step) })
	return steps
}

func isShared(slot *lock.Slot, platform screen.Platform) bool {
	for other := range slot.Entries {
		if other != platform {
			return true
		}
	}
	return false
}

func setEntry(slot *lock.Slot, platform screen.Platform, entry *lock.Entry) {
	if slot.Entries == nil {
		slot.Entries = map[screen.Platform]*lock.Entry{}
	}
	if slot.Entries[platform] = entry; entry == nil {
		delete(slot.Entries, platform)
	}
}

// detourOf gives a repair's steps and their slots. In a flow that other platforms share, they are for this one only.
func detourOf(p runner.Proposal, shared bool) (steps []flow.Step, slots []*lock.Slot) {
	for _, one := range p.Repair.Detour {
		slot := &lock.Slot{Step: lock.Key(one.Step)}
		setEntry(slot, p.Platform, one.Entry)
		steps, slots = append(steps, one.Step), append(slots, slot)
	}
	if !shared {
		return steps, slots
	}
	when := flow.Step{Action: flow.When, Condition: &flow.Condition{Test: flow.OnPlatform, Args: []string{string(p.Platform)}}, Body: steps}
	return []flow.Step{when}, slices.Insert(slots, 0, &lock.Slot{Step: lock.Key(when)})
}

// insert adds steps before the one on a line, and changes no byte that is there. It takes the
// first place at which the file then reads as wanted, and gives nil if there is none.
func insert(file string, source []byte, line int, added []flow.Step, wanted []*flow.Step) []byte {
	readsAsWanted := func(edited []byte) bool {
		again, faults := flow.Parse(file, bytes.TrimPrefix(edited, []byte("\uFEFF")))
		return faults.Err() == nil && slices.EqualFunc(walked(again), wanted, func(a, b *flow.Step) bool { return a.String() == b.String() })
	}
	lines := bytes.SplitAfter(source, []byte("\n"))
	line = max(1, min(line, len(lines)))
	if edited := insertAsLines(lines, line-1, added); readsAsWanted(edited) {
		return edited
	}
	list, err := json.Marshal(added)
	if err != nil {
		return nil
	}
	items := slices.Concat(list[1:len(list)-1], []byte(", "))
	for at, tried := len(bytes.Join(lines[:line], nil))-1, 0; at >= 0 && tried < mostPlaces; at-- {
		if source[at] != '[' && source[at] != ',' {
			continue
		}
		if edited := slices.Concat(source[:at+1], items, source[at+1:]); readsAsWanted(edited) {
			return edited
		}
		tried++
	}
	return nil
}

// insertAsLines puts the steps above a step's dash, and above the comment that belongs to it.
func insertAsLines(lines [][]byte, at int, added []flow.Step) []byte {
	starts := func(i int, sign string) bool { return bytes.HasPrefix(bytes.TrimSpace(lines[i]), []byte(sign)) }
	for at > 0 && !starts(at, "-") {
		at--
	}
	indent, ending := string(lines[at][:max(0, bytes.IndexByte(lines[at], '-'))]), "\n"
	if bytes.HasSuffix(lines[0], []byte("\r\n")) {
		ending = "\r\n"
	}
	for at > 0 && starts(at-1, "#") {
		at--
	}
	var text []byte
	_, listed, _ := strings.Cut(string((&flow.Flow{Steps: added}).Text()), "steps:\n")
	for line := range strings.Lines(listed) {
		text = append(text, indent+strings.TrimSuffix(strings.TrimPrefix(line, "  "), "\n")+ending...)
	}
	return slices.Concat(bytes.Join(lines[:at], nil), text, bytes.Join(lines[at:], nil))
}
