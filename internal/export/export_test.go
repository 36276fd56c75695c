package export_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/export"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
)

// flowFile saves a flow, with a lock that has these entries for its steps on Android.
func flowFile(t *testing.T, text string, entries ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "case.yaml")
	must(0, os.WriteFile(path, []byte(text), 0o644))
	l := &lock.Lock{Version: lock.FormatVersion, Steps: []*lock.Slot{{Step: "start"}}}
	for i, entry := range entries {
		slot := &lock.Slot{Step: lock.Key(must(project.Load([]string{path}))[0].Steps[i])}
		must(0, json.Unmarshal([]byte(`{"android": `+entry+`}`), &slot.Entries))
		l.Steps = append(l.Steps, slot)
	}
	must(0, project.WriteLock(path, l))
	return path
}

func allText(e *export.Export) string {
	var all strings.Builder
	for _, name := range slices.Sorted(maps.Keys(e.Files)) {
		all.WriteString(name + "\n" + string(e.Files[name]))
	}
	return all.String()
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is not in:\n%s", part, text)
		}
	}
}

func TestLocatorsComeFromTheLock(t *testing.T) {
	path := flowFile(t, "steps:\n- Tap the Pay button\n- input: {into: Email, text: a}\n- tap: 账号\n- Leave the shop",
		`{"element": {"type": "button", "label": "Pay", "id": "pay"}, "scrolled": 40, "around": [{"type": "heading", "label": "Cart"}],
		  "effect": {"came": [{"type": "heading", "label": "Order #"}, {"type": "heading", "label": "Thanks"}]}}`,
		`{"element": {"type": "input", "label": "Email", "id": "email"}}`,
		`{"element": {"type": "button", "label": "用户名", "id": "row_#"}}`,
		`{"resolved": [{"do": {"action": "back"}}, {"do": {"action": "see", "target": {"label": "Bye"}}}]}`)
	e := must(exportOf("appium-python", export.Options{}, path))
	wantAll(t, string(e.Files["pages.py"]), "class CartPage:", "class ThanksPage:",
		`[By(id="pay", label="Pay"), By(label="Pay")]`,
		`[By(id="email", kind="field"), By(label="Email", kind="field")]`,
		`[By(label="用户名")]`)
	wantAll(t, string(e.Files["case_test.py"]), `app.tap(pages.CartPage.pay_button.scrolled("down"))`, `app.expect_change("Thanks")`, "app.back()\n    app.see(pages.ThanksPage.bye_text)")
}

func TestAStepThatCannotBeExpressedIsNamed(t *testing.T) {
	for _, c := range []struct{ target, step, want string }{
		{"appium-python", "script: ./seed.sh", `no template for "script"`},
		{"appium-java", "looksLike: home", `no template for "looksLike"`},
		{"uiautomator", "set: {target: Size, to: M}", `no template for "choose"`},
		{"playwright", "network: slow", "only cut and restore"},
		{"maestro", "tap: {label: Remove, in: Pears}", "as strict as within"},
		{"playwright", "Buy the cheapest lamp", "the lock does not say"},
		{"playwright", "{tap: Go, expect: {sentence: It all looks right}}", "the lock does not say"},
		{"playwright", "assert: {screen: Cart}", "only Artemis can judge"},
		{"playwright", "see: {label: Cart, type: heading}", "cannot tell the type heading"},
		{"playwright", `tap: {point: "5,5"}`, "one size of screen"},
		{"playwright", "when: {see: A, steps: [looksLike: b]}", `"looksLike: b" cannot be exported`},
	} {
		_, err := exportOf(c.target, export.Options{}, flowFile(t, "steps:\n- see: Home\n- "+c.step))
		if err == nil || !strings.Contains(err.Error(), "case.yaml:3: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.step, err, c.want)
		}
	}
}

func TestTheExpectationOfADirectReadingIsNotDropped(t *testing.T) {
	path := flowFile(t, "steps:\n- sentence: Go to Cart\n  expect: {sentence: It all looks right}", `{}`)
	if _, err := exportOf("appium-python", export.Options{}, path); err == nil || !strings.Contains(err.Error(), "the lock does not say") {
		t.Errorf("got %v", err)
	}
}

func TestSecretsComeFromTheEnvironment(t *testing.T) {
	path := flowFile(t, `name: With first-1
env: {API_TOKEN: first-1, CODE: second-2}
data: [{PIN: third-3}, {PIN: fourth-4}]
steps:
- input: {into: Code, text: "${CODE}"}
- Sign in with the password fifth-5
- see: Hello sixth-6
- Type "sixth-6" into Password
- input: {into: Name, text: "${PASSWORD} ${API_TOKEN} ${PIN}"}`,
		`{"element": {"type": "input", "label": "Code", "state": "password"}}`,
		`{"resolved": [{"do": {"action": "input", "text": "${PASSWORD_1}"}}]}`)
	for _, target := range export.Targets() {
		e := must(exportOf(target.Name, export.Options{App: "https://qa:seventh-7@shop.test"}, path))
		if leak := regexp.MustCompile(`(first|second|third|fourth|fifth|sixth|seventh).?\d`).FindString(allText(e)); leak != "" {
			t.Errorf("%s has %s", target.Name, leak)
		}
		if got, want := strings.Join(e.Suite.Secrets, " "), "API_TOKEN CODE PASSWORD PASSWORD_2 PASSWORD_3 PIN PIN_2"; got != want {
			t.Errorf("%s needs %s, want %s", target.Name, got, want)
		}
	}
}

func TestTheSameFlowsGiveTheSameFiles(t *testing.T) {
	for _, target := range []string{"appium-python", "appium-java", "uiautomator", "playwright"} {
		first := allText(must(exportOf(target, export.Options{}, "testdata/strict")))
		if allText(must(exportOf(target, export.Options{}, "testdata/strict"))) != first {
			t.Errorf("%s differs from one export to the next", target)
		}
		wantAll(t, first, `"It's \"x\" \\u0041 ${HOME} */ <b> `+"`$`"+`\nsecond line\\"`)
	}
}

func TestOwnTemplates(t *testing.T) {
	own := t.TempDir()
	must(0, os.WriteFile(filepath.Join(own, "mapping.tmpl"), []byte(`{{define "script"}}seed(){{end}}{{define "back"}}leave(){{end}}`), 0o644))
	must(0, os.WriteFile(filepath.Join(own, "README.md"), []byte("ours"), 0o644))
	e := must(exportOf("appium-python", export.Options{Templates: own}, flowFile(t, "steps:\n- script: x\n- back\n- see: A")))
	wantAll(t, string(e.Files["case_test.py"]), "seed()", "leave()", "app.see(")
	if got := string(e.Files["README.md"]); got != "ours" {
		t.Errorf("the README is %q", got)
	}
}

func TestAnEditedExportIsNotOverwritten(t *testing.T) {
	e, dir := must(exportOf("playwright", export.Options{}, flowFile(t, "steps: [see: A]"))), t.TempDir()
	edited := filepath.Join(dir, "pages.js")
	must(0, os.WriteFile(edited, []byte("mine"), 0o644))
	if err := e.Write(dir, false); err == nil || len(must(os.ReadDir(dir))) != 1 || string(must(os.ReadFile(edited))) != "mine" {
		t.Fatalf("files were written: %v", err)
	}
	must(0, e.Write(dir, true))
	must(0, e.Write(dir, false))
}
