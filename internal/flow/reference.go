package flow

import (
	"fmt"
	"strings"
)

// Reference gives the tables of the flow reference, in Markdown.
func Reference() string {
	var out strings.Builder
	keyTable(&out, "Keys of a flow", flowKeys())
	out.WriteString("### Actions\n\n| Example | Keys | Meaning |\n|---|---|---|\n")
	for _, spec := range actionTable() {
		var keys []string
		for _, key := range spec.partKeys() {
			if spec.partOf(key.Name) == key.Name {
				keys = append(keys, key.Name)
			}
		}
		doc := spec.Doc
		if spec.ArgValues != nil {
			doc += fmt.Sprintf(" `%s` is one of %s.", spec.ArgKey, codeList(spec.ArgValues))
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s |\n", spec.Example, codeList(keys), doc)
	}
	out.WriteString("\n")
	keyTable(&out, "Options of any step", optionKeys())
	keyTable(&out, "Keys of a target", targetKeys())
	fmt.Fprintf(&out, "`type` is one of %s.\n\n", codeList(Types))
	keyTable(&out, "Keys of a condition", conditionKeys())
	return strings.TrimSuffix(out.String(), "\n")
}

func keyTable[T any](out *strings.Builder, title string, keys []Key[T]) {
	fmt.Fprintf(out, "### %s\n\n| Key | Meaning |\n|---|---|\n", title)
	for _, key := range keys {
		fmt.Fprintf(out, "| `%s` | %s |\n", key.Name, key.Doc)
	}
	out.WriteString("\n")
}

func codeList(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "`" + strings.Join(names, "`, `") + "`"
}
