package flow

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/artemis/artemis/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the generated docs")

func docPath(name string) string { return filepath.Join(testenv.Root(), "docs", name) }

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestGeneratedDocsAreCurrent(t *testing.T) {
	const marker = "<!-- Generated from here on: go test ./internal/flow -update -->\n"
	written, _, _ := strings.Cut(readFile(t, docPath("flows.md")), marker)
	for name, want := range map[string]string{"flows.md": written + marker + "\n" + Reference(), "flow.schema.json": string(Schema())} {
		if *update {
			if err := os.WriteFile(docPath(name), []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if readFile(t, docPath(name)) != want {
			t.Errorf("docs/%s is stale: run go test ./internal/flow -update", name)
		}
	}
}

func TestSentencePage(t *testing.T) {
	code, examples := regexp.MustCompile("`([^`]+)`"), 0
	tentative := false
	for line := range strings.Lines(readFile(t, docPath("sentences.md"))) {
		tentative = tentative || strings.Contains(line, "| Direct reading |")
		spans := code.FindAllStringSubmatch(line, -1)
		if !strings.HasPrefix(line, "|") || len(spans) == 0 {
			continue
		}
		want := spans[len(spans)-1][1]
		if tentative {
			want = "maybe " + want
		}
		for _, sentence := range spans[:len(spans)-1] {
			examples++
			if got := readingOf(sentence[1]); got != want {
				t.Errorf("%s\n got %s\nwant %s", sentence[1], got, want)
			}
		}
	}
	if examples == 0 {
		t.Error("the page has no examples")
	}
}

func TestAcceptanceFlowsParse(t *testing.T) {
	file := regexp.MustCompile(`(?m)^-- \w+\.(?:yaml|json) --\n((?:(?:[^-=\n].*)?\n)*)`)
	valid := validator(t)
	for _, name := range []string{"run.txt", "heal.txt", "model.txt"} {
		for _, found := range file.FindAllStringSubmatch(readFile(t, testenv.Shared(t, "acceptance", "cases", name)), -1) {
			_, faults := Parse(name, []byte(found[1]))
			if broken := strings.Contains(found[1], "timout"); broken != (faults != nil) || broken == valid(found[1]) {
				t.Errorf("faults: %v; valid by the schema: %v\n%s", faults, valid(found[1]), found[1])
			}
		}
	}
}

func validator(t *testing.T) func(src string) bool {
	t.Helper()
	decode := func(data []byte, err error) any {
		if err != nil {
			t.Fatal(err)
		}
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("flow.json", decode(Schema(), nil)); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("flow.json")
	return func(src string) bool { return schema.Validate(decode(yaml.YAMLToJSON([]byte(src)))) == nil }
}

func TestSchemaAndParserAgree(t *testing.T) {
	valid := validator(t)
	steps := map[string]bool{
		"tap: {label: A, timeout: 5}": true, "{repeat: 3, steps: [back]}": true, "{tap: A, when: {platform: [ios]}}": true,
		"{input: x, into: A}": true, "assert: [A, {notSee: B}]": true, "scroll:": true,
		"tap: {}": false, "tap:": false, "tap: {lable: A}": false, "{tap: A, see: B}": false, "swipe: sideways": false,
		"{tap: A, timeout: soon}": false, "tap: {index: -1}": false, "tap: {type: thing}": false, "set: {target: A}": false,
		"assert: {equal: [a]}": false, "action: tap": false, "{action: fly}": false, "retry: 2": false, "back: 1": false,
	}
	for _, spec := range Actions() {
		steps[spec.Example] = true
		long := string(must(t)(mustParse(t, "steps:\n- "+spec.Example).Steps[0].MarshalJSON()))
		steps[long] = true
		steps[strings.Replace(long, "{", `{"bogus":1,`, 1)] = false
	}
	for step, want := range steps {
		src := "steps:\n- " + step
		if _, faults := Parse("f", []byte(src)); (faults == nil) != want || valid(src) != want {
			t.Errorf("%s: want valid = %v; the schema says %v, and the parser: %v", step, want, valid(src), faults)
		}
	}
}

func must(t *testing.T) func([]byte, error) []byte {
	return func(data []byte, err error) []byte {
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
}
