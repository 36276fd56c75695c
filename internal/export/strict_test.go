//go:build exports

package export_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
)

// patience lets a step finish on a busy machine.
const patience = 20 * time.Second

const hardLabel = "It's \"x\" \\u0041 ${HOME} */ <b> `$`\nsecond line\\"

// strictApp is testdata/strict.html as a phone's app. If it is dead, "Next" does nothing.
func strictApp(dead bool) *standin.Memory {
	type view = standin.View
	text := func(words string) *view { return &view{Role: screen.Text, Text: words} }
	button := func(words, leadsTo string) *view {
		return &view{Role: screen.Button, Text: words, OnTap: func(m *standin.Memory) {
			if leadsTo != "" {
				m.Show(leadsTo)
			}
		}}
	}
	row := func(top int, name string, buttons ...*view) *view {
		label := text(name)
		label.Bounds = screen.Box(16, top, 200, top+48)
		for _, b := range buttons {
			b.Bounds = screen.Box(250, top, 374, top+48)
		}
		return &view{Bounds: screen.Box(16, top, 374, top+48), Children: append([]*view{label}, buttons...)}
	}
	beneath, lid, save := text("Beneath"), button("Lid", ""), button("Save", "")
	beneath.Bounds, lid.Bounds = screen.Box(16, 40, 374, 88), screen.Box(16, 40, 374, 88)
	save.OnTap = func(m *standin.Memory) {
		m.Show("done")
		time.AfterFunc(600*time.Millisecond, func() { m.Show("late") })
	}
	next := button("Next", "done")
	if dead {
		next = button("Next", "")
	}
	first := standin.Column(
		text("Not paid"), text("Error: no network"), button(hardLabel, "done"),
		&view{Role: screen.Input, ID: "note", Hint: "Note"}, &view{Role: screen.Input, ID: "password", Hint: "Password", Traits: screen.Password},
		&view{Role: screen.Switch, Text: "Alerts"}, button("Twin", "done"), button("Twin", "done"), next, save,
		row(660, "Apples"), row(716, "Pears", button("Remove", "done")), beneath, lid,
	)
	return standin.NewMemory("first", map[string]standin.Frame{
		"first": {Root: first},
		"done":  {Root: standin.Column(&view{Role: screen.Heading, Text: "Done"})},
		"late":  {Root: standin.Column(&view{Role: screen.Heading, Text: "Done"}, text("Failed"))},
	})
}

func strictSite(t *testing.T, dead bool) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "%s<script>dead = %t</script>", must(os.ReadFile("testdata/strict.html")), dead)
	}))
	t.Cleanup(server.Close)
	return server.URL
}
