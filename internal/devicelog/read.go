package devicelog

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is how much of one line is read. A JSON report can be a single line.
const maxLine = 4 << 20

// Read lists the crashes in a logcat, tombstone, ANR trace, monkey log or iOS crash report,
// in the order of their first mention. It refuses a log of more than 10,000 crash reports,
// and a binary file in which it finds none.
func Read(r io.Reader) ([]Crash, error) {
	text := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	var (
		s      Scanner
		line   []byte
		binary bool
	)
	for n := 0; ; n++ {
		part, err := text.ReadSlice('\n')
		binary = binary || n < 4 && bytes.IndexByte(part, 0) >= 0
		line = append(line, part[:min(len(part), maxLine-len(line))]...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("cannot read the log: %w", err)
		}
		s.Line(string(line))
		line = line[:0]
		if s.overflowed {
			return nil, fmt.Errorf("the log has more than %d crash reports; split it into smaller files", maxReports)
		}
		if err != nil {
			break
		}
	}
	crashes := s.Flush()
	if binary && len(crashes) == 0 {
		return nil, errors.New("the file is not a text log; unpack it, or save it as UTF-8")
	}
	return crashes, nil
}
