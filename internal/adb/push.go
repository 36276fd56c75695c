package adb

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	chunkSize    = 64 << 10
	readableFile = ",420" // its mode, 0644
)

// Push writes a file on the device, and makes its folder.
func (d *Device) Push(ctx context.Context, content io.Reader, path string) error {
	conn, err := d.Dial(ctx, "sync:")
	if err != nil {
		return err
	}
	defer closeWith(ctx, conn)()
	send := func(id string, number int, data []byte) error {
		_, err := conn.Write(append(binary.LittleEndian.AppendUint32([]byte(id), uint32(number)), data...))
		return err
	}
	lost := send("SEND", len(path+readableFile), []byte(path+readableFile))
	for chunk := make([]byte, chunkSize); lost == nil; {
		n, err := content.Read(chunk)
		if n > 0 {
			lost = send("DATA", n, chunk[:n])
		}
		if errors.Is(err, io.EOF) {
			lost = errors.Join(lost, send("DONE", int(time.Now().Unix()), nil))
			break
		} else if err != nil {
			return err
		}
	}
	// A device that refuses the file stops reading it, and says why.
	var reply [8]byte
	if _, err := io.ReadFull(conn, reply[:]); err != nil {
		return broken(ctx, errors.Join(lost, err))
	}
	if string(reply[:4]) != "OKAY" {
		reason, _ := io.ReadAll(io.LimitReader(conn, int64(min(binary.LittleEndian.Uint32(reply[4:]), chunkSize))))
		return fmt.Errorf("the device refused the file: %s", reason)
	}
	return nil
}
