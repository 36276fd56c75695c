package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// An answer names this many cases that need attention; the report has the rest.
const mostCasesShown = 20

type runInput struct {
	launchInput
	Paths []string `json:"paths,omitempty" jsonschema:"flows or folders of them, from the project's root; by default flows"`
}

type failureInput struct {
	Case int    `json:"case,omitempty" jsonschema:"the case's number; by default the first that is red"`
	Run  string `json:"run,omitempty" jsonschema:"a run's folder; by default the latest"`
}

func (s *server) addRunTools(protocol *sdk.Server) {
	addTool(s, protocol, &sdk.Tool{Name: "run", Description: "Run saved flows and give their verdicts. This closes the app that launch opened."}, s.run)
	addTool(s, protocol, &sdk.Tool{
		Name: "failure", Description: "Read why a case of a run is red: the steps that led there, the engine's log, and the screen with its picture.",
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
	}, s.failure)
}

func (s *server) run(ctx context.Context, in runInput) (answer, error) {
	options, err := s.optionsFor(in.launchInput)
	if err != nil {
		return answer{}, err
	}
	if len(in.Paths) == 0 {
		in.Paths = []string{flowsFolder}
	}
	for _, named := range in.Paths {
		path, err := s.inProject(named)
		if err != nil {
			return answer{}, err
		}
		options.Paths = append(options.Paths, path)
	}
	plan, err := suite.Prepare(options)
	if err != nil {
		return answer{}, err
	}
	if err := s.letGo(); err != nil {
		return answer{}, err
	}
	folder := plan.NewFolder()
	run, err := plan.Run(ctx, folder)
	if run == nil {
		return answer{}, err
	}
	s.lastRun = folder.Dir
	verdict := suite.Verdict(run, err)
	notable := slices.DeleteFunc(slices.Clone(run.Cases), func(c *trace.Case) bool { return c.Verdict() == trace.Passed })
	slices.SortStableFunc(notable, func(a, b *trace.Case) int { return b.Verdict().ExitCode() - a.Verdict().ExitCode() })
	lines := []string{strings.TrimSpace(fmt.Sprintf("%s: %d of %d cases passed. %s", verdict, len(run.Cases)-len(notable), run.Planned, run.Message()))}
	if err != nil {
		lines = append(lines, err.Error())
	}
	for _, c := range notable[:min(len(notable), mostCasesShown)] {
		lines = append(lines, describeCase(c))
	}
	lines = append(append(lines, plan.Advice(folder)...), "Report: "+filepath.Join(folder.Dir, report.PageName))
	return answer{text: strings.Join(lines, "\n"), red: !verdict.Green()}, nil
}

func describeCase(c *trace.Case) string {
	heading := fmt.Sprintf("Case %d, %q: %s", c.Number, c.Name, c.Verdict())
	if failure := c.Failure(); failure != nil {
		return heading + "\n" + report.Brief(failure)
	}
	return heading + "\n" + c.Message()
}

func (s *server) failure(_ context.Context, in failureInput) (a answer, err error) {
	dir := s.lastRun
	if in.Run != "" {
		dir, err = s.inProject(in.Run)
	} else if dir == "" {
		dir, err = review.LastRun(s.options.Config)
	}
	if err != nil {
		return a, err
	}
	run, err := trace.ReadOutlines(dir)
	if err != nil {
		return a, err
	}
	at := slices.IndexFunc(run.Cases, func(c *trace.Case) bool { return c.Failure() != nil && (in.Case == 0 || c.Number == in.Case) })
	if at < 0 {
		return a, errors.New(strings.TrimSpace("That run has no such red case. " + run.Message()))
	}
	c, err := run.Whole(run.Cases[at])
	if err != nil {
		return a, err
	}
	failure := c.Failure()
	const stepsBefore = 5
	upTo := slices.Index(c.Steps, failure)
	lines := []string{fmt.Sprintf("Case %d, %q: %s", c.Number, c.Name, c.Verdict())}
	for _, step := range c.Steps[max(0, upTo-stepsBefore) : upTo+1] {
		lines = append(lines, report.Brief(step))
	}
	a.text = strings.Join(slices.Concat(lines, []string{"Log:"}, failure.Log, []string{"Screen: " + failure.Screen}, failure.Listing), "\n")
	if folder, err := os.OpenRoot(dir); err == nil {
		defer folder.Close()
		a.picture, _ = folder.ReadFile(cmp.Or(failure.After, failure.Before)) // one that could not be cleared of secrets is absent
	}
	return a, nil
}
