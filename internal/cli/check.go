package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/words"
)

type checkResult struct {
	Flows     int          `json:"flows"`
	Faults    []checkFault `json:"faults"`
	Variables []string     `json:"variables"` // that a run must be given
	Sentences []string     `json:"sentences"` // the places of those that need a model once
}

type checkFault struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (p Process) checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Find the faults in flows and locks, with no device",
		Args:  needsPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			result, err := check(paths)
			faults, isFaults := errors.AsType[flow.Faults](err)
			switch {
			case asJSON && (err == nil || isFaults):
				for _, fault := range faults {
					result.Faults = append(result.Faults, checkFault{fault.File, fault.Line, fault.Message})
				}
				return errors.Join(err, p.printJSON(result))
			case err == nil:
				p.printCheck(result)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as one JSON object")
	return cmd
}

func check(paths []string) (checkResult, error) {
	result := checkResult{Faults: []checkFault{}, Variables: []string{}, Sentences: []string{}}
	config, err := configFor(paths[0])
	if err != nil {
		return result, err
	}
	flows, err := project.Load(paths)
	if err != nil {
		return result, err
	}
	var faults flow.Faults
	seen := map[*flow.Flow]bool{}
	for _, top := range flows {
		for _, need := range top.Needs() {
			if !slices.ContainsFunc(config.Env, func(v flow.Variable) bool { return v.Name == need.Name }) {
				result.Variables = append(result.Variables, need.Name)
			}
		}
		for _, f := range runner.Flows(top) {
			if seen[f] {
				continue
			}
			seen[f] = true
			l, err := project.ReadLock(f.File)
			if err != nil {
				faults = append(faults, project.LockFault(f.File, err))
				continue
			}
			for _, line := range runner.NewBook(f, l, false).Unresolved() {
				result.Sentences = append(result.Sentences, fmt.Sprintf("%s:%d", f.File, line))
			}
		}
	}
	slices.Sort(result.Variables)
	result.Flows, result.Variables = len(flows), slices.Compact(result.Variables)
	return result, faults.Err()
}

func (p Process) printCheck(result checkResult) {
	fmt.Fprintf(p.Stdout, "%s, no faults.\n", words.Count(result.Flows, "flow"))
	if len(result.Variables) > 0 {
		fmt.Fprintf(p.Stdout, "A run needs: %s\n", strings.Join(result.Variables, ", "))
	}
	if n := len(result.Sentences); n > 0 {
		places := strings.Join(result.Sentences[:min(n, 10)], ", ")
		if n > 10 {
			places += ", …"
		}
		fmt.Fprintf(p.Stdout, "%s may need a model on the first run: %s\n", words.Count(n, "sentence"), places)
	}
}
