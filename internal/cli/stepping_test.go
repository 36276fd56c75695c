package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/standin/rig"
)

// typist answers each prompt in turn. An answer such as `button "Sign in"` stands for that
// element's number in the last listing.
type typist struct {
	shown   *bytes.Buffer
	answers []string
}

func (p *typist) Read(into []byte) (int, error) {
	if len(p.answers) == 0 {
		return 0, io.EOF
	}
	answer := p.answers[0]
	if p.answers = p.answers[1:]; strings.Contains(answer, `"`) {
		if found := regexp.MustCompile(`\[(\d+)\] `+answer).FindAllStringSubmatch(p.shown.String(), -1); found != nil {
			answer = found[len(found)-1][1]
		}
	}
	return copy(into, answer+"\n"), nil
}

func TestAPersonStepsInAtTheTerminal(t *testing.T) {
	r := rig.Start(t, rig.Options{Way: rig.Web})
	t.Chdir(r.Dir)
	const text = `steps:
  - input: {into: Username, text: qa01}
  - input: {into: Password, text: "${PASSWORD}"}
  - tap: %s
    timeout: %s
  - see: Welcome back
`
	for name, content := range map[string]string{"right.yaml": fmt.Sprintf(text, "Sign in", "30s"), "wrong.yaml": fmt.Sprintf(text, "Open sesame", "2s")} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, tt := range []struct {
		args    string
		answers []string
		code    int
		want    string
	}{
		{"right.yaml --break 6", []string{"s"}, 3, "A person skipped this step."},
		{"right.yaml --step", []string{"", "q"}, 3, "The run was interrupted."},
		{"wrong.yaml --pause-on-failure", []string{"l", `button "Sign in"`}, 3, "✓ wrong.yaml:6  see: Welcome back"},
		{"wrong.yaml --break wrong.yaml:6 --timeout 5s", []string{"s", "s"}, 1, "A person had the run go on"},
		{"right.yaml --break right.yaml:4", []string{"l", "", "c"}, 0, "‖ right.yaml:6  see: Welcome back"},
	} {
		var shown bytes.Buffer
		person := &typist{&shown, tt.answers}
		code := Main(Process{Args: append(strings.Fields("run "+tt.args), r.Args()...), Stdin: person, Stdout: io.Discard, Stderr: &shown, Environment: r.Env})
		_, noLock := os.Stat(strings.Replace(strings.Fields(tt.args)[0], ".yaml", ".lock", 1))
		if code != tt.code || !strings.Contains(shown.String(), tt.want) || len(person.answers) > 0 || (noLock == nil) != (code == 0) {
			t.Errorf("%s: exit %d, with %q unasked and the lock %v:\n%s", tt.args, code, person.answers, noLock, &shown)
		}
		if strings.Contains(shown.String(), "open-sesame") {
			t.Errorf("%s shows the password", tt.args)
		}
	}
}

func TestWithNoTerminalNothingWaits(t *testing.T) {
	var shown bytes.Buffer
	if code := Main(Process{Args: []string{"run", "a.yaml", "--step"}, Stdout: io.Discard, Stderr: &shown}); code != 2 || !strings.Contains(shown.String(), "need a terminal") {
		t.Errorf("exit %d: %s", code, &shown)
	}
}
