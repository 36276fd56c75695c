package loop

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
)

const mapFile = ".artemis/map.db"

func TestDestinationsNeedNoModelAndReplayWithNoMap(t *testing.T) {
	s := newShop(t, "")
	s.write("tour.yaml", "steps:\n  - Go to the Privacy page\n  - 进入关于页\n  - Navigate to Orders\n")
	s.run("tour.yaml --timeout 0.2", 3, "No model is named")
	s.explore("1")
	s.run("tour.yaml --frozen --timeout 0.2", 3, "--frozen allows no model")
	s.same(s.run("tour.yaml", 0, `"model_calls": 0`), "tour=passed")
	s.same(s.app.Showing(), "Orders")

	s.must(os.RemoveAll(".artemis"))
	s.same(s.run("tour.yaml --frozen", 0), "tour=passed")
	if exists(mapFile) {
		t.Fatal("a frozen run made a map")
	}
	// The lock checks the arrival.
	s.install(firstBuild.with(layout{"Account": {"Settings", "Orders>Goodbye"}}))
	s.run("tour.yaml --frozen --timeout 1", 1, `This is not the screen`)
}

func TestAStaleRouteIsGivenUpAndCorrected(t *testing.T) {
	s := newShop(t, "")
	s.install(firstBuild.with(layout{"Help": {"More"}, "More": {"Private things>Privacy"}, "Home": {"Account", "Help", "Shortcuts"}, "Shortcuts": {"Yours>Privacy"}}))
	s.write("flows/long.yaml", "steps: [tap: Help, tap: More, tap: Private things, see: Privacy]")
	s.write("flows/short.yaml", "steps: [tap: Shortcuts, tap: Yours, see: Privacy]")
	s.run("flows", 0)

	s.install(firstBuild.with(layout{"Help": {"More"}, "More": {"Private things>Privacy"}, "Home": {"Account", "Help", "Shortcuts"}, "Shortcuts": {"Yours>Orders"}}))
	s.write("go.yaml", "steps: [Go to Privacy]")
	s.same(s.run("go.yaml", 0), "go=passed")
	s.same(strings.Join(s.app.Taps(), ","), "Shortcuts,Yours,Help,More,Private things")
	s.do("map show Shortcuts", 0, "→ Orders")
}

func TestAModelIsAskedOnlyWhereTheMapHasNoWay(t *testing.T) {
	s := newShop(t, "")
	s.write("taps.yaml", "steps: [tap: Account, tap: Settings, see: Privacy]")
	s.run("taps.yaml", 0)
	var asked atomic.Int32
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		http.Error(w, "no such model", http.StatusBadRequest)
	}))
	defer model.Close()
	s.env = append(s.env, "ARTEMIS_MODEL=openai/none", "OPENAI_API_KEY=none", "OPENAI_BASE_URL="+model.URL)

	s.write("prose.yaml", `task: Go to Settings, then check that "Privacy" is shown`)
	s.run("prose.yaml", 0, `"model_calls": 0`)
	s.install(firstBuild.with(layout{"Home": {"Help"}}))
	s.run("prose.yaml --record", 3)
	if asked.Load() == 0 {
		t.Error("the model did not take over from a stale map")
	}
	s.do("map", 0, "tap: Account → Account (it failed when last tried)")
}

func TestWorkersShareTheMap(t *testing.T) {
	s := newShop(t, "")
	first := s.device
	s.install(firstBuild)
	s.write("flows/a.yaml", "steps: [tap: Account, tap: Settings, see: Privacy]")
	s.write("flows/b.yaml", "steps: [tap: Account, tap: Orders, assert: {screen: Orders}]")
	s.write("flows/c.yaml", "data: [{N: 1}, {N: 2}, {N: 3}]\nsteps: [tap: Help, see: 关于]")
	s.run("flows --device "+first, 0)
	s.do("map", 0, "5 screens, 4 routes")
}

func TestARouteDoesNoHarm(t *testing.T) {
	s := newShop(t, "")
	s.do("explore --actions 22 --allow delete --device "+s.device, 0)
	s.install(firstBuild)
	s.write("leave.yaml", "steps: [Go to Goodbye]")
	s.run("leave.yaml", 3, "no safe way", "may delete")
	s.neverTapped("Delete account")
}

func TestAMapThatCannotBeOpenedChangesNoVerdict(t *testing.T) {
	s := newShop(t, "")
	damage := strings.Repeat("no database ", 100)
	s.write(mapFile, damage)
	s.write("help.yaml", "steps: [tap: Help, see: 关于]")
	s.same(s.run("help.yaml", 0, "annot open the map"), "help=passed")
	s.same(s.read(mapFile), damage)
}
