package adb

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
)

// ErrLost is wrapped by the error of a call whose connection broke. What it asked for may have been done.
var ErrLost = errors.New("the connection to the device was lost")

// Refusal is the server's own answer that it cannot do what was asked, such as "device offline".
type Refusal string

func (r Refusal) Error() string { return "adb says: " + string(r) }

// ErrClosed is the refusal for a socket on which nothing listens.
const ErrClosed Refusal = "closed"

const longestRequest = 0xffff

// open makes each request in turn on a new connection. The context bounds only that.
func (s *Server) open(ctx context.Context, requests ...string) (net.Conn, error) {
	ctx, cancel := s.bound(ctx)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, s.network, s.address)
	if err != nil {
		return nil, explain(ctx, fmt.Errorf("%w at %s", ErrNoServer, s.address))
	}
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	for _, request := range requests {
		if err = ask(conn, request); err != nil {
			break
		}
	}
	if !stop() || err != nil {
		conn.Close()
		return nil, explain(ctx, err)
	}
	return conn, nil
}

func (s *Server) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, s.patience,
		fmt.Errorf("the adb server at %s gave no answer in %s. Run `adb kill-server` and try again", s.address, s.patience))
}

func (s *Server) query(ctx context.Context, request string) (string, error) {
	ctx, cancel := s.bound(ctx)
	defer cancel()
	conn, err := s.open(ctx, request)
	if err != nil {
		return "", err
	}
	defer closeWith(ctx, conn)()
	text, err := readText(conn)
	return text, explain(ctx, err)
}

// closeWith closes the connection when the context ends or the returned function is called.
func closeWith(ctx context.Context, conn net.Conn) func() {
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	return func() {
		stop()
		conn.Close()
	}
}

// explain prefers the reason why the context ended to the broken connection that followed.
func explain(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); cause != nil {
		return cause
	}
	return err
}

func ask(conn net.Conn, request string) error {
	if len(request) > longestRequest {
		return fmt.Errorf("the command is longer than adb's limit of %d bytes", longestRequest)
	}
	if _, err := fmt.Fprintf(conn, "%04x%s", len(request), request); err != nil {
		return ErrLost
	}
	status, err := readExactly(conn, 4)
	switch {
	case err != nil || status == "OKAY":
		return err
	case status != "FAIL":
		return errNotADB
	}
	reason, err := readText(conn)
	if err != nil {
		return err
	}
	return Refusal(reason)
}

var errNotADB = errors.New("what answers at the adb server's address is not adb. Check ADB_SERVER_SOCKET and ANDROID_ADB_SERVER_PORT")

func readText(r io.Reader) (string, error) {
	digits, err := readExactly(r, 4)
	if err != nil {
		return "", err
	}
	length, err := strconv.ParseUint(digits, 16, 16)
	if err != nil {
		return "", errNotADB
	}
	return readExactly(r, int(length))
}

func readExactly(r io.Reader, length int) (string, error) {
	data := make([]byte, length)
	if _, err := io.ReadFull(r, data); err != nil {
		return "", ErrLost
	}
	return string(data), nil
}
