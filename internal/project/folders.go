package project

import (
	"os"
	"path/filepath"
	"strings"
)

// OwnDir is where a project keeps all that is not to be committed.
func OwnDir(config Config) string { return filepath.Join(config.Dir, ".artemis") }

// RunsDir is where a project's runs are kept.
func RunsDir(config Config) string { return filepath.Join(OwnDir(config), "runs") }

// HideFromGit has git ignore OwnDir, if there is one, since its pictures show users' data.
func HideFromGit(config Config) {
	_ = createFile(filepath.Join(OwnDir(config), ".gitignore"), []byte("*\n")) // it is there already, or nothing else is
}

// Relative gives a path from the working directory, when it lies within that.
func Relative(path string) string {
	here, err := os.Getwd()
	if err != nil {
		return path
	}
	if short, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(short) {
		return short
	}
	return path
}

// PathFrom gives a file's path from a folder, with slashes.
func PathFrom(dir, path string) string {
	root, _ := filepath.Abs(dir) // these fail only with no working directory
	whole, _ := filepath.Abs(path)
	if within, err := filepath.Rel(root, whole); err == nil {
		path = within
	}
	return filepath.ToSlash(path)
}

// BareName gives a file's name less its folder and its extension.
func BareName(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// CachePath is the file in which a project keeps the steps that a model has worked out.
func CachePath(config Config) string {
	return filepath.Join(OwnDir(config), "stages.json")
}
