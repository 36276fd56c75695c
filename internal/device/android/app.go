package android

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
)

const (
	installTime = 5 * time.Minute
	packageName = `[A-Za-z]\w*(?:\.[A-Za-z]\w*)+`

	mainAction       = "android.intent.action.MAIN"
	launcherCategory = "android.intent.category.LAUNCHER"
	freshTask        = "0x10008000" // FLAG_ACTIVITY_NEW_TASK and FLAG_ACTIVITY_CLEAR_TASK
)

// installed is an .apk that this run has put on the device.
type installed struct {
	app      string
	modified time.Time
}

// Launch starts the app afresh.
func (d *Device) Launch(ctx context.Context, app device.App) error {
	return d.Start(ctx, app, device.Opening{})
}

// provide gives the package that a reference means, after installing it if it is a file.
func (d *Device) provide(ctx context.Context, ref string) (name string, fromFile bool, err error) {
	extension := strings.ToLower(filepath.Ext(ref))
	switch {
	case extension == ".apk":
		name, err = d.install(ctx, ref)
		return name, true, err
	case slices.Contains([]string{".aab", ".apks", ".xapk"}, extension):
		return "", false, &problem{ref + " is a bundle, which Android cannot install as it is", "Build a universal .apk, or install it yourself and give its package name"}
	case capture(`^`+packageName+`(?:/[\w.$]+)?$`, ref) == "":
		return "", false, &problem{"The app is not an Android app", "Give a package name such as com.example.shop, or the path of an .apk"}
	}
	return ref, false, nil
}

func (d *Device) install(ctx context.Context, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("the app cannot be read: %w", err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if known, ok := d.installed[path]; ok && known.modified.Equal(info.ModTime()) {
		return known.app, nil
	}
	name, err := packageOf(file, info.Size())
	if err != nil {
		return "", fmt.Errorf("%s is not an Android app: %w", path, err)
	}
	if err := d.shell.install(ctx, name, file, info.Size()); err != nil {
		return "", err
	}
	d.installed[path] = installed{name, info.ModTime()}
	return name, nil
}

// install gives a *problem when the device refuses.
func (s shell) install(ctx context.Context, name string, apk io.Reader, size int64) error {
	ctx, cancel := context.WithTimeoutCause(ctx, installTime, errors.New("it did not end; see whether the device asks for confirmation"))
	defer cancel()
	err := s.Install(ctx, apk, size)
	if refused, ok := errors.AsType[adb.InstallError](err); ok {
		return &problem{"The device refused to install " + name + ": " + reason(string(refused)), installFix(name, string(refused))}
	} else if err != nil {
		return fmt.Errorf("installing %s: %w", name, err)
	}
	return nil
}

func installFix(name, refusal string) string {
	switch capture(`INSTALL_(?:PARSE_)?(?:FAILED_)?([A-Z_]+)`, refusal) {
	case "USER_RESTRICTED", "CANCELED_BY_USER", "ABORTED", "VERIFICATION_FAILURE":
		return "The phone blocks installs from a computer. In Developer options turn on \"Install via USB\" and turn off \"Verify apps over USB\", then accept what it asks"
	case "UPDATE_INCOMPATIBLE", "VERSION_DOWNGRADE":
		return "The installed copy is newer or signed with another key. Run `adb uninstall " + name + "`, which deletes its data"
	case "OLDER_SDK":
		return "Use a device with a newer Android"
	case "DEPRECATED_SDK_VERSION":
		return "The app targets an Android that is too old for this one. Raise its targetSdkVersion, or use a device with Android 13 or older"
	case "NO_MATCHING_ABIS":
		return "Use a build for this device's processor"
	case "INSUFFICIENT_STORAGE":
		return "Free some space on the device"
	case "NO_CERTIFICATES":
		return "Sign the .apk"
	}
	return "See whether the phone asks for confirmation, and whether `adb install` takes the file"
}

// launcherActivity gives the activity that the app's icon opens.
func (d *Device) launcherActivity(ctx context.Context, name string) (string, error) {
	// With several icons, as debug builds often have, resolving gives the system's chooser.
	for _, verb := range []string{"resolve-activity", "query-activities"} {
		result, err := d.shell.query(ctx, "cmd", "package", verb, "--brief", "-a", mainAction, "-c", launcherCategory, name)
		if err != nil {
			return "", err
		}
		for word := range strings.FieldsSeq(result.Stdout) {
			if strings.HasPrefix(word, name+"/") && !strings.Contains(word, "leakcanary") {
				return word, nil
			}
		}
	}
	result, err := d.shell.query(ctx, "pm", "path", name)
	if err != nil {
		return "", err
	}
	if !strings.Contains(result.Stdout, "package:") {
		return "", &problem{name + " is not installed on " + d.shell.Serial, "Install it, or give the path of its .apk"}
	}
	return "", &problem{name + " has no icon to launch", "Name its activity, as in " + name + "/.MainActivity"}
}

// Open follows a link: in the launched app if that takes it, else in whichever app does.
// Android quotes the link when it fails, and a link may hold a token, so its words are not passed on.
func (d *Device) Open(ctx context.Context, link string) error {
	scheme := capture(`^([A-Za-z][\w+.-]*):`, link)
	if scheme == "" {
		return errors.New("a link on Android needs a scheme, as in shop://cart or https://example.com/cart")
	}
	d.agent.beforeAction(ctx)
	view := []string{"am", "start", "-W", "-a", "android.intent.action.VIEW", "-d", link}
	commands := [][]string{view}
	if d.app != "" {
		commands = [][]string{append(slices.Clone(view), "-p", d.app), view}
	}
	for _, command := range commands {
		result, err := d.shell.once(ctx, command...)
		if err != nil || !failed(result) {
			return err
		}
		if !strings.Contains(result.Text(), "unable to resolve Intent") {
			return fmt.Errorf("the device refused to open this %s: link; check that its activity is exported", scheme)
		}
	}
	return fmt.Errorf("no app on the device opens this %s: link", scheme)
}
