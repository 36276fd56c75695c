package suite

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/project"
)

// checkout is the git repository that a project is in.
type checkout struct {
	top         string
	environment Environment
}

func findCheckout(dir string, environment Environment) (checkout, error) {
	top, err := checkout{dir, environment}.git("rev-parse", "--show-toplevel")
	return checkout{strings.TrimRight(top, "\r\n"), environment}, err
}

func (c checkout) git(args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = c.top, c.environment, &complaint
	out, err := cmd.Output()
	if err != nil {
		first, _, _ := strings.Cut(complaint.String(), "\n")
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(first, err.Error()))
	}
	return string(out), nil
}

// changedSince gives the paths that differ within a range such as a..b. For one revision they
// are those that differ from where this branch left it, with uncommitted and new files.
// A file that was moved counts under both its paths.
func (c checkout) changedSince(revision string) ([]string, error) {
	diff, untracked := []string{"diff", "--name-only", "--no-renames", "-z"}, ""
	if !strings.Contains(revision, "..") {
		base, err := c.git("merge-base", "--end-of-options", revision, "HEAD")
		if err != nil {
			return nil, fmt.Errorf("%w. A shallow clone may have to fetch more", err)
		}
		if untracked, err = c.git("ls-files", "--others", "--exclude-standard", "-z"); err != nil {
			return nil, err
		}
		revision = strings.TrimSpace(base)
	}
	tracked, err := c.git(append(diff, "--end-of-options", revision, "--")...)
	return slices.DeleteFunc(strings.Split(tracked+untracked, "\x00"), func(path string) bool {
		return path == "" || strings.Contains("/"+path, "/.artemis/")
	}), err
}

// pathOf gives a file's path as git does. The file need not exist.
func (c checkout) pathOf(file string) string {
	file, _ = filepath.Abs(file) // it fails only with no working directory
	if dir, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
		file = filepath.Join(dir, filepath.Base(file))
	}
	return project.PathFrom(c.top, file)
}
