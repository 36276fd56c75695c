package hierarchy

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/artemis/artemis/internal/screen"
)

// farthest bounds every number, so that no sum or area overflows. Both platforms
// write the largest integer, or infinity, for a view that has no place.
const farthest = 1 << 24

func number[T string | []byte](text T) int {
	if n, err := strconv.Atoi(string(text)); err == nil {
		return min(max(n, -farthest), farthest)
	}
	f, err := strconv.ParseFloat(string(text), 64)
	if err != nil || math.IsNaN(f) {
		return 0
	}
	return int(math.Round(min(max(f, -farthest), farthest)))
}

// bounds reads "[l,t][r,b]", many times faster than screen.ParseBounds. Anything else is empty.
func bounds(text []byte) screen.Rect {
	var edges [4]int
	text = bytes.TrimPrefix(text, []byte("["))
	for i, separator := range [...]string{",", "][", ",", "]"} {
		edge, rest, found := bytes.Cut(text, []byte(separator))
		if !found {
			return screen.Rect{}
		}
		edges[i], text = number(bytes.TrimSpace(edge)), rest
	}
	return screen.Box(edges[0], edges[1], edges[2], edges[3])
}

// decode resolves the references in an XML attribute. Android writes an emoji as two
// references, one for each surrogate, which the standard decoders turn into two U+FFFD.
func decode(raw []byte) string {
	text := strings.ToValidUTF8(string(raw), "\uFFFD")
	if !strings.Contains(text, "&") {
		return text
	}
	var out strings.Builder
	for {
		at := strings.IndexByte(text, '&')
		if at < 0 {
			return out.String() + text
		}
		out.WriteString(text[:at])
		r, rest := reference(text[at:])
		if utf16.IsSurrogate(r) && strings.HasPrefix(rest, "&#") {
			if low, after := reference(rest); r < 0xDC00 && low >= 0xDC00 && low <= 0xDFFF {
				r, rest = utf16.DecodeRune(r, low), after
			}
		}
		if r != 0 {
			out.WriteRune(r)
		}
		text = rest
	}
}

// reference reads the reference that begins text. An ampersand that begins none stands for itself.
func reference(text string) (r rune, rest string) {
	const longest = len("&#x0010FFFF;")
	end := strings.IndexByte(text[:min(len(text), longest)], ';')
	if end < 0 {
		return '&', text[1:]
	}
	name, rest := text[1:end], text[end+1:]
	switch name {
	case "amp":
		return '&', rest
	case "lt":
		return '<', rest
	case "gt":
		return '>', rest
	case "quot":
		return '"', rest
	case "apos":
		return '\'', rest
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = hex, 16
	}
	if code, err := strconv.ParseUint(digits, base, 31); numeric && err == nil {
		return rune(code), rest
	}
	return '&', text[1:]
}

func hasSuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

func contains(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}
