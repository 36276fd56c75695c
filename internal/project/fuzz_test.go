package project

import (
	"testing"
	"unicode/utf8"
)

func FuzzConfig(f *testing.F) {
	f.Add(`app: {web: "http://localhost"}
model: openai/a
budget: {calls: 3}
synonyms: [[a, b]]
popups: {rules: [{name: c, kind: promotion, says: d, tap: e}]}
explore: {deny: [f]}
changes: {"g/**/{h,i}[j]": {tags: [k]}}
devices: {l: {url: "http://localhost:4723", capabilities: {platformName: iOS}}}
accounts: [{USER: m}]
keepRuns: 5
`)
	f.Fuzz(func(t *testing.T, text string) {
		if config, err := parseConfig(ConfigFile, []byte(text)); config.Found != (err == nil) {
			t.Errorf("got %+v, %v", config, err)
		}
	})
}

// A table that is taken has every variable in every row.
func FuzzData(f *testing.F) {
	f.Add("sep=;\nA;;B\n\"1;\"\"\";;${C}\r\n")
	f.Add("A， B\r1， 2")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		table := &dataTable{}
		rows := table.rows(text, 1)
		for _, row := range rows {
			if table.Faults == nil && (len(row) == 0 || len(row) != len(rows[0])) {
				t.Errorf("got %v", rows)
			}
		}
	})
}
