package adbd

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net"
	"strings"
)

// The kinds of frame in a shell v2 stream.
const (
	frameStdin byte = iota
	frameStdout
	frameStderr
	frameExit
	frameCloseStdin
)

// Process runs until it ends. It gives its exit code, and false if the stream is lost before that is sent.
type Process func(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) (code int, delivered bool)

// Raw serves a process with its two outputs mixed and no exit code, as "exec:" does.
func Raw(run Process) Service {
	return func(ctx context.Context, stream net.Conn) { run(ctx, stream, stream, stream) }
}

// ShellV2 serves a process in frames, with its exit code last.
func ShellV2(run Process) Service {
	return func(ctx context.Context, stream net.Conn) {
		stdin, feed := io.Pipe()
		defer stdin.Close()
		go readFrames(stream, feed)
		if code, delivered := run(ctx, stdin, framer{stream, frameStdout}, framer{stream, frameStderr}); delivered {
			_, _ = framer{stream, frameExit}.Write([]byte{byte(code)})
		}
	}
}

func readFrames(stream io.Reader, stdin io.WriteCloser) {
	defer stdin.Close()
	for {
		var h struct {
			Kind   byte
			Length uint32
		}
		if binary.Read(stream, binary.LittleEndian, &h) != nil {
			return
		}
		to := io.Discard
		switch h.Kind {
		case frameStdin:
			to = stdin
		case frameCloseStdin:
			stdin.Close()
		}
		if _, err := io.CopyN(to, stream, int64(h.Length)); err != nil {
			return
		}
	}
}

type framer struct {
	stream io.Writer
	kind   byte
}

func (f framer) Write(data []byte) (int, error) {
	if len(data) == 0 {
		return 0, nil
	}
	_, err := f.stream.Write(append(binary.LittleEndian.AppendUint32([]byte{f.kind}, uint32(len(data))), data...))
	return len(data), err
}

// Files is the storage behind a sync stream.
type Files interface {
	ReadFile(name string) ([]byte, error)
	WriteFile(name string, data []byte) error
	IsDir(name string) bool
}

const maxChunk = 64 << 10

// Sync serves file transfers.
func Sync(files Files) Service {
	return func(_ context.Context, stream net.Conn) {
		for {
			id, name, ok := readChunk(stream)
			if !ok || !transfer(stream, files, id, string(name)) {
				return
			}
		}
	}
}

func transfer(stream io.ReadWriter, files Files, id, name string) bool {
	switch id {
	case "STAT":
		var mode uint32
		data, err := files.ReadFile(name)
		if err == nil {
			mode = 0o100644
		} else if files.IsDir(name) {
			mode = 0o40771
		}
		reply, _ := binary.Append([]byte("STAT"), binary.LittleEndian, [3]uint32{mode, uint32(len(data)), 0})
		_, err = stream.Write(reply)
		return err == nil
	case "RECV":
		data, err := files.ReadFile(name)
		if err != nil {
			return fail(stream, "open failed: "+err.Error())
		}
		for rest := bytes.NewBuffer(data); rest.Len() > 0; {
			writeChunk(stream, "DATA", rest.Next(maxChunk))
		}
		return writeChunk(stream, "DONE", nil)
	case "SEND":
		return receiveFile(stream, files, name)
	case "QUIT":
		return false
	}
	return fail(stream, "unknown command")
}

func receiveFile(stream io.ReadWriter, files Files, spec string) bool {
	comma := strings.LastIndex(spec, ",")
	if comma < 0 {
		return fail(stream, "missing , in ID_SEND")
	}
	var content []byte
	for {
		id, data, ok := readChunk(stream)
		switch {
		case !ok:
			return false
		case id == "DATA":
			content = append(content, data...)
		case id != "DONE":
			return fail(stream, "invalid data message")
		default:
			if err := files.WriteFile(spec[:comma], content); err != nil {
				return fail(stream, "couldn't create file: "+err.Error())
			}
			return writeChunk(stream, "OKAY", nil)
		}
	}
}

func readChunk(stream io.ReadWriter) (id string, data []byte, ok bool) {
	var h [8]byte
	if _, err := io.ReadFull(stream, h[:]); err != nil {
		return "", nil, false
	}
	id, length := string(h[:4]), binary.LittleEndian.Uint32(h[4:])
	if id == "DONE" { // its number is a time
		return id, nil, true
	}
	if length > maxChunk {
		return id, nil, fail(stream, "oversize data message")
	}
	data = make([]byte, length)
	_, err := io.ReadFull(stream, data)
	return id, data, err == nil
}

func writeChunk(stream io.Writer, id string, data []byte) bool {
	_, err := stream.Write(append(binary.LittleEndian.AppendUint32([]byte(id), uint32(len(data))), data...))
	return err == nil
}

func fail(stream io.Writer, message string) bool {
	writeChunk(stream, "FAIL", []byte(message))
	return false
}
