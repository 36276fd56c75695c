package devicelog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// studioKey holds the messages in the .logcat file that Android Studio exports, which is JSON.
const studioKey = "logcatMessages"

type studioMessage struct {
	Header struct {
		PID         int
		Tag         string
		ProcessName string
		Timestamp   struct{ Seconds, Nanos int64 }
	}
	Message string
}

func isStudioExport(start []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) && bytes.Contains(start, []byte(`"`+studioKey+`"`))
}

func (s *Scanner) readStudioExport(r io.Reader) error {
	const damaged = "this Android Studio export is damaged (%w); export it again"
	d := json.NewDecoder(r)
	for previous := json.Token(nil); ; {
		token, err := d.Token()
		if err != nil {
			return fmt.Errorf(damaged, err)
		}
		if previous == studioKey && token == json.Delim('[') {
			break
		}
		previous = token
	}
	for d.More() && !s.overflowed {
		var m studioMessage
		if err := d.Decode(&m); err != nil {
			return fmt.Errorf(damaged, err)
		}
		h := m.Header
		stamp := fmt.Sprintf("%d.%09d", h.Timestamp.Seconds, h.Timestamp.Nanos)
		for line := range strings.Lines(m.Message) {
			s.readEntry(entry{origin{h.PID, h.Tag}, true, stamp, h.ProcessName, strings.TrimSpace(line)})
		}
	}
	return nil
}
