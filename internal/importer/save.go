package importer

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
)

// saveAll first writes the flows whose names are free, so that none loses its name to one that is not.
func saveAll(ctx context.Context, results []Result) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var clashing []*Written
	for _, result := range results {
		for i := range result.Flows {
			w := &result.Flows[i]
			if _, err := os.Lstat(w.path(1)); err == nil {
				clashing = append(clashing, w)
			} else if ctx.Err() == nil {
				group.Go(w.save)
			}
		}
	}
	interrupted := ctx.Err()
	if err := group.Wait(); err != nil || interrupted != nil {
		return cmp.Or(err, interrupted)
	}
	for _, w := range clashing {
		if !w.findSame() {
			if err := w.save(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *Written) path(number int) string {
	if number == 1 {
		return filepath.Join(w.dir, w.stem+".yaml")
	}
	return filepath.Join(w.dir, fmt.Sprintf("%s-%d.yaml", w.stem, number))
}

// findSame looks for this very flow under its name, and under those that it would be given next.
func (w *Written) findSame() bool {
	text := w.flow.Text()
	for number := 1; ; number++ {
		existing, err := os.ReadFile(w.path(number))
		if err != nil {
			return false
		}
		if bytes.Equal(existing, text) {
			w.Path, w.Existed = w.path(number), true
			w.Sentences, w.NeedModel = countSentences(w.flow)
			return true
		}
	}
}

func (w *Written) save() (err error) {
	w.Sentences, w.NeedModel = countSentences(w.flow)
	w.Path, err = project.CreateFlow(w.dir, w.stem, w.flow, nil)
	w.Renamed = w.Path != w.path(1)
	return err
}

// countSentences counts the steps and results, and those of them that are no direct form.
func countSentences(f *flow.Flow) (all, needModel int) {
	var count func(c *flow.Condition)
	count = func(c *flow.Condition) {
		if c == nil {
			return
		}
		for i := range c.Parts {
			count(&c.Parts[i])
		}
		if c.Test == flow.Stated {
			if all++; !flow.IsDirectCheck(c.Args[0]) {
				needModel++
			}
		}
	}
	f.Walk(func(s *flow.Step) {
		if s.Action == flow.Sentence {
			all++
			if read := flow.ParseSentence(s.Arg); read.Action == flow.Sentence && !read.StandsAlone() {
				needModel++
			}
		}
		count(s.Condition)
		count(s.Expect)
	})
	return all, needModel
}
