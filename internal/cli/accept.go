package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
)

type acceptance struct {
	Process
	dir          string
	chosen       []string // FLOW or FLOW:LINE
	list, reword bool
	person       *person // nil with no terminal
}

func (p Process) acceptCommand() *cobra.Command {
	a := acceptance{Process: p}
	cmd := &cobra.Command{
		Use:     "accept [RUN_DIR] [FLOW:LINE]...",
		Short:   "Write the heals, repairs and baselines of the last run, or of one fetched from CI, into the project",
		Example: "  artemis accept --list\n  artemis accept\n  artemis accept ci-run flows/login.yaml:7",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) > 0 {
				if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
					a.dir, args = args[0], args[1:]
				}
			}
			if a.chosen = args; a.dir == "" {
				config, err := configFor(".")
				if err != nil {
					return err
				}
				if a.dir, err = review.LastRun(config); err != nil {
					return err
				}
			}
			if p.terminalWidth() > 0 {
				a.person = p.person()
			}
			return a.run(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&a.list, "list", false, "show what there is to accept, and change nothing")
	cmd.Flags().BoolVar(&a.reword, "reword", false, "also put the new words in the flows, without asking")
	return cmd
}

func (a acceptance) run(ctx context.Context) error {
	proposals, err := review.Load(a.dir)
	if err != nil {
		return err
	}
	for _, choice := range a.chosen {
		if !slices.ContainsFunc(proposals, func(p runner.Proposal) bool { return names(choice, p) }) {
			return fmt.Errorf("the run in %s proposes nothing for %s", a.dir, choice)
		}
	}
	proposals = slices.DeleteFunc(proposals, func(p runner.Proposal) bool {
		return len(a.chosen) > 0 && !slices.ContainsFunc(a.chosen, func(choice string) bool { return names(choice, p) })
	})
	if len(proposals) == 0 {
		say(a.Stdout, "The run in %s has nothing to accept.", a.dir)
	}
	var faults []error
	var accepted []review.Change
	for _, change := range review.Group(proposals) {
		say(a.Stdout, "%s\n  %s", change.Title(), strings.Join(change.Places(), ", "))
		if heal := change[0].Heal; heal != nil {
			say(a.Stdout, "  %s", heal.Why)
		} else if repair := change[0].Repair; repair != nil {
			say(a.Stdout, "  %s", strings.Join(repair.Diff(), "\n  "))
		}
		if !a.list {
			done, err := a.accept(change)
			accepted, faults = append(accepted, done), append(faults, err)
		}
	}
	a.rewordAll(ctx, slices.Concat(accepted...))
	if err := errors.Join(faults...); err != nil {
		return exit(exitUnjudged, err)
	}
	return nil
}

// splitPlace parts FLOW:LINE. The line is 0 when there is none.
func splitPlace(choice string) (file string, line int) {
	if at := strings.LastIndex(choice, ":"); at >= 0 {
		if line, err := strconv.Atoi(choice[at+1:]); err == nil && line > 0 {
			return choice[:at], line
		}
	}
	return choice, 0
}

func hasLine(choice string) bool {
	_, line := splitPlace(choice)
	return line > 0
}

func names(choice string, p runner.Proposal) bool {
	file, line := splitPlace(choice)
	if line > 0 && line != p.Line {
		return false
	}
	a, errA := filepath.Abs(file)
	b, errB := filepath.Abs(p.File)
	return errA == nil && errB == nil && a == b
}

func (a acceptance) accept(change review.Change) (done review.Change, err error) {
	for _, p := range change {
		named := slices.ContainsFunc(a.chosen, func(choice string) bool { return hasLine(choice) && names(choice, p) })
		if doubt := change.Doubt(); doubt != "" && !named {
			say(a.Stdout, "  Left as it is, since %s. To take it: artemis accept %s %s:%d", doubt, a.dir, p.File, p.Line)
		} else if refusal := review.Accept(a.dir, p); refusal != nil {
			err = errors.Join(err, fmt.Errorf("%s:%d was not accepted: %w", p.File, p.Line, refusal))
		} else {
			done = append(done, p)
		}
	}
	if len(done) > 0 {
		say(a.Stdout, "  Accepted.")
	}
	return done, err
}

// rewordAll goes backwards, since changing a step's words renumbers the later ones that shared them.
func (a acceptance) rewordAll(ctx context.Context, accepted []runner.Proposal) {
	slices.SortStableFunc(accepted, func(x, y runner.Proposal) int { return y.Nth - x.Nth })
	agreed, offered := map[string]bool{}, false
	for _, p := range accepted {
		rewording, err := review.Reword(p)
		if err != nil {
			say(a.Stdout, "%s:%d keeps its words: %s.", p.File, p.Line, err)
		}
		if rewording == nil {
			continue
		}
		question := fmt.Sprintf("Change %q to %q in the flows too?", rewording.Old, rewording.New)
		if _, asked := agreed[question]; !asked {
			agreed[question] = a.reword || a.confirm(ctx, question)
		}
		if !agreed[question] {
			offered = offered || a.person == nil
		} else if err := rewording.Apply(); err != nil {
			say(a.Stdout, "%s:%d keeps its words: %s.", p.File, p.Line, err)
		} else {
			say(a.Stdout, "%s:%d now says %q.", p.File, p.Line, rewording.New)
		}
	}
	if offered {
		say(a.Stdout, "The flows keep their words, and pass by their locks. To change the words too: artemis accept --reword %s",
			strings.Join(append([]string{a.dir}, a.chosen...), " "))
	}
}

func (a acceptance) confirm(ctx context.Context, question string) bool {
	if a.person == nil || ctx.Err() != nil {
		return false
	}
	agreed, _ := a.person.Approve(ctx, question, nil) // an interruption is no
	return agreed
}
