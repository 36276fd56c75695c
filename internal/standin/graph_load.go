package standin

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/artemis/artemis/internal/screen"
)

// LoadGraph reads a folder with DroidBot's "states" and "events". The app is the one that the
// folder is named after, or else the one with the most states. A recording has gaps, so it
// starts in the earliest of the states from which the most can be reached.
func LoadGraph(folder string) (*Graph, error) {
	g := &Graph{states: map[string]*View{}, owners: map[string]string{}, edges: map[string][]edge{}, visited: map[string]bool{}}
	var inOrder []string
	weights := map[string]int{}
	err := eachJSON(filepath.Join(folder, "states"), func(state gjson.Result) {
		views, id := state.Get("views").Array(), state.Get("state_str").String()
		if len(views) == 0 {
			return
		}
		pkg := views[0].Get("package").String()
		g.states[id], g.owners[id], inOrder = recordedView(views, 0), pkg, append(inOrder, id)
		corner := g.states[id].Bounds.Max
		g.size = screen.Point{X: max(g.size.X, min(corner.X, corner.Y)), Y: max(g.size.Y, corner.Y)}
		isNamed := func(pkg string) bool { return pkg != "" && strings.Contains(filepath.Base(folder), pkg) }
		if weights[pkg]++; isNamed(pkg) || weights[pkg] > weights[g.App] && !isNamed(g.App) && !strings.Contains(pkg, "launcher") {
			g.App = pkg
		}
	})
	if err != nil || g.App == "" {
		return nil, cmp.Or(err, fmt.Errorf("%s holds no recorded state of an app", folder))
	}
	if err := eachJSON(filepath.Join(folder, "events"), g.addEdge); err != nil {
		return nil, err
	}
	// An action that did nothing once, and something at another time, does that.
	for from, edges := range g.edges {
		slices.SortStableFunc(edges, func(a, b edge) int { return when(a.to == from, 1) - when(b.to == from, 1) })
	}
	most := 0
	for _, state := range inOrder {
		if g.owners[state] != g.App {
			continue
		}
		if reached := len(g.reachableFrom(state, func(string) bool { return true })); reached > most {
			g.first, most = state, reached
		}
	}
	return g, nil
}

func eachJSON(folder string, use func(gjson.Result)) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		use(gjson.ParseBytes(data))
	}
	return err
}

func recordedBounds(view gjson.Result) screen.Rect {
	bounds := view.Get("bounds")
	return screen.Rect{Min: pointOf(bounds, "0.0", "0.1"), Max: pointOf(bounds, "1.0", "1.1")}
}

func recordedView(views []gjson.Result, index int) *View {
	fields := views[index].Map()
	v := &View{
		Class: cmp.Or(fields["class"].String(), "android.view.View"), ID: fields["resource_id"].String(), Text: fields["text"].String(),
		Description: fields["content_description"].String(), Bounds: recordedBounds(views[index]),
		Role: when(fields["editable"].Bool(), screen.Input), Traits: when(!fields["enabled"].Bool(), screen.Disabled),
	}
	for name, trait := range map[string]screen.Traits{
		"clickable": screen.Clickable, "long_clickable": screen.LongClickable, "checkable": screen.Checkable, "checked": screen.Checked,
		"selected": screen.Selected, "is_password": screen.Password, "scrollable": screen.ScrollsY,
	} {
		v.Traits |= when(fields[name].Bool(), trait)
	}
	for _, child := range fields["children"].Array() {
		if n := int(child.Int()); n > index && n < len(views) && views[n].Get("visible").Bool() {
			v.Children = append(v.Children, recordedView(views, n))
		}
	}
	return v
}

func (g *Graph) addEdge(record gjson.Result) {
	event, from, to := record.Get("event"), record.Get("start_state").String(), record.Get("stop_state").String()
	if g.states[to] != nil {
		action := strings.TrimSpace(event.Get("event_type").String() + " " + event.Get("direction").String() + event.Get("name").String())
		g.edges[from] = append(g.edges[from], edge{action, recordedBounds(event.Get("view")), to})
	}
}
