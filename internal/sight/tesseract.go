package sight

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/words"
)

// ErrNoOCR is the error, by errors.Is, when tesseract or its data for a language is missing.
// The message says how to install it.
var ErrNoOCR = errors.New("reading drawn text needs tesseract")

func findTesseract() (string, error) {
	program, err := exec.LookPath("tesseract")
	if err != nil {
		return "", fmt.Errorf("%w, which is not on PATH. Install it with `apt install tesseract-ocr tesseract-ocr-chi-sim`, "+
			"`brew install tesseract tesseract-lang` or `winget install UB-Mannheim.TesseractOCR`", ErrNoOCR)
	}
	return program, nil
}

func errNoData(language Language) error {
	return fmt.Errorf("%w with its %s data. Install that with `apt install tesseract-ocr-%s` or `brew install tesseract-lang`, "+
		"or put %[2]s.traineddata in its tessdata folder", ErrNoOCR, language, strings.ReplaceAll(string(language), "_", "-"))
}

// word is what tesseract takes for one: in Chinese, a character or a few.
type word struct {
	text       string
	middle     int // of its height on the sheet
	confidence float64
}

// recognise runs tesseract once, on a sheet of lines.
func recognise(ctx context.Context, program string, sheet *image.Gray, language Language) ([]word, error) {
	command := exec.CommandContext(ctx, program, "stdin", "stdout", "-l", string(language), "--psm", "6", "--dpi", "300",
		"-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0")
	// Its threads cost more than they save on a picture this small.
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	command.Stdin = bytes.NewReader(append(fmt.Appendf(nil, "P5\n%d %d\n255\n", sheet.Rect.Dx(), sheet.Rect.Dy()), sheet.Pix...))
	var complaints strings.Builder
	command.Stderr, command.WaitDelay = &complaints, time.Second
	table, err := command.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case strings.Contains(complaints.String(), "Failed loading language"):
		return nil, errNoData(language)
	case err != nil:
		return nil, fmt.Errorf("tesseract failed: %w: %s", err, words.Shorten(words.Tidy(complaints.String()), 200))
	}
	return parseWords(string(table)), nil
}

// parseWords reads the rows of tesseract's table that stand for words.
func parseWords(table string) (found []word) {
	const levelColumn, topColumn, heightColumn, confidenceColumn, textColumn = 0, 7, 9, 10, 11
	for row := range strings.Lines(table) {
		cells := strings.Split(row, "\t")
		if len(cells) <= textColumn || cells[levelColumn] != "5" {
			continue
		}
		number := func(column int) float64 {
			n, _ := strconv.ParseFloat(cells[column], 64)
			return max(n, 0)
		}
		if text := words.Tidy(cells[textColumn]); text != "" {
			found = append(found, word{text, int(number(topColumn) + number(heightColumn)/2), number(confidenceColumn) / 100})
		}
	}
	return found
}
