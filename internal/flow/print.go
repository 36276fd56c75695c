package flow

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
)

// String gives the node as one line of YAML.
func (n *Node) String() string {
	if n.form == scalar {
		return yamlText(n.text, "")
	}
	var out strings.Builder
	n.write(&out, func(text string) string { return yamlText(text, ",[]{}") }, " ")
	return out.String()
}

func (n *Node) write(out *strings.Builder, quote func(string) string, space string) {
	separate := func(i int) {
		if i > 0 {
			out.WriteString("," + space)
		}
	}
	switch {
	case n.form == list:
		out.WriteByte('[')
		for i, item := range n.items {
			separate(i)
			item.write(out, quote, space)
		}
		out.WriteByte(']')
	case n.form == mapping:
		out.WriteByte('{')
		for i, e := range n.entries {
			separate(i)
			out.WriteString(quote(e.key) + ":" + space)
			e.value.write(out, quote, space)
		}
		out.WriteByte('}')
	case n.plain:
		out.WriteString(n.text)
	case n.quoted:
		out.WriteString(jsonText(n.text))
	default:
		out.WriteString(quote(n.text))
	}
}

func jsonText(text string) string { return string(compactJSON(text)) }

// compactJSON encodes strings, and maps and lists of them, with no escapes for HTML.
func compactJSON(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // such values always encode
	}
	return bytes.TrimSpace(out.Bytes())
}

// yamlText leaves a text bare where it reads back the same. signs are what else needs quotes.
func yamlText(text, signs string) string {
	first := []rune(cmp.Or(text, " "))[0]
	_, balanced := findQuotes(text)
	bare := (unicode.IsLetter(first) || unicode.IsDigit(first) || first == '/') && balanced &&
		!strings.EqualFold(text, "null") && !strings.ContainsAny(text, signs+"#") && !hasVariables(text) &&
		!strings.Contains(text+" ", ": ") && !strings.HasSuffix(text, " ") && (signs == "" || !strings.Contains(text, ":")) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
	if bare {
		return text
	}
	return strconv.Quote(text)
}
