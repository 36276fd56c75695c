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

// sniffLength is how much of a file's start tells what kind of file it is.
const sniffLength = 16 << 10

// Read lists the crashes in a logcat, Android Studio export, tombstone, ANR trace, monkey log
// or iOS crash report, in the order of their first mention. It refuses a log of more than
// 10,000 crash reports, and a binary file in which it finds none.
func Read(r io.Reader) ([]Crash, error) {
	text := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), sniffLength)
	start, err := text.Peek(sniffLength)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("cannot read the log: %w", err)
	}
	binary := bytes.IndexByte(start, 0) >= 0

	var s Scanner
	if isStudioExport(start) {
		err = s.readStudioExport(text)
	} else {
		err = s.readLines(text)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the log: %w", err)
	}
	if s.overflowed {
		return nil, fmt.Errorf("the log has more than %d crash reports; split it into smaller files", maxReports)
	}
	crashes := s.Flush()
	if binary && len(crashes) == 0 {
		return nil, errors.New("the file is not a text log; unpack it, or save it as UTF-8")
	}
	return crashes, nil
}

func (s *Scanner) readLines(text *bufio.Reader) error {
	var line []byte
	for !s.overflowed {
		part, err := text.ReadSlice('\n')
		line = append(line, part[:min(len(part), maxLine-len(line))]...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		s.Line(string(line))
		line = line[:0]
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
	}
	return nil
}
