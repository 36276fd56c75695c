// Package adb speaks to the user's adb server over its socket. The adb program itself is
// run only to start that server.
package adb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// ErrNoServer is wrapped by the error of a call that found no adb server to talk to.
var ErrNoServer = errors.New("no adb server answers")

// Server is an adb server, which need not be running yet.
type Server struct {
	network, address string
	getenv           func(string) string
	patience         time.Duration // for the server's own answers
}

// Locate finds the server's address in the variables that adb itself reads.
func Locate(getenv func(string) string) (*Server, error) {
	s := &Server{network: "tcp", getenv: getenv, patience: 10 * time.Second}
	host, port := getenv("ANDROID_ADB_SERVER_ADDRESS"), getenv("ANDROID_ADB_SERVER_PORT")
	source := "ANDROID_ADB_SERVER_PORT"
	if socket := strings.TrimSpace(getenv("ADB_SERVER_SOCKET")); socket != "" {
		source = "ADB_SERVER_SOCKET"
		switch kind, rest, _ := strings.Cut(socket, ":"); {
		case rest != "" && (kind == "localfilesystem" || kind == "local"):
			s.network, s.address = "unix", rest
			return s, nil
		case rest != "" && kind == "localabstract":
			s.network, s.address = "unix", "@"+rest
			return s, nil
		case rest != "" && kind == "tcp":
			colon := strings.LastIndexByte(rest, ':')
			host, port = rest[:max(colon, 0)], rest[colon+1:]
		default:
			return nil, fmt.Errorf("ADB_SERVER_SOCKET is %q. Write it as tcp:HOST:PORT or localfilesystem:PATH", socket)
		}
	}
	port = cmp.Or(strings.TrimSpace(port), "5037")
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return nil, fmt.Errorf("%s names the port %q. A port is a number from 1 to 65535", source, port)
	}
	if host = strings.Trim(host, " []"); host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	s.address = net.JoinHostPort(host, port)
	return s, nil
}

// Address is where the server listens.
func (s *Server) Address() string { return s.address }

// Program gives the path of the user's adb: the SDK's own, else the one on PATH.
func (s *Server) Program() (string, error) {
	var folders []string
	for _, name := range []string{"ANDROID_HOME", "ANDROID_SDK_ROOT"} {
		if sdk := s.getenv(name); sdk != "" {
			folders = append(folders, filepath.Join(sdk, "platform-tools"))
		}
	}
	folders = append(folders, filepath.SplitList(s.getenv("PATH"))...)
	if home := s.getenv("HOME"); home != "" {
		folders = append(folders, filepath.Join(home, "Library/Android/sdk/platform-tools"), filepath.Join(home, "Android/Sdk/platform-tools"))
	}
	folders = append(folders, filepath.Join(s.getenv("LOCALAPPDATA"), "Android/Sdk/platform-tools"))
	for _, folder := range folders {
		if path, err := exec.LookPath(filepath.Join(folder, "adb")); err == nil && filepath.IsAbs(path) {
			return path, nil
		}
	}
	return "", errors.New("adb is not installed. Install Android's platform tools, and put them on PATH or set ANDROID_HOME")
}

// Ensure starts the server unless it runs already or belongs on another machine.
func (s *Server) Ensure(ctx context.Context) error {
	_, err := s.query(ctx, "host:version")
	if !errors.Is(err, ErrNoServer) {
		return err
	}
	host, port, _ := net.SplitHostPort(s.address)
	if host != "127.0.0.1" {
		return fmt.Errorf("%w. Start it there, or correct ADB_SERVER_SOCKET and ANDROID_ADB_SERVER_ADDRESS", err)
	}
	program, missing := s.Program()
	if missing != nil {
		return fmt.Errorf("%w, and %w", err, missing)
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	start := exec.CommandContext(ctx, program, "-L", "tcp:"+port, "start-server")
	start.WaitDelay = time.Second // the server that it leaves behind may keep its output open
	if output, err := start.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s could not start its server: %w: %s", program, err, strings.TrimSpace(string(output)))
	}
	_, err = s.query(ctx, "host:version")
	return err
}

// Listing is a device as the server lists it.
type Listing struct {
	Serial string
	State  string // "device" when it is ready; else "unauthorized", "offline", "no permissions" and so on
	Model  string
}

// Devices lists the devices that the server knows.
func (s *Server) Devices(ctx context.Context) ([]Listing, error) {
	text, err := s.query(ctx, "host:devices-l")
	var devices []Listing
	for line := range strings.Lines(text) {
		if listing, ok := parseListing(strings.Fields(line)); ok {
			devices = append(devices, listing)
		}
	}
	return devices, err
}

// parseListing looks for the state, since a serial may hold spaces.
func parseListing(words []string) (Listing, bool) {
	if len(words) < 2 {
		return Listing{}, false
	}
	listing := Listing{Serial: words[0], State: words[1]}
	for i := len(words) - 1; i > 0; i-- {
		switch word := words[i]; word {
		case "device", "offline", "unauthorized", "authorizing", "connecting":
			listing.Serial, listing.State = strings.Join(words[:i], " "), word
		case "permissions":
			listing.Serial, listing.State = strings.Join(words[:i-1], " "), "no permissions"
		default:
			if model, ok := strings.CutPrefix(word, "model:"); ok {
				listing.Model = strings.ReplaceAll(model, "_", " ")
			}
		}
	}
	return listing, true
}
