package studio

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/suite"
)

func TestASecretIsNeverRecorded(t *testing.T) {
	for _, tt := range []struct{ secret, typed, want string }{
		{"password", "input: {into: Password, text: password}", `text: "${PASSWORD}"`},
		{"hunter-two", `Type "hunter-two" into PIN`, `text: "${PASSWORD}"`},
		{"a${b}c", "input: {into: PIN, text: '" + passwordText("a${b}c") + "'}", `text: "${PASSWORD}"`},
		{"hunter-two", `input: {into: PIN, text: "hunter-two${unique}"}`, "spells out a secret"},
		{"hunter-two", "see: Your code is hunter-two", "spells out a secret"},
		{"hunter-two", "Sign in with hunter-two and look around", "spells out a secret"},
	} {
		s := must(Open(suite.Options{Config: project.Config{Dir: t.TempDir()}}))
		s.bench = &bench{session: must(suite.OpenSession(s.options))}
		s.bench.session.Secrets().Add(tt.secret)
		got, err := s.record(document{Text: "steps:\n"}, must(flow.ParseStep(tt.typed, nil)))
		if err != nil {
			got = err.Error()
		} else if s.given["PASSWORD"] != tt.secret {
			t.Errorf("%s: the studio has not kept the value for the next run", tt.typed)
		}
		if !strings.Contains(got, tt.want) || strings.Contains(got, tt.secret) {
			t.Errorf("%s: got %q", tt.typed, got)
		}
		check(s.Close())
	}
}
