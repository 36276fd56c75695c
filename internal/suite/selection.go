package suite

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/history"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/words"
)

// QuarantineTag marks a flow whose verdict is shown and does not count.
const QuarantineTag = "quarantined"

// Selection narrows the flows of a run. What is set must all hold.
type Selection struct {
	Tags       []string // any of them
	SkipTags   []string // none of them
	Names      []string // any of them is part of the case's name
	Platform   string   // the flow can run on it
	LastFailed bool
	Changed    string // a git revision or range, or two builds
	// AllowEmpty makes it no error that the change touches no case.
	AllowEmpty bool
}

// selected is a flow with one of its rows of data.
type selected struct {
	flow *flow.Flow
	row  []flow.Variable
	name string
	// key is the same for the case on every machine: its file within the project, and its row.
	key string
}

func (p *Plan) casesOf(f *flow.Flow) []selected {
	c := selected{flow: f, name: f.Name, key: p.inProject(f.File)}
	if f.Task != "" && f.Name == f.Task {
		c.name, _ = flow.HidePasswords(f.Name)
	}
	if len(f.Data) == 0 {
		return []selected{c}
	}
	var cases []selected
	for i, row := range f.Data {
		cases = append(cases, selected{f, row, fmt.Sprintf("%s [row %d]", c.name, i+1), fmt.Sprintf("%s#%d", c.key, i+1)})
	}
	return cases
}

// inProject gives a file's path from the project's folder, with slashes.
func (p *Plan) inProject(path string) string { return project.PathFrom(p.Config.Dir, path) }

func hasTag(f *flow.Flow, tags ...string) bool {
	return slices.ContainsFunc(f.Tags, func(tag string) bool {
		return slices.ContainsFunc(tags, func(wanted string) bool { return words.Same(tag, wanted) })
	})
}

// selectCases splits before it asks the history, so that each case has one shard on every machine.
func (p *Plan) selectCases(flows []*flow.Flow) ([]selected, error) {
	if p.setUp != nil && len(flows) > 1 {
		flows = slices.DeleteFunc(flows, p.isSetUp)
	}
	cases, err := p.choose(flows)
	if err != nil {
		return nil, err
	}
	if cases, err = p.takeShard(cases); err != nil {
		return nil, err
	}
	if cases, err = p.changed(flows, cases); err != nil {
		return nil, err
	}
	return p.lastFailed(cases)
}

// choose gives the cases that the selection asks for, whatever this machine's history.
func (p *Plan) choose(flows []*flow.Flow) (cases []selected, err error) {
	s := p.Select
	if s.Platform != "" && !slices.Contains(flow.Platforms, s.Platform) {
		return nil, fmt.Errorf("--platform takes %s, not %q", strings.Join(flow.Platforms, ", "), s.Platform)
	}
	// A mistyped tag would leave its cases out in silence.
	for _, tag := range s.Tags {
		if !slices.ContainsFunc(flows, func(f *flow.Flow) bool { return hasTag(f, tag) }) {
			return nil, unknownTag(tag, flows)
		}
	}
	for _, f := range flows {
		if len(s.Tags) > 0 && !hasTag(f, s.Tags...) || hasTag(f, s.SkipTags...) || s.Platform != "" && !p.mayRunOn(f, s.Platform) {
			continue
		}
		for _, c := range p.casesOf(f) {
			if len(s.Names) == 0 || slices.ContainsFunc(s.Names, func(part string) bool { return strings.Contains(words.Key(c.name), words.Key(part)) }) {
				cases = append(cases, c)
			}
		}
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("none of the %d flows fits the selection", len(flows))
	}
	return cases, nil
}

func unknownTag(tag string, flows []*flow.Flow) error {
	var tags []string
	for _, f := range flows {
		tags = append(tags, f.Tags...)
	}
	if meant := words.Nearest(tag, tags); meant != "" {
		return fmt.Errorf("no flow has the tag %q. Did you mean %q?", tag, meant) //nolint:revive // a question
	}
	return fmt.Errorf("no flow has the tag %q", tag)
}

// mayRunOn reports whether the app that a flow names could be for a platform.
func (p *Plan) mayRunOn(f *flow.Flow, platform string) bool {
	app := f.App
	if len(app) == 0 {
		app = p.Config.App
	}
	if len(app) == 0 || app[platform] != "" || strings.Contains(app[""], "${") {
		return true
	}
	_, err := NewDestination(app, platform)
	return err == nil
}

func (p *Plan) lastFailed(cases []selected) ([]selected, error) {
	if !p.Select.LastFailed {
		return cases, nil
	}
	past := history.Of(p.Config)
	if cases = slices.DeleteFunc(cases, func(c selected) bool { return !history.LastWasRed(past.Past(c.key)) }); len(cases) == 0 && p.shard == nil {
		return nil, errors.New("none of these cases failed when it last ran here")
	}
	return cases, nil
}
