package android

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
)

// permissionGroups gives, for each common name, the permissions that an app may have asked for under it.
var permissionGroups = map[string][]string{
	"camera":        {"CAMERA"},
	"microphone":    {"RECORD_AUDIO"},
	"location":      {"ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION"},
	"photos":        {"READ_MEDIA_IMAGES", "READ_MEDIA_VIDEO", "READ_MEDIA_VISUAL_USER_SELECTED", "READ_EXTERNAL_STORAGE"},
	"contacts":      {"READ_CONTACTS", "WRITE_CONTACTS"},
	"calendar":      {"READ_CALENDAR", "WRITE_CALENDAR"},
	"notifications": {"POST_NOTIFICATIONS"},
}

const notificationsAPI = 33 // from which notifications need a permission

// Permit gives or refuses the launched app a permission until Close. Android stops an app
// that loses one, so the app is then started again.
func (d *Device) Permit(ctx context.Context, permission string, allow bool) error {
	if d.app == "" {
		return errNoApp
	}
	names, common := permissionGroups[strings.ToLower(permission)]
	if !common {
		names = []string{permission}
	} else if names[0] == "POST_NOTIFICATIONS" && d.api < notificationsAPI {
		if allow {
			return nil
		}
		return remote.Unsupported("notifications cannot be refused before Android 13; turn them off in the device's settings")
	}
	about, err := d.shell.read(ctx, "dumpsys", "package", d.app)
	if err != nil {
		return err
	}
	outcome := fmt.Errorf("%s does not ask for the permission %q in its manifest", d.app, permission)
	revoked := false
	for _, name := range names {
		if !strings.Contains(name, ".") {
			name = "android.permission." + strings.ToUpper(name)
		}
		if capture(`(?m)^\s*`+regexp.QuoteMeta(name)+`(?:[:,\s]|$)`, about) == "" {
			continue
		}
		granted := strings.Contains(about, name+": granted=true")
		final := capture(regexp.QuoteMeta(name)+`: granted=.*USER_FIXED`, about) != ""
		// A group names permissions that this version of Android may not know, so one success will do.
		switch err := d.setPermission(ctx, name, allow, granted, final); {
		case err == nil:
			outcome, revoked = nil, revoked || granted && !allow
		case !isRefusal(err) || granted:
			return err
		case outcome != nil:
			outcome = err
		}
	}
	if revoked {
		return d.bringUp(ctx, device.Opening{})
	}
	return outcome
}

func (d *Device) setPermission(ctx context.Context, name string, allow, granted, final bool) error {
	verbs := map[bool]string{true: "grant", false: "revoke"}
	key := d.app + " " + name
	if allow != granted {
		if err := d.journal.apply(ctx, key, []string{"pm", verbs[allow], d.app, name}, []string{"pm", verbs[granted], d.app, name}); err != nil {
			return err
		}
	}
	if allow || final {
		return nil
	}
	err := d.journal.apply(ctx, key+" final", []string{"pm", "set-permission-flags", d.app, name, "user-fixed"},
		[]string{"pm", "clear-permission-flags", d.app, name, "user-fixed"})
	if isRefusal(err) { // an older Android cannot make a refusal final, so the app may ask again
		return nil
	}
	return err
}
