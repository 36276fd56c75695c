package loop

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
)

var ordersMoved = firstBuild.with(layout{"Account": {"Settings", "Delete account>Goodbye", "Shopping"}, "Shopping": {"Orders"}})

func TestAMovedEntryIsRepairedAndReplaysOnceAccepted(t *testing.T) {
	s := newShop(t, "timeout: 1\n")
	const before = "# Orders\r\nsteps:\r\n    - tap: Account  # first\r\n"
	const after = "    # the list\r\n    - tap: Orders\r\n    - assert: {screen: Orders}\r\n"
	s.write("orders.yaml", before+after)
	s.run("orders.yaml", 0)
	recorded := s.read("orders.lock")

	s.install(ordersMoved)
	s.same(s.run("orders.yaml", 1), "orders=failed")
	s.same(s.run("orders.yaml --repair", 3, "+ - tap: Shopping", "artemis accept"), "orders=review")
	s.neverTapped("Delete account")
	s.same(s.read("orders.yaml")+s.read("orders.lock"), before+after+recorded)

	s.do("accept", 0, "+ - tap: Shopping", "Accepted")
	s.do("accept", 3, "repaired since")
	s.same(s.read("orders.yaml"), before+"    - tap: Shopping\r\n"+after)
	accepted := s.read("orders.lock")
	s.same(s.run("orders.yaml --strict", 0), "orders=passed")
	s.same(s.read("orders.lock"), accepted)
}

func TestARepairGoesInAListInBracketsOrInASentencesLock(t *testing.T) {
	s := newShop(t, "timeout: 1\n")
	s.write("flows/a.yaml", "steps: [tap: Account, tap: Orders, assert: {screen: Orders}]")
	s.run("flows", 0)
	s.write("flows/b.yaml", "steps: [Go to Orders]")
	s.run("flows/b.yaml", 0)
	s.install(ordersMoved)
	s.same(s.run("flows --repair --frozen", 3), "a=review b=review")
	s.do("accept", 0)
	s.same(s.read("flows/b.yaml"), "steps: [Go to Orders]")
	s.same(s.run("flows --frozen --strict", 0), "a=passed b=passed")
}

func TestARepairLeavesOtherPlatformsTheirWay(t *testing.T) {
	s := newShop(t, "timeout: 1\n")
	s.write("orders.yaml", "steps:\n- Tap Account\n- Open Orders\n- assert: {screen: Orders}\n")
	s.run("orders.yaml", 0)
	l, err := project.ReadLock("orders.yaml")
	s.must(err)
	for _, slot := range l.Steps {
		if entry := slot.Entries[screen.IOS]; entry != nil {
			slot.Entries[screen.Android] = entry
		}
	}
	s.must(project.WriteLock("orders.yaml", l))
	s.install(ordersMoved)
	s.run("orders.yaml --repair", 3)
	s.do("accept", 0)
	s.same(s.read("orders.yaml"), "steps:\n- Tap Account\n- when: {platform: ios}\n  steps:\n    - tap: Shopping\n- Open Orders\n- assert: {screen: Orders}\n")
	s.same(s.run("orders.yaml --frozen --strict", 0), "orders=passed")
}

func TestWhatIsNeverRepaired(t *testing.T) {
	for name, c := range map[string]struct {
		steps  string
		build  layout
		shown  string
		lastly string
	}{
		"a check":           {"[tap: Account, see: Orders]", ordersMoved, "Orders", "Account"},
		"a crash":           {"[tap: Account, tap: Orders, see: Back]", firstBuild.with(layout{"Home": {"Account>!", "Help"}}), "crash", "Account"},
		"an error dialog":   {"[tap: Account, tap: Orders, see: Back]", layout{"Home": {"Account>Server error!"}, "Server error!": {"Details"}, "Details": {"Orders"}}, "Server error", "Account"},
		"a harmful control": {"[tap: Account, tap: Delete account, see: Goodbye]", firstBuild.with(layout{"Account": {"Settings"}, "Settings": {"Delete account>Goodbye"}}), "left alone", "Settings"},
		"a namesake":        {"[tap: Account, tap: Orders, see: Back]", ordersMoved.with(layout{"Shopping": {"Orders>Help"}}), "does not do what it did", "Orders"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t, "timeout: 1\n")
			s.write("case.yaml", "steps: "+c.steps)
			s.run("case.yaml", 0)
			s.install(c.build)
			s.same(s.run("case.yaml --repair", 1, c.shown), "case=failed")
			if taps := strings.Join(s.app.Taps(), ","); !strings.HasSuffix(taps, c.lastly) {
				t.Errorf("the taps were %s, and should end with %s", taps, c.lastly)
			}
			s.do("accept", 0, "nothing to accept")
		})
	}
}
