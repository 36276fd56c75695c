package android

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/flow"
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

const (
	fullListAPI      = 29 // from which a permission that was never given or refused is listed as a runtime one
	finalRefusalAPI  = 30 // from which the shell can keep an app from asking
	notificationsAPI = 33 // from which notifications need a permission
)

// permission is one that an app asks for.
type permission struct {
	name           string
	granted, final bool
	runtime        bool // it is listed as one that a person gives
}

// permissions gives what the launched app asks for, as its first user has it.
func (d *Device) permissions(ctx context.Context) (all []permission, err error) {
	about, err := d.shell.read(ctx, "dumpsys", "package", d.app)
	entry := regexp.MustCompile(`^([\w.]+)(?:$|[:,] )`)
	var list string
	listed := map[string]bool{}
	for line := range strings.Lines(about) {
		line = strings.TrimSpace(line)
		name := entry.FindStringSubmatch(line)
		if name == nil {
			if list = line; listed[line] { // another user's, or an older copy's
				list = ""
			}
			listed[line] = true
			continue
		}
		at := slices.IndexFunc(all, func(p permission) bool { return p.name == name[1] })
		switch runtime := list == "runtime permissions:"; {
		case list == "requested permissions:" && at < 0:
			all = append(all, permission{name: name[1]})
		case at >= 0 && (runtime || list == "install permissions:"):
			all[at] = permission{name[1], strings.Contains(line, "granted=true"), strings.Contains(line, "USER_FIXED"), runtime}
		}
	}
	return all, err
}

func (p permission) shortName() string { return strings.TrimPrefix(p.name, "android.permission.") }

// permitAll sets those of the permissions that the app asks for, until Close.
func (d *Device) permitAll(ctx context.Context, wishes []flow.Variable) error {
	if len(wishes) == 0 {
		return nil
	}
	if err := d.checkRefusals(wishes); err != nil {
		return err
	}
	asked, err := d.permissions(ctx)
	if err != nil {
		return err
	}
	for _, p := range asked {
		wish, found := p.wishAmong(wishes)
		mayBeRuntime := p.runtime || d.api < fullListAPI && !p.granted
		if !found || !mayBeRuntime {
			continue
		}
		p.final = p.final || wish.Value == flow.Unset // which leaves the app free to ask
		err := d.setPermission(ctx, p, !isDenial(wish) && wish.Value != flow.Unset)
		// An app also asks for permissions that only the system can give, or that this Android does not know.
		if mayRefuse := wish.Name == flow.AllPermissions || !p.runtime; err != nil && (!isRefusal(err) || !mayRefuse) {
			return err
		}
	}
	return nil
}

func isDenial(wish flow.Variable) bool { return wish.Value == flow.Deny || wish.Value == "never" }

// checkRefusals turns down a refusal that would not hold, since the app would have the permission after all.
// Under "all: deny" the engine refuses the dialogs.
func (d *Device) checkRefusals(wishes []flow.Variable) error {
	deniesAll := slices.ContainsFunc(wishes, func(wish flow.Variable) bool { return wish.Name == flow.AllPermissions && isDenial(wish) })
	for _, wish := range wishes {
		switch {
		case !isDenial(wish):
		case wish.Name == "notifications" && d.api < notificationsAPI:
			return remote.Unsupported("notifications cannot be refused before Android 13; turn them off in the device's settings")
		case !deniesAll && d.api < finalRefusalAPI:
			return remote.Unsupported("before Android 11 the app may ask for %s again; add `all: deny`, or make it `unset` and answer its dialog", wish.Name)
		}
	}
	return nil
}

// wishAmong gives the entry that names the permission, or else the one for all.
func (p permission) wishAmong(wishes []flow.Variable) (general flow.Variable, found bool) {
	parts := map[string]string{"bluetooth": "BLUETOOTH_", "phone": "PHONE", "sms": "_SMS", "storage": "_EXTERNAL_STORAGE", "medialibrary": "READ_MEDIA_"}
	for _, wish := range wishes {
		part, known := parts[wish.Name]
		switch {
		case wish.Name == p.name, slices.Contains(permissionGroups[wish.Name], p.shortName()), known && strings.Contains(p.shortName(), part):
			return wish, true
		case wish.Name == flow.AllPermissions:
			general, found = wish, true
		}
	}
	return general, found
}

func (d *Device) setPermission(ctx context.Context, p permission, allow bool) error {
	verbs := map[bool]string{true: "grant", false: "revoke"}
	key := d.app + " " + p.name
	if allow != p.granted {
		if err := d.journal.apply(ctx, key, []string{"pm", verbs[allow], d.app, p.name}, []string{"pm", verbs[p.granted], d.app, p.name}); err != nil {
			return err
		}
	}
	if allow || p.final {
		return nil
	}
	err := d.journal.apply(ctx, key+" final", []string{"pm", "set-permission-flags", d.app, p.name, "user-fixed"},
		[]string{"pm", "clear-permission-flags", d.app, p.name, "user-fixed"})
	if isRefusal(err) { // before finalRefusalAPI
		return nil
	}
	return err
}
