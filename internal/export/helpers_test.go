package export_test

import (
	"github.com/artemis/artemis/internal/export"
	"github.com/artemis/artemis/internal/project"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exportOf(target string, o export.Options, paths ...string) (*export.Export, error) {
	o.Target = must(export.FindTarget(target))
	return export.New(must(project.Load(paths)), o)
}
