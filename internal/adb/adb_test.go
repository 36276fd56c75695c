package adb

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func environment(pairs ...string) func(string) string {
	return func(name string) string {
		if i := slices.Index(pairs, name); i >= 0 {
			return pairs[i+1]
		}
		return ""
	}
}

// scripted is a server that gives each request its answer in turn, and then hangs up or falls silent.
func scripted(t *testing.T, silent bool, answers ...string) *Server {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		for _, answer := range answers {
			_, _ = readText(conn)
			fmt.Fprint(conn, answer)
		}
		if silent {
			_, _ = io.Copy(io.Discard, conn)
		}
	}()
	server, _ := Locate(environment("ADB_SERVER_SOCKET", "tcp:"+listener.Addr().String()))
	return server
}

func TestLocate(t *testing.T) {
	const socket, host, port = "ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS", "ANDROID_ADB_SERVER_PORT"
	for want, pairs := range map[string][]string{
		"127.0.0.1:5037": nil,
		"127.0.0.1:6000": {port, "6000 "},
		"lab:6000":       {host, "lab", port, "6000"},
		"127.0.0.1:7000": {socket, "tcp:7000", host, "lab", port, "6000"},
		"[::1]:7000":     {socket, "tcp:[::1]:7000"},
		"/run/adb":       {socket, "localfilesystem:/run/adb"},
		"tcp:HOST:PORT":  {socket, "lab:5037"},
		port + " names":  {port, "70000"},
	} {
		if server, err := Locate(environment(pairs...)); err != nil && !strings.Contains(err.Error(), want) || err == nil && server.Address() != want {
			t.Errorf("%q: got %v and %v, want %s", pairs, server, err, want)
		}
	}
}

func TestDevices(t *testing.T) {
	text := "emulator-5554   device product:sdk model:Pixel_8 device:emu transport_id:1\n127.0.0.1:5555 offline\n" +
		"R5 no permissions (user in plugdev group); see [x] usb:1-2\nadb-X (2)._adb-tls-connect._tcp device\nZ recovery usb:1\n"
	got, err := scripted(t, false, fmt.Sprintf("OKAY%04x%s", len(text), text)).Devices(t.Context())
	want := []Listing{{"emulator-5554", "device", "Pixel 8"}, {"127.0.0.1:5555", "offline", ""}, {"R5", "no permissions", ""},
		{"adb-X (2)._adb-tls-connect._tcp", "device", ""}, {"Z", "recovery", ""}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestShell(t *testing.T) {
	const out, complaint, exit = "\x01\x02\x00\x00\x00hi", "\x02\x02\x00\x00\x00no", "\x03\x01\x00\x00\x00\x07"
	for answer, want := range map[string]error{
		"OKAY" + out + complaint + exit: nil,
		"OKAY" + out + complaint:        ErrLost,
		"OKAY" + out[:6]:                ErrLost,
		"FAIL0006closed":                ErrClosed,
		"HTTP":                          errNotADB,
	} {
		got, err := scripted(t, false, "OKAY", answer).Device("one").Shell(t.Context(), "echo")
		if !errors.Is(err, want) || err == nil && got != (Result{"hi", "no", 7}) {
			t.Errorf("%q: got %v and %v", answer, got, err)
		}
	}
}

func TestSilenceEnds(t *testing.T) {
	server := scripted(t, true)
	server.patience = 20 * time.Millisecond
	if err := server.Ensure(t.Context()); err == nil || !strings.Contains(err.Error(), "gave no answer") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := scripted(t, true, "OKAY", "OKAYhalf a picture").Device("one").Exec(ctx, "screencap"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestQuote(t *testing.T) {
	got := Quote("input", "a.b/c-1", "", "it's $x", "~", "a=b", "#", "你")
	if want := `input a.b/c-1 '' 'it'\''s $x' '~' 'a=b' '#' '你'`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestEnsureRunsTheSDKsAdb(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: the stand-in for adb is a shell script")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	listener.Close()
	sdk := t.TempDir()
	server, _ := Locate(environment("ANDROID_ADB_SERVER_PORT", port, "ANDROID_HOME", sdk))
	if err := server.Ensure(t.Context()); !errors.Is(err, ErrNoServer) || !strings.Contains(err.Error(), "not installed") {
		t.Errorf("got %v", err)
	}
	tools := filepath.Join(sdk, "platform-tools")
	if err := errors.Join(os.Mkdir(tools, 0o700), os.WriteFile(filepath.Join(tools, "adb"), []byte("#!/bin/sh\necho \"$@\"; exit 1"), 0o700)); err != nil {
		t.Fatal(err)
	}
	if err := server.Ensure(t.Context()); err == nil || !strings.Contains(err.Error(), "-L tcp:"+port+" start-server") {
		t.Errorf("got %v", err)
	}
}
