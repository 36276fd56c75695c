package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// The limits, as docs/importing.md states them.
const (
	maxFileSize = 64 << 20
	maxTextSize = 16 << 20
	maxUnpacked = 256 << 20
	maxRows     = 200_000 // in one sheet or file
	maxColumns  = 16_384
	maxCells    = 5_000_000
	maxCaseSize = 200 << 10
)

var errTooManyRows = fmt.Errorf("there are more than %d rows. Split the file", maxRows)

// Options say how to read and what to add.
type Options struct {
	Encoding string // of text files; "" is UTF-8, or what a byte-order mark says
	Columns  Columns
	App      string
	// RunPreconditions makes steps of the preconditions, which are otherwise comments.
	RunPreconditions bool
}

// Source is what one file holds.
type Source struct {
	File  string
	Cases []Case
	Parts []Part
}

// textReaders has the reader of each kind of text file.
var textReaders = map[string]func(*Source, string, Options) error{
	".csv": (*Source).readCSV, ".tsv": (*Source).readCSV, ".txt": (*Source).readCSV,
	".md": (*Source).readMarkdown, ".markdown": (*Source).readMarkdown,
	".feature": (*Source).readGherkin,
}

func suffix(file string) string { return strings.ToLower(filepath.Ext(file)) }

func isWorkbook(file string) bool {
	return slices.Contains([]string{".xlsx", ".xlsm", ".xls"}, suffix(file))
}

// Read reads the cases of one file. Its error is a flow.Fault.
func Read(file string, o Options) (*Source, error) {
	s := &Source{File: file}
	err := s.read(o)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, flow.Fault{File: file, Message: words.Sentence(err.Error())}
	}
	return s, nil
}

func (s *Source) read(o Options) error {
	readText := textReaders[suffix(s.File)]
	limit := maxTextSize
	if isWorkbook(s.File) {
		limit = maxFileSize
	}
	raw, err := readFile(s.File, limit)
	switch {
	case err != nil:
		return err
	case isWorkbook(s.File):
		err = s.readWorkbook(raw, o)
	case readText == nil:
		err = errors.New("cases are read from .xlsx, .csv, .tsv, .md and .feature files, and from Maestro flows. Save it as one of those")
	default:
		var text string
		if text, err = decode(raw, o.Encoding); err == nil {
			err = readText(s, text, o)
		}
	}
	// Steps that hold only invisible characters would give a flow that cannot be run.
	s.Cases = slices.DeleteFunc(s.Cases, func(c Case) bool { return len(c.Flow(s.File, o).Steps) == 0 })
	for _, c := range s.Cases {
		if err == nil && c.size() > maxCaseSize {
			err = fmt.Errorf("%s: the case is longer than %d KB. Split it", c.Place, maxCaseSize>>10)
		}
	}
	return err
}

func (c *Case) size() int {
	const markup = 32 // bytes that a flow adds to a step
	size := len(c.ID) + len(c.Title) + len(c.Preconditions) + len(c.Data)
	for _, note := range c.Notes {
		size += len(note.Label) + len(note.Text)
	}
	for _, step := range c.Steps {
		size += markup*(1+len(step.Expect)) + len(step.Do) + len(step.Data) + len(step.Caption) + len(strings.Join(step.Expect, ""))
	}
	return size
}

func readFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(raw) > limit {
		return nil, fmt.Errorf("the file is larger than %d MB. Split it", limit>>20)
	}
	return raw, err
}

// decode gives text with plain line ends, or refuses bytes that the encoding does not have.
func decode(raw []byte, name string) (string, error) {
	name = cmp.Or(name, "utf-8")
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", fmt.Errorf("--encoding %s is not known. Try gbk, big5, shift_jis, windows-1252 or utf-16le", name)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), raw)
	if err != nil {
		return "", err
	}
	isUTF8 := utf8.Valid(raw) && !bytes.Contains(raw, []byte{0})
	text := plainSpace.Replace(string(decoded))
	if at := strings.IndexAny(text, "\uFFFD\x00"); at >= 0 && !isUTF8 {
		return "", fmt.Errorf("line %d is not %s text. Name the file's encoding, as in --encoding gbk or --encoding windows-1252", 1+strings.Count(text[:at], "\n"), strings.ToUpper(name))
	}
	if isUTF8 && !bytes.HasSuffix(raw, decoded) {
		return "", fmt.Errorf("the file is UTF-8, and reading it as %s would garble it. Leave out --encoding", name)
	}
	return text, nil
}

// plainSpace gives every line the same end, and makes spaces of those that word processors leave.
var plainSpace = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

func cellsOf(texts []string) []cell {
	cells := make([]cell, len(texts))
	for i, text := range texts {
		cells[i].text = strings.TrimSpace(plainSpace.Replace(text))
	}
	return cells
}

func lineStarts(text string) []int {
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
}

// textLedger gives every line with text on it the same fate, until a reader knows better.
func textLedger(text string, f fate) (l ledger, lines int, err error) {
	l = ledger{}
	for line := range strings.Lines(text) {
		if lines++; lines > maxRows {
			return nil, 0, errTooManyRows
		}
		if strings.TrimSpace(line) != "" {
			l[lines] = f
		}
	}
	return l, lines, nil
}

func linePlace(line int) string { return fmt.Sprint("line ", line) }

func (s *Source) readGrid(sheet string, g grid, o Options) error {
	t := &table{grid: g, chosen: o.Columns, ledger: ledger{}}
	if err := t.read(); err != nil {
		return err
	}
	for _, c := range t.cases {
		if c.ID+c.Title == "" {
			c.Title = sheet
		}
		s.Cases = append(s.Cases, c)
	}
	s.Parts = append(s.Parts, t.ledger.close(sheet, len(g.rows), slices.Compact(t.layouts)))
	return nil
}

func (s *Source) skipGrid(sheet string, g grid, reason fate) {
	l := ledger{}
	for i, row := range g.rows {
		if len(row) > 0 {
			l.mark(reason, g.first+i)
		}
	}
	s.Parts = append(s.Parts, l.close(sheet, len(g.rows), nil))
}
