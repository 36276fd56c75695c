package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"time"

	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
)

// speed times a whole crawl of the good shop, with its launches, sign-ins and pictures.
func (b bench) speed(ctx context.Context) error {
	s, err := startShop(rig.Web, demo.Options{})
	if err != nil {
		return err
	}
	defer s.stop()
	x, err := suite.Explore(ctx, s.options, suite.ExploreOptions{SetUp: s.setUp})
	if err != nil {
		return err
	}
	seconds := float64(x.Coverage[len(x.Coverage)-1].MS) / 1000
	fmt.Printf("The demo shop: %d actions in %.1f s, %.1f a second.\n", x.Actions, seconds, float64(x.Actions)/seconds)
	return nil
}

// maze is 100 rooms of 16 counters each, which a crawl works five times over, and doors between them.
const maze = `<!doctype html><meta name="viewport" content="width=device-width"><body><script>
const name = n => "Room " + String.fromCharCode(65 + n % 10, 97 + Math.floor(n / 10));
const add = (tag, text, onclick) => Object.assign(document.body.appendChild(document.createElement(tag)), {textContent: text, onclick});
function show(room) {
  document.body.replaceChildren();
  add("h1", name(room));
  const total = add("p", "0");
  for (const next of [room + 1, room + 10]) add("button", "To " + name(next % 100), () => show(next % 100)).className = "door" + (next - room > 1 ? "s" : "");
  for (const letter of "abcdefghijklmnop") {
    const counter = add("button", "Count " + letter + name(room).slice(5), () => total.textContent++);
    counter.className = letter;
    counter.style.cssText = "width:45%;height:60px";
  }
}
show(0);
</script>`

// memory reads the live heap of this process, which holds the whole crawl, at each eighth of a long one.
func (b bench) memory(ctx context.Context) error {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, maze) }))
	defer server.Close()
	dir, err := os.MkdirTemp("", "maze-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	fmt.Println("| Actions | Screens | Live heap, MB |\n|---|---|---|")
	watch := func(e explore.Event) {
		if e.Step != "" && e.Actions%max(1, b.soak/8) == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			fmt.Printf("| %d | %d | %.1f |\n", e.Actions, e.Screens, float64(stats.HeapAlloc)/1e6)
		}
	}
	options := suite.Options{App: server.URL, Config: project.Config{Dir: dir}, Environment: append(os.Environ(), suite.ModelVariable+"=")}
	x, err := suite.Explore(ctx, options, suite.ExploreOptions{Crawl: explore.Options{Actions: b.soak, Time: 24 * time.Hour, Watch: watch}})
	if err == nil {
		fmt.Println("\n" + x.Why)
	}
	return err
}
