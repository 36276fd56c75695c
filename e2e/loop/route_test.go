package loop

import (
	"os"
	"strings"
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
