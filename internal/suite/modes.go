package suite

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// explorationsDir is the part of a run's folder that has a folder for each exploration task.
const explorationsDir = "explorations"

// modeOf gives the first of the project's rules for one of a flow's tags.
func (p *Plan) modeOf(f *flow.Flow) project.ModeRule {
	for _, rule := range p.Config.Modes {
		if hasTag(f, rule.Tag) {
			return rule
		}
	}
	return project.ModeRule{Mode: project.Guided}
}

// checkMode refuses a flow of which some part would not be run in its mode.
func (p *Plan) checkMode(f *flow.Flow) error {
	mode := p.modeOf(f)
	for _, rule := range p.Config.Modes {
		if hasTag(f, rule.Tag) && rule.Mode != mode.Mode {
			return fmt.Errorf("the tag %q asks for the mode %s, and %q for %s: keep one of them", mode.Tag, mode.Mode, rule.Tag, rule.Mode)
		}
	}
	if mode.Mode == project.Exploring && (len(f.Data)+len(f.Assert)+len(f.After) > 0 || isOnlyTask(f) && len(f.Before) > 0) {
		return fmt.Errorf("the tag %q makes this an exploration, which takes a task and steps to start from, and no data, assert or hooks", mode.Tag)
	}
	return nil
}

func isOnlyTask(f *flow.Flow) bool {
	return len(f.Steps) == 1 && f.Task != "" && (f.Steps[0].Arg == f.Task || words.Same(f.Steps[0].Said, f.Task))
}

var roams = words.NewPhrases("explore,crawl,探索,遍历")

// explore runs a job as an exploration in a folder of its own, and gives it one step in the run.
func (r *running) explore(ctx context.Context, w *worker, j *job, c readied) {
	_ = w.devices.Close() // the exploration opens the device anew, and meets any fault of it
	mode := r.modeOf(j.flow)
	options, asked := r.Options, ExploreOptions{Reset: j.flow.Reset}
	asked.Crawl = explore.Options{Actions: mode.Actions, Screens: mode.Screens, Time: mode.Time, Seed: 1}
	options.Device, options.Pool, options.Workers, options.Given = w.device, nil, 1, r.givenTo(w)
	options.Overseer, options.Repair = nil, false
	options.Out = filepath.Join(r.dir, explorationsDir, fmt.Sprint(j.record.Case().Number, "-", project.Stem(r.secrets.Mask(j.name))))
	options.Config.Secrets = slices.Concat(options.Config.Secrets, j.flow.Secrets)
	options.Config.Allow = slices.Concat(options.Config.Allow, j.flow.Allow)
	options.Config.Env = slices.Concat(options.Config.Env, j.flow.Env)
	if len(j.flow.App) > 0 {
		options.Config.App = c.where.App
	}
	if !isOnlyTask(c.flow) {
		asked.SetUp = j.flow.File
	}
	goal, _ := flow.HidePasswords(j.flow.Task)
	if expanded, err := c.variables.Expand(goal); err == nil {
		goal = r.secrets.Mask(expanded)
	}
	if !roams.Start(words.Spell(goal)) {
		asked.Crawl.Goal = goal
	}

	step, began := trace.Step{File: j.flow.File, Line: 1, Text: "explore"}, time.Now()
	j.record.Starting(step)
	explored, err := Explore(ctx, options, asked)
	if explored == nil {
		j.giveUp("", errors.Join(errors.New("the exploration could not begin"), err))
		return
	}
	step.MS = time.Since(began).Milliseconds()
	j.record.Step(judgeExploration(step, explored, err))
	j.record.End()
}

// judgeExploration does not pass one that had a goal and did not reach it.
func judgeExploration(step trace.Step, x *Explored, unstored error) trace.Step {
	step.Verdict = x.Verdict()
	step.Notes = []string{fmt.Sprintf("%d screens in %d actions. See %s", len(x.Screens), x.Actions, filepath.Join(x.Folder.Dir, report.PageName))}
	for _, finding := range x.Findings {
		line := fmt.Sprintf("%s (%s): %s", finding.Kind, finding.Standing, finding.Message)
		if finding.Flow != "" {
			line += " " + filepath.Join(x.Folder.Dir, filepath.FromSlash(finding.Flow))
		}
		step.Notes = append(step.Notes, line)
	}
	switch {
	case step.Verdict == trace.Failed:
		step.Message, step.Blame = "The exploration found a fault. "+x.Findings[0].Message, trace.App
	case !step.Verdict.Green():
		step.Message = x.Why
	case unstored != nil:
		step.Verdict, step.Message = trace.Error, words.Sentence(unstored.Error())
	case x.Goal != "" && x.Stopped != trace.Arrived:
		step.Verdict, step.Message = trace.Review, "The exploration did not reach its goal. "+x.Why
	}
	return step
}
