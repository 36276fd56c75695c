package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/artemis/artemis/internal/flow"
)

//go:embed cases/*.yaml
var caseFiles embed.FS

// testCase is a case as a tester wrote it, with what only the benchmark knows of it.
type testCase struct {
	Name   string
	Prose  string `yaml:"case"` // all that Artemis is given
	Locale string
	// Steps are the right ones, in groups under the words of the prose that ask for them.
	Steps []map[string][]any
	// Stays has the labels that open no other screen when they are tapped.
	Stays []string

	// States are JavaScript expressions that the page must make true in this order: see witness.js.
	States []string
	// Record is what the app's server must hold at the end, by its place there.
	Record map[string]string
	Break  breakage

	app       string
	reference []referenceStep
}

// referenceStep is a right step, and the offset in the prose of the words that ask for it.
type referenceStep struct {
	flow.Step
	at int
}

func (s referenceStep) isCheck() bool { return s.Action == flow.See || s.Action == flow.NotSee }

// loadCases reads the file of an app's cases.
func loadCases(file, app string) ([]*testCase, error) {
	text, err := caseFiles.ReadFile("cases/" + file + ".yaml")
	if err != nil {
		return nil, err
	}
	var cases []*testCase
	if err := yaml.UnmarshalWithOptions(text, &cases, yaml.DisallowUnknownField()); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, c := range cases {
		c.app = app
		if err := c.placeSteps(); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return cases, nil
}

// allCases gives the cases that are scored, then the long one that shows how prompts grow.
func allCases() ([]*testCase, error) {
	var all []*testCase
	for _, source := range [][2]string{{"shop", "shop"}, {"weui", "weui"}, {"verdaccio", "verdaccio"}, {"gitea", "gitea"}, {longCase, "shop"}} {
		cases, err := loadCases(source[0], source[1])
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	return all, nil
}

const longCase = "long"

func (c *testCase) placeSteps() error {
	at := 0
	for _, group := range c.Steps {
		for words, steps := range group {
			skipped := strings.Index(c.Prose[at:], words)
			if skipped < 0 {
				return fmt.Errorf("the prose does not go on with %q", words)
			}
			at += skipped
			text, err := json.Marshal(map[string]any{"steps": steps})
			if err != nil {
				return err
			}
			f, faults := flow.Parse(words, text)
			if err := faults.Err(); err != nil {
				return err
			}
			for _, step := range f.Steps {
				c.reference = append(c.reference, referenceStep{step, at})
			}
		}
	}
	return nil
}

// referenceFlow is the flow that a person would have written.
func (c *testCase) referenceFlow() *flow.Flow {
	f := &flow.Flow{Name: c.Name}
	for _, step := range c.reference {
		f.Steps = append(f.Steps, step.Step)
	}
	return f
}

// selected reports whether a name fits one of the patterns, of which none means all.
func selected(name string, patterns []string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
		fits, _ := path.Match(pattern, name) // a bad pattern fits nothing, which is reported
		return fits || strings.HasPrefix(name, pattern+"-")
	})
}
