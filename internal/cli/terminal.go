package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/words"
)

// say prints a line that may hold the text of an app or a file, which must not steer the terminal.
func say(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, words.Printable(fmt.Sprintf(format, args...)))
}

// Beyond this many columns, progress is no easier to read.
const widestProgress = 110

// display says how progress is to be shown.
func (p Process) display(verbose bool) report.Options {
	width := p.terminalWidth()
	return report.Options{Live: width > 0, Colour: width > 0 && p.Environment.Get("NO_COLOR") == "", Verbose: verbose, Width: min(width, widestProgress)}
}

// terminalWidth is 0 when progress does not go to a terminal.
func (p Process) terminalWidth() int {
	file, ok := p.Stderr.(*os.File)
	if !ok || p.Environment.Get("TERM") == "dumb" || !takesEscapes(file) {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return max(width, 0)
}

func (p Process) printJSON(value any) error {
	encoder := json.NewEncoder(p.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
