package runs

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/trace"
)

// Find gives the folders of the runs that paths name. A path is a run's folder, a file in
// one, or a folder of such folders, as a CI job gets by downloading its shards' artefacts.
func Find(paths []string) (dirs []string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, fmt.Errorf("there is no run at %s", path)
		case filepath.Ext(path) == ".zip" && !info.IsDir():
			return nil, fmt.Errorf("%s is an archive: unpack it, and name its folder", path)
		case !info.IsDir() && isRun(filepath.Dir(path)):
			path = filepath.Dir(path)
		}
		if isRun(path) {
			dirs = append(dirs, path)
			continue
		}
		inner, err := foldersIn(path)
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, inner...)
	}
	return dirs, nil
}

// foldersIn refuses a folder with no run in it, which may be a shard that never ran.
func foldersIn(path string) (dirs []string, err error) {
	entries, _ := os.ReadDir(path) // what cannot be listed holds no run
	var others []string
	for _, entry := range entries {
		if dir := filepath.Join(path, entry.Name()); isRun(dir) {
			dirs = append(dirs, dir)
		} else if entry.IsDir() {
			others = append(others, dir)
		}
	}
	if len(dirs) > 0 && len(others) == 0 {
		return dirs, nil
	}
	if len(dirs) > 0 {
		path = others[0]
	}
	return nil, fmt.Errorf("%s is not the folder of a run: it has no %s", path, trace.FileName)
}

func isRun(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, trace.FileName))
	return err == nil
}

// Open reads the run in dir. One that was killed, or came without its reports, has them written.
func Open(dir string) (*trace.Run, error) {
	run, err := trace.ReadOutlines(dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(dir, report.PageName)); err != nil || !run.Ended {
		return run, report.Write(dir, run)
	}
	return run, nil
}
