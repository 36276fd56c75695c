package loop

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestTheMapIsShownEditedAndTurnedIntoFlows(t *testing.T) {
	s := newShop(t, "")
	s.do("map", 2, "no map yet")
	s.explore("1")
	s.do("map", 0, "7 screens", "the app opens here", "tap: Settings → Settings", `! button "Delete account"`)
	s.do("map --build 9", 2, "Its builds are 1")
	s.do("map show Setings", 2, `Did you mean "Settings"?`)
	s.do("map rename Orders Help", 2, "has that name already")

	s.do("map smoke", 0, "Saved 3 new flows")
	s.do("map smoke", 0, "Saved 0 new flows")
	s.do("map coverage flows", 0, "0 of 7 screens", "Not counted")
	s.same(s.run("flows/smoke/reach-orders.yaml", 0), "Reach Orders=passed")
	s.do("map coverage flows", 0, "3 of 7 screens", "no case is on: ", "Privacy", `Home: button "Help"`)
	s.run("flows", 0)
	s.do("map coverage flows", 0, "7 of 7 screens")

	const awkward = `A "b" <i>#1;\ ]--> c`
	s.artemis([]string{"map", "rename", "Orders", awkward}, 0, "also called Orders")
	s.do("map --format mermaid", 0, `["A #34;b#34; #60;i#62;#35;1#59;#92; #93;#45;#45;#62; c"]`)
	s.do("map --format dot", 0, `[label="A \"b\" <i>#1;\\ ]--> c"]`)
	s.do("map merge Help 关于", 0, "also called 关于")
	var outline struct{ Screens []struct{ Name string } }
	s.must(json.Unmarshal([]byte(s.do("map --json", 0)), &outline))
	if len(outline.Screens) != 6 || outline.Screens[1].Name != awkward {
		t.Errorf("the screens are %q", outline.Screens)
	}

	s.install(firstBuild.with(layout{"Account": {"Settings", "Orders>Goodbye"}}))
	s.run("flows/smoke/reach-orders.yaml --timeout 1", 1)
}

func TestARunAddsNoSecretToTheMap(t *testing.T) {
	s := newShop(t, "")
	s.install(layout{"Home": {"Key hunter-two>Yours is hunter-two"}, "Yours is hunter-two": {}})
	s.write("key.yaml", `steps: [tap: "Key ${TOKEN}", see: Back]`)
	s.run("key.yaml -e TOKEN=hunter-two", 0)
	s.do("map", 0, "2 screens", "Yours is")
	if strings.Contains(s.read(mapFile), "hunter-two") {
		t.Error("the map holds the secret")
	}
}

func TestTagsChooseTheMode(t *testing.T) {
	s := newShop(t, "timeout: 1\nmodes: {moving: repair, crawl: {mode: explore, actions: 8}}\n")
	s.write("flows/a.yaml", "steps: [tap: Help, see: 关于]")
	s.write("flows/b.yaml", "tags: [moving]\nsteps: [tap: Orders, assert: {screen: Orders}]")
	s.write("flows/c.yaml", "name: c\ntags: [crawl]\ntask: Explore the app")
	s.write("flows/d.yaml", "name: d\ntags: [crawl]\ntask: Get to the warehouse\nsteps: [tap: Help]")
	s.same(s.run("flows --timeout 5", 3, "did not reach its goal"), "a=passed b=review c=passed d=review")

	s.install(layout{"Home": {"Help>!"}})
	s.same(s.run("flows/c.yaml --timeout 5", 1, "found a fault"), "c=failed")
	s.write("flows/e.yaml", "tags: [crawl, moving]\nsteps: [see: Home]")
	s.write("flows/f.yaml", "tags: [crawl]\ntask: Explore\nassert: [see: Home]")
	s.run("flows", 2, "keep one of them", "no data, assert or hooks")
	s.write("artemis.yaml", "modes: {crawl: wander}")
	s.run("flows", 2, "artemis.yaml:1", "guided, repair or explore")
}

func TestACheckTakesANameFromTheMap(t *testing.T) {
	s := newShop(t, "")
	s.write("taps.yaml", "steps: [tap: Account, tap: Orders, assert: {screen: Orders}]")
	s.run("taps.yaml", 0)
	s.do("map rename Orders Purchases", 0)
	s.write("named.yaml", "steps: [tap: Account, {tap: Orders, expect: {screen: Purchases}}, assert: {screen: Purchases}]")
	s.write("wrong.yaml", "steps: [tap: Account, assert: {screen: Purchases}]")
	s.run("wrong.yaml --timeout 0.5", 1, "This is not the screen")
	s.run("named.yaml", 0)

	s.must(os.RemoveAll(".artemis"))
	s.run("named.yaml --frozen", 0)
	s.install(firstBuild.with(layout{"Account": {"Settings", "Orders>Goodbye"}}))
	s.run("named.yaml --frozen --timeout 1", 1)
}
