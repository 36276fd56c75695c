package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/artemis/artemis/internal/trace"
)

// jsonStyle is indented for people, or else compact and safe within a page.
type jsonStyle struct{ inPage bool }

func (s jsonStyle) encode(value any, margin string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	if encoder.SetEscapeHTML(s.inPage); !s.inPage {
		encoder.SetIndent(margin, "  ")
	}
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

// writeWithCases writes the fields of head and then "cases", holding one whole case at a time.
func writeWithCases(w io.Writer, style jsonStyle, head any, run *trace.Run, cases []*trace.Case, view func(*trace.Case) any) error {
	const margin = "    "
	fields, err := style.encode(head, "")
	if err != nil {
		return err
	}
	fields = bytes.TrimSpace(bytes.TrimSuffix(fields, []byte("}")))
	if _, err := fmt.Fprintf(w, "%s,\n  \"cases\": [", fields); err != nil {
		return err
	}
	separator := ""
	for _, c := range cases {
		whole, err := run.Whole(c)
		if err != nil {
			return err
		}
		text, err := style.encode(view(whole), margin)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%s\n%s%s", separator, margin, text); err != nil {
			return err
		}
		separator = ","
	}
	_, err = io.WriteString(w, "\n  ]\n}\n")
	return err
}
