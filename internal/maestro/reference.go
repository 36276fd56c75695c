package maestro

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/flow"
)

// Reference gives the manual's tables of commands and selector fields, in Markdown.
func Reference() string {
	var out strings.Builder
	out.WriteString("### Commands\n\nEach also takes `label` and `optional`. With no note, it does what it does in Maestro.\n\n")
	out.WriteString("| Command | Runs on | Keys | Notes |\n|---|---|---|---|\n")
	for _, c := range commandTable() {
		where, keys := cmp.Or(strings.Join(c.platforms, ", "), "all"), strings.NewReplacer("!", "", " ", ", ").Replace(c.keys)
		if c.refusal != "" {
			where = "refused"
		}
		if c.main == aSelector {
			keys = "a selector"
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s | %s |\n", c.name, where, keys, c.meaning+c.refusal)
	}
	out.WriteString("\n### Selector fields\n\n| Field | Meaning |\n|---|---|\n")
	for _, key := range flow.SelectorKeys() {
		fmt.Fprintf(&out, "| `%s` | %s |\n", key.Name, key.Doc)
	}
	for _, o := range options {
		if o.refused {
			o.meaning = "Refused. " + o.meaning
		}
		fmt.Fprintf(&out, "| `%s` | %s |\n", o.name, o.meaning)
	}
	return out.String()
}
