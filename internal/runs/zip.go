package runs

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/trace"
)

// Zip writes the run in dir as an archive. Whatever else the folder holds is left out.
func Zip(w io.Writer, dir string) error {
	names, err := filesOf(dir)
	if err != nil {
		return err
	}
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	archive := zip.NewWriter(w)
	for _, name := range names {
		if !fs.ValidPath(name) || !holds(folder, name) {
			continue
		}
		if err := addFile(archive, folder, name); err != nil {
			return err
		}
	}
	return archive.Close()
}

// Records names the files that a run's folder may have, besides its pictures and flows.
func Records() []string {
	return append(report.Files(), trace.FileName, trace.ExplorationFile, review.FileName)
}

func filesOf(dir string) ([]string, error) {
	run, err := trace.ReadOutlines(dir)
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	add := func(paths []*string) {
		for _, name := range paths {
			if names[*name] = true; path.Ext(*name) == ".yaml" {
				names[project.LockPath(*name)] = true
			}
		}
	}
	for c, err := range run.WholeCases() {
		if err != nil {
			return nil, err
		}
		add(picturesOf(c))
	}
	if explored, err := trace.ReadExploration(dir); err == nil {
		add(explored.Files())
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, name := range Records() {
		names[name] = true
	}
	return slices.Sorted(maps.Keys(names)), nil
}

func addFile(archive *zip.Writer, folder *os.Root, name string) error {
	file, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()}
	if path.Ext(name) == ".jpg" {
		header.Method = zip.Store
	}
	entry, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}
