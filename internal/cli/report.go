package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runs"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

type reporting struct {
	Process
	out, zip, allure string
	noOpen, exitCode bool
}

func (p Process) reportCommand() *cobra.Command {
	r := reporting{Process: p}
	cmd := &cobra.Command{
		Use:     "report [RUN_DIR]...",
		Short:   "Open the report of the last run or of another, merge several runs into one, or zip one",
		Example: "  artemis report\n  artemis report shard-1 shard-2 --out merged --exit-code\n  artemis report --zip run.zip",
		RunE:    func(_ *cobra.Command, paths []string) error { return r.run(paths) },
	}
	cmd.Flags().StringVar(&r.out, "out", "", "the folder for the merged run (default: under .artemis/runs)")
	cmd.Flags().StringVar(&r.zip, "zip", "", "pack the run into this .zip file")
	cmd.Flags().StringVar(&r.allure, "allure", "", allureHelp)
	cmd.Flags().BoolVar(&r.noOpen, "no-open", false, "only print where the report is")
	cmd.Flags().BoolVar(&r.exitCode, "exit-code", false, "exit as the run did: 1 if it failed, 3 if it could not be judged")
	return cmd
}

func (r reporting) run(paths []string) error {
	if r.zip != "" && filepath.Ext(r.zip) != ".zip" {
		return fmt.Errorf("--zip takes the name of a .zip file to write, not %q", r.zip)
	}
	dir, run, err := r.gather(paths)
	if err != nil {
		return err
	}
	verdict, result := run.Verdict(), filepath.Join(dir, report.PageName)
	if explored, err := trace.ReadExploration(dir); err == nil {
		verdict = explored.Verdict()
	}
	if err := r.publish(run, dir, r.allure); err != nil {
		return err
	}
	if r.zip != "" {
		if err := writeZip(r.zip, dir); err != nil {
			return fmt.Errorf("cannot write %s: %w", r.zip, err)
		}
		result = r.zip
	}
	fmt.Fprintf(r.Stderr, "%s: %s\n", words.Count(len(run.Cases), "case"), verdict)
	fmt.Fprintln(r.Stdout, result)
	if r.Stdin != nil && !r.noOpen && r.zip == "" {
		r.tellIfNotOpened(browser.OpenFile(result))
	}
	if r.exitCode {
		return exit(verdict.ExitCode(), nil)
	}
	return nil
}

// gather gives the one run that the paths name, or that they have been merged into.
func (r reporting) gather(paths []string) (string, *trace.Run, error) {
	config, err := configFor(".")
	if err != nil {
		return "", nil, err
	}
	if len(paths) == 0 {
		last, err := review.LastRun(config)
		if err != nil {
			return "", nil, err
		}
		paths = []string{last}
	}
	dirs, err := runs.Find(paths)
	if err != nil {
		return "", nil, err
	}
	if len(dirs) == 1 && r.out == "" {
		run, err := runs.Open(dirs[0])
		if err == nil && r.exitCode {
			err = runs.CheckWhole(dirs[0], run)
		}
		return dirs[0], run, err
	}
	folder := (&suite.Plan{Options: suite.Options{Out: r.out, Config: config}}).NewFolder()
	run, err := runs.Merge(folder.Dir, folder.ID, dirs)
	return folder.Dir, run, err
}

func (p Process) tellIfNotOpened(err error) {
	if err != nil {
		fmt.Fprintln(p.Stderr, "No browser could be opened here: open it yourself.")
	}
}

func writeZip(path, dir string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return trace.ReplaceFile(path, func(w io.Writer) error { return runs.Zip(w, dir) })
}
