package standin

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/standin/adbd"
	"github.com/artemis/artemis/internal/standin/shell"
)

// Android is a phone that an adb server can connect to. Its clock runs behind the host's,
// in another zone, and its log holds an old crash of the app.
type Android struct {
	*Phone
	Serial string     // its address
	ADB    *ADBServer // once attached
	Files  *shell.Files

	sdk          int
	unauthorised bool
	properties   map[string]string
	log          *logbook

	// The rest is guarded by Phone.mu.
	packages   map[string]Package
	settings   map[string]string
	granted    map[string]bool
	sockets    map[string]adbd.Service
	server     *automator
	refusal    string
	otherAgent bool
	contact    *contact
}

// NewAndroid switches a phone on. Attach it to an ADBServer, and Unplug it afterwards.
func NewAndroid(options Options) (*Android, error) {
	listener, err := listen()
	if err != nil {
		return nil, err
	}
	a := &Android{
		Serial: listener.Addr().String(), Files: shell.NewFiles(), sdk: cmp.Or(options.SDK, 34), unauthorised: options.Unauthorised,
		log: newLogbook(), settings: factorySettings(), granted: map[string]bool{}, sockets: map[string]adbd.Service{},
	}
	a.Phone = newPhone(options, a)
	a.properties, a.packages = properties(a.sdk), a.factoryPackages(options)
	a.logOldCrash()
	daemon := adbd.Device{
		Banner: "device::ro.product.name=standin;ro.product.model=Stand_in;ro.product.device=standin;features=shell_v2,cmd",
		Open:   a.open, Unauthorised: options.Unauthorised,
	}
	context.AfterFunc(a.life, func() { listener.Close() })
	go a.watch()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go daemon.Serve(a.life, conn)
		}
	}()
	return a, nil
}

// StartAndroid gives a phone on an adb server of its own, for the length of a test. It skips the
// test when adb is not installed, and fails it if the phone was sent anything that it does not know.
func StartAndroid(t testing.TB, options Options) *Android {
	t.Helper()
	server := StartADBServer(t)
	a, err := NewAndroid(options)
	if err != nil {
		t.Fatal(err)
	}
	a.closeAfter(t)
	if err := server.Attach(a); err != nil {
		t.Fatal(err)
	}
	return a
}

func (p *Phone) closeAfter(t testing.TB) {
	t.Cleanup(func() {
		p.Unplug()
		if unknown := p.Unknown(); len(unknown) > 0 {
			t.Errorf("the stand-in phone was sent what it does not know: %q", unknown)
		}
	})
}

// Getenv gives the environment that leads a driver to this phone's adb server.
func (a *Android) Getenv(name string) string { return a.ADB.Getenv(name) }

// Changes lists how the settings differ from a new phone's, as "global/name: old -> new".
func (a *Android) Changes() (changes []string) {
	factory, now := factorySettings(), read(&a.mu, func() map[string]string { return maps.Clone(a.settings) })
	names := maps.Clone(factory)
	maps.Copy(names, now)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if before, after := settingText(factory, name), settingText(now, name); before != after {
			changes = append(changes, fmt.Sprintf("%s: %s -> %s", name, before, after))
		}
	}
	return changes
}

// Setting gives a setting such as "global/wifi_on", or "null".
func (a *Android) Setting(name string) string {
	return read(&a.mu, func() string { return settingText(a.settings, name) })
}

// Granted reports whether the app holds a permission such as "android.permission.CAMERA".
func (a *Android) Granted(permission string) bool {
	return read(&a.mu, func() bool { return a.granted[permission] })
}

// ServerRunning reports whether the UiAutomator2 server is listening.
func (a *Android) ServerRunning() bool { return a.runningServer() != nil }

// RefuseInstalls makes installs fail with a reason such as "INSTALL_FAILED_USER_RESTRICTED". "" allows them.
func (a *Android) RefuseInstalls(reason string) { locked(&a.mu, func() { a.refusal = reason }) }

// HoldAutomation makes another client hold the phone's one UiAutomation connection.
func (a *Android) HoldAutomation(held bool) { locked(&a.mu, func() { a.otherAgent = held }) }

// Listen offers a socket on the phone, such as "tcp:9222" or "localabstract:webview_devtools_remote_4201".
func (a *Android) Listen(name string, serve adbd.Service) {
	locked(&a.mu, func() { a.sockets[name] = serve })
	if abstract, ok := strings.CutPrefix(name, "localabstract:"); ok {
		table, _ := a.Files.ReadFile("/proc/net/unix")
		a.Files.Put("/proc/net/unix", fmt.Appendf(table, "0000000000000000: 00000002 00000000 00010000 0001 01 81234 @%s\n", abstract))
	}
}

func (a *Android) runningServer() *automator {
	if server := read(&a.mu, func() *automator { return a.server }); server != nil && server.life.Err() == nil {
		return server
	}
	return nil
}

func (a *Android) killServer() {
	if server := a.runningServer(); server != nil {
		server.stop(nil)
	}
}

func (a *Android) open(name string) adbd.Service {
	service, line, _ := strings.Cut(name, ":")
	switch options := strings.Split(service, ","); options[0] {
	case "shell", "exec":
		if slices.Contains(options, "v2") {
			return adbd.ShellV2(a.process(line))
		}
		return adbd.Raw(a.process(line))
	case "sync":
		return adbd.Sync(a.Files)
	case "tcp", "localabstract":
		if server := a.runningServer(); server != nil && name == "tcp:6790" {
			return server.serve
		}
		return read(&a.mu, func() adbd.Service { return a.sockets[name] })
	}
	a.noteUnknown("adb service " + name)
	return nil
}

func kindOfLine(line string) CallKind {
	plain := regexp.MustCompile(`['"]|touchscreen |keyboard `).ReplaceAllString(line, "")
	has := func(commands ...string) bool {
		return slices.ContainsFunc(commands, func(command string) bool { return strings.Contains(plain, command) })
	}
	switch {
	case has("input text", "input key"):
		return KeysCall
	case has("input tap", "input swipe", "input motionevent", "input draganddrop"):
		return TouchCall
	case has("uiautomator dump"):
		return TreeCall
	case has("screencap"):
		return PictureCall
	}
	return OtherCall
}

func (a *Android) process(line string) adbd.Process {
	return func(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) (int, bool) {
		fault := a.admit(Call{Kind: kindOfLine(line), Line: line})
		sh := shell.Shell{Files: a.Files, Exec: a.exec, Unknown: a.noteUnknown}
		if fault == Unplug {
			return 0, false
		}
		if fault == "" || fault == DeadServer {
			return sh.Run(ctx, line, shell.Streams{In: stdin, Out: stdout, Err: stderr}), true
		}
		// A command that would run for ever is broken off, so that its stream is seen to fail.
		bounded, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		var held bytes.Buffer
		code := sh.Run(bounded, line, shell.Streams{In: stdin, Out: &held, Err: io.Discard})
		switch fault {
		case Stall:
			<-ctx.Done()
		case CutOff:
			_, _ = stdout.Write(held.Next(held.Len() / 2))
		}
		return code, fault == CutOff && kindOfLine(line) == TreeCall
	}
}

func properties(sdk int) map[string]string {
	release := cmp.Or(map[int]string{26: "8.0.0", 27: "8.1.0", 28: "9", 29: "10", 30: "11", 31: "12", 32: "12"}[sdk], strconv.Itoa(sdk-20))
	return map[string]string{
		"ro.build.version.sdk": strconv.Itoa(sdk), "ro.build.version.release": release, "ro.build.version.codename": "REL",
		"ro.product.model": "Stand in", "ro.product.manufacturer": "Example", "ro.product.brand": "example", "ro.product.name": "standin",
		"ro.product.cpu.abi": "arm64-v8a", "ro.product.cpu.abilist": "arm64-v8a", "ro.product.locale": "en-US", "ro.serialno": "STANDIN01",
		"ro.build.type": "user", "ro.debuggable": "0", "sys.boot_completed": "1", "persist.sys.timezone": "Asia/Shanghai",
	}
}
