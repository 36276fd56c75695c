package suites

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestSelection(t *testing.T) {
	t.Parallel()
	r := newRack(t, 1, "keepRuns: 2")
	r.write("flows/a.yaml", "tags: [smoke]\n"+fails)
	r.write("flows/b.yaml", "tags: [Smoke, slow]\n"+passes)
	r.write("flows/c.yaml", "name: Pay by card\n"+passes)
	r.write("flows/d.yaml", "app: {android: a.b}\n"+passes)
	for _, c := range []struct {
		exit       int
		args, want string
	}{
		{1, "--platform ios", "a=failed b=passed Pay by card=passed"},
		{1, "--last-failed", "a=failed"},
		{1, "--tag smoke --skip-tag slow", "a=failed"},
		{0, "--name CARD", "Pay by card=passed"},
		{1, "--tag smoke --fail-fast", "a=failed"},
	} {
		if got := strings.Join(r.run(c.exit, "", strings.Fields(c.args)...).verdicts(), " "); got != c.want {
			t.Errorf("%s ran %s", c.args, got)
		}
	}
	r.run(2, `Did you mean "smoke"`, "--tag", "smoek")
	r.run(2, "fits the selection", "--name", "nothing")
	r.run(2, "--shard takes", "--shard", "0/2")
	if runs, _ := os.ReadDir(r.path(".artemis/runs")); len(runs) > 3 { // one more when two share a second
		t.Errorf("%d runs are kept", len(runs))
	}
}

func TestAQuarantinedCaseCountsNeitherWay(t *testing.T) {
	t.Parallel()
	r := newRack(t, 1, "")
	r.write("flows/a.yaml", "tags: [quarantined]\n"+fails)
	r.write("flows/b.yaml", "tags: [quarantined]\n"+passes)
	r.run(3, "Every case is quarantined")
	r.write("flows/c.yaml", passes)
	r.run(0, "1 passed, 2 quarantined", "--out", r.path("out"), "--fail-fast")
	if junit := r.read("out/junit.xml"); strings.Count(junit, "<skipped") != 2 || strings.Contains(junit, "<failure") {
		t.Error(junit)
	}
}

func TestShardsCoverEachCaseOnceAndMergeWhole(t *testing.T) {
	t.Parallel()
	r := newRack(t, 1, "")
	r.writeMany(3, "steps: [see: Details]")
	r.write("flows/rows.yaml", "data: [{A: 1}, {A: 2}]\nsteps: [see: Details]")
	shard := func(i, n int, more ...string) (names []string) {
		out := r.path(fmt.Sprint("shards/", i))
		return r.run(0, "", append(more, "--shard", fmt.Sprint(i, "/", n), "--out", out)...).verdicts()
	}
	merge := func(exit int, shown string) {
		t.Helper()
		r.artemis(exit, shown, "report", r.path("shards"), "--out", r.path("merged"), "--exit-code")
	}
	all := slices.Concat(shard(1, 3), shard(3, 3))
	merge(2, "there is no shard 2/3")
	r.artemis(2, "there is no shard 2/3, 3/3", "report", r.path("shards/1"), "--exit-code")
	if all = append(all, shard(2, 3)...); len(all) != 5 || len(slices.Compact(slices.Sorted(slices.Values(all)))) != 5 {
		t.Errorf("the shards ran %q", all)
	}
	merge(0, "5 cases: passed")
	if timings := r.read("merged/timings.json"); !strings.Contains(timings, `"flows/rows.yaml#2"`) {
		t.Error(timings)
	}

	r.write("timings.json", `{"version": 1, "ms": {"flows/case-01.yaml": 900000, "flows/case-00.yaml": 10, "flows/case-02.yaml": 10, "flows/rows.yaml#1": 10, "flows/rows.yaml#2": 10}}`)
	if alone := shard(1, 3, "--timings", r.path("timings.json")); !slices.Equal(alone, []string{"case-01=passed"}) {
		t.Errorf("the longest case has company: %q", alone)
	}
	merge(2, "split from different flows or timings")
	if empty := shard(9, 9); len(empty) > 0 {
		t.Errorf("a spare shard ran %q", empty)
	}
}

func TestCIOutputsKeepTextAsText(t *testing.T) {
	t.Parallel()
	r := newRack(t, 1, "")
	r.write("flows/a,b.yaml", `name: "<b>x</b>, 100%\n::stop-commands::y"`+"\n"+fails)
	r.env = append(r.env, "GITHUB_ACTIONS=true", "GITHUB_WORKSPACE="+r.dir, "GITHUB_STEP_SUMMARY="+r.path("summary.md"))
	o := r.run(1, `::error file=flows/a%2Cb.yaml,line=2,title=<b>x</b>%2C 100%25%0A%3A%3Astop-commands%3A%3Ay::"Nowhere" is not`, "--allure", r.path("allure"))
	if strings.Contains(o.shown, "\n::stop") {
		t.Error(o.shown)
	}
	if summary := r.read("summary.md"); strings.Contains(summary, "<b>") || !strings.Contains(summary, "1 failed") {
		t.Error(summary)
	}
	files, _ := os.ReadDir(r.path("allure"))
	results := slices.DeleteFunc(slices.Clone(files), func(f os.DirEntry) bool { return !strings.HasSuffix(f.Name(), "-result.json") })
	if len(files) != 2 || len(results) != 1 || !strings.Contains(r.read("allure/"+results[0].Name()), `"status":"failed"`) {
		t.Errorf("Allure has %v", files)
	}
}
