package ios

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
)

// prepare installs and clears the app as asked, and gives its bundle id.
func (s *simulator) prepare(ctx context.Context, app device.App) (bundle string, err error) {
	bundle = app.Ref
	switch {
	case remote.KindOf(app.Ref) == remote.File:
		bundle, err = s.install(ctx, app.Ref, app.Clear == nil || *app.Clear)
	case app.Clear != nil && *app.Clear:
		err = s.clear(ctx, bundle)
	}
	s.reports.begin(s.options.Getenv("HOME"), s.UDID)
	return bundle, err
}

func (s *simulator) install(ctx context.Context, ref string, wipe bool) (string, error) {
	path, err := filepath.Abs(ref)
	if err != nil {
		return "", err
	}
	plist := filepath.Join(path, "Info.plist")
	if _, err := os.Stat(plist); err != nil {
		return "", fmt.Errorf("%s is not an app for a simulator; give the .app folder that Xcode builds for one", ref)
	}
	output, err := s.options.Run(ctx, Command{Args: []string{"plutil", "-extract", "CFBundleIdentifier", "raw", "-o", "-", plist}})
	if err != nil {
		return "", fmt.Errorf("cannot read the bundle id of %s: %w", ref, err)
	}
	bundle := strings.TrimSpace(string(output))
	if wipe {
		err = s.reinstall(ctx, bundle, path)
	} else if !s.installed[path] {
		_, err = s.do(ctx, "install", path)
	}
	s.installed[path] = err == nil
	return bundle, err
}

// reinstall is the only way to clear an app's data.
func (s *simulator) reinstall(ctx context.Context, bundle, path string) error {
	if _, err := s.do(ctx, "uninstall", bundle); err != nil {
		return err
	}
	_, err := s.do(ctx, "install", path)
	return err
}

// clear reinstalls an app from a copy of itself. The copy is kept if that fails, since it may be the only one.
func (s *simulator) clear(ctx context.Context, bundle string) error {
	path, err := s.do(ctx, "get_app_container", bundle, "app")
	if err != nil {
		return fmt.Errorf("%s is not installed on %s: %w", bundle, s.Name, err)
	}
	if !strings.Contains(filepath.ToSlash(path), "/Containers/Bundle/Application/") {
		return remote.Unsupported(`%s is part of iOS, so its data cannot be cleared; use "reset: restart"`, bundle)
	}
	folder, err := os.MkdirTemp("", "artemis-app-")
	if err != nil {
		return err
	}
	spare := filepath.Join(folder, filepath.Base(path))
	if err := os.CopyFS(spare, os.DirFS(path)); err != nil {
		_ = os.RemoveAll(folder) // the first error is the one to tell
		return fmt.Errorf("cannot copy %s in order to reinstall it: %w", bundle, err)
	}
	if err := s.reinstall(ctx, bundle, spare); err != nil {
		return fmt.Errorf("cannot reinstall %s, a copy of which is at %s: %w", bundle, spare, err)
	}
	return os.RemoveAll(folder)
}
