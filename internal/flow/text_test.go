package flow

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/artemis/artemis/internal/testenv"
)

func longForms(t interface{ Fatal(...any) }, f *Flow) string {
	text, err := json.Marshal([]any{f.Task, f.App, f.Tags, f.Reset, f.Secrets, f.Allow, f.Before, slices.Concat(f.Steps, f.Assert), f.After})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTextIsWhatAPersonWouldWrite(t *testing.T) {
	const source = `name: Checkout
app: {android: com.example.shop, web: "http://localhost:3000"}
tags: [smoke]
env: {USER: qa01}
data:
  - {SIZE: S}
before:
  - use: {file: login.yaml, env: {WHO: "${USER}"}}
steps:
  - Tap Sign in
  - Add the cheapest lamp to the basket
  - sentence: Pay for it
    timeout: 30s
  - back:
    optional: true
  - repeat: 3
    steps:
      - tap: Add
        expect: {see: Added}
  - when: {see: Skip}
    steps:
      - tap: Skip
    else:
      - back
after:
  - hideKeyboard
`
	f, faults := Parse("a.yaml", []byte(source))
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	if got := string(f.Text()); got != source {
		t.Errorf("got:\n%s", got)
	}
}

func TestTextReadsBackTheSame(t *testing.T) {
	pieces := []string{"a", "登录", " ", ": ", "#", `"`, "'", "\\", "\n", "{", "]", ",", "- ", "0123", "true", "null", "back", "tpa:", "${X}", "Tap ", "\u2028", "&", "*"}
	text := rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 4).Draw(t, "pieces"), "")
	}).Filter(func(s string) bool { return s == strings.TrimSpace(s) && s != "" })
	property := func(t *rapid.T) {
		written := &Flow{Comment: text.Draw(t, "comment"), Tags: []string{Literal(text.Draw(t, "tag"))}}
		for _, spec := range Actions() {
			example, faults := Parse("a.yaml", []byte("steps:\n- "+spec.Example))
			if len(faults) > 0 {
				t.Fatal(faults)
			}
			written.Steps = append(written.Steps, example.Steps...)
		}
		written.Steps = append(written.Steps,
			Step{Action: Input, Target: &Target{Label: Literal(text.Draw(t, "label"))}, Arg: Literal(text.Draw(t, "typed")), Comment: text.Draw(t, "aside")},
			Step{Action: See, Target: &Target{Label: Literal(text.Draw(t, "seen"))}, Options: Options{Reason: text.Draw(t, "reason")}},
			ParseSentence(Literal(text.Draw(t, "sentence"))),
		)
		read, faults := Parse("a.yaml", written.Text())
		if len(faults) > 0 || longForms(t, read) != longForms(t, written) {
			t.Fatalf("%v\n%s\n%s\n%s", faults, written.Text(), longForms(t, written), longForms(t, read))
		}
	}
	testenv.Property(t, property)
}
