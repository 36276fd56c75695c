package healing

import (
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/trace"
)

// behind is an app that starts with a dialog in front of its button "Next".
func behind(says string, buttons ...string) app {
	a := shop("")
	a["start"], a["clear"] = "dialog|text:"+says+"|"+strings.Join(buttons, "→clear|")+"→clear", "heading:Shop|Next→next"
	return a
}

func TestPopups(t *testing.T) {
	const steps, asks = "[tap: Next, see: Delivery]", "Allow “Shop” to use your location?"
	scenario(t, "a permission is answered by a whole label", steps, func(f folder) {
		buttons := []string{"Precise: On", "Allow Once", "Don't Allow"}
		for range buttons {
			f.run(behind(asks, buttons...), trace.Passed, "Allow Once", "Next").says("Closed the permission popup")
			buttons = slices.Concat(buttons[1:], buttons[:1])
		}
		f.run(behind(asks, "Don't Allow"), trace.Failed)
	})
	scenario(t, "a project may deny permissions", steps, func(f folder) {
		f.write("artemis.yaml", "popups: {permissions: deny}")
		f.run(behind(asks, "Allow", "Don't Allow"), trace.Passed, "Don't Allow", "Next")
	})
	scenario(t, "the app's own question is never answered", steps, func(f folder) {
		f.run(behind("Clear out your offers?", "Erase all", "Keep"), trace.Failed)
	})
	scenario(t, "a popup that the step refers to is left alone", "[see: A new version is here, tap: Update]", func(f folder) {
		f.run(behind("A new version is here", "Later", "Update"), trace.Passed, "Update")
	})
	scenario(t, "a project's own rule", steps, func(f folder) {
		tour := behind("Take the tour", "Show me", "I know my way")
		f.run(tour, trace.Failed).says("Take the tour")
		f.write("artemis.yaml", "popups: {rules: [{name: tour, kind: promotion, says: Take the tour, tap: I know my way}]}")
		if r := f.run(tour, trace.Passed, "I know my way", "Next").says("rule tour"); !slices.Equal(r.PopupRules, []string{"tour"}) {
			f.Errorf("the rules used are %q", r.PopupRules)
		}
		f.run(behind("Take the tour. Something went wrong.", "I know my way"), trace.Failed)
	})
	scenario(t, "a kind that is switched off", steps, func(f folder) {
		f.write("artemis.yaml", "popups: {off: [update]}")
		f.run(behind("A new version is here", "Later", "Update"), trace.Failed)
	})
}
