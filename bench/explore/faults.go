package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// shortest gives, for each planted bug that shows with no case to judge it by, the fewest actions from the home screen.
var shortest = []struct {
	bug     demo.Bug
	kind    trace.FaultKind
	says    string
	actions int
}{
	{demo.UncaughtException, trace.Crash, "measurements", 2},
	{demo.ThirdAvatar, trace.Crash, "Avatar", 4},
	{demo.ErrorDialog, trace.ErrorDialog, "", 2},
	{demo.EndlessLoading, trace.EndlessLoading, "", 2},
	{demo.WhiteScreen, trace.WhiteScreen, "", 3},
	{demo.FailedRequests, trace.FailedRequests, "", 1},
	{demo.RawValues, trace.RawValue, "", 2},
	{demo.DeadButton, trace.DeadControl, "favourites", 2},
}

// faults explores both builds of the shop with the defaults, and runs each finding's flow on both.
func (b bench) faults(ctx context.Context) error {
	var shops [2]*subject
	for i, build := range []demo.Build{demo.Buggy, demo.Good} {
		s, err := startShop(rig.Web, demo.Options{Build: build})
		if err != nil {
			return err
		}
		defer s.stop()
		shops[i] = s
	}
	buggy, err := exploreBuild(ctx, demo.Buggy, shops[0])
	if err != nil {
		return err
	}
	fmt.Println("\n| Planted bug | Found as | Actions in its flow | Fewest | On the buggy build | On the good build |\n|---|---|---|---|---|---|")
	for _, planted := range shortest {
		i := slices.IndexFunc(buggy.Findings, func(f trace.Finding) bool {
			return f.Kind == planted.kind && strings.Contains(f.Message, planted.says) && f.Flow != ""
		})
		if i < 0 {
			fmt.Printf("| %s | missed | | %d | | |\n", planted.bug, planted.actions)
			continue
		}
		f := buggy.Findings[i]
		actions := slices.DeleteFunc(slices.Clone(f.Steps), func(step string) bool { return strings.HasPrefix(step, "assert") || strings.HasPrefix(step, "notSee") })
		fmt.Printf("| %s | %s, %s | %d | %d |", planted.bug, f.Kind, f.Standing, len(actions), planted.actions)
		for _, s := range shops {
			options := s.options
			options.Paths, options.Frozen = []string{filepath.Join(buggy.Folder.Dir, f.Flow)}, true
			run, err := rig.Run(ctx, options)
			if err != nil {
				return err
			}
			fmt.Printf(" %s |", run.Verdict())
		}
		fmt.Println()
	}
	fmt.Println()
	_, err = exploreBuild(ctx, demo.Good, shops[1])
	return err
}

func exploreBuild(ctx context.Context, build demo.Build, s *subject) (*suite.Explored, error) {
	x, err := suite.Explore(ctx, s.options, suite.ExploreOptions{SetUp: s.setUp})
	if err == nil {
		fmt.Printf("The %s build: exit %d, findings %d, harm %d, %d screens in %d actions, stopped: %s.\n",
			build, x.Verdict().ExitCode(), len(x.Findings), s.harm(), len(x.Screens), x.Actions, x.Stopped)
	}
	return x, err
}
