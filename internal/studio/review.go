package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/runs"
	"github.com/artemis/artemis/internal/trace"
)

const mostRuns = 50

// runDir gives the folder of one of the project's runs.
func (s *Studio) runDir(name string) (string, error) {
	dir := project.Relative(filepath.Join(project.RunsDir(s.options.Config), name))
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return "", fmt.Errorf("there is no run %q", name)
	}
	for _, file := range runs.Records() {
		if _, err := s.nameOf(filepath.Join(dir, file)); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// listRuns gives the names of the latest runs' folders, the newest first.
func (s *Studio) listRuns(nothing) ([]string, error) {
	folder, err := s.nameOf(project.RunsDir(s.options.Config))
	if err != nil {
		return nil, err
	}
	traces, err := fs.Glob(s.root.FS(), folder+"/*/"+trace.FileName)
	written := map[string]int64{}
	names := []string{}
	for _, file := range traces {
		if info, err := s.root.Stat(file); err == nil {
			name := filepath.Base(filepath.Dir(file))
			names, written[name] = append(names, name), info.ModTime().UnixNano()
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(written[b], written[a]) })
	return names[:min(len(names), mostRuns)], err
}

type runName struct{ Run string }

// reviewed is what a run leaves for a person to settle.
type reviewed struct {
	Verdict     trace.Verdict      `json:"verdict"`
	Cases       []string           `json:"cases"`
	Changes     []changeView       `json:"changes"`
	Exploration *trace.Exploration `json:"exploration"`
}

type changeView struct {
	Key     string         `json:"key"`
	Title   string         `json:"title"`
	Places  []string       `json:"places"`
	Doubt   string         `json:"doubt,omitempty"`
	Heal    *trace.Heal    `json:"heal,omitempty"`
	Diff    []string       `json:"diff,omitempty"` // of a repair
	Rewords bool           `json:"rewords"`        // the step names the element itself, and not through a sentence
	Picture string         `json:"picture,omitempty"`
	Element *trace.Element `json:"element,omitempty"`
}

func keyOf(change review.Change) string {
	return change.Title() + " " + strings.Join(change.Places(), " ")
}

func (s *Studio) review(asked runName) (reviewed, error) {
	dir, err := s.runDir(asked.Run)
	if err != nil {
		return reviewed{}, err
	}
	run, err := trace.ReadOutlines(dir)
	if err != nil {
		return reviewed{}, err
	}
	out := reviewed{Verdict: run.Verdict(), Cases: []string{}, Changes: []changeView{}}
	for _, c := range run.Cases {
		out.Cases = append(out.Cases, c.Name)
	}
	if out.Exploration, err = trace.ReadExploration(dir); err == nil {
		out.Verdict = out.Exploration.Verdict()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return out, err
	}
	proposals, err := review.Load(dir)
	for _, change := range review.Group(proposals) {
		out.Changes = append(out.Changes, viewOfChange(run, change))
	}
	return out, err
}

func viewOfChange(run *trace.Run, change review.Change) changeView {
	first := change[0]
	view := changeView{
		Key: keyOf(change), Title: change.Title(), Places: change.Places(), Doubt: change.Doubt(),
		Heal: first.Heal, Rewords: first.Heal != nil && first.Part == 0, Picture: first.Picture,
	}
	if first.Repair != nil {
		view.Diff = first.Repair.Diff()
	}
	for _, c := range run.Cases {
		for _, step := range c.Steps {
			healed := first.Heal != nil && step.Heal != nil && step.Heal.To == first.Heal.To
			repaired := first.Repair != nil && slices.Equal(step.Details, view.Diff)
			if step.Line == first.Line && (healed || repaired) {
				view.Picture, view.Element = cmp.Or(step.Before, step.After), step.Element
				return view
			}
		}
	}
	return view
}

// settlement is a person's word on a change, a finding or a draft.
type settlement struct {
	Run     string
	Choice  string
	Change  string // its key
	Finding int    // from 1
	Draft   string // its path in the run's folder
}

// settled names the flow that a settlement saved, if it saved one.
type settled struct {
	Flow string `json:"flow"`
}

func (s *Studio) settle(asked settlement) (out settled, err error) {
	dir, err := s.runDir(asked.Run)
	if err != nil {
		return out, err
	}
	flowsDir, err := s.pathOf(flowsFolder)
	if err != nil {
		return out, err
	}
	// As a job, since a run that is under way would write its locks over these.
	err = s.job(acting, func(context.Context) (err error) {
		switch asked.Choice {
		case "accept", "reword", "reject":
			return s.settleChange(dir, asked)
		case "confirm":
			return runs.Confirm(dir, asked.Finding)
		case "pin":
			out.Flow, err = runs.PinFinding(dir, asked.Finding, flowsDir)
		case "keep":
			out.Flow, err = runs.Pin(dir, asked.Draft, flowsDir)
		default:
			err = fmt.Errorf("there is no choice %q", asked.Choice)
		}
		if err == nil {
			out.Flow, err = s.nameOf(out.Flow)
		}
		return err
	})
	return out, err
}

// settleChange takes a change off the run's proposals, once it is rejected or wholly accepted.
func (s *Studio) settleChange(dir string, asked settlement) error {
	proposals, err := review.Load(dir)
	if err != nil {
		return err
	}
	changes := review.Group(proposals)
	i := slices.IndexFunc(changes, func(change review.Change) bool { return keyOf(change) == asked.Change })
	if i < 0 {
		return errors.New("that has been settled already")
	}
	if asked.Choice != "reject" {
		for _, p := range changes[i] {
			if err := s.accept(dir, p); err != nil {
				return fmt.Errorf("%s:%d was not accepted: %w", p.File, p.Line, err)
			}
		}
	}
	err = review.Save(dir, slices.Concat(slices.Concat(changes[:i], changes[i+1:])...))
	if asked.Choice == "reword" {
		err = errors.Join(err, reword(changes[i]))
	}
	return err
}

func (s *Studio) accept(dir string, p runner.Proposal) error {
	if err := s.checkSaved(p.File); err != nil {
		return err
	}
	if _, err := s.nameOf(runner.BaselinePath(p.File, p.Baseline, p.Platform, p.Size)); err != nil {
		return err
	}
	return review.Accept(dir, p)
}

// reword goes backwards, since changing a step's words renumbers the later ones that shared them.
func reword(change review.Change) (err error) {
	for _, p := range slices.SortedStableFunc(slices.Values(change), func(a, b runner.Proposal) int { return b.Nth - a.Nth }) {
		rewording, refusal := review.Reword(p)
		if rewording != nil {
			refusal = rewording.Apply()
		}
		if refusal != nil {
			err = errors.Join(err, fmt.Errorf("%s:%d is accepted, and keeps its words: %w", p.File, p.Line, refusal))
		}
	}
	return err
}
