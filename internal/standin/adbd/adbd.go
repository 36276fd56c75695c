// Package adbd is the device's end of adb's wire protocol, for a real adb server to connect to.
package adbd

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net"
	"strings"
	"sync"
	"time"
)

const (
	version    = 0x01000001
	maxPayload = 1 << 20
)

// Service serves one stream, which is closed when it returns. Its context ends when the host hangs up.
type Service func(ctx context.Context, stream net.Conn)

// Device says what a daemon offers.
type Device struct {
	Banner string
	// Open gives the service of that name, or nil to refuse it.
	Open func(name string) Service
	// Unauthorised makes it wait for ever for a person to allow the host.
	Unauthorised bool
}

type header struct {
	Command                             [4]byte
	Arg0, Arg1, Length, Checksum, Magic uint32
}

type stream struct {
	inbox  chan []byte
	acked  chan struct{}
	hangUp func()
}

type link struct {
	conn    net.Conn
	streams sync.Map
	last    uint32
}

// Serve speaks to one adb server until the connection or the context ends.
func (d Device) Serve(ctx context.Context, conn net.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { conn.Close() })
	l := &link{conn: conn}
	for {
		var h header
		if binary.Read(conn, binary.LittleEndian, &h) != nil || h.Length > maxPayload {
			return
		}
		payload := make([]byte, h.Length)
		if _, err := io.ReadFull(conn, payload); err != nil {
			return
		}
		switch command := string(h.Command[:]); {
		case d.Unauthorised:
			const token, publicKey = 1, 3
			if command == "CNXN" || command == "AUTH" && h.Arg0 != publicKey {
				l.send("AUTH", token, 0, make([]byte, 20))
			}
		case command == "CNXN":
			l.send("CNXN", version, maxPayload, []byte(d.Banner))
		case command == "OPEN":
			l.open(ctx, h.Arg0, d.Open(strings.TrimRight(string(payload), "\x00")))
		default:
			l.deliver(command, h.Arg1, payload)
		}
	}
}

func (l *link) send(command string, arg0, arg1 uint32, payload []byte) {
	h := header{Command: [4]byte([]byte(command)), Arg0: arg0, Arg1: arg1, Length: uint32(len(payload))}
	h.Magic = ^binary.LittleEndian.Uint32(h.Command[:])
	for _, b := range payload {
		h.Checksum += uint32(b)
	}
	packet, _ := binary.Append(nil, binary.LittleEndian, h)
	_, _ = l.conn.Write(append(packet, payload...)) // the reader notices a broken connection
}

func (l *link) deliver(command string, local uint32, payload []byte) {
	found, ok := l.streams.Load(local)
	if !ok {
		return
	}
	switch s := found.(*stream); command {
	case "WRTE":
		s.inbox <- payload
	case "OKAY":
		select {
		case s.acked <- struct{}{}:
		default:
		}
	case "CLSE":
		l.streams.Delete(local)
		s.hangUp()
	}
}

func (l *link) open(ctx context.Context, remote uint32, serve Service) {
	if serve == nil {
		l.send("CLSE", 0, remote, nil)
		return
	}
	l.last++
	local := l.last
	ctx, hangUp := context.WithCancel(ctx)
	near, far := net.Pipe()
	s := &stream{inbox: make(chan []byte, 16), acked: make(chan struct{}, 1), hangUp: hangUp}
	l.streams.Store(local, s)
	l.send("OKAY", local, remote, nil)
	// What the host sent just before it hung up still reaches a service that is reading.
	context.AfterFunc(ctx, func() { _ = near.SetWriteDeadline(time.Now().Add(100 * time.Millisecond)) })
	go func() {
		defer far.Close()
		serve(ctx, far)
	}()
	go func() {
		defer near.Close()
		s.receive(ctx, near, func() { l.send("OKAY", local, remote, nil) })
	}()
	go func() {
		defer hangUp()
		s.transmit(ctx, near, func(data []byte) { l.send("WRTE", local, remote, data) })
		if _, open := l.streams.LoadAndDelete(local); open {
			l.send("CLSE", local, remote, nil)
		}
	}()
}

func (s *stream) receive(ctx context.Context, service io.Writer, acknowledge func()) {
	for ctx.Err() == nil || len(s.inbox) > 0 {
		select {
		case data := <-s.inbox:
			if _, err := service.Write(data); err == nil {
				acknowledge()
			}
		case <-ctx.Done():
		}
	}
}

func (s *stream) transmit(ctx context.Context, service io.Reader, write func([]byte)) {
	buffer := make([]byte, 128<<10)
	for {
		n, err := service.Read(buffer)
		if err != nil {
			return
		}
		if n == 0 {
			continue
		}
		write(bytes.Clone(buffer[:n]))
		select {
		case <-s.acked:
		case <-ctx.Done():
			return
		}
	}
}
