package maestro

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
)

// A flow that converts with no fault is a flow of our own.
func FuzzConvert(f *testing.F) {
	for line := range strings.Lines(strings.TrimSpace(translations)) {
		command, _, _ := strings.Cut(line, " → ")
		f.Add(header + "- " + command + "\n")
	}
	f.Fuzz(func(t *testing.T, src string) {
		Is([]byte(src))
		_, _ = ParseWorkspace("config.yaml", []byte(src))
		converted, faults := Convert("f.yaml", []byte(src))
		if faults != nil {
			return
		}
		if _, faults := flow.Parse("f.yaml", converted.Text()); faults != nil {
			t.Errorf("%v\n%s", faults, converted.Text())
		}
	})
}
