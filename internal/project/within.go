package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Within gives a path's name from the project's folder, with slashes. It refuses one that leaves
// that folder, by a link too. The file need not exist.
func Within(config Config, path string) (string, error) {
	dir, errDir := filepath.Abs(config.Dir)
	absolute, errPath := filepath.Abs(path)
	if err := errors.Join(errDir, errPath); err != nil {
		return "", err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	name, err := filepath.Rel(dir, absolute)
	if err == nil {
		_, err = root.Stat(name)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s cannot be reached within the project %s", path, dir)
	}
	return filepath.ToSlash(name), nil
}
