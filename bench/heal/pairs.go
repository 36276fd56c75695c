package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// versionPair is one element in two releases of an app.
type versionPair struct {
	ID         string
	OldLocator string `json:"old_locator_on_new"`
	Old, New   side
}

type side struct {
	File    string
	Element *struct{ Class, Bounds string }
}

func (s side) is(e *screen.Element) bool {
	return screen.FormatBounds(e.Bounds) == s.Element.Bounds && strings.HasSuffix(s.Element.Class, e.Class)
}

// open reads its screen and finds its element, which is nil when it is labelled absent.
func (s side) open(folder string) (*screen.Snapshot, *screen.Element, error) {
	tree, err := readTree(filepath.Join(folder, s.File))
	if err != nil {
		return nil, nil, err
	}
	snapshot := screen.New(tree)
	if s.Element == nil {
		return snapshot, nil, nil
	}
	for _, e := range snapshot.Elements {
		if s.is(e) {
			return snapshot, e, nil
		}
	}
	return nil, nil, fmt.Errorf("%s has no %s at %s", s.File, s.Element.Class, s.Element.Bounds)
}

const (
	strict        = "strict: the labelled node"
	lenient       = "lenient: the same control"
	brokenStrict  = "old locator broke, strict"
	brokenLenient = "old locator broke, lenient"
	cutOut        = "target cut out (right is no heal)"
)

func (b bench) pairs() error {
	lists, err := filepath.Glob(filepath.Join(b.corpus, "healing", "*", "pairs.jsonl"))
	if err != nil {
		return err
	}
	t := newTable(strict, lenient, brokenStrict, brokenLenient, cutOut)
	for _, list := range lists {
		data, err := os.ReadFile(list)
		if err != nil {
			return err
		}
		for line := range bytes.Lines(data) {
			var p versionPair
			if err := json.Unmarshal(line, &p); err != nil {
				return fmt.Errorf("%s: %w", list, err)
			}
			if err := b.scorePair(t, filepath.Dir(list), p); err != nil {
				return err
			}
		}
	}
	return t.print(b.out, "Real version pairs")
}

func (b bench) scorePair(t *table, folder string, p versionPair) error {
	old, target, err := p.Old.open(folder)
	if err != nil {
		return err
	}
	now, truth, err := p.New.open(folder)
	if err != nil {
		return err
	}
	answers, err := try(old, target, now)
	if err != nil {
		return err
	}
	var exact, loose func(*screen.Element) bool
	if truth != nil {
		exact, loose = p.New.is, func(e *screen.Element) bool { return p.New.is(e) || e.Control() == truth.Control() }
	}
	b.miss(p.ID, t.add(strict, answers, exact), target, answers.ours)
	t.add(lenient, answers, loose)
	if p.OldLocator != "correct" {
		t.add(brokenStrict, answers, exact)
		t.add(brokenLenient, answers, loose)
	}
	if truth == nil {
		return nil
	}
	cut := newMutant(now, truth.Control(), nil)
	cut.remove(cut.target)
	if answers, err = try(old, target, screen.New(cut.tree)); err != nil {
		return err
	}
	b.miss(p.ID+" cut out", t.add(cutOut, answers, nil), target, answers.ours)
	return nil
}
