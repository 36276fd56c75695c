package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const anyFlow = "steps: [back]"

type files = map[string]string

// enter makes the files in a new working directory.
func enter(t testing.TB, all files) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, content := range all {
		if err := WriteFile(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLoadSelectsCases(t *testing.T) {
	enter(t, files{
		"b.yaml": "steps: [use: parts/login.yaml]", "a/x.YML": "task: Buy a lamp\nsteps: [use: ../parts/login.yaml]",
		"c.json": "\xff\xfet\x00a\x00s\x00k\x00:\x00 \x00z\x00", "parts/login.yaml": anyFlow,
		".git/x.yaml": anyFlow, "node_modules/x.yaml": anyFlow, "artemis.yaml": "app: a",
		"package.json": `{"name": "x", "version": "1"}`, "tsconfig.json": "{ /* x */ ]", "ci.yml": "jobs: {a: {steps: [x]}}",
	})
	flows, err := Load([]string{".", "b.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, f := range flows {
		names = append(names, f.Name)
	}
	if got := strings.Join(names, "|"); got != "Buy a lamp|b|z" {
		t.Fatalf("got %s", got)
	}
	if sub := flows[0].Steps[0].Sub; sub == nil || sub != flows[1].Steps[0].Sub {
		t.Error("the sub-flow is not linked, or was read twice")
	}
}

func TestLoadFaults(t *testing.T) {
	withData := func(csv string) files { return files{"a.yaml": "data: d.csv\n" + anyFlow, "d.csv": csv} }
	deep := files{"22.yaml": anyFlow}
	for i := range 22 {
		deep[fmt.Sprint(i, ".yaml")] = fmt.Sprintf("steps: [use: %d.yaml]", i+1)
	}
	for want, all := range map[string]files{
		"no flow is in":               {"notes.txt": ""},
		"a.yaml → b.yaml → a.yaml":    {"a.yaml": "steps: [use: b.yaml]", "b.yaml": "steps: [use: a.yaml]"},
		`Did you mean "login.yaml"?`:  {"a.yaml": "steps: [use: login]", "login.yaml": anyFlow},
		"would share a.lock":          {"a.yaml": anyFlow, "a.json": anyFlow},
		"a.yaml:2: The file is not":   {"a.yaml": "steps:\n- tap: \xb5\xc7"},
		`b.yaml:1: "stpes"`:           {"a.yaml": anyFlow, "b.yaml": "stpes: [back]"},
		"b.json:1: This is not valid": {"a.yaml": anyFlow, "b.json": `{"steps": [`},
		"at most 20 deep":             deep,
		"no data rows":                withData("A,B\n"),
		"d.csv:2: The row ends":       withData("A,B\n1\n"),
		"Column 3 has a value":        withData("A,B\n1,2,3\n"),
		"Two columns":                 withData("A,A\n1,2\n"),
	} {
		t.Run(want, func(t *testing.T) {
			enter(t, all)
			if _, err := Load([]string{"."}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestDataAsPeopleSaveIt(t *testing.T) {
	for _, csv := range []string{
		"CITY,ZIP\nOslo,0150", "\uFEFFCITY;ZIP\r\n\r\nOslo;0150\r\n;\r\n", "CITY\tZIP\t\nOslo\t0150\t\n",
		"sep=;\nCITY;ZIP\nOslo;0150\n", "CITY, ZIP\r\"Oslo\", 0150\r",
	} {
		enter(t, files{"a.yaml": "data: d.csv\n" + anyFlow, "d.csv": csv})
		flows, err := Load([]string{"a.yaml"})
		if err != nil || fmt.Sprint(flows[0].Data) != "[[{CITY Oslo 1} {ZIP 0150 1}]]" {
			t.Errorf("%q gave %v", csv, err)
		}
	}
}

func TestLoadConfig(t *testing.T) {
	enter(t, files{"artemis.yaml": "timeout: 5\nsynonyms: [[a, b]]", "a/b/x": "", "repo/.git": "", "bad/artemis.yaml": "app: a\nmodle: b"})
	if c, err := LoadConfig("a/b"); err != nil || c.Dir != "." || c.Timeout != 5*time.Second || len(c.Synonyms) != 1 {
		t.Errorf("got %+v, %v", c, err)
	}
	if c, err := LoadConfig("repo"); err != nil || c.Dir != "repo" || c.Timeout != 0 {
		t.Errorf("looked above the checkout: %+v, %v", c, err)
	}
	if _, err := LoadConfig("bad"); err == nil || !strings.Contains(err.Error(), `:2: "modle" is not a key of the settings. Did you mean "model"?`) {
		t.Errorf("got %v", err)
	}
}

func TestInit(t *testing.T) {
	enter(t, files{".gitignore": "bin"})
	if created, err := Init(".", "http://localhost/#a"); err != nil || len(created) != 4 {
		t.Fatal(created, err)
	}
	if created, err := Init(".", "other"); err != nil || created != nil {
		t.Errorf("the second time: %v, %v", created, err)
	}
	if c, err := LoadConfig("flows"); err != nil || c.App[""] != "http://localhost/#a" {
		t.Errorf("got %+v, %v", c, err)
	}
	if flows, err := Load([]string{"."}); err != nil || len(flows) != 1 {
		t.Errorf("got %v, %v", flows, err)
	}
	if ignored, _ := os.ReadFile(".gitignore"); string(ignored) != "bin\n.artemis/\n" {
		t.Errorf(".gitignore holds %q", ignored)
	}
}

func BenchmarkLoad5000(b *testing.B) {
	dir := b.TempDir()
	content := "steps:\n" + strings.Repeat("  - tap: Next\n  - input: {into: Email, text: a}\n  - Tap the Pay button\n  - see: Paid\n", 5)
	for i := range 5000 {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".yaml")), []byte(content), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		if _, err := Load([]string{dir}); err != nil {
			b.Fatal(err)
		}
	}
}
