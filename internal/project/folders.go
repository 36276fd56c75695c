package project

import (
	"os"
	"path/filepath"
	"strings"
)

// RunsDir is where a project's runs are kept.
func RunsDir(config Config) string { return filepath.Join(config.Dir, ".artemis", "runs") }

// Relative gives a path from the working directory, when it lies within that.
func Relative(path string) string {
	here, err := os.Getwd()
	if err != nil {
		return path
	}
	if short, err := filepath.Rel(here, path); err == nil && !strings.HasPrefix(short, "..") {
		return short
	}
	return path
}
