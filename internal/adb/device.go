package adb

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
)

const mostOutput = 64 << 20

var errTooMuch = fmt.Errorf("the device sent more than %d MB", mostOutput>>20)

// Device is one device of a server. Its methods may be called at the same time. No error
// of theirs holds a command's arguments, which may be a person's text.
type Device struct {
	server *Server
	Serial string
}

// Device gives the device with that serial, without asking whether there is one.
func (s *Server) Device(serial string) *Device { return &Device{server: s, Serial: serial} }

// HasShell reports whether the device's shell gives exit codes, as it does from Android 7.
func (d *Device) HasShell(ctx context.Context) (bool, error) {
	features, err := d.server.query(ctx, "host-serial:"+d.Serial+":features")
	return slices.Contains(strings.Split(features, ","), "shell_v2"), err
}

// Dial opens a socket on the device, such as "tcp:6790" or "localabstract:NAME".
func (d *Device) Dial(ctx context.Context, socket string) (net.Conn, error) {
	return d.server.open(ctx, "host:transport:"+d.Serial, socket)
}

// Result is what a command left.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Text is all that the command printed.
func (r Result) Text() string { return strings.TrimSpace(r.Stdout + "\n" + r.Stderr) }

// Shell runs a command once. A command that fails is no error; one that never ended is.
func (d *Device) Shell(ctx context.Context, command ...string) (Result, error) {
	var stdout, stderr capped
	code, err := d.Stream(ctx, &stdout, &stderr, command...)
	return Result{Stdout: stdout.text.String(), Stderr: stderr.text.String(), Code: code}, err
}

// The kinds of frame in a shell's stream.
const stdoutFrame, stderrFrame, exitFrame = 1, 2, 3

// Stream runs a command, passes its output on as it comes, and gives its exit code.
func (d *Device) Stream(ctx context.Context, stdout, stderr io.Writer, command ...string) (int, error) {
	conn, err := d.Dial(ctx, "shell,v2,raw:"+Quote(command...))
	if err != nil {
		return 0, err
	}
	defer closeWith(ctx, conn)()
	code, err := readFrames(conn, stdout, stderr)
	if err != nil {
		return 0, broken(ctx, err)
	}
	return code, nil
}

// readFrames reads a shell's stream up to its exit code.
func readFrames(stream io.Reader, stdout, stderr io.Writer) (int, error) {
	for {
		var header [5]byte
		if _, err := io.ReadFull(stream, header[:]); err != nil {
			return 0, err
		}
		length, to := int64(binary.LittleEndian.Uint32(header[1:])), io.Discard
		switch header[0] {
		case stdoutFrame:
			to = stdout
		case stderrFrame:
			to = stderr
		case exitFrame:
			code, err := readExactly(stream, 1)
			if err != nil || length != 1 {
				return 0, ErrLost
			}
			return int(code[0]), nil
		}
		if _, err := io.CopyN(to, stream, length); err != nil {
			return 0, err
		}
	}
}

// Exec runs a command for its raw output. Nothing tells whether the command failed or the
// output is whole, so the caller must check what it gets.
func (d *Device) Exec(ctx context.Context, command ...string) ([]byte, error) {
	return d.exec(ctx, strings.NewReader(""), command)
}

func (d *Device) exec(ctx context.Context, input io.Reader, command []string) ([]byte, error) {
	conn, err := d.Dial(ctx, "exec:"+Quote(command...))
	if err != nil {
		return nil, err
	}
	defer closeWith(ctx, conn)()
	// A command that refuses its input stops reading it, and says why in its output.
	go func() { _, _ = io.Copy(conn, input) }()
	var output capped
	if _, err := io.Copy(&output, conn); err != nil && (output.text.Len() == 0 || ctx.Err() != nil || errors.Is(err, errTooMuch)) {
		return nil, broken(ctx, err)
	}
	return output.text.Bytes(), nil
}

// InstallError is the package manager's reason for refusing an app.
type InstallError string

func (e InstallError) Error() string { return string(e) }

// Install streams an .apk of that size to the device, replacing the app and keeping its data.
func (d *Device) Install(ctx context.Context, apk io.Reader, size int64) error {
	output, err := d.exec(ctx, apk, []string{"cmd", "package", "install", "-r", "-t", "-S", strconv.FormatInt(size, 10)})
	if err != nil {
		return err
	}
	text := strings.TrimSpace(string(output))
	if text == "" {
		return ErrLost
	}
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "Success" {
			return nil
		}
	}
	return InstallError(text)
}

func broken(ctx context.Context, err error) error {
	if errors.Is(err, errTooMuch) {
		return err
	}
	return explain(ctx, ErrLost)
}

type capped struct{ text bytes.Buffer }

func (c *capped) Write(data []byte) (int, error) {
	if c.text.Len()+len(data) > mostOutput {
		return 0, errTooMuch
	}
	return c.text.Write(data)
}

// Quote joins words into a line that the device's shell splits into the same words.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsFunc(word, needsQuotes) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func needsQuotes(r rune) bool {
	plain := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("_-./:,+", r)
	return !plain
}
