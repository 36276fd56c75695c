package lock

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Parse reads a lock. One from a newer release is refused, so that it is never damaged.
func Parse(text []byte) (*Lock, error) {
	var l Lock
	err := json.Unmarshal(text, &l)
	if err != nil {
		// A newer format may not fit, and still tells its version.
		var header struct{ Version int }
		if json.Unmarshal(text, &header) != nil {
			if bytes.Contains(text, []byte("\n<<<<<<< ")) {
				return nil, errors.New("it holds a merge conflict")
			}
			return nil, fmt.Errorf("it is damaged: %w", err)
		}
		l.Version = header.Version
	}
	switch {
	case l.Version > FormatVersion:
		return nil, fmt.Errorf("%w: it has format %d, and this one reads up to %d", ErrNewer, l.Version, FormatVersion)
	case l.Version < 1:
		return nil, errors.New("it is not an Artemis lock")
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case slices.ContainsFunc(l.Steps, (*Slot).lacksStep):
		return nil, errors.New("it is damaged: a step is empty")
	case len(l.Steps) > MaxSteps+1: // the launch has a slot too
		return nil, fmt.Errorf("it has more than %d steps", MaxSteps)
	}
	return &l, nil
}

func (s *Slot) lacksStep() bool {
	return s == nil || slices.ContainsFunc(slices.Collect(maps.Values(s.Entries)), (*Entry).lacksStep)
}

func (e *Entry) lacksStep() bool {
	return e != nil && slices.ContainsFunc(e.Resolved, func(r Resolved) bool { return r.Step.Action == "" || r.Entry.lacksStep() })
}

// ErrNewer is wrapped by the error for a lock that a newer release wrote.
var ErrNewer = errors.New("it was written by a newer Artemis")

// Text writes the lock as JSON with one element to a line, so that a change shows as one in a diff.
func (l *Lock) Text() ([]byte, error) {
	l.Version = FormatVersion
	var indented bytes.Buffer
	encoder := json.NewEncoder(&indented)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(l); err != nil {
		return nil, err
	}
	return joinFlatObjects(bytes.Split(indented.Bytes(), []byte("\n"))), nil
}

// joinFlatObjects puts each object or list that holds no object or list on one line.
func joinFlatObjects(lines [][]byte) []byte {
	opens := func(line []byte) bool {
		return bytes.HasSuffix(line, []byte("{")) || bytes.HasSuffix(line, []byte("["))
	}
	closes := func(line []byte) bool { return bytes.IndexAny(bytes.TrimSpace(line), "}]") == 0 }
	var out [][]byte
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if opens(line) {
			rest := lines[i+1:]
			if end := slices.IndexFunc(rest, func(l []byte) bool { return opens(l) || closes(l) }); closes(rest[end]) {
				var members [][]byte
				for _, member := range rest[:end] {
					members = append(members, bytes.TrimSpace(member))
				}
				line = slices.Concat(line, bytes.Join(members, []byte(" ")), bytes.TrimSpace(rest[end]))
				i += end + 1
			}
		}
		out = append(out, line)
	}
	return bytes.Join(out, []byte("\n"))
}
