// Package history remembers how each case went in a project's latest runs. No verdict depends on it.
package history

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/trace"
)

// FormatVersion is the version of the lines that this release writes.
const FormatVersion = 1

// Remembered is how many results of a case are kept at least.
const Remembered = 20

// Store has a file for each case, with a line for each result. Lines are appended whole, so
// runs can share it and a kill can cost no more than the last.
type Store struct{ dir string }

// Of gives a project's history.
func Of(config project.Config) Store { return Store{filepath.Join(project.OwnDir(config), "history")} }

type line struct {
	Version int    `json:"version"`
	Key     string `json:"key"`
	trace.Result
}

func (s Store) path(key string) string {
	digest := sha256.Sum256([]byte(key))
	return filepath.Join(s.dir, fmt.Sprintf("%x.jsonl", digest[:12]))
}

// read leaves out a line that was cut off. newer is set when a later release has written here.
func (s Store) read(key string) (lines []line, newer bool) {
	content, _ := os.ReadFile(s.path(key)) // a case that has never run has no file
	for text := range bytes.Lines(content) {
		var l line
		err := json.Unmarshal(text, &l)
		if newer = newer || l.Version > FormatVersion; err == nil && l.Version == FormatVersion {
			lines = append(lines, l)
		}
	}
	return lines, newer
}

// Past gives a case's latest results, the oldest first.
func (s Store) Past(key string) (past []trace.Result) {
	lines, _ := s.read(key)
	for _, l := range lines[max(0, len(lines)-Remembered):] {
		past = append(past, l.Result)
	}
	return past
}

// Add remembers a case that has ended.
func (s Store) Add(runID string, c *trace.Case) error {
	lines, newer := s.read(c.Key)
	if newer {
		return errors.New("the history was written by a newer Artemis, and was left as it is")
	}
	added := line{FormatVersion, c.Key, trace.Result{Run: runID, Platform: c.Platform, Verdict: c.Verdict(), MS: c.MS}}
	if len(lines) >= 2*Remembered {
		return project.WriteFile(s.path(c.Key), encode(append(lines[len(lines)-Remembered:], added)...))
	}
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(s.path(c.Key), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(encode(added))
	return errors.Join(err, file.Close())
}

// encode starts each line with a break, which parts it from one that was cut off.
func encode(lines ...line) (text []byte) {
	for _, l := range lines {
		encoded, _ := json.Marshal(l) // texts and numbers always encode
		text = append(append(text, '\n'), encoded...)
	}
	return text
}

// LastWasRed reports whether a case was red, on any device, in the latest run that had it.
func LastWasRed(past []trace.Result) bool {
	return slices.ContainsFunc(past, func(result trace.Result) bool {
		return result.Run == past[len(past)-1].Run && !result.Verdict.Green()
	})
}
