package apps

import (
	"strings"
	"testing"
)

func TestStartNamesWhatIsMissing(t *testing.T) {
	for _, variable := range []string{"PATH", "HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	for name, want := range map[string]string{
		"weui":      "needs npm",
		"verdaccio": "needs npm",
		"gitea":     "needs micromamba",
		"gitlab":    "choose from admin-lte, gitea",
	} {
		if _, err := Start(t.Context(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, want)
		}
	}
}
