package apps

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// NPM installs one version of an npm package, once, and returns the package's folder.
func NPM(ctx context.Context, name, version string) (string, error) {
	dir, err := install(strings.ReplaceAll(name, "/", "+")+"-"+version, func(dir string) *exec.Cmd {
		return exec.CommandContext(ctx, "npm", "install", "--prefix", dir,
			"--ignore-scripts", "--no-audit", "--no-fund", "--save-exact", name+"@"+version)
	})
	return filepath.Join(dir, "node_modules", name), err
}

// conda installs one version of a conda-forge program, once, and returns its executable.
func conda(ctx context.Context, name, version string) (string, error) {
	dir, err := install(name+"-"+version, func(dir string) *exec.Cmd {
		return exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--prefix", dir,
			"--override-channels", "--channel", "conda-forge", name+"="+version)
	})
	return filepath.Join(dir, "bin", name), err
}

// install fills a folder of the cache with the given command, unless that has succeeded before.
// Several processes may call it at once.
func install(folder string, command func(dir string) *exec.Cmd) (string, error) {
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, folder)
	unlock, err := lockedfile.MutexAt(dir + ".lock").Lock()
	if err != nil {
		return "", err
	}
	defer unlock()

	done := filepath.Join(dir, ".installed")
	if _, err := os.Stat(done); err == nil {
		return dir, nil
	}
	cmd := command(dir)
	if cmd.Err != nil {
		return "", fmt.Errorf("installing %s needs %s; put it on PATH", folder, cmd.Args[0])
	}
	if err := os.RemoveAll(dir); err != nil { // what an interrupted install left
		return "", err
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s could not install %s: %w\n%s", cmd.Args[0], folder, err, out)
	}
	return dir, os.WriteFile(done, nil, 0o644)
}

func cacheDir() (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(base, "artemis", "apps")
	return dir, os.MkdirAll(dir, 0o755)
}
