package report

import (
	"cmp"
	"io"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/artemis/artemis/internal/trace"
)

// A style is the parameter of an SGR escape sequence.
type style string

const (
	normal style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	purple style = "35"
	cyan   style = "36"
)

func styleOf(v trace.Verdict) style {
	switch v {
	case trace.Passed:
		return green
	case trace.Healed, trace.Flaky:
		return yellow
	case trace.Skipped:
		return faint
	case trace.Failed:
		return red
	}
	return purple
}

const (
	usualWidth = 80
	widestRow  = 100 // beyond this, a time is too far from its step
	eraseLine  = "\r\x1b[K"
)

// A console lays lines out and writes each event's lines in one piece.
// Texts become plain here, so nothing above it need think of escapes.
type console struct {
	out     io.Writer
	options Options
	pending strings.Builder
	hasLive bool
}

func (c *console) paint(s style, text string) string {
	if !c.options.Colour || s == normal || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// A row is a line with a sign, a place, a text and a right-aligned end.
type row struct {
	sign        string
	signStyle   style
	place, text string
	textStyle   style
	end         string
	cut         bool // to the width, rather than overflowing it
}

func (c *console) layout(r row) string {
	// The last column stays empty: a terminal may wrap as soon as it is filled.
	width := min(cmp.Or(c.options.Width, usualWidth)-1, widestRow)
	room := width - displaywidth.String(r.sign+"   "+r.end)
	place, text := oneLine(r.place), oneLine(r.text)
	if place != "" {
		place += "  "
	}
	if r.cut {
		place = keepEnd(place, max(room/2, room-displaywidth.String(text)))
		text = displaywidth.TruncateString(text, room-displaywidth.String(place), "…")
	}
	line := c.paint(r.signStyle, r.sign) + " " + c.paint(faint, place) + c.paint(r.textStyle, text)
	if r.end == "" {
		return line
	}
	gap := 2 + max(0, room-displaywidth.String(place+text))
	return line + strings.Repeat(" ", gap) + c.paint(faint, r.end)
}

// keepEnd cuts a path from the front, since its file and line matter most.
func keepEnd(path string, width int) string {
	if displaywidth.String(path) <= width {
		return path
	}
	for from := range path {
		if displaywidth.String(path[from:]) < width {
			return "…" + path[from:]
		}
	}
	return ""
}

func (c *console) line(laidOut string) { c.pending.WriteString(laidOut + "\n") }

// block adds the lines of some texts, each indented.
func (c *console) block(indent int, s style, texts ...string) {
	for _, text := range texts {
		for line := range strings.Lines(plain(text)) {
			c.line(strings.Repeat(" ", indent) + c.paint(s, strings.TrimSuffix(line, "\n")))
		}
	}
}

// flush writes the added lines in place of the live line, and a new live line after them.
func (c *console) flush(live string) {
	text := c.pending.String() + live
	if c.hasLive {
		text = eraseLine + text
	}
	c.pending.Reset()
	c.hasLive = live != ""
	_, _ = io.WriteString(c.out, text) // progress that cannot be shown must not stop the run
}
