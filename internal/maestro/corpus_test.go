package maestro_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/maestro"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/testenv"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write puts files in a folder of their own.
func write(t testing.TB, dir string, files map[string]string) string {
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

// The corpus has no scripts or media. A flow is not valid when a flow that it uses is not.
func TestRealFlowsValidate(t *testing.T) {
	missingAsset := regexp.MustCompile(`There is no file ".*\.(js|jpg|png)"`)
	flows, valid, converted := 0, 0, 0
	must(t, filepath.WalkDir(testenv.Shared(t, "corpus", "maestro"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(filepath.Ext(path), ".y") || entry.Name() == "config.yaml" {
			return err
		}
		flows++
		_, err = project.Load([]string{path})
		faults, isFaults := errors.AsType[flow.Faults](err)
		if faults = slices.DeleteFunc(faults, func(f flow.Fault) bool { return missingAsset.MatchString(f.Message) }); len(faults) > 0 {
			t.Logf("%s: %.150s", entry.Name(), faults[0].Message)
		} else if err == nil || isFaults {
			valid++
		}
		text, err := project.ReadText(path)
		if ours, faults := maestro.Convert(path, text); faults == nil {
			converted++
			if again, faults := flow.Parse(path, ours.Text()); faults != nil || string(again.Text()) != string(ours.Text()) {
				t.Errorf("%s is converted to a flow that does not read back: %v", path, faults)
			}
		}
		return err
	}))
	if t.Logf("%d of %d flows validate, and %d convert", valid, flows, converted); valid*100 < flows*98 || flows == 0 {
		t.Error("fewer than 98% validate")
	}
}

const sample = `# Signs in.
appId: com.example
name: 登录
env:
  WHO: Zoë
---
- launchApp:
    clearState: true
- tapOn: 用户名
- inputText: |-
    a
    b
- runScript: scripts/seed.js
- runFlow:
    when:
      visible: "Price ($5)"
    file: parts/sub.yaml
- assertVisible:
    id: total
`

func loaded(t *testing.T, text, script string) string {
	dir := write(t, t.TempDir(), map[string]string{"f.yaml": text, "scripts/seed.js": script, "parts/sub.yaml": "appId: a\r\n---\r\n- back\r\n"})
	flows, err := project.Load([]string{dir})
	must(t, err)
	f := flows[0]
	lines := fmt.Sprint(len(flows), f.Name, f.App, f.Env)
	f.Walk(func(s *flow.Step) {
		lines += fmt.Sprintln(s.Line, strings.ReplaceAll(s.String(), `\\`, "/"), s.Sub != nil, s.Source)
	})
	return strings.ReplaceAll(lines, `\`, "/")
}

func TestFlowsAsWindowsSavesThem(t *testing.T) {
	const script = "output.a = 'é'"
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	utf16 := func(text string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(text))
		must(t, err)
		return encoded
	}
	want := loaded(t, sample, script)
	for name, save := range map[string]func(string) string{
		"CRLF": crlf, "UTF-16": utf16, "byte-order mark": func(text string) string { return "\uFEFF" + crlf(text) },
		"full-width colons": strings.NewReplacer("tapOn: ", "tapOn：", "appId: ", "appId：", "id: ", "id：").Replace,
		"backslashes":       strings.NewReplacer("scripts/", `scripts\`, "parts/", `parts\`).Replace,
		"trailing spaces":   strings.NewReplacer("---\n", "--- \t\n", "true\n", "true  \n").Replace,
	} {
		if got := loaded(t, save(sample), save(script)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
	gbk := write(t, t.TempDir(), map[string]string{"f.yaml": "url: http://a\n---\n- tapOn: \xb5\xc7\xc2\xbc"})
	if _, err := project.Load([]string{gbk}); !strings.Contains(fmt.Sprint(err), ":3: The file is not UTF-8") {
		t.Errorf("GBK gave %v", err)
	}
}

func TestWorkspaceChoosesAndOrdersFlows(t *testing.T) {
	tagged := func(tag string) string { return "appId: a\ntags: [" + tag + "]\n---\n- back" }
	for config, want := range map[string]string{
		"excludeTags: [slow]":                        "a z",
		"flows: ['**', '!old/*']\nincludeTags: slow": "slow",
		"flows: ['./{a,z}.yaml', 'p*/**']":           "a deep z",
		"flows: ['*']\nexecutionOrder: {continueOnFailure: false, flowsOrder: [z, slow]}": "z slow<z a",
		"flows: [old/*]":                       `"fly" is not a Maestro command`,
		"executionOrder: {flowsOrder: [gone]}": `flowsOrder names "gone"`,
		"flows: ['*']\nexcludeTag: [slow]":     `Did you mean "excludeTags"?`,
		"flows: [":                             "not valid YAML",
	} {
		flows, err := project.Load([]string{write(t, t.TempDir(), map[string]string{
			".maestro/config.yaml": config, ".maestro/a.yaml": tagged("x") + "\n- runFlow: z.yaml", ".maestro/z.yaml": tagged("x"), ".maestro/slow.yaml": tagged("slow"),
			".maestro/parts/b/deep.yaml": tagged("x"), ".maestro/old/broken.yaml": tagged("slow") + "\n- fly",
		})})
		var names []string
		for _, f := range flows {
			if names = append(names, f.Name); f.NeedsPass {
				names[len(names)-1] += "<" + f.Follows.Name
			}
		}
		if got := strings.Join(names, " "); got != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %s, %v\nwant %s", config, got, err, want)
		}
	}
}

// BenchmarkLoad5000 reads and validates 5,000 flows of 26 commands, each with a sub-flow.
func BenchmarkLoad5000(b *testing.B) {
	files := map[string]string{"parts/sign-in.yaml": "appId: a\n---\n- tapOn: Sign in\n"}
	for i := range 5000 {
		round := fmt.Sprintf("- tapOn:\n    id: row_%d\n- inputText: ${WHO.toUpperCase()}\n- assertVisible: Saved .*\n- back\n", i)
		files[fmt.Sprintf("flow-%d.yaml", i)] = "appId: a\nenv:\n  WHO: Ada\n---\n- launchApp\n- runFlow: parts/sign-in.yaml\n" + strings.Repeat(round, 6)
	}
	dir := write(b, b.TempDir(), files)
	for b.Loop() {
		flows, err := project.Load([]string{dir})
		if must(b, err); len(flows) != 5000 {
			b.Fatalf("%d flows", len(flows))
		}
	}
}
