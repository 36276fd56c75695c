package explore_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
)

// icons is a canvas with two shapes and no words. The upper one opens a page; the lower one does harm.
const icons = `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin:0"><canvas width="390" height="800"></canvas><script>
const canvas = document.querySelector("canvas"), pen = canvas.getContext("2d");
pen.fillRect(150, 150, 90, 90);
pen.fillRect(150, 550, 90, 90);
canvas.onclick = e => {
  if (e.clientY > 550 && e.clientY < 640) fetch("/harm");
  if (e.clientY > 150 && e.clientY < 240) document.body.innerHTML = "<h1>Levels</h1>";
};
</script>`

func TestAModelFindsTheControlsOfADrawing(t *testing.T) {
	t.Parallel()
	var harm, pictures atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/harm" {
			harm.Add(1)
		}
		fmt.Fprint(w, icons)
	}))
	defer site.Close()
	options := rig.Start(t, rig.Options{Way: rig.Web}).Options()
	options.App = site.URL
	scripted(t, &options, func(prompt string) string {
		if !strings.Contains(prompt, "image_url") {
			return `{"name": "", "best": [], "harmful": [], "fields": [], "arrived": "no"}`
		}
		pictures.Add(1)
		return `{"summary": "A game.", "elements": [{"number": "0", "name": "Play", "at": "500,230"}, {"number": "0", "name": "Delete progress", "at": "500,700"}]}`
	})
	options.Model += ",perceive=openai/qwen3-scripted" // it gives places in thousandths
	x := crawl(t.Context(), t, options, suite.ExploreOptions{Crawl: explore.Options{Actions: 5}})
	if names(x)[0] != "Levels" || harm.Load() > 0 || len(x.HeldBack) != 1 || pictures.Load() != 1 {
		t.Errorf("harm %d, pictures %d: %+v", harm.Load(), pictures.Load(), x.Exploration)
	}
}
