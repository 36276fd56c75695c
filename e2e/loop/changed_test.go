package loop

import (
	"os"
	"os/exec"
	"testing"
)

func (s *shop) writeCases() {
	s.write("flows/help.yaml", "tags: [support]\nsteps: [tap: Help, see: 关于]")
	s.write("flows/orders.yaml", "steps: [use: shared/account.yaml, tap: Orders, assert: {screen: Orders}]")
	s.write("flows/settings.yaml", "steps: [use: shared/account.yaml, tap: Settings, see: Privacy]")
	s.write("flows/shared/account.yaml", "steps: [tap: Account]")
	s.run("flows", 0)
}

func (s *shop) git(args ...string) {
	s.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"}, args...)...)
	if out, err := cmd.CombinedOutput(); err != nil {
		s.Fatalf("git %q: %v\n%s", args, err, out)
	}
}

func (s *shop) commit() {
	s.git("add", "flows", "artemis.yaml", "app")
	s.git("commit", "-qm", "Change")
}

func TestChangedByGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	s := newShop(t, "changes:\n  app/**/Orders*: {screens: [Orders]}\n  app/help: {tags: [support]}\n  '**/*.md': none\n")
	s.writeCases()
	s.write("app/main.kt", "")
	s.git("init", "-q")
	s.commit()
	const all = "help=passed orders=passed settings=passed"

	s.run("flows --changed nowhere", 2, "--changed: git")
	s.run("flows --changed HEAD --allow-empty", 2, "no file differs from HEAD")
	s.write("app/notes.md", "")
	s.run("flows --changed HEAD", 2, "touches none of the 3 cases")
	s.same(s.run("flows --changed HEAD --allow-empty", 0, "picks 0 of 3", "3 left out"), "")
	s.write("app/src/Orders 订单.kt", "")
	s.same(s.run("flows --changed HEAD", 0, "picks 1 of 3", "Left out", "flows/help.yaml flows/settings.yaml"), "orders=passed")
	s.commit()

	s.write("app/help/faq.kt", "")
	s.same(s.run("flows --changed HEAD", 0), "help=passed")
	s.commit()
	s.write("flows/shared/account.yaml", "steps: [tap: Account] # reworded")
	s.same(s.run("flows --changed HEAD", 0), "orders=passed settings=passed")
	s.commit()
	s.write("app/main.kt", "changed")
	s.same(s.run("flows --changed HEAD", 0, "app/main.kt has changed"), all)

	// A machine with no map runs all of its own share, and none of another's.
	const ordersCommit = "flows --frozen --changed HEAD~3..HEAD~2 --shard "
	s.same(s.run(ordersCommit+"1/2", 0), "orders=passed")
	s.must(os.RemoveAll(".artemis"))
	s.same(s.run(ordersCommit+"2/2", 0, "map does not have"), "settings=passed")
}

func TestChangedBetweenBuilds(t *testing.T) {
	s := newShop(t, "")
	s.explore("1")
	s.writeCases()
	s.install(firstBuild.with(layout{"Settings": {"Privacy", "Sounds"}, "Sounds": {}}))
	s.run("flows/settings.yaml", 0) // what it sees must not be taken for the old build's
	s.explore("2")
	s.do("map compare 1 2", 0, "New screens: Sounds", `Settings: + button "Sounds"`)

	s.write("flows/new.yaml", "steps: [see: Home]")
	s.same(s.run("flows --changed builds:1..2", 0, "picks 2 of 4"), "new=passed settings=passed")
	s.run("flows --changed builds:1..3", 2, "has both the builds")
}
