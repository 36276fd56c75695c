package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/suite"
)

const demoDelay = 60 * time.Millisecond

func (p Process) demoCommand() *cobra.Command {
	var (
		build, outDir string
		serve         bool
		port          int
		out           output
	)
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Run example flows on a shop that is built in",
		Example: "  artemis demo\n  artemis demo --build buggy\n  artemis demo --serve --port 3000",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			url, _, stop, err := demo.Serve(demo.Options{Build: demo.Build(build), Delay: demoDelay, Port: port})
			if err != nil {
				return err
			}
			defer stop()
			if serve {
				fmt.Fprintf(p.Stdout, "The shop is at %s until Ctrl-C. Sign in as %s with the password %s\n", url, demo.Username, demo.Password)
				<-cmd.Context().Done()
				return nil
			}
			return p.runDemo(cmd.Context(), url, outDir, out)
		},
	}
	cmd.Flags().StringVar(&build, "build", string(demo.Good), "which build of the shop: good, redesign or buggy")
	cmd.Flags().BoolVar(&serve, "serve", false, "only serve the shop, to try flows of your own on")
	cmd.Flags().IntVar(&port, "port", 0, "the shop's port on 127.0.0.1 (default: any that is free)")
	cmd.Flags().StringVar(&outDir, "out", "", "the folder for the report and the trace (default: under .artemis/runs)")
	out.addFlags(cmd)
	return cmd
}

// runDemo leaves the flows and their locks where a newcomer can read them. Flows that are
// there already are kept, so that a run on another build replays the same locks.
func (p Process) runDemo(ctx context.Context, url, outDir string, out output) error {
	dir := filepath.Join(".artemis", "demo")
	if err := addMissingFiles(dir, demo.Flows()); err != nil {
		return fmt.Errorf("the demo's flows could not be written: %w", err)
	}
	fmt.Fprintf(p.Stderr, "Running the flows in %s on the demo shop.\n\n", dir)
	return p.run(ctx, suite.Options{
		Paths: []string{dir}, App: url, Out: outDir, Config: project.Config{Dir: "."},
		Given: map[string]string{"PASSWORD": demo.Password},
	}, out)
}

// addMissingFiles writes each file whole or not at all, so that a copy which was cut short can be finished.
func addMissingFiles(dir string, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		if _, missing := os.Stat(path); err != nil || entry.IsDir() || missing == nil {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return project.WriteFile(path, content)
	})
}
