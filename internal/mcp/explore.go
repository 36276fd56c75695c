package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// A client waits for its answer, so a crawl is shorter than at the command line.
const defaultActions = 100

type exploreInput struct {
	launchInput
	Actions int    `json:"actions,omitempty" jsonschema:"the budget of actions; 100 by default"`
	SetUp   string `json:"setup,omitempty" jsonschema:"a flow to run after each launch, such as one that signs in"`
}

type mapInput struct {
	Screen   string `json:"screen,omitempty" jsonschema:"one screen's name or id, to list its controls"`
	App      string `json:"app,omitempty" jsonschema:"needed only when the project has several maps"`
	Platform string `json:"platform,omitempty"`
}

func (s *server) addExploreTools(protocol *sdk.Server) {
	addTool(s, protocol, &sdk.Tool{
		Name: "explore", Description: "Crawl the app for crashes and other faults, without paying, deleting or sending. Each that it reproduces comes with a flow. This closes the app that launch opened.",
	}, s.explore)
	addTool(s, protocol, &sdk.Tool{
		Name: "map", Description: "Show the app's known screens and the routes between them, from earlier explorations and runs.",
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
	}, s.showMap)
}

func (s *server) explore(ctx context.Context, in exploreInput) (answer, error) {
	options, err := s.optionsFor(in.launchInput)
	asked := suite.ExploreOptions{Crawl: explore.Options{
		Actions: cmp.Or(max(in.Actions, 0), defaultActions), Screens: explore.DefaultScreens, Time: explore.DefaultTime, Seed: 1,
	}}
	if err == nil && in.SetUp != "" {
		asked.SetUp, err = s.inProject(in.SetUp)
	}
	if err := errors.Join(err, s.letGo()); err != nil {
		return answer{}, err
	}
	explored, err := suite.Explore(ctx, options, asked)
	if explored == nil {
		return answer{}, err
	}
	s.lastRun = explored.Folder.Dir
	var text strings.Builder
	report.NewCrawl(&text, report.Options{Width: 200}).Ended(explored.Exploration, explored.Folder.Dir)
	if err != nil {
		return answer{}, fmt.Errorf("%s%w", text.String(), err)
	}
	return answer{text: strings.TrimSpace(text.String()), red: explored.Verdict() != trace.Passed}, nil
}

func (s *server) showMap(_ context.Context, in mapInput) (answer, error) {
	opened, err := suite.OpenMap(s.options.Config, in.App, in.Platform)
	if err != nil {
		return answer{}, err
	}
	defer opened.Close()
	graph, err := opened.Load("")
	if err != nil {
		return answer{}, err
	}
	if in.Screen != "" {
		one, err := suite.FindScreen(graph, in.Screen)
		if err != nil {
			return answer{}, err
		}
		outline := graph.OutlineOf(one)
		return answer{text: fmt.Sprintf("%s\nControls:\n%s", outline.Text(), strings.Join(outline.Controls, "\n"))}, nil
	}
	var screens []string
	for _, one := range graph.Outline().Screens {
		screens = append(screens, one.Text())
	}
	return answer{text: strings.Join(screens, "\n")}, nil
}
