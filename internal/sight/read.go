package sight

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/draw"

	"github.com/artemis/artemis/internal/words"
)

// Language is a script that can be read. Its value is tesseract's name for it.
type Language string

// The languages. Chinese also reads the Latin letters and digits among it.
const (
	English Language = "eng"
	Chinese Language = "chi_sim"
)

// LanguageOf gives the language in which to look for a text.
func LanguageOf(text string) Language {
	if words.HasHan(text) {
		return Chinese
	}
	return English
}

// Line is a run of text with no wide gap in it.
type Line struct {
	Text       string
	Bounds     image.Rectangle // in the screen's units
	Confidence float64         // from 0 to 1
}

const (
	leastConfidence = 0.65
	// On the sheet that tesseract reads, each line has a row of its own.
	textHeight  = 30
	rowHeight   = 64
	sheetMargin = 16
	widestRow   = 4000
)

// Read gives the text that shows in a region, from the top down. It leaves out lines that it
// cannot read well, so it cannot prove an absence. The error is ErrNoOCR when tesseract is missing.
func Read(ctx context.Context, picture []byte, region image.Rectangle, screenSize image.Point, language Language) ([]Line, error) {
	program, err := findTesseract()
	if err != nil {
		return nil, err
	}
	s, area, err := decodeRegion(picture, region, screenSize)
	if err != nil {
		return nil, err
	}
	boxes, err := s.findLines(area)
	if err != nil || len(boxes) == 0 {
		return nil, err
	}
	found, err := recognise(ctx, program, s.sheet(boxes), language)
	if err != nil {
		return nil, err
	}
	rows := make([][]word, len(boxes))
	for _, w := range found {
		row := min(w.middle/rowHeight, len(rows)-1)
		rows[row] = append(rows[row], w)
	}
	var lines []Line
	for i, row := range rows {
		if text, confidence := joinWords(row); confidence >= leastConfidence {
			lines = append(lines, Line{text, s.units(boxes[i], screenSize), confidence})
		}
	}
	return lines, nil
}

// sheet sets the boxes one under another, at one height, in black on white.
func (s *shot) sheet(boxes []image.Rectangle) *image.Gray {
	strips, places := make([]*image.Gray, len(boxes)), make([]image.Rectangle, len(boxes))
	width := 0
	for i, box := range boxes {
		strips[i] = s.strip(box.Inset(-1 - box.Dy()/12).Intersect(s.Rect))
		size := strips[i].Rect.Size().Mul(textHeight).Div(box.Dy())
		size.X = min(size.X, widestRow)
		places[i] = image.Rectangle{Max: size}.Add(image.Pt(sheetMargin, i*rowHeight+(rowHeight-size.Y)/2))
		width = max(width, places[i].Max.X+sheetMargin)
	}
	sheet := image.NewGray(image.Rect(0, 0, width, len(boxes)*rowHeight))
	for i := range sheet.Pix {
		sheet.Pix[i] = 255
	}
	for i, strip := range strips {
		scaled := image.NewRGBA(places[i])
		draw.CatmullRom.Scale(scaled, places[i], strip, strip.Rect, draw.Src, nil)
		draw.Draw(sheet, places[i], scaled, places[i].Min, draw.Src)
	}
	return sheet
}

// strip copies a box with its ground made white and its ink, dark or light, made black.
func (s *shot) strip(box image.Rectangle) *image.Gray {
	_, ground := s.ground(box)
	ink, high := s.lightRange(box)
	if high-ground > ground-ink {
		ink = high
	}
	strip := image.NewGray(box)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			// A box holds an edge, so ink and ground differ.
			strip.Pix[strip.PixOffset(x, y)] = uint8(min(255, 270*(s.light(x, y)-ink)/(ground-ink)))
		}
	}
	return strip
}

// joinWords makes a line of a row's words. Only an icon at either end is left out: to drop a
// doubtful word would turn "Delete all" into "Delete".
func joinWords(row []word) (text string, confidence float64) {
	for len(row) > 0 && row[0].isIcon() {
		row = row[1:]
	}
	for len(row) > 0 && row[len(row)-1].isIcon() {
		row = row[:len(row)-1]
	}
	if !slices.ContainsFunc(row, func(w word) bool { return strings.ContainsFunc(w.text, isAlphanumeric) }) {
		return "", 0
	}
	for _, w := range row {
		last, _ := utf8.DecodeLastRuneInString(text)
		first, _ := utf8.DecodeRuneInString(w.text)
		if text != "" && !words.IsHan(last) && !words.IsHan(first) {
			text += " "
		}
		text += w.text
		confidence += w.confidence / float64(len(row))
	}
	if utf8.RuneCountInString(text) <= 2 && !words.HasHan(text) {
		confidence *= confidence // icons pass for a letter or two
	}
	return text, confidence
}

func (w word) isIcon() bool {
	return w.confidence < leastConfidence && !strings.ContainsFunc(w.text, isAlphanumeric)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
