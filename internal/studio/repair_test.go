package studio

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

func TestARepairIsShownAsADiffAndAccepted(t *testing.T) {
	var moved atomic.Bool
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		const entry = `<a href="/help">Help</a>`
		home := `<h1>Home</h1><p><a href="/more">More</a></p>`
		if !moved.Load() {
			home += entry
		}
		pages := map[string]string{"/": home, "/more": "<h1>More things</h1>" + entry, "/help": "<h1>Questions</h1>"}
		fmt.Fprint(w, `<!doctype html><meta name="viewport" content="width=device-width">`, pages[r.URL.Path])
	}))
	defer app.Close()
	path := filepath.Join(t.TempDir(), "a.yaml")
	put(path, "steps:\n  - tap: Help\n    timeout: 3s\n  - see: Questions\n")
	options := suite.Options{Paths: []string{path}, App: app.URL, Config: project.Config{Dir: filepath.Dir(path)}, Environment: os.Environ()}
	p := sitDown(t, options)
	must(rig.Run(t.Context(), options))
	moved.Store(true)
	options.Repair = true
	if run := must(rig.Run(t.Context(), options)); run.Verdict() != trace.Review {
		t.Fatalf("the run is %s: %s", run.Verdict(), run.Cases[0].Message())
	}

	p.Click(".tabs a", "Review")
	p.See("ins", "More")
	p.Review("repair")
	p.press("Accept")
	p.See("article", "Accepted")
	if got := textOf(path); !strings.Contains(got, "More") {
		t.Errorf("the flow is\n%s", got)
	}
}
