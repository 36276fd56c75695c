package standin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

// ADBServer is a real adb server on a port of its own, which looks for no device by itself.
type ADBServer struct {
	Port    int
	process *exec.Cmd
	home    string
}

// NewADBServer starts a server. Its error wraps exec.ErrNotFound when adb is not installed.
func NewADBServer() (*ADBServer, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	s := &ADBServer{Port: port}
	if s.home, err = os.MkdirTemp("", "standin-adb-"); err != nil {
		return nil, err
	}
	s.process = s.adb(context.Background(), "nodaemon", "server")
	if err := s.process.Start(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.home))
	}
	if err := awaitListener(port, 30*time.Second); err != nil {
		s.Close()
		return nil, fmt.Errorf("the adb server did not start: %w", err)
	}
	return s, nil
}

// StartADBServer starts a server for the length of a test, which it skips when adb is not installed.
func StartADBServer(t testing.TB) *ADBServer {
	t.Helper()
	s, err := NewADBServer()
	Need(t, err)
	t.Cleanup(s.Close)
	return s
}

// Env gives the variables that lead a client to this server, as NAME=value.
func (s *ADBServer) Env() []string {
	return []string{"ANDROID_ADB_SERVER_PORT=" + strconv.Itoa(s.Port), "ADB_MDNS=0", "ADB_EMU=0", "ADB_USB=0"}
}

// Getenv looks a name up in Env.
func (s *ADBServer) Getenv(name string) string {
	for _, variable := range s.Env() {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return ""
}

// Command prepares the real adb client for this server. Given a host, it never starts a server of its own.
func (s *ADBServer) Command(ctx context.Context, args ...string) *exec.Cmd {
	return s.adb(ctx, append([]string{"-H", "127.0.0.1"}, args...)...)
}

func (s *ADBServer) adb(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "adb", args...)
	command.Env = append(s.Env(), "HOME="+s.home, "TMPDIR="+s.home, "PATH="+os.Getenv("PATH"))
	return command
}

// Attach connects a phone, and returns once the server lists it.
func (s *ADBServer) Attach(a *Android) error {
	wanted := a.Serial + "\t" + cmp.Or(when(a.unauthorised, "unauthorized"), "device")
	var list string
	// On a busy machine, a server that has just started can lose a connection.
	for range 6 {
		if list = s.connect(a, wanted); strings.Contains(list, wanted) {
			a.ADB = s
			return nil
		}
		s.Detach(a)
	}
	return fmt.Errorf("the adb server did not take %s: %s", a.Serial, list)
}

// Detach makes the server forget a phone, which it would otherwise go on trying to reach.
func (s *ADBServer) Detach(a *Android) { s.ask("host:disconnect:" + a.Serial) }

// connect gives the server's list once it holds the wanted line, or as it last was.
// It does not await the answer to the request, which an unauthorised phone holds up.
func (s *ADBServer) connect(a *Android, wanted string) (list string) {
	ctx, cancel := context.WithTimeout(a.life, askTime)
	defer cancel()
	go s.ask("host:connect:" + a.Serial)
	for ; ctx.Err() == nil && !strings.Contains(list, wanted); pause(ctx, 5*time.Millisecond) {
		list = s.ask("host:devices")
	}
	return list
}

const askTime = 4 * time.Second

// ask gives the server's answer as it came, or what came of it.
func (s *ADBServer) ask(request string) string {
	conn, err := net.DialTimeout("tcp", "127.0.0.1:"+strconv.Itoa(s.Port), askTime)
	if err != nil {
		return err.Error()
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(askTime))
	fmt.Fprintf(conn, "%04x%s", len(request), request)
	answer, _ := io.ReadAll(conn)
	return string(answer)
}

// Close ends the server.
func (s *ADBServer) Close() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
	_ = os.RemoveAll(s.home)
}

func listen() (net.Listener, error) { return net.Listen("tcp", "127.0.0.1:0") }

func freePort() (int, error) {
	listener, err := listen()
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

func awaitListener(port int, limit time.Duration) error {
	for deadline := time.Now().Add(limit); ; time.Sleep(10 * time.Millisecond) {
		conn, err := net.Dial("tcp", "127.0.0.1:"+strconv.Itoa(port))
		if err == nil {
			return conn.Close()
		}
		if time.Now().After(deadline) {
			return err
		}
	}
}
