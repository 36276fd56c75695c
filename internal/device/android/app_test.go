package android

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/flow"
)

func pack(values ...any) (data []byte) {
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value)
	}
	return data
}

// binaryManifest writes <manifest label="…" package=name> as Android's build tools do.
func binaryManifest(name string, utf8 bool) []byte {
	var offsets []uint32
	var texts []byte
	var flags uint32
	for _, text := range []string{"manifest", "label", "package", name} {
		offsets = append(offsets, uint32(len(texts)))
		if length := uint16(len(text)); !utf8 {
			texts = append(texts, pack(length, utf16.Encode([]rune(text)), uint16(0))...)
		} else if flags = 1 << 8; length < 0x80 {
			texts = append(texts, pack(uint8(length), uint8(length), []byte(text), uint8(0))...)
		} else {
			texts = append(texts, pack([]byte{0x80, byte(length), 0x80, byte(length)}, []byte(text), uint8(0))...)
		}
	}
	const none = 0xffffffff
	pool := pack([]uint16{stringPoolChunk, 28}, []uint32{uint32(44 + len(texts)), 4, 0, flags, 44, 0}, offsets, texts)
	element := pack([]uint16{elementChunk, 16}, []uint32{76, 1, none, none, 0}, []uint16{20, 20, 2, 0, 0, 0},
		[]uint32{none, 1, 0, 0x03000008, 0}, []uint32{none, 2, 3, 0x03000008, 3})
	return pack([]uint16{3, 8}, uint32(8+len(pool)+len(element)), pool, element)
}

func writeAPK(t *testing.T, manifest []byte) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	file, _ := archive.Create("AndroidManifest.xml")
	_, _ = file.Write(manifest)
	must(t, archive.Close())
	path := filepath.Join(t.TempDir(), "my app.APK")
	must(t, os.WriteFile(path, data.Bytes(), 0o600))
	return path
}

func TestManifestPackage(t *testing.T) {
	for _, name := range []string{shop, "com." + strings.Repeat("x", 150)} {
		for _, utf8 := range []bool{false, true} {
			manifest := binaryManifest(name, utf8)
			if got := manifestPackage(manifest); got != name {
				t.Errorf("got %q, want %q", got, name)
			}
			for i := range len(manifest) - 8 {
				if got := manifestPackage(manifest[:i]); got == name && i < len(manifest)-12 {
					t.Errorf("found the name in the first %d bytes", i)
				}
				damaged := slices.Clone(manifest)
				damaged[i] = 0xff
				manifestPackage(damaged) // must not panic
			}
		}
	}
}

func TestLaunchWipesOnlyWhatItInstalledOrIsToldTo(t *testing.T) {
	m := newMock(t)
	d, apk := m.launch(), writeAPK(t, binaryManifest(shop, true))
	for _, c := range []struct {
		app   device.App
		wipes int
	}{
		{device.App{Ref: shop}, 0}, {device.App{Ref: shop + "/.Other$Inner"}, 0}, {device.App{Ref: shop, Clear: new(true)}, 1},
		{device.App{Ref: apk}, 1}, {device.App{Ref: apk, Clear: new(false)}, 0},
	} {
		before := m.count("pm clear " + shop)
		must(t, d.Launch(t.Context(), c.app))
		if got := m.count("pm clear "+shop) - before; got != c.wipes {
			t.Errorf("%s was wiped %d times", c.app.Ref, got)
		}
	}
	if got := m.count("cmd package install"); got != 1 {
		t.Errorf("installed %d times", got)
	}
}

func TestLaunchFailures(t *testing.T) {
	apk := writeAPK(t, binaryManifest(shop, false))
	for _, c := range []struct{ ref, command, output, want string }{
		{"com.absent.app", "", "", "is not installed"},
		{"com.iconless.app", "pm path", "package:/data/app/base.apk", "has no icon"},
		{"com.a.b; reboot", "", "", "not an Android app"},
		{"app.aab", "", "", "universal .apk"},
		{filepath.Join(t.TempDir(), "absent.apk"), "", "", "cannot be read"},
		{writeAPK(t, []byte("<manifest/>")), "", "", "names no package"},
		{apk, "cmd package install", "Failure [INSTALL_FAILED_UPDATE_INCOMPATIBLE: x]", "adb uninstall " + shop},
		{apk, "cmd package install", "", "was lost"},
		{apk, "pm clear", "Failed", "could not be wiped"},
		{shop, "am start", "Starting: Intent\nError type 3\nError: Activity class does not exist.", "does not exist"},
	} {
		m := newMock(t)
		d := m.launch()
		if c.command != "" {
			m.answer(c.command, adb.Result{Stdout: c.output})
		}
		wantError(t, d.Launch(t.Context(), device.App{Ref: c.ref}), c.want)
	}
}

func TestDeepLinks(t *testing.T) {
	const link = "shop://cart?token=s3cret&b='$x'"
	m := newMock(t)
	d, opening := m.launch(), "am start -W -a android.intent.action.VIEW -d "+link
	must(t, d.Open(t.Context(), link))
	if m.count(opening) != 1 || m.count(opening+" -p "+shop) != 1 {
		t.Errorf("the link did not go to the app, once")
	}
	m.answer(opening, adb.Result{Stdout: "Error: Activity not started, unable to resolve Intent { dat=" + link + " }"})
	err := d.Open(t.Context(), link)
	if wantError(t, err, "no app"); strings.Contains(err.Error(), "s3cret") || m.count(opening) != 3 {
		t.Errorf("got %v after %d tries", err, m.count(opening))
	}
	wantError(t, d.Open(t.Context(), "/cart"), "needs a scheme")
}

// permit starts the running app anew with permissions written as NAME=STATE.
func permit(t *testing.T, d *Device, settings ...string) error {
	var opening device.Opening
	for _, setting := range settings {
		name, state, _ := strings.Cut(setting, "=")
		opening.Permissions = append(opening.Permissions, flow.Variable{Name: name, Value: state})
	}
	return d.Start(t.Context(), device.App{Ref: d.app}, opening)
}

func TestPermissionsArePutBack(t *testing.T) {
	m := newMock(t)
	d := m.launch()
	m.answer("dumpsys package "+shop, adb.Result{Stdout: "requested permissions:\n  android.permission.CAMERA\n  android.permission.ACCESS_COARSE_LOCATION\n" +
		"runtime permissions:\n  android.permission.CAMERA: granted=true, flags=[ USER_SET ]\n" +
		"  android.permission.ACCESS_COARSE_LOCATION: granted=false\n"})
	must(t, permit(t, d, "location=allow", "camera=deny", "microphone=allow"))
	must(t, d.Close())
	for call, want := range map[string]int{"pm grant": 2, "pm revoke": 2, "pm grant " + shop + " android.permission.CAMERA": 1,
		"pm set-permission-flags": 1, "pm clear-permission-flags": 1, "am start": 2} {
		if got := m.count(call); got != want {
			t.Errorf("%s ran %d times, want %d", call, got, want)
		}
	}
}

// The mock's clock stands between these two times.
const earlier, later = "1700000100.100", "1700000100.900"

func javaCrash(at, process string) []string {
	head := at + "  4242  4242 E AndroidRuntime: "
	return []string{head + "FATAL EXCEPTION: main", head + "Process: " + process + ", PID: 4242", head + "java.lang.IllegalStateException: boom",
		head + "\tat com.a.b.Main.onClick(Main.java:7)", at + "   600   700 I am_crash: [4242,0," + process + ",1,java.lang.IllegalStateException,boom,Main.java,7]"}
}

func TestOnlyThisAppsFaultsInThisRunCount(t *testing.T) {
	anr := func(app string) []string {
		return []string{later + "   600   700 I am_anr: [0,4242," + app + ",1,Input dispatching timed out]"}
	}
	for name, c := range map[string]struct {
		log          []string
		dead         bool
		dialog, want string
	}{
		"healthy":          {},
		"crash":            {log: javaCrash(later, shop), dead: true, want: "Main.java:7"},
		"in a service":     {log: javaCrash(later, shop+":sync"), want: "crash java.lang.IllegalStateException: boom"},
		"before the run":   {log: javaCrash(earlier, shop)},
		"a longer name":    {log: javaCrash(later, shop+"2")},
		"hang":             {log: anr(shop), want: "anr "},
		"another's hang":   {log: anr("com.launcher"), dialog: "Application Not Responding: com.launcher"},
		"hang with no log": {dialog: "Application Not Responding: " + shop, want: "anr "},
		"silent death":     {dead: true, want: "crash com.a.b is no longer running"},
	} {
		m := newMock(t)
		d := m.launch()
		m.with(func() { m.log, m.running = c.log, !c.dead })
		m.answer("dumpsys window", adb.Result{Stdout: "  mCurrentFocus=Window{1 u0 " + c.dialog + "}"})
		var got []string
		for range 2 {
			events, err := d.Events(t.Context(), true)
			must(t, err)
			for _, event := range events {
				got = append(got, fmt.Sprint(event.Kind, " ", event.Message, event.Detail))
			}
		}
		if c.want == "" && len(got) > 0 || c.want != "" && (len(got) != 1 || !strings.Contains(got[0], c.want)) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAStreamedCrashIsToldOnce(t *testing.T) {
	m := newMock(t)
	m.with(func() { m.log = javaCrash(later, shop) })
	d := m.launch()
	told, err := remote.Poll(t.Context(), time.Minute, func() (bool, error) {
		events, err := d.Events(t.Context(), false)
		return len(events) == 1, err
	})
	must(t, err)
	if again, err := d.Events(t.Context(), true); !told || len(again) > 0 || err != nil {
		t.Errorf("told: %t; then got %v and %v", told, again, err)
	}
}

func TestAnUnreadableLogIsNoCleanBill(t *testing.T) {
	m := newMock(t)
	d := m.launch()
	m.answer("logcat", adb.Result{Stderr: "logcat: Unable to open log device", Code: 1})
	_, err := d.Events(t.Context(), true)
	wantError(t, err, "Unable to open")
}

func TestPermissionsThatAndroid9DoesNotListAreSet(t *testing.T) {
	const dump = `    requested permissions:
      android.permission.INTERNET
      android.permission.CAMERA
      android.permission.READ_MEDIA_IMAGES
      android.permission.RECORD_AUDIO, maxSdkVersion=30
    install permissions:
      android.permission.INTERNET: granted=true
    User 0: ceDataInode=7 installed=true hidden=false
      gids=[3003]
      runtime permissions:
    User 10: ceDataInode=8 installed=true hidden=false
      runtime permissions:
        android.permission.CAMERA: granted=true
`
	m := newMock(t)
	m.answer("getprop", adb.Result{Stdout: "28"})
	m.answer("dumpsys package "+shop, adb.Result{Stdout: dump})
	m.answer("pm grant "+shop+" android.permission.READ_MEDIA_IMAGES", adb.Result{Stderr: "Unknown permission", Code: 1})
	d := m.launch()
	wantError(t, permit(t, d, "camera=deny"), "may ask for camera again")
	wantError(t, permit(t, d, "notifications=deny"), "before Android 13")
	must(t, permit(t, d, "all=allow", "photos=allow"))
	for name, want := range map[string]int{"CAMERA": 1, "RECORD_AUDIO": 1, "INTERNET": 0} {
		if got := m.count("pm grant " + shop + " android.permission." + name); got != want {
			t.Errorf("%s was granted %d times, want %d", name, got, want)
		}
	}
}
