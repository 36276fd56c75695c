package android

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
)

const shop = "com.a.b"

// mock is a scripted adb server with one small phone behind it. It runs nothing on this machine.
type mock struct {
	t   *testing.T
	env map[string]string
	dir string

	mu       sync.Mutex
	devices  string
	settings map[string]string
	windows  string // the children of <hierarchy>
	field    string
	keyboard bool
	running  bool          // the app
	serving  chan struct{} // nil while the server is stopped
	files    map[string]string
	log      []string // lines that begin with their time
	calls    []string // shell lines, and "METHOD /path"
	applied  any      // the server's settings
	// A script answers the shell lines or requests that begin with its key.
	shell   map[string]func(args []string) adb.Result
	routes  map[string]func(conn net.Conn)
	sockets map[string]string // to loopback addresses
}

var userSettings = map[string]string{"window_animation_scale": "1.0", "transition_animation_scale": "0.5",
	"accelerometer_rotation": "1", "user_rotation": "0", "wifi_on": "1", "mobile_data": "0"}

func newMock(t *testing.T) *mock {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	m := &mock{
		t: t, dir: t.TempDir(), env: map[string]string{"ADB_SERVER_SOCKET": "tcp:" + listener.Addr().String()},
		devices: "one device model:Pixel_8\n", settings: maps.Clone(userSettings), windows: appWindow(""), files: map[string]string{},
		shell: map[string]func([]string) adb.Result{}, routes: map[string]func(net.Conn){}, sockets: map[string]string{},
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go m.serve(conn)
		}
	}()
	return m
}

func (m *mock) options() Options {
	return Options{CacheDir: m.dir, Getenv: func(name string) string { return m.env[name] }}
}

// launch opens the device and starts the app on it.
func (m *mock) launch() *Device {
	m.t.Helper()
	d, err := Open(m.t.Context(), m.options())
	must(m.t, err)
	m.t.Cleanup(func() { _ = d.Close() })
	must(m.t, d.Launch(m.t.Context(), device.App{Ref: shop}))
	return d
}

// withEachAgent runs a test on the server and on the fallback.
func withEachAgent(t *testing.T, test func(t *testing.T, m *mock)) {
	for name, setting := range map[string]string{"server": "", "fallback": "off"} {
		t.Run(name, func(t *testing.T) {
			m := newMock(t)
			m.env[serverVariable] = setting
			test(t, m)
		})
	}
}

func (m *mock) with(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}

func (m *mock) answer(prefix string, result adb.Result) {
	m.with(func() { m.shell[prefix] = func([]string) adb.Result { return result } })
}

func (m *mock) count(prefix string) (n int) {
	m.with(func() {
		n = len(slices.DeleteFunc(slices.Clone(m.calls), func(call string) bool { return !strings.HasPrefix(call, prefix) }))
	})
	return n
}

func (m *mock) serve(conn net.Conn) {
	defer conn.Close()
	for {
		var digits [4]byte
		if _, err := io.ReadFull(conn, digits[:]); err != nil {
			return
		}
		length, _ := strconv.ParseUint(string(digits[:]), 16, 16)
		request := make([]byte, length)
		_, _ = io.ReadFull(conn, request)
		m.mu.Lock()
		devices, serving, socket := m.devices, m.serving, m.sockets[string(request)]
		m.mu.Unlock()
		say := func(status, text string) { fmt.Fprintf(conn, "%s%04x%s", status, len(text), text) }
		switch kind, rest, _ := strings.Cut(string(request), ":"); {
		case strings.HasPrefix(rest, "transport:") && devices == "":
			say("FAIL", "device 'one' not found")
		case strings.HasPrefix(rest, "transport:"):
			fmt.Fprint(conn, "OKAY")
			continue
		case kind == "host" || kind == "host-serial":
			say("OKAY", map[string]string{"version": "0029", "devices-l": devices, "features": "cmd,shell_v2"}[rest[strings.LastIndex(rest, ":")+1:]])
		case kind == "shell,v2,raw" || kind == "exec":
			fmt.Fprint(conn, "OKAY")
			m.command(conn, m.split(rest), kind == "exec")
		case string(request) == serverSocket && serving != nil:
			fmt.Fprint(conn, "OKAY")
			m.request(conn)
		case socket != "":
			relay(conn, socket)
		default:
			say("FAIL", "closed")
		}
		return
	}
}

func relay(conn net.Conn, address string) {
	if other, err := net.Dial("tcp", address); err == nil {
		fmt.Fprint(conn, "OKAY")
		go func() { _, _ = io.Copy(other, conn); other.Close() }()
		_, _ = io.Copy(conn, other)
	}
}

// split reads a line as a shell would, and fails the test for anything that a shell would expand.
func (m *mock) split(line string) []string {
	words, quoted, escaped := []string{""}, false, false
	for _, r := range line {
		switch {
		case r == '\'' && !escaped:
			quoted = !quoted
		case quoted || escaped:
			words[len(words)-1], escaped = words[len(words)-1]+string(r), false
		case r == '\\':
			escaped = true
		case r == ' ':
			words = append(words, "")
		case strings.ContainsRune("\n\t\"`$&|;<>()*?[]{}#~!", r):
			m.t.Errorf("the shell would act on %q in %q", r, line)
		default:
			words[len(words)-1] += string(r)
		}
	}
	return words
}

func frame(conn net.Conn, kind byte, data string) {
	_, _ = conn.Write(append(binary.LittleEndian.AppendUint32([]byte{kind}, uint32(len(data))), data...))
}

const dropped = -1 // the exit code of a command whose connection breaks

func (m *mock) command(conn net.Conn, args []string, raw bool) {
	line := strings.Join(args, " ")
	if strings.HasPrefix(line, "cmd package install") {
		size, _ := strconv.ParseInt(args[len(args)-1], 10, 64)
		_, _ = io.CopyN(io.Discard, conn, size)
	}
	m.mu.Lock()
	m.calls = append(m.calls, line)
	run := m.builtIn
	for prefix, script := range m.shell {
		if strings.HasPrefix(line, prefix) {
			run = script
		}
	}
	result, serving := run(args), m.serving
	m.mu.Unlock()
	if raw {
		fmt.Fprint(conn, result.Stdout)
		return
	}
	frame(conn, 1, result.Stdout)
	frame(conn, 2, result.Stderr)
	if strings.HasPrefix(line, "am instrument") && serving != nil {
		select {
		case <-serving:
		case <-m.t.Context().Done():
		}
	}
	if result.Code != dropped {
		frame(conn, 3, string([]byte{byte(result.Code)}))
	}
}

func (m *mock) builtIn(args []string) (result adb.Result) {
	line, last := strings.Join(args, " "), args[len(args)-1]
	is := func(prefix string) bool { return strings.HasPrefix(line, prefix) }
	switch {
	case is("settings get"):
		if result.Stdout = m.settings[last]; result.Stdout == "" {
			result.Stdout = "null"
		}
	case is("settings put"):
		m.settings[args[3]] = last
	case is("settings delete"):
		delete(m.settings, last)
	case is("svc"):
		m.settings[map[string]string{"wifi": "wifi_on", "data": "mobile_data"}[args[1]]] = map[string]string{"enable": "1", "disable": "0"}[last]
	case is("dumpsys connectivity") && m.settings["wifi_on"] == "0":
		result.Stdout = "Active default network: none"
	case is("dumpsys notification"):
		result.Stdout = "Current Notification Manager state:"
	case is("dumpsys input_method"):
		result.Stdout = fmt.Sprintf("  mInputShown=%t", m.keyboard)
	case is("am instrument"):
		m.serving = make(chan struct{})
	case is("am force-stop "+serverPackage) && m.serving != nil:
		close(m.serving)
		m.serving = nil
	case is("am start"):
		m.running, result.Stdout = true, "Status: ok"
	case is("pidof") && m.running:
		result.Stdout = "4242"
	case is("pidof"):
		result.Code = 1
	case is("logcat"):
		result.Stdout = strings.Join(slices.DeleteFunc(slices.Clone(m.log), func(entry string) bool { return entry < last }), "\n") + "\n"
	case is("rm"):
		delete(m.files, last)
	case is("uiautomator dump"):
		m.files[last], result.Stdout = m.source(), "UI hierchary dumped to: "+last
	case is("cat"):
		result.Stdout = m.files[last]
	case is("input text"):
		m.field += strings.ReplaceAll(last, "%s", " ")
	case is("input keyevent"):
		for _, code := range args[2:] {
			m.key(code)
		}
	default:
		for prefix, output := range fixedAnswers {
			if is(prefix) {
				result.Stdout = output
			}
		}
	}
	return result
}

var fixedAnswers = map[string]string{
	"getprop": "34", "date": "1700000100.250000000", "wm size": "Physical size: 1440x3200\nOverride size: 1080x2400",
	"dumpsys package " + serverPackage: "versionName=" + serverVersion, "pm list instrumentation": "instrumentation:" + runner,
	"cmd package resolve-activity": "priority=0\n" + shop + "/.Main", "cmd package install": "Success\n", "screencap": pngStart + "picture" + pngEnd,
}

func (m *mock) key(code string) {
	if code == "4" {
		m.keyboard = false
	} else if code == "67" && m.field != "" {
		m.field = m.field[:len(m.field)-1]
	}
}

func (m *mock) source() string {
	if m.settings["user_rotation"] == "1" {
		return `<hierarchy rotation="1">` + node("android.widget.FrameLayout", "[0,0][2400,1080]", "", "") + `</hierarchy>`
	}
	return `<hierarchy rotation="0" width="1080" height="2274">` + m.windows + `</hierarchy>`
}

func (m *mock) request(conn net.Conn) {
	request, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return
	}
	var body struct {
		Text, Keycode, Settings any
		Replace                 bool
	}
	_ = json.NewDecoder(request.Body).Decode(&body)
	call := request.Method + " " + strings.TrimPrefix(request.URL.Path, "/session/s")
	var value any
	var script func(net.Conn)
	m.with(func() {
		m.calls = append(m.calls, call)
		if script = m.routes[call]; script != nil {
			return
		}
		switch call {
		case "POST /appium/settings":
			m.applied = body.Settings
		case "GET /appium/settings":
			value = m.applied
		case "GET /source":
			value = m.source()
		case "POST /appium/device/press_keycode":
			m.key(fmt.Sprint(body.Keycode))
		case "POST /keys":
			if body.Replace {
				m.field = ""
			}
			if m.field += fmt.Sprint(body.Text); strings.HasSuffix(m.field, `\n`) {
				m.t.Error("the server would press Enter")
			}
		}
	})
	if script == nil {
		script = reply(http.StatusOK, value)
	}
	script(conn)
}

func reply(status int, value any) func(net.Conn) {
	return func(conn net.Conn) {
		body, _ := json.Marshal(map[string]any{"sessionId": "s", "value": value})
		fmt.Fprintf(conn, "HTTP/1.1 %d -\r\nContent-Length: %d\r\n\r\n%s", status, len(body), body)
	}
}

// stall sends headers and then nothing.
func stall(ctx context.Context) func(net.Conn) {
	return func(conn net.Conn) {
		fmt.Fprint(conn, "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{")
		<-ctx.Done()
	}
}

func node(class, bounds, attributes, children string) string {
	if !strings.Contains(attributes, "package=") {
		attributes += ` package="` + shop + `"`
	}
	return fmt.Sprintf(`<node class=%q bounds=%q %s>%s</node>`, class, bounds, attributes, children)
}

func appWindow(children string) string {
	return node("android.widget.FrameLayout", "[0,0][1080,2400]", "", children)
}

func button(label, bounds string) string {
	return node("android.widget.Button", bounds, `clickable="true" text="`+label+`"`, "")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Fatalf("got the error %v, want one that says %q", err, phrase)
	}
}
