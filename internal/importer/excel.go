package importer

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/artemis/artemis/internal/words"
)

func (s *Source) readWorkbook(raw []byte, o Options) error {
	if bytes.HasPrefix(raw, []byte("\xD0\xCF\x11\xE0")) {
		return errors.New("the workbook is in the old .xls format, or has a password. Save it as .xlsx, with no password")
	}
	book, err := excelize.OpenReader(bytes.NewReader(raw), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil && strings.Contains(err.Error(), "unzip size") {
		return fmt.Errorf("the workbook unpacks to more than %d MB. Split it, or remove its pictures", maxUnpacked>>20)
	} else if err != nil {
		return fmt.Errorf("it is not an .xlsx workbook: %w", err)
	}
	defer book.Close()
	room := &budget{maxCells, maxUnpacked}
	for _, name := range book.GetSheetList() {
		rows, err := readSheet(book, name, room)
		if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
		g := grid{rows: rows, first: 1, place: func(row int) string { return fmt.Sprintf("sheet %q, row %d", name, row) }}
		if shown, _ := book.GetSheetVisible(name); !shown && len(book.GetSheetList()) > 1 {
			s.skipGrid(name, g, hidden)
		} else if err := s.readGrid(name, g, o); err != nil {
			return err
		}
	}
	return nil
}

// budget is what a workbook may still grow by, since a few bytes can merge a million cells
// or share one long text among them.
type budget struct{ cells, bytes int }

func (b *budget) take(cells, size int) error {
	b.cells, b.bytes = b.cells-cells, b.bytes-size
	if b.cells < 0 || b.bytes < 0 {
		return fmt.Errorf("the workbook spans more than %d cells or %d MB of text. Split it", maxCells, maxUnpacked>>20)
	}
	return nil
}

func readSheet(book *excelize.File, name string, room *budget) ([][]cell, error) {
	reader, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var rows [][]cell
	for number := 1; reader.Next(); number++ {
		texts, err := reader.Columns()
		if err != nil {
			return nil, err
		}
		if len(texts) == 0 {
			continue
		}
		if number > maxRows {
			return nil, errTooManyRows
		}
		for _, text := range texts {
			if err := room.take(1, len(text)); err != nil {
				return nil, err
			}
		}
		rows = append(append(rows, make([][]cell, number-1-len(rows))...), cellsOf(texts))
	}
	if err := reader.Error(); err != nil {
		return nil, err
	}
	for _, match := range mergedRange().FindAllSubmatch(mergeList(book, name), -1) {
		if err := fillMerged(rows, string(match[1]), string(match[2]), room); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// fillMerged shows a merged cell's text in each row that it spans.
func fillMerged(rows [][]cell, from, to string, room *budget) error {
	column, top, err1 := excelize.CellNameToCoordinates(from)
	_, bottom, err2 := excelize.CellNameToCoordinates(to)
	if err := errors.Join(err1, err2); err != nil || top > len(rows) {
		return err
	}
	text := at(rows[top-1], column-1).text
	for i := top; i < min(bottom, len(rows)) && text != ""; i++ {
		missing := max(0, column-len(rows[i]))
		if err := room.take(max(1, missing), len(text)); err != nil {
			return err
		}
		rows[i] = append(rows[i], make([]cell, missing)...)
		rows[i][column-1] = cell{text: text, merged: true}
	}
	return nil
}

var mergedRange = words.Regexp(`mergeCell\s[^>]*ref=["']([A-Z]+\d+):([A-Z]+\d+)`)

// mergeList gives the XML that lists a sheet's merged cells. The library's GetMergeCells
// parses the whole sheet again, and its time grows with the square of their number.
func mergeList(book *excelize.File, name string) []byte {
	part := func(suffix string) (content []byte) {
		book.Pkg.Range(func(key, value any) bool {
			if strings.HasSuffix("/"+key.(string), "/"+suffix) {
				content, _ = value.([]byte)
			}
			return content == nil
		})
		return content
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	_ = xml.Unmarshal(part("workbook.xml.rels"), &links) // the library has read it already
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		for _, link := range links.All {
			if sheet.Name == name && link.ID == sheet.ID {
				content := part(strings.TrimLeft(path.Clean(strings.ReplaceAll(link.Target, `\`, "/")), "./"))
				return content[max(0, bytes.LastIndex(content, []byte("sheetData"))):]
			}
		}
	}
	return nil
}
